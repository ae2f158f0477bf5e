"""Time every feature, as multiples of F. Usage: python benchmarks/run.py [SECTION]...

F is the time to start Python and import the libraries. It is measured again beside each job,
so a machine whose speed drifts still gives true ratios. Seeds are fresh on every run.
"""

import platform
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import jobs
from timing import Bench

SECTIONS = {
    "targets": jobs.targets,
    "features": jobs.features,
    "types": jobs.types,
    "python": jobs.python_api,
    "browser": jobs.browser,
    "scale": jobs.scale,
}


def main(names: list[str]) -> None:
    if unknown := set(names) - set(SECTIONS):
        sys.exit(f"No section {', '.join(unknown)}. Choose from {', '.join(SECTIONS)}.")
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
    for name in names or SECTIONS:
        print(f"\n### {name}\n\n| Job | Seconds | F | Target | Peak MB |\n|---|--:|--:|--:|--:|")
        with TemporaryDirectory() as scratch:
            SECTIONS[name](Bench(Path(scratch)))


if __name__ == "__main__":
    main(sys.argv[1:])
