"""The history file, and what `progress` makes of it."""

import json
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from running import refusal, run, run_json
from students import (
    BANK,
    SYLLABUS,
    drawn,
    flat,
    history_file,
    keys,
    lines,
    mistaken,
    mock_exam,
    stored,
    wrong,
)

from srm_drill.practice.history import History, Outcome, Sitting, history_path, opened_history
from srm_drill.practice.paper import chosen_paper
from srm_drill.practice.progress import progress_report

FROZEN = Path(__file__).parents[1] / "frozen" / "0.1" / "history"


def take(type_id, typed, problems):
    run("quiz", "--type", type_id, "--seed", 1, "--problems", problems, input=lines(*typed))


def test_with_no_history_the_next_step_is_a_quiz():
    assert "not answered anything yet" in run("progress").stdout
    assert run_json("progress")["next"][0]["command"] == "srm-drill quiz"


def test_progress_shows_mastery_trend_mistakes_and_steps_that_run():
    papers = drawn("break-even-weight", 1, 10)
    mistake = papers[0].method.mistakes[0].id
    take("break-even-weight", [t for p in papers for t in (mistaken(p, 0, mistake), "step")], 10)
    take("ordinary-vote", [key for p in drawn("ordinary-vote", 1, 10) for key in keys(p)], 10)
    report, shown = run_json("progress"), run("progress").stdout
    status = {row["type"]: row["status"] for row in report["types"] if row["problems"]}
    assert status == {"ordinary-vote": "mastered", "break-even-weight": "weak"}
    assert [(r["first"], r["last"], r["score"]) for r in report["trend"]] == [
        (1, 10, 0),
        (11, 20, 1),
    ]
    assert "Rising: 100% on your last ten, after 0%" in flat(shown)
    assert f"{papers[0].drill.content.mistakes[mistake].name} (10 problems)" in flat(shown)
    assert max(map(len, shown.splitlines())) <= 80
    assert "srm-drill learn neighbor-votes" in shown and len(report["next"]) == 3
    assert report["estimate"] is None and "too little evidence" in shown
    for step in report["next"]:
        assert re.search(
            "Problem 1 of|To practice", run(*step["command"].split()[1:], input="").stdout
        )


@pytest.mark.parametrize("columns", [50, 80])
def test_after_a_mock_progress_leads_with_a_score_and_stays_short(monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    paper = mock_exam(None, 1)
    typed = [wrong(e, 0) if e.topic == "trees" else e.shown_key(0) for e in paper]
    run("quiz", "--exam", "--seed", 1, input=lines(*typed))
    report, shown = run_json("progress"), run("progress").stdout
    score = report["estimate"]
    assert 20 <= score["low"] < score["score"] < score["high"] <= 32
    assert shown.startswith(f"Estimated score: {score['score']} out of 35")
    assert min(report["topics"], key=lambda row: row["expected"])["topic"] == "trees"
    lesson, topic, missed = (step["command"].split()[-1] for step in report["next"])
    assert (BANK.lessons[lesson].topic, topic, missed) == ("trees", "trees", "--missed")
    assert len(shown.splitlines()) < 70
    in_full = run("progress", "--all").stdout
    assert all(name in in_full for name in (*BANK.headings, *BANK.lessons))
    assert max(map(len, (shown + in_full).splitlines())) <= columns


def test_one_topic_is_too_little_for_a_score():
    run("quiz", "--topic", "trees", "--problems", 25, input="skip\n" * 25)
    report = run_json("progress")
    assert report["estimate"] is None
    assert [row["topic"] for row in report["topics"] if row["expected"]] == ["trees"]


def test_a_mistake_made_once_is_not_recurring():
    [exercise] = drawn("break-even-weight", 1)
    take("break-even-weight", [mistaken(exercise, 0, exercise.method.mistakes[0].id)], 1)
    assert "Recurring mistakes. None" in flat(run("progress").stdout)


def test_concepts_are_mastered_lesson_by_lesson():
    paper = chosen_paper(BANK, ["statements"], ["unsupervised"], 12, None, 1)
    typed = [e.shown_key(0) if "compon" in e.statements[0].lesson else "skip" for e in paper]
    options = ("--type", "statements", "--topic", "unsupervised", "--seed", 1, "--problems", 12)
    run("quiz", *options, input=lines(*typed))
    assert {
        r["lesson"]: r["status"] for r in run_json("progress")["concepts"] if r["problems"]
    } == {
        "principal-components": "mastered",
        "reading-components": "mastered",
        "clustering-methods": "weak",
        "number-of-clusters": "weak",
    }


def test_the_upgrade_keeps_every_row_and_the_coach_goes_on_with_the_old_topic():
    shutil.copyfile(FROZEN / "history.sqlite3", history_file())
    stored("UPDATE outcomes SET type = 'statements', variety = 'weights-pairs' WHERE id = 1")
    before = {name: stored(f"SELECT * FROM {name}") for name in ("sittings", "outcomes", "answers")}
    assert stored("PRAGMA user_version") == [(1,)]
    report = run_json("progress")
    for name, rows in before.items():
        assert [row[: len(rows[0])] for row in stored(f"SELECT * FROM {name}")] == rows
    assert [row["lesson"] for row in report["concepts"] if row["problems"]] == ["class-weights"]
    assert report["topics"][-1]["problems"] == len(before["outcomes"])
    assert "Break-even weight" in run("quiz", "--missed", input="skip\n" * 10).stdout
    run("quiz", "--seed", 1, input="skip\n" * 10)
    last = stored("SELECT topic FROM outcomes ORDER BY id DESC LIMIT 10")
    assert 2 <= last.count(("class-imbalance",)) <= 8


def test_an_upgrade_that_meets_damage_is_undone():
    shutil.copyfile(FROZEN / "history.sqlite3", history_file())
    stored("UPDATE outcomes SET credit = 'lots' WHERE id = 2")
    assert "is damaged" in refusal("progress")
    assert (
        stored("PRAGMA user_version") == [(1,)] and len(stored("SELECT * FROM outcomes")[0]) == 10
    )


def test_the_frozen_history_opens_and_reports_alike():
    shutil.copy(FROZEN / "history.sqlite3", history_file())
    expected = json.loads((FROZEN / "progress.json").read_bytes())
    report = run_json("progress")
    # Days depend on the time zone, and what is due on today's date.
    found = {
        "answers": report["answers"],
        "types": {
            row["type"]: [row["problems"], row["mastery"], row["status"].replace("due", "mastered")]
            for row in report["types"]
            if row["problems"]
        },
        "trend": [run["score"] for run in report["trend"]],
        "mistakes": {m["id"]: [m["times"], m["overcome"]] for m in report["mistakes"]},
        "exams": [[e["questions"], e["answered"], e["right"]] for e in report["exams"]],
    }
    assert found == expected
    run("quiz", "--problems", 1, input="skip\n")
    assert run_json("progress")["problems"] == report["problems"] + 1


def cut_short():
    history_file().write_bytes(history_file().read_bytes()[:6000])


def scribble():
    whole = history_file().read_bytes()
    history_file().write_bytes(whole[:4096] + b"\xff" * (len(whole) - 4096))


@pytest.mark.parametrize("command", ["progress", "quiz", "quiz --exam", "quiz --type tie-break"])
@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (lambda: history_file().write_bytes(b"my notes\n" * 100), "is damaged"),
        (cut_short, "is damaged"),
        (scribble, "is damaged"),
        (lambda: stored("DROP TABLE outcomes"), "is damaged"),
        (lambda: stored("UPDATE outcomes SET credit = 'lots'"), "is damaged"),
        (lambda: stored("UPDATE outcomes SET type = CAST(x'ff' AS TEXT)"), "is damaged"),
        (lambda: stored("PRAGMA application_id = 7"), "some other database"),
        (lambda: stored("PRAGMA user_version = 3"), "newer srm-drill"),
    ],
)
def test_a_damaged_or_newer_history_is_reported_and_kept(command, harm, message):
    take("ordinary-vote", ["skip"], 1)
    harm()
    before = history_file().read_bytes()
    said = refusal(*command.split(), input="skip\n")
    assert message in said and str(history_file()) in said
    assert history_file().read_bytes() == before


