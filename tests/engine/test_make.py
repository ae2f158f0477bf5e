import itertools
import json
from collections import Counter
from pathlib import Path

import pytest
from bank_types import FIRST_TYPES, problem_type
from running import contents, read_key, refusal, run, run_process

import srm_drill
from srm_drill.record.codes import ALPHABET, sheet_code


def make(folder, *options):
    run("make", folder, "--format", "json", *options)
    return read_key(folder)


def from_recipe(tmp_path, text):
    (tmp_path / "recipe.toml").write_text(text, encoding="utf-8")
    return tmp_path / "drill", "--recipe", tmp_path / "recipe.toml"


def test_the_default_drill_is_ten_problems_easy_to_hard_with_a_tie(tmp_path):
    drill = srm_drill.make(tmp_path, formats=["json"]).drill
    (sheet,) = read_key(tmp_path)
    types = [problem["type"] for problem in sheet["problems"]]
    wordings = [drill.content.types[name] for name in types]
    assert len(set(types)) == 10
    assert {"ordinary-vote", "prior-adjustment"} < set(types)
    assert [w.level for w in wordings] == sorted(w.level for w in wordings)
    assert {"weighted-loss", "tie-break"} < set(types)
    (_, most), (_, next_most) = Counter(sheet["problems"][1]["given"]["neighbors"]).most_common(2)
    assert most == next_most


def test_the_same_seed_gives_the_same_bytes_in_separate_processes(tmp_path):
    for name, hash_seed in (("one", "1"), ("two", "2")):
        options = ["--seed", 5, "--sheets", 2, "--format", "pdf,json,html,quiz,moodle,canvas"]
        done = run_process("make", tmp_path / name, *options, env={"PYTHONHASHSEED": hash_seed})
        assert (done.returncode, "Traceback" in done.stderr) == (0, False)
    assert contents(tmp_path / "one") == contents(tmp_path / "two")


def test_without_a_seed_drills_differ(tmp_path):
    assert make(tmp_path / "one") != make(tmp_path / "two")


def test_appending_a_sheet_moves_no_other(tmp_path):
    small = make(tmp_path / "small", "--seed", 9, "--sheets", 20, "--problems", 11)
    large = make(tmp_path / "large", "--seed", 9, "--sheets", 23, "--problems", 11)
    assert small == large[:20]


def test_add_changes_no_sheet_or_file_and_needs_no_bank(tmp_path):
    bank, folder = tmp_path / "bank", tmp_path / "drill"
    bank.mkdir()
    (bank / "stories.toml").write_text('[auto-fraud]\nsetting = "Frozen."', encoding="utf-8")
    run("make", folder, "--sheets", 2, "--seed", 3, "--bank", bank)
    whole = make(tmp_path / "whole", "--sheets", 4, "--seed", 3, "--bank", bank)
    before, sheets = contents(folder), read_key(folder)
    (bank / "stories.toml").write_text("not even TOML", encoding="utf-8")
    run("add", folder, "--sheets", 2)
    after = contents(folder)
    assert {Path(path).name for path in before if before[path] != after[path]} == {"drill.json"}
    assert {Path(path).name for path in after.keys() - before.keys()} == {
        "answers-late-1.xlsx", "key.json", "key-late-1.pdf",
        "solutions-late-1.pdf", "worksheets-late-1.pdf",
    }  # fmt: skip
    assert read_key(folder)[:2] == sheets
    assert read_key(folder) == whole


def test_problems_cycle_through_the_types(tmp_path):
    (sheet,) = make(tmp_path, "--type", "tie-break", "--type", "Weighted_Vote", "--problems", 3)
    assert [p["type"] for p in sheet["problems"]] == ["tie-break", "weighted-vote", "tie-break"]


# These are slow to draw, and have so many givens that they are far from running out.
ROOMY = ("nearest-neighbors", "sampling-design", "prior-and-cost")


@pytest.mark.parametrize(
    "type_id", [t for t in FIRST_TYPES if not problem_type(t).poses and t not in ROOMY]
)
def test_no_two_of_300_sheets_share_numbers(type_id, tmp_path):
    sheets = make(tmp_path, "--type", type_id, "--problems", 1, "--sheets", 300, "--seed", 11)
    assert len({json.dumps(sheet["problems"][0]["given"]) for sheet in sheets}) == 300


def test_an_exhausted_range_is_used_up_first_and_reported(tmp_path):
    recipe = '[[problem]]\ntype = "break-even-weight"\nranges = { k = [9, 9] }'
    result = run("make", *from_recipe(tmp_path, recipe), "--sheets", 9, "--format", "json")
    counts = [tuple(s["problems"][0]["given"]["counts"]) for s in read_key(tmp_path / "drill")]
    assert len(set(counts[: len(set(counts))])) == len(set(counts)) > 1
    assert f"exhausted after {len(set(counts))} variants" in result.stderr


