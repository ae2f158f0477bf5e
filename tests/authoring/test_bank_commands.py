"""bank list, bank init and bank check."""

import pytest
from bank_folder import checked_faults, story, write_bank
from bank_types import ALL_TYPES, BANK, problem_type
from running import pdf_pages, refusal, run, run_json

from srm_drill.bank.files import built_in_table
from srm_drill.record.storage import load_record


def test_list_has_every_type_by_topic_and_every_recipe():
    text = run("bank", "list").stdout
    assert {*ALL_TYPES, "linear-models", *BANK.ids("recipes")} <= set(
        text.replace(",", " ").split()
    )
    assert len(text.splitlines()) < 80
    assert "tie-break  (level 1, core)" in run("bank", "list", "class-imbalance").stdout
    told = run("bank", "list", "tie-break").stdout
    assert all(f"{case}: " in told for case in problem_type("tie-break").cases)


def test_list_as_json():
    listed = run_json("bank", "list")
    by_id = {entry["id"]: entry for entry in listed["types"]}
    assert by_id["nearest-neighbors"]["topics"] == ["linear-models", "class-imbalance"]
    assert by_id["tie-break"]["styles"] == ["written", "choice"]
    assert by_id["statements"]["styles"] == ["choice"]
    assert "class-weights" in listed["lessons"] and listed["statements"]["class-imbalance"] > 100


def test_an_unknown_type_gets_a_suggestion_and_no_long_list(tmp_path):
    assert "Did you mean tie-break?" in refusal("make", tmp_path / "w", "--type", "tiebrake")
    assert "use --topic trees" in refusal("make", tmp_path / "w", "--type", "trees")
    said = refusal("make", tmp_path / "w", "--type", "zzz")
    assert len(said) < 120 and "name its bank" in said


def test_list_shows_an_own_bank(tmp_path):
    files = {
        "types/tie-break.toml": "level = 4",
        "recipes/Week3.toml": '[[problem]]\ntype = "tie-break"',
        "recipes/broken.toml": "problem = 1",
    }
    text = run("bank", "list", "--bank", write_bank(tmp_path, files)).stdout
    assert "(level 4, core)" in run("bank", "list", "tie-break", "--bank", tmp_path).stdout
    assert "Week3  (1 problem, yours)" in text and "broken  (faulty" in text
    run("make", tmp_path / "w", "--bank", tmp_path, "--recipe", "week3", "--format", "json")


def test_the_built_in_bank_has_no_faults():
    assert "The built-in bank has no faults" in run("bank", "check").stdout


@pytest.fixture
def started(tmp_path):
    run("bank", "init", tmp_path / "bank")
    return tmp_path / "bank"


def test_a_new_bank_passes_its_check(started):
    assert "has no faults" in run("bank", "check", started).stdout


def test_a_new_banks_examples_add_and_override(started, tmp_path):
    run(
        "make",
        tmp_path / "w",
        "--bank",
        started,
        "--format",
        "json",
        "--recipe",
        "mock-exam",
        "--topic",
        "class-imbalance",
    )
    content = load_record(tmp_path / "w").content
    assert content.stories.keys() - built_in_table("stories.toml").keys() == {"pet-claims"}
    assert (
        len(content.statements) == len(built_in_table("statements.toml", ["class-imbalance"])) + 1
    )
    assert len(content.studies) == len(built_in_table("studies.toml")) + 1
    assert content.stories["auto-fraud"].population == "the claims referred in the coming year"
    assert content.stories["auto-fraud"].item == "claim"
    assert "wanted over had" in content.mistakes["inverted-ratio"].fix
    assert content.types["prior-adjustment"].ranges == {"classes": (2, 5), "k": (5, 15)}


def test_a_new_banks_recipe_and_templates_reach_the_page(started, tmp_path):
    template = started / "templates" / "worksheets.typ.j2"
    template.write_bytes(template.read_bytes() + b"\nNorthfield College\n")
    options = "--bank", started, "--templates", started / "templates", "--recipe", "my-week"
    run("make", tmp_path / "w", *options)
    text = " ".join(pdf_pages(tmp_path / "w" / "handouts" / "worksheets.pdf"))
    assert "Northfield College" in text and "looks the same in both populations" in text


