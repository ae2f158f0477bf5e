"""Reading the manual's pages, to run what they show."""

import re
import shlex
from pathlib import Path

ROOT = Path(__file__).parents[2]


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def fenced(text):
    """Each fenced block, with its language."""
    return re.findall(r"^```(\w*)\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def blocks(text, language):
    return [block for kind, block in fenced(text) if kind == language]


def arguments(command):
    return shlex.split(command, comments=True)[1:]


def commands(text):
    """The arguments of each command in a table or on a line of its own, in order."""
    lines = (line for line in text.splitlines() if line.startswith(("|", "srm-drill ")))
    found = (re.findall(r"(?:^|`)(srm-drill [^`]*)", line) for line in lines)
    return [arguments(command) for line in found for command in line if "..." not in command]