@pytest.mark.parametrize("name", ["voting-tour", "weights-tour", "ties", "homework", "mock-exam"])
def test_named_recipes_repeat_no_problem_on_a_sheet(name, tmp_path):
    for sheet in make(tmp_path, "--recipe", name, "--sheets", 5, "--seed", 2):
        seen = Counter(json.dumps([p["given"], p.get("quoted")]) for p in sheet["problems"])
        assert max(seen.values()) == 1
        if name == "mock-exam":
            assert [p["parts"][0]["asks"] for p in sheet["problems"]] == ["choice"] * 35


def test_a_recipe_sets_cases_classes_marks_and_own_numbers(tmp_path):
    recipe = """
        [[problem]]
        type = "prior-adjustment"
        count = 2
        case = "makes-tie"
        classes = 2
        marks = 3
        [[problem]]
        type = "prior-adjustment"
        classes = ["low", "high"]
        given = { counts = [5, 3], train = "50%, 1/2", target = [0.1, 0.9] }
        [[problem]]
        type = "ordinary-vote"
        style = "choice"
        given = { counts = "8,4" }
    """
    for sheet in make(*from_recipe(tmp_path, recipe), "--sheets", 3):
        tied, _, own, choice = sheet["problems"]
        assert [part["marks"] for part in tied["parts"]] == [0.5] * 6
        assert tied["parts"][-1]["exact"] == ["A", "B"]
        # Half-way keys are never drawn, but an instructor's own is solved as given.
        assert (own["parts"][3]["exact"], own["parts"][3]["shown"]) == ("5/32", "0.1563")
        assert own["parts"][-1]["exact"] == ["high"]
        (part,) = choice["parts"]
        right = {"A": "0.6667", "B": "0.3333"}[part["about"][0]["class"]]
        assert part["options"]["ABCDE".index(part["exact"])] == right


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ('case = "tie"\nclasses = 2\nranges = { k = [7, 7] }', "k is within its range"),
        (
            'count = 9\ncase = "clear-winner"\nclasses = 2\nranges = { k = [5, 5] }',
            "no sheet repeats a problem",
        ),
        ('case = "plurality"\nclasses = 2', "cannot be drawn with 2 classes"),
        ('case = "tei"', "Did you mean tie?"),
        ("marks = 0", "marks must be"),
        ('given = { counts = "0,0" }', "problem 1: The counts are all zero"),
    ],
)
def test_what_cannot_be_drawn_names_its_condition_and_writes_nothing(settings, cause, tmp_path):
    recipe = f'[[problem]]\ntype = "ordinary-vote"\n{settings}'
    assert cause in refusal("make", *from_recipe(tmp_path, recipe), "--seed", 1)
    assert not (tmp_path / "drill").exists()


def test_make_never_replaces_a_drill_or_a_file(tmp_path):
    make(tmp_path / "drill")
    (tmp_path / "typed").mkdir()
    (tmp_path / "typed" / "answers.xlsx").write_bytes(b"typed in")
    before = contents(tmp_path)
    assert "never replaced" in refusal("make", tmp_path / "drill")
    assert "in the way" in refusal("make", tmp_path / "typed")
    assert contents(tmp_path) == before


def test_export_leaves_a_typed_in_entry_table_alone(tmp_path):
    run("make", tmp_path)
    (tmp_path / "answers.xlsx").write_bytes(b"typed in")
    before = contents(tmp_path)
    (tmp_path / "keys" / "key.pdf").unlink()
    run("export", tmp_path)
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[: len(text) // 2], "damaged"),
        (lambda text: "", "damaged"),
        (lambda text: "[]", "damaged"),
        (lambda text: text.replace('"key":["', '"key":["1', 1), "checksum"),
        (lambda text: text.replace('"version":2', '"version":3'), "newer"),
        (lambda text: text.replace('"operations":[', '"operations":["later",'), "operation later"),
    ],
)
def test_a_damaged_or_newer_record_is_refused(damage, cause, tmp_path):
    make(tmp_path)
    record = tmp_path / "drill.json"
    record.write_text(damage(record.read_text(encoding="utf-8")), encoding="utf-8")
    for command in (["export"], ["add", "--sheets", 1], ["grade"]):
        assert cause in refusal(*command, tmp_path)


def test_a_record_that_was_only_indented_still_opens(tmp_path):
    sheets, record = make(tmp_path), tmp_path / "drill.json"
    record.write_text(json.dumps(json.loads(record.read_bytes()), indent=2), encoding="utf-8")
    assert read_key(tmp_path) == sheets


def test_no_slip_or_swap_in_a_code_gives_another_sheet():
    codes = [sheet_code(123_456, index) for index in range(20_000)]
    valid = set(codes)
    assert len(valid) == 20_000
    for code, at in itertools.product(codes[::10], range(6)):
        slips = {code[:at] + other + code[at + 1 :] for other in ALPHABET}
        swapped = code[:at] + code[at : at + 2][::-1] + code[at + 2 :]
        assert (slips | {swapped}) & valid == {code}
