"""Jobs past a limit are refused under a cap on memory and CPU time; jobs at one are done."""

import random
import subprocess
import sys
from contextlib import suppress

import pytest
from bank_types import FIRST_TYPES, problem_type
from msgspec.structs import replace
from own_numbers import FORMS, givens, givens_of, options, recipe_entry
from pypdf import PdfReader
from running import read_key, refusal, run, run_json

import srm_drill
from srm_drill.export.formats import MODULES
from srm_drill.record.storage import load_record, save_record
from srm_drill.render import terminal, typst

UNDER_CAPS = """
import resource
resource.setrlimit(resource.RLIMIT_AS, (600_000_000, 600_000_000))
# Only to stop a job that was not refused: a refusal takes a second or two on a slow machine.
resource.setrlimit(resource.RLIMIT_CPU, (15, 15))
from srm_drill.cli.main import run
run()
"""
SHEETS, IN_A_DRILL = "20,000 sheets in a drill", "500,000 problems in a drill"
POINTS = "solve nearest-neighbors --k 1 --labels A,B --query 0 --points "
UNLIKE = ",".join(f"1/{10**28 + at}" for at in range(200))
PAST = {
    "make new --sheets 20001": SHEETS,
    "make new --sheets 99999999999999999999": SHEETS,
    "make new --roster 20001.csv": "20,000 students",
    "make new --problems 201": "200 problems on a sheet",
    "make new --problems 99999999999999999999": "200 problems on a sheet",
    "make new --recipe long.toml": "200 problems on a sheet",
    "make new --sheets 2501 --problems 200": IN_A_DRILL,
    "make new --roster 2501.csv --problems 200": IN_A_DRILL,
    "add long --sheets 20000": SHEETS,
    "add long --sheets 2500": IN_A_DRILL,
    "add long --roster 2501.csv": IN_A_DRILL,
    "make new --recipe classes.toml": "9 classes",
    "make new --recipe rows.toml": "limit of 200",
    "solve ordinary-vote --counts 1,2,3,4,5,6,7,8,9": "2 to 8 classes",
    POINTS + "1;" * 201: "the limit is 200",
    POINTS.replace("query 0", "query 0,0,0,0,0,0,0")
    + "1,2,3,4,5,6,7;1,1,1,1,1,1,1": "limit of 6 predictors",
    POINTS + "1;" + "9" * 5000: "more than 30 digits",
    POINTS + "1;10e29": "more than 30 digits",
    f"solve weighted-loss --losses {UNLIKE} --weights {UNLIKE}": "more than 1,000 digits",
}


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inputs")
    entry = '[[problem]]\ntype = "{}"\n{}\n'.format
    texts = {f"{n}.csv": "id\n" + "\n".join(map(str, range(1, n + 1))) for n in (2501, 20001)}
    texts["long.toml"] = entry("ordinary-vote", "count = 200") * 1000
    texts["classes.toml"] = entry("ordinary-vote", "classes = 9")
    texts["rows.toml"] = entry("weighted-loss", "ranges = { rows = [2, 201] }")
    for name, text in texts.items():
        (folder / name).write_bytes(text.encode())
    run("make", folder / "long", "--type=weighted-vote", "--problems=200", "--format=json")
    return folder


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap on memory")
@pytest.mark.parametrize("command", PAST, ids=lambda command: command[-45:])
def test_past_a_limit(inputs, command):
    before = {path: path.stat().st_mtime_ns for path in inputs.rglob("*.*") if path.name != ".lock"}
    words = [sys.executable, "-c", UNDER_CAPS, *command.split()]
    result = subprocess.run(words, cwd=inputs, capture_output=True, encoding="utf-8", check=False)
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.startswith("Error: ") and PAST[command] in result.stderr
    assert {path: path.stat().st_mtime_ns for path in before} == before
    assert not (inputs / "new").exists()


@pytest.fixture(scope="module")
def largest(tmp_path_factory):
    """A drill with each form of each computed type at the limits of one problem."""
    folder = tmp_path_factory.mktemp("largest")
    entries = [recipe_entry(name, givens(name, form, random.Random(1))) for name, form in FORMS]
    (folder / "recipe.toml").write_bytes("".join(entries).encode())
    run("make", folder / "w", "--recipe", folder / "recipe.toml", "--format", "json")
    return folder / "w"


def test_the_largest_problems_are_solved_exported_and_marked(largest, tmp_path):
    for name, form in FORMS:
        assert (
            "Answer." in run("solve", name, *options(givens(name, form, random.Random(2)))).stdout
        )
    for name in MODULES.keys() - {"moodle", "canvas", "pdf", "quiz"}:
        run("export", largest, "--format", name)
    save_record(tmp_path, replace(load_record(largest), formats=("quiz",)))
    run("export", tmp_path)
    for name in ("moodle", "canvas"):
        assert name.title() in refusal("export", largest, "--format", name)
    parts = [part for problem in read_key(largest)[0]["problems"] for part in problem["parts"]]
    graded = srm_drill.grade(largest, {part["id"]: part["shown"] for part in parts})
    assert graded.sheets[0].earned == len(parts)
    assert srm_drill.grade(largest, {part["id"]: "0.123" for part in parts}).sheets[0].earned < 99