def test_starting_over_keeps_each_old_history():
    for content in (b"first" * 50, b"second" * 50):
        history_file().write_bytes(content)
        assert "is kept as" in run("progress", "--start-over").stdout
    kept = sorted(history_file().parent.iterdir())
    assert [path.read_bytes()[:5] for path in kept] == [b"first", b"secon"]
    assert run_json("progress")["problems"] == 0


def test_a_home_that_cannot_be_made_is_refused(monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("SRM_DRILL_HOME", str(tmp_path / "file" / "home"))
    assert "set SRM_DRILL_HOME" in refusal("quiz")


def test_the_history_is_in_the_user_data_folder_unless_moved(monkeypatch):
    import platformdirs

    monkeypatch.delenv("SRM_DRILL_HOME")
    assert history_path().parent == platformdirs.user_data_path() / "srm-drill"


def test_a_kill_in_the_middle_of_a_write_leaves_the_earlier_answers():
    take("ordinary-vote", keys(drawn("ordinary-vote", 1)[0]), 1)
    before = run_json("progress")
    # The tiny cache makes SQLite write half of the transaction to the disk.
    dies = """if True:
        import os, sqlite3, sys
        store = sqlite3.connect(sys.argv[1])
        store.execute("PRAGMA cache_size = 1")
        store.execute("DELETE FROM outcomes")
        store.executemany("INSERT INTO answers (typed) VALUES (?)", [("x" * 999,)] * 999)
        os._exit(9)"""
    subprocess.run([sys.executable, "-c", dies, history_file()], check=False)
    assert history_file().stat().st_size > 100_000 and Path(f"{history_file()}-journal").exists()
    assert run_json("progress") == before


def test_the_work_of_choosing_a_problem_does_not_grow_with_the_history():
    from srm_drill.practice.learner import Learner

    def sqlite_steps():
        counted = []
        with closing(sqlite3.connect(history_file())) as store:
            store.set_progress_handler(lambda: counted.append(1), 100)
            Learner(SYLLABUS, 0, History(store))
        return len(counted)

    def double(times):
        for _ in range(times):
            stored(
                "INSERT INTO outcomes SELECT NULL, NULL, NULL, time, type, variety, coverage, "
                "credit, made, avoided, skill, topic, options, quoted, misjudged FROM outcomes"
            )

    with opened_history(history_file()) as history:
        Sitting(history, "practice", 1).save(
            1, Outcome(0, "tie-break", "nearest", 1, 1, skill="tie-break")
        )
    double(8)
    with_256 = sqlite_steps()
    double(8)
    assert 0 < sqlite_steps() <= with_256 + 1
    with opened_history(history_file()) as history:
        assert progress_report(history, BANK, 0).problems == 65_536
