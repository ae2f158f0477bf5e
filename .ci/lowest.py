"""Print requirements that hold each dependency at the lowest version pyproject.toml allows."""

import re
import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
for requirement in project["dependencies"] + project["optional-dependencies"]["scan"]:
    floor = re.match(r"([\w.-]+)>=([\d.]+)", requirement)
    if not floor:
        raise SystemExit(f"{requirement} needs a lowest version.")
    print(f"{floor[1]}=={floor[2]}")
