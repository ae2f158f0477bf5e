"""Ways to run the command line and to read what it wrote."""

import json
import os
import subprocess
import sys
from pathlib import Path

from click.testing import CliRunner
from pypdf import PdfReader

from srm_drill.cli.main import main

COMMAND = [sys.executable, "-m", "srm_drill"]


def run_process(*args, env=None, **options):
    """The command as a process of its own."""
    return subprocess.run(
        [*COMMAND, *map(str, args)],
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "PYTHONUTF8": "1", **(env or {})},
        timeout=300,
        **options,
    )


def run(*args, input=None):
    """The command in this process, which is quicker. It must succeed."""
    result = CliRunner().invoke(main, list(map(str, args)), input=input, catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    return result


def said(*arguments):
    """What a command prints, on one line and without the sides of its boxes."""
    return " ".join(run(*arguments).stdout.replace("│", " ").split())


def run_json(*args, input=None):
    return json.loads(run(*args, "--json", input=input).stdout)


def refusal(*args, input=None):
    """The message of a command that must be refused, with nothing on standard output."""
    result = CliRunner().invoke(main, list(map(str, args)), input=input, catch_exceptions=False)
    assert result.exit_code != 0
    assert result.stdout == ""
    return result.stderr


def read_key(folder):
    """The sheets of keys/key.json."""
    run("export", folder, "--format", "json")
    return json.loads((folder / "keys" / "key.json").read_bytes())["sheets"]


def pdf_pages(path):
    """Each page's text, with runs of white space made single spaces."""
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def contents(folder):
    files = filter(Path.is_file, Path(folder).rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
