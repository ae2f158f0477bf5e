"""Random runs of grade and regrade, against the two sentences of the manual."""

import csv
import shutil
import tempfile
from itertools import count
from pathlib import Path

import pytest
import sample_files as files
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)
from running import read_key, run, run_json

PARTS = ["1a", "2a", "3a", "4a"]
PEOPLE = files.make_class(4)
RECIPE = '[[problem]]\ntype = "break-even-weight"\nstyle = "written"\ngiven = { counts = "6,2" }\n'
students = st.sampled_from(range(len(PEOPLE)))
some_students = st.lists(students, min_size=1, unique=True)
some_parts = st.lists(st.sampled_from(PARTS), min_size=1, unique=True).map(sorted)
names = st.sampled_from(["class.csv", "late.csv"])


class Gradings(RuleBasedStateMachine):
    """Every answer is a number of its own, so that each can be followed from its file."""

    def __init__(self, drill, codes):
        super().__init__()
        self.home = Path(tempfile.mkdtemp(dir=drill.parent)) / "course"
        shutil.copytree(drill, self.home / "drill")
        self.codes = codes
        self.numbers = count(100)
        # The model: what counts, the rows read since a student was forgotten, and all ever read.
        self.counts = {}
        self.read = {who: [] for who in range(len(PEOPLE))}
        self.ever = {who: set() for who in range(len(PEOPLE))}
        # Each file as it now is, and every version that any has had.
        self.on_disk = {}
        self.versions = []

    def new_row(self, who, parts):
        return who, {part: str(next(self.numbers)) for part in parts}

    def grade(self, name, rows, changes=None):
        """`changes` are what the rows should change, if not just what the new ones mention."""
        columns = sorted({part for _, typed in rows for part in typed})
        table = [["sheet", "id", *columns]] + [
            [self.codes[who], PEOPLE[who].id, *(typed.get(part, "") for part in columns)]
            for who, typed in rows
        ]
        run("grade", self.home / "drill", files.write(self.home, name, files.delimited(table)))
        fresh = [(who, typed) for who, typed in rows if typed not in self.read[who]]
        for who, typed in fresh if changes is None else changes:
            self.counts[who] = self.counts.get(who, {}) | typed
        for who, typed in fresh:
            self.read[who].append(typed)
            self.ever[who] |= set(typed.items())
        self.on_disk[name] = rows
        self.versions.append(rows)
        self.check()

    def check(self):
        sheets = run_json("regrade", self.home / "drill")["sheets"]
        found = {
            sheet["student"]: {p["id"]: p["typed"] for p in sheet["parts"] if p["typed"]}
            for sheet in sheets
        }
        assert found == {PEOPLE[who].id: typed for who, typed in self.counts.items()}
        with (self.home / "drill/results/gradebook.csv").open(encoding="utf-8-sig") as file:
            marked = [row["Student"] for row in csv.DictReader(file) if row["Total"]]
        assert sorted(marked) == sorted(found)

    def history(self, who):
        return run_json("regrade", self.home / "drill", "--history", PEOPLE[who].id)["history"]

    @initialize(who=some_students)
    def grade_the_class(self, who):
        self.grade("class.csv", [self.new_row(one, PARTS) for one in who])

    @rule(name=names, who=some_students, parts=some_parts)
    def grade_new_answers(self, name, who, parts):
        self.grade(name, [self.new_row(one, parts) for one in who])

    @rule(data=st.data())
    def grade_a_file_again(self, data):
        name = data.draw(st.sampled_from(sorted(self.on_disk)))
        self.grade(name, self.on_disk[name])

    @rule(data=st.data())
    def grade_a_copy_of_any_old_version(self, data):
        self.grade(f"copy{next(self.numbers)}.csv", data.draw(st.sampled_from(self.versions)))

    @rule(data=st.data(), who=some_students, parts=some_parts)
    def grade_an_overlapping_download(self, data, who, parts):
        name = data.draw(st.sampled_from(sorted(self.on_disk)))
        old = self.on_disk[name]
        self.grade(name, old[len(old) // 2 :] + [self.new_row(one, parts) for one in who])

    @rule(data=st.data(), change_back=st.booleans())
    def correct_a_cell(self, data, change_back):
        name = data.draw(st.sampled_from(sorted(self.on_disk)))
        rows = self.on_disk[name]
        self.grade(name, rows)
        last_rows = {who: at for at, (who, _) in enumerate(rows)}
        at = data.draw(st.sampled_from(sorted(last_rows.values())))
        who, typed = rows[at]
        part = data.draw(st.sampled_from(sorted(typed)))
        _, cell = self.new_row(who, [part])
        self.grade(name, [*rows[:at], (who, typed | cell), *rows[at + 1 :]], [(who, cell)])
        if change_back:
            self.grade(name, rows, [(who, {part: typed[part]})])

    @rule()
    def rename_the_folder(self):
        self.home = self.home.rename(self.home.with_name(f"course{next(self.numbers)}"))

    @precondition(lambda self: self.counts)
    @rule(data=st.data())
    def forget(self, data):
        who = data.draw(st.sampled_from(sorted(self.counts)))
        run("regrade", self.home / "drill", "--forget", PEOPLE[who].id)
        del self.counts[who]
        self.read[who] = []
        self.check()

    @precondition(lambda self: self.counts)
    @rule(data=st.data(), parts=some_parts)
    def hand_in_a_list_and_go_back(self, data, parts):
        who = data.draw(st.sampled_from(sorted(self.counts)))
        drill, number = self.home / "drill", len(self.history(who))
        _, typed = self.new_row(who, parts)
        lines = {"sheet": self.codes[who], "student": PEOPLE[who].id} | typed
        text = "".join(f"{label}: {text}\n" for label, text in lines.items())
        run("grade", drill, files.write(self.home, "list.txt", text))
        self.ever[who] |= set(typed.items())
        before, self.counts[who] = self.counts[who], self.counts[who] | typed
        self.check()
        run("regrade", drill, "--restore", PEOPLE[who].id, number)
        self.counts[who] = before
        self.check()

    @rule(problem=st.integers(1, len(PARTS)))
    def decide(self, problem):
        run("regrade", self.home / "drill", "--void", problem)
        self.check()

    def teardown(self):
        for who, answers in self.ever.items():
            if answers:
                kept = {pair for step in self.history(who) for pair in step["typed"].items()}
                assert answers <= kept


@pytest.mark.parametrize("is_shared", [False, True])
def test_no_answer_is_ever_lost(tmp_path, is_shared):
    drill, recipe = tmp_path / "drill", files.write(tmp_path, "recipe.toml", RECIPE * len(PARTS))
    roster = files.write(tmp_path, "canvas.csv", files.canvas(PEOPLE))
    whom = ["--sheets", 2] if is_shared else ["--roster", roster]
    run("make", drill, "--recipe", recipe, "--seed", 1, "--format", "json", *whom)
    codes = [sheet["sheet"] for sheet in read_key(drill)] * 2
    runs = settings(max_examples=12, stateful_step_count=12)
    run_state_machine_as_test(lambda: Gradings(drill, codes), settings=runs)
