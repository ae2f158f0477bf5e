"""The main commands with consoles, folder names and student names that are not plain ASCII."""

import ntpath
import os
import re
import shlex
import sys
from pathlib import Path, PureWindowsPath

import pytest
from running import refusal, run, run_process

NAMES = ["CON", "nul", "aux.txt", "Ann Roe", "ann roe", "a:b*c?<d>|", "..\\up", "José Łoś."]


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("console", ["cp1252", "ascii"])
def test_a_week_without_utf8(console):
    old_system = {
        "PYTHONUTF8": "0",
        "PYTHONCOERCECLOCALE": "0",
        "LC_ALL": "C",
        "PYTHONIOENCODING": console,
        "PYTHONWARNDEFAULTENCODING": "1",
    }
    rows = "".join(f"{at},{name}\n" for at, name in enumerate(NAMES[3:]))
    Path("class.csv").write_bytes(f"id,name\n{rows}".encode())
    Path("answers.csv").write_bytes("id,1a,1b\n4,≈π,½\n".encode())
    for command in (
        "make w --roster class.csv --problems 2 --format pdf,html,quiz,moodle,canvas,json",
        "grade w answers.csv --feedback",
        "solve nearest-neighbors --points 1,2;3,1 --labels A,B --query 2,2 --k 1",
        "quiz --type prior-adjustment --problems 1",
    ):
        typing = "½\nhint\n" + "A\n1\n" * 20
        result = run_process(*command.split(), env=old_system, input=typing, errors="replace")
        assert result.returncode == 0, result.stderr
        assert not re.search(r"Traceback|(srm_drill|templates).*EncodingWarning", result.stderr)
    assert "José Łoś" in Path("w/results/gradebook.csv").read_text(encoding="utf-8")


def test_every_file_name_is_allowed_on_windows():
    rows = "".join(f"{at},{name}\n" for at, name in enumerate(NAMES))
    Path("class.csv").write_bytes(f"id,name\n{rows}".encode())
    run("make", "w", "--roster", "class.csv", "--problems", 1, "--format", "html")
    names = [path.name for path in Path("w/handouts").iterdir()]
    assert len({name.casefold() for name in names}) == len(NAMES)
    is_reserved = getattr(ntpath, "isreserved", None)
    for name in names:
        assert re.fullmatch(r"[\w-]+\.html", name)
        assert not (is_reserved(name) if is_reserved else PureWindowsPath(name).is_reserved())


@pytest.mark.skipif(os.name != "posix", reason="the commands are split as a POSIX shell would")
@pytest.mark.parametrize("folder", ["week 1", "Ann's $HOME (2)", "-w", "semaine-é"])
def test_a_suggested_command_can_be_pasted(folder):
    run("make", "--problems=1", "--format=json", "--", folder)
    key = Path(folder, "keys", "key.json")
    key.unlink()
    run(*shlex.split(refusal("make", "--", folder).rpartition("srm-drill ")[2]))
    assert key.is_file()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_bytes_that_are_not_text():
    odd = os.fsdecode(b"week \xff")
    run("make", odd, "--problems", 1, "--type", "tie-break")
    Path(odd, f"{odd}.txt").write_bytes(b"1a: tie\n")
    assert '"typed": "tie"' in run("grade", odd, Path(odd, f"{odd}.txt"), "--json").stdout
    assert "not text" in refusal("make", "w", "--title", odd)


def test_an_impossible_folder_name():
    assert refusal("make", "w" * 5000, "--format", "json").startswith("Error: ")
