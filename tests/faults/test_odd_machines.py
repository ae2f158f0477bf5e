"""Drives without locks or shared memory, and forked processes."""

import errno
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest
from running import pdf_pages, refusal, run, run_json

from srm_drill.practice.history import history_path

FROZEN = Path(__file__).parents[1] / "frozen" / "0.1"
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="imitates Linux's drives")


def test_a_drive_with_no_locks_is_named_as_the_cause(tmp_path, monkeypatch):
    def no_locks(*_):
        raise OSError(errno.ENOLCK, os.strerror(errno.ENOLCK))

    monkeypatch.setattr("fcntl.lockf", no_locks)
    assert "cannot lock files" in refusal("make", tmp_path, "--problems", 1, "--format", "json")
    assert not (tmp_path / "drill.json").exists()


@pytest.mark.parametrize("is_old", [False, True])
def test_the_history_needs_no_shared_memory(is_old, monkeypatch):
    before = 0
    if is_old:
        shutil.copyfile(FROZEN / "history" / "history.sqlite3", history_path())
        with closing(sqlite3.connect(history_path())) as old:
            old.execute("PRAGMA journal_mode = WAL")
            (before,) = old.execute("SELECT count(*) FROM outcomes").fetchone()
    connect = partial(sqlite3.connect, uri=True)
    # This is SQLite's own way of reaching a network drive, and it has no shared memory.
    monkeypatch.setattr(
        sqlite3, "connect", lambda path, **how: connect(f"{path.as_uri()}?vfs=unix-dotfile", **how)
    )
    run("quiz", "--exam", "--problems", 1, input="a\n")
    assert sum(row["problems"] for row in run_json("progress")["types"]) == before + 1


def test_make_works_in_a_pool_forked_after_another_make(tmp_path):
    script = """
import multiprocessing, srm_drill
def make(name):
    return srm_drill.make(name, problems=2, sheets=2, title=name + " Ω").sheets
make("first")
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(pool.apply_async(make, ["second"]).get(timeout=90)[0])
"""
    code = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True).strip()
    assert code in pdf_pages(tmp_path / "second" / "handouts" / "worksheets.pdf")[0]


def test_the_help_says_how_many_problems_a_few_types_give(tmp_path):
    assert "By default 10, even with fewer --type" in " ".join(run("make", "-h").stdout.split())
    types = ("--type", "tie-break,statements,weighted-vote")
    assert "of 10 problems" in run("make", tmp_path, *types, "--format", "json").stdout