def test_init_never_overwrites(started):
    (started / "stories.toml").write_text("# mine", encoding="utf-8")
    (started / "studies.toml").unlink()
    result = run("bank", "init", started)
    assert "Wrote 1 file:" in result.stdout and "Kept" in result.stderr
    assert (started / "stories.toml").read_text(encoding="utf-8") == "# mine"
    assert "is a file" in refusal("bank", "init", started / "stories.toml")


RECIPE = """
style = "choise"
titel = "T"
[[problem]]
type = "prior-adjusment"
[[problem]]
type = "prior-adjustment"
case = "flip"
marks = -1
cuont = 2
[[problem]]
type = "ordinary-vote"
given = { counts = "1,x" }
[[problem]]
type = "ordinary-vote"
case = "tie"
classes = 3
ranges = { k = [1, 1] }
[[problem]]
question = "What is a perpetuity of 50 worth at 4%?"
answer = "1,250"
"""
EVERY_FAULT = [
    ("notes.toml", "no such file"),
    ("stories.toml, zoo", "no field 'colour'"),
    ("stories.toml, zoo.classes 2.name", "both called"),
    ("stories.toml, zoo.classes", "cannot sum to 1"),
    ("studies.toml is not valid TOML", "(at line 1, column 8), in 'text = “T”'"),
    ("types/tie-break.toml, method", "never closed"),
    ("types/tie-break.toml, method", "Did you mean item?"),
    ("types/tie-break.toml, method", "Did you mean setting?"),
    ("types/weighted-vote.toml, ranges", "k is at least the number of classes"),
    ("types/break-even-weight.toml, ranges", "too few distinct variants"),
    ("recipes/week.toml", "Did you mean title?"),
    ("recipes/week.toml, problem 2", "Did you mean count?"),
    ("recipes/week.toml, style", "Did you mean choice?"),
    ("recipes/week.toml, problem 1.type", "Did you mean prior-adjustment?"),
    ("recipes/week.toml, problem 2.case", "Did you mean flips?"),
    ("recipes/week.toml, problem 2.marks", "from 0.01"),
    ("recipes/week.toml, problem 3.given", "'x' is not one number"),
    ("recipes/week.toml, problem 4", "none of 3,000 draws was fair"),
    ("recipes/week.toml, problem 5", "'1,250' could mean 1.25 or 1250"),
    ("templates", "key.typ.j2, line 1"),
]


def test_check_names_every_fault_at_once(tmp_path):
    files = {
        "notes.toml": "",
        "stories.toml": story(("well", 0.7, 0.9), ("well", 0.4, 0.5)) + "colour = 1",
        "studies.toml": "text = “T”",
        "types/tie-break.toml": 'method = "`(k` {iten} {seting}"',
        "types/weighted-vote.toml": "ranges.k = [1, 1]",
        "types/break-even-weight.toml": "ranges.k = [7, 8]",
        "recipes/week.toml": RECIPE,
        "templates/key.typ.j2": "{% nonsense %}",
    }
    faults = checked_faults(write_bank(tmp_path, files))
    assert len(faults) == len(EVERY_FAULT), faults
    for place, says in EVERY_FAULT:
        assert any(fault.startswith(f"{place}: ") and says in fault for fault in faults), place


def left_out(file, unwanted):
    table = built_in_table(file)
    return "".join(f"{name} = false\n" for name, entry in table.items() if unwanted(entry))


def test_check_finds_what_a_bank_has_left_too_little_of(tmp_path):
    files = {
        "stories.toml": left_out("stories.toml", lambda story: len(story.get("classes", ())) == 5),
        "studies.toml": left_out("studies.toml", lambda study: study["situation"] == "cost-weight"),
        "statements.toml": left_out("statements.toml", lambda statement: statement["true"]),
    }
    types = "--type=prior-adjustment,justify-adjustment,statements"
    faults = checked_faults(write_bank(tmp_path, files), types)
    assert {fault.partition(":")[0] for fault in faults} == files.keys()
    for cause in ("with 5 classes", "a study that is cost-weight", "true and false"):
        assert any(cause in fault for fault in faults)