def test_long_numbers_stay_on_the_page(tmp_path):
    typed = givens("prior-and-cost", "", random.Random(1))
    (tmp_path / "recipe.toml").write_bytes(recipe_entry("prior-and-cost", typed).encode())
    run("make", tmp_path / "w", "--recipe", tmp_path / "recipe.toml")
    starts = []

    def note(operator, operands, page_matrix, text_matrix):
        if operator in (b"Tj", b"TJ"):
            starts.append(page_matrix[4] + page_matrix[0] * text_matrix[4])

    for name in ("handouts/worksheets.pdf", "keys/solutions.pdf"):
        for page in PdfReader(tmp_path / "w" / name).pages:
            page.extract_text(visitor_operand_before=note)
    # In points, on a letter page with margins of 2 cm.
    assert 56 < min(starts) < max(starts) < 612 - 56


def test_numbers_too_long_for_an_lms_leave_no_drill_that_cannot_be_finished(tmp_path):
    entry = recipe_entry("weighted-vote", {"counts": f"{10**12},1", "weights": "1,2"})
    (tmp_path / "recipe.toml").write_bytes(entry.encode())
    said = refusal("make", tmp_path / "w", "--recipe", tmp_path / "recipe.toml", "--format=moodle")
    assert "smaller numbers" in said and "to finish" not in said
    assert not (tmp_path / "w").exists()


def test_distances_too_close_to_rank_are_refused():
    far = "9" * 30
    points = f"--points={far},0;{far},1e-30"
    said = refusal("solve", "nearest-neighbors", points, "--labels=A,B", "--query=0,0", "--k=1")
    assert "differ too little" in said


def test_long_roots_stay_exact():
    points = f"3{'0' * 29},4{'0' * 29};{10**20},1"
    typed = {"points": points, "labels": "A,B", "query": "0,0", "k": "1"}
    distances = srm_drill.solve("nearest-neighbors", typed).exact("distance")
    assert distances == [f"5{'0' * 29}", f"sqrt({10**40 + 1})"]


def test_logarithms_that_are_equal_or_nearly_so():
    for probabilities in ("1/2,50%", f".5,.5{'0' * 28}1"):
        weights = f"--weights={'9' * 30},1e-30"
        solved = run_json("solve", "weighted-loss", f"--probabilities={probabilities}", weights)
        assert solved["parts"][0]["shown"] == "0.6931"


TINY, ALMOST_ONE = f".{'0' * 29}1", f".{'9' * 30}"
NUMBERS = ["0", "1", "2", "1/2", "1/3", "25%", ".00005", "-1", "9" * 30, "1e-30", ALMOST_ONE]
WHOLE = ["0", "1", "1", "2", "7", "9" * 30]
SHARES = ["1,0", "0,1", ".5,.5", f"{TINY},{ALMOST_ONE}", f"{ALMOST_ONE},{TINY}", "1/3,1/3,1/3"]
NOISE = ["", ",", ";", "1/0", "nan", "1e999", "½", "x", "1,,2", "\udcff", "1;2", "A,Z"]


@pytest.mark.parametrize(("name", "form"), FORMS)
def test_odd_givens_are_solved_or_refused(name, form):
    chance, solved = random.Random(name + form), 0

    def some(pool, size):
        return ",".join(chance.choices(pool, k=size))

    for _ in range(40):
        typed, size = {}, chance.choice([1, 2, 2, 2, 3])
        for item in givens_of(name, form):
            usual = {
                "word": form or "none",
                "count": some(WHOLE, size),
                "positive-count": some(WHOLE, 1 if item.per == "one" else size),
                "label": some("AB", size),
                "point": ";".join(some(NUMBERS, size) for _ in range(size)),
                "share": chance.choice(SHARES),
                "positive-share": chance.choice(SHARES),
            }.get(item.kind, some(NUMBERS, 1 if item.per == "one" else size))
            typed[item.name] = usual if chance.random() < 0.95 else chance.choice(NOISE)
        with suppress(srm_drill.DrillError):
            worked = srm_drill.solve(name, typed).worked()
            assert typst.blocks(worked)
            assert terminal.console().render_lines(terminal.blocks(worked))
            solved += 1
    assert solved


@pytest.mark.parametrize("name", FIRST_TYPES)
def test_odd_ranges_are_drawn_or_refused(name, tmp_path):
    chance = random.Random(name)
    for key in problem_type(name).ranges:
        span = sorted(chance.choices([1, 2, 6, 200, 10**7], k=2))
        recipe = tmp_path / f"{key}.toml"
        recipe.write_bytes(f'[[problem]]\ntype = "{name}"\nranges.{key} = {span}'.encode())
        try:
            made = srm_drill.make(tmp_path / key, recipe=recipe, formats=["html"], seed=1)
        except srm_drill.DrillError as error:
            assert "roblem 1" in str(error)
            assert not (tmp_path / key).exists()
        else:
            low, high = made.drill.slots[0].ranges[key]
            # A size is settled at one value, and no type has fewer than two classes.
            assert span[0] <= low <= high <= max(span[1], 2)
