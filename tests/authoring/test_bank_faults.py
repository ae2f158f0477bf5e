"""Each fault that can be seen without drawing: named by file and key, and refused by `make`."""

import pytest
from bank_folder import story, write_bank
from running import refusal, run

from srm_drill.bank.bank import Bank
from srm_drill.bank.content import Story

VOTE, PRIOR, TIES, NEAR = (
    f"types/{name}.toml"
    for name in ("ordinary-vote", "prior-adjustment", "tie-break", "nearest-neighbors")
)
SOUND = ("well", 0.6, 0.9), ("sick", 0.1, 0.4)
STUDY = '[s]\ntext = "T"\nexplanation = "E"\n'
STATEMENT = STUDY + "true = true\n"


def named(name):
    return story(SOUND[0], (name, 0.1, 0.4))


FAULTS = [
    ("storys.toml", "", "", "Did you mean stories.toml?"),
    ("stories.toml.txt", "", "", "Did you mean stories.toml?"),
    ("statement.toml", "", "", "Did you mean statements.toml?"),
    ("tie-break.toml", "", "", "Did you mean types/tie-break.toml?"),
    ("types/tiebreak.toml", "", "", "Did you mean types/tie-break.toml?"),
    ("recipe/week.toml", "", "", "Did you mean recipes/week.toml?"),
    ("week3.toml", "", "", "recipes/NAME.toml"),
    ("stories.toml", '[auto-fraud]\nseting = "S"', "auto-fraud", "Did you mean setting?"),
    ("stories.toml", '[auto-frad]\nitem = "x"', "auto-frad", "Did you mean auto-fraud?"),
    ("stories.toml", "auto-frad = false", "auto-frad", "Did you mean auto-fraud?"),
    ("stories.toml", "plain = false", "plain", "not left out"),
    ("stories.toml", "zoo = 3", "zoo", "expected a table"),
    ("stories.toml", '[plain]\nitem = " "', "plain.item", "cannot be empty"),
    ("stories.toml", '[plain]\nitem = "a\\u0007"', "plain.item", "U+0007"),
    ("stories.toml", '[plain]\ncost = "Of {items}."', "plain.cost", "{items} would be printed"),
    ("stories.toml", story(SOUND[0]), "zoo.classes", "2 to 8 classes, not 1"),
    ("stories.toml", named("Well"), "zoo.classes 2.name", "both called 'Well'"),
    *(
        ("stories.toml", named(name), "zoo.classes 2.name", "could be read as")
        for name in ("a", "Class A", "tie", "no winner", "well or b", "None", "-")
    ),
    ("stories.toml", story(SOUND[0], ("sick", 0.5, 0.6)), "zoo.classes", "lowest ones sum to 1.10"),
    ("stories.toml", story(("well", 0.1, 0.2), SOUND[1]), "zoo.classes", "highest ones sum to 0.6"),
    ("stories.toml", story(SOUND[0], ("sick", 0.4, 0.1)), "zoo.classes 2.share", "backwards"),
    ("stories.toml", story(SOUND[0], ("sick", 0.001, 0.005)), "zoo.classes 2.share", "hundredth"),
    ("stories.toml", story(SOUND[0], ("sick", 10, 40)), "zoo.classes 2.share", "below 1"),
    ("stories.toml", story(*SOUND[::-1]), "zoo.classes 2.share", "the rarer"),
    ("studies.toml", STUDY + 'situation = "class-sample"', "s", "Did you mean class-sampled?"),
    ("statements.toml", STATEMENT + 'topic = "tree"\nideas = ["t"]', "s.topic", "mean trees?"),
    ("statements.toml", STATEMENT + 'source = "voting"\ntopics = ["Ties"]', "s.ideas", "'ties'"),
    ("statements.toml", STATEMENT + 'ideas = ["t"]', "s", "'topic' is missing"),
    ("statements.toml", STATEMENT + 'topic = "trees"', "s", 'as in ideas = ["ties"]'),
    ("statements.toml", '[bagging-varianse]\ntext = "T"', "bagging-varianse", "'true' is missing"),
    ("statements.toml", '[bagging-variance]\nlesson = "x"', "bagging-variance.lesson", "no lesson"),
    ("stories.toml", '[s]\nsetting = "S"\nsuits = ["clusterin"]', "s.suits", "has 'clustering'"),
    ("stories.toml", '[s]\nsetting = "S"', "s.classes", "add suits ="),
    ("mistakes.toml", '[truncate]\nfix = "F"', "truncate", "Did you mean truncated?"),
    ("mistakes.toml", '[rule-ignored]\nfix = "F"', "rule-ignored", "in types/tie-break.toml"),
    ("mistakes.toml", '[truncated]\nfix = "Use {k}"', "truncated.fix", "no placeholder is allowed"),
    ("mistakes.toml", "truncated = false", "truncated", "not left out"),
    (VOTE, 'after_table = "x"', "", "Did you mean after-table?"),
    (VOTE, "level = 9", "level", "at most 5"),
    (VOTE, 'question = "{iten}"', "question", "Did you mean item?"),
    (VOTE, 'question = "{k\\n\\n}"', "question", "never matched"),
    (VOTE, 'method = "`(a + b`"', "method", "never closed"),
    (VOTE, 'question = "{winner} wins"', "question", "give the working away"),
    (NEAR, 'figure.alt = "{nearest}"', "figures.chart.alt", "give the working away"),
    (VOTE, 'title = "{item}"', "title", "plain text"),
    (VOTE, 'asks.fraction.label = "`f` of {each}"', "asks.fraction.label", "backticks"),
    (VOTE, 'asks.fraction.prompt = "{each}"', "asks.fraction.prompt", "cannot stand here"),
    (VOTE, 'asks.fraction.label = "Share"', "asks.fraction.label", "needs {each}"),
    (VOTE, 'asks.fraction.choice = "Which?"', "asks.fraction.choice", "needs {each}"),
    (VOTE, 'asks.winer = { prompt = "P", label = "L" }', "asks", "Did you mean winner?"),
    (VOTE, 'steps.fractoin = "x"', "steps.fractoin", "Did you mean fraction?"),
    (VOTE, 'columns.count = "x"', "columns", "Did you mean counts?"),
    (VOTE, 'cases.tied = "x"', "cases.tied", "Did you mean tie?"),
    (
        VOTE,
        'mistakes.majority-requird.fix = "x"',
        "mistakes.majority-requird",
        "mean majority-required?",
    ),
    (VOTE, 'figure.alt = "x"', "", "Did you mean figures?"),
    (VOTE, "ranges.clases = [3, 4]", "ranges", "Did you mean classes?"),
    (VOTE, "ranges.k = [9, 5]", "ranges.k", "backwards"),
    (VOTE, "ranges.k = [5, 5000]", "ranges.k", "limit of 200"),
    (VOTE, "ranges.k = 5", "ranges.k", "expected a list"),
    (PRIOR, "ranges.classes = [1, 3]", "ranges.classes", "2 to 8 classes"),
    (TIES, 'forms.nerest.method = "x"', "forms.nerest", "Did you mean nearest?"),
    (TIES, 'forms.order.steps.winer = "x"', "forms.order.steps.winer", "Did you mean winner?"),
    (TIES, "forms.order.method = 3", "forms.order.method", "expected text"),
    (VOTE, 'steps.fraction.is = "counts / kk"', "steps.fraction", "Did you mean k?"),
    (VOTE, 'steps.fraction.is = "counts / (k"', "steps.fraction", "is not a formula"),
    (VOTE, 'steps.fraction.is = "summ(counts)"', "steps.fraction", "Did you mean sum?"),
    (VOTE, 'steps.fraction.is = "counts.real"', "steps.fraction", "cannot hold"),
    (VOTE, 'steps.fraction.is = "counts / integer(1, 2)"', "steps.fraction", "belongs in [draw]"),
    (VOTE, 'steps.k.is = "inverse(counts)"', "steps.k", "takes a matrix, and is given a list"),
    (VOTE, 'steps.k.is = "sum(fraction)"', "cases.tie", "do not settle"),
    *(
        (VOTE, f'steps.fraction.is = "{formula}"', "steps.fraction", says)
        for formula, says in {
            "counts * 5%": "as a decimal, such as 0.05",
            "counts % k": "mod(x, m)",
            "counts / k!": "factorial(k)",
            "$5 * counts": "currency sign",
            "{counts} / k": "no braces",
            "f = counts / k": "no left side",
            "(1 + k)(counts^2)": "'(1 + k)(counts^2)'. Put * between factors",
            "k(1 + counts)": "put * before the bracket",
            "log(counts)": "ln(x)",
            "e^counts": "exp(x)",
            "counts / max([1,500, 2,500])": "1,500 could be one number or several",
            "counts / max(1,000)": "1,000 could be one number or several",
        }.items()
    ),
    (TIES, 'draw.rule = "nearest"', "draw.rule", "single quotes, as 'nearest'"),
    (TIES, "require = \"rule == 'neerest'\"", "require", "never 'neerest'. Did you mean nearest?"),
    (TIES, "method = \"{1 if rule in ['order', 'x'] else 2}\"", "method", "rule is never 'x'"),
    (VOTE, "require = \"'tye' != case\"", "require", "Did you mean tie?"),
    (VOTE, 'draw.require = "k > 3"', "draw.require", "Move it above"),
    (TIES, 'givens.rule.words.Coin = "a coin"', "givens.rule.words", "'Coin' as 'coin'"),
    (TIES, 'givens.rule.words = ["a"]', "givens.rule.words", "as in words = {"),
    (TIES, 'forms.order.when = "k > 1"', "forms.order.when", "as in when = {"),
    (VOTE, 'check = "It adds up."\nchecks = []', "check", "Add checks ="),
    (VOTE, 'steps.winner.among = ""', "steps.winner", "say of what"),
    (VOTE, 'topics = "tree"', "topics", "Did you mean trees?"),
    (VOTE, "draw.counts = \"within('kk')\"", "draw.counts", "Did you mean k?"),
    (
        VOTE,
        'mistakes.complement-given.instead.fraction = "k"',
        "mistakes.complement-given.instead.fraction",
        "a single value, but fraction is a list",
    ),
    (PRIOR, 'steps.score.is = "counts * ordinary-winner"', "steps.score", "hyphens as underscores"),
    (
        NEAR,
        'steps.distance.is = "query + labels"',
        "steps.distance",
        "for each row cannot be paired",
    ),
    (NEAR, 'figures.chart.kind = "plott"', "figures.chart", "plott"),
    (
        "types/justify-adjustment.toml",
        'question = "{item}"',
        "question",
        "no placeholder is allowed",
    ),
    ("types/find-the-error.toml", 'options.non = "x"', "options", "Did you mean none?"),
]


@pytest.mark.parametrize(("file", "text", "key", "says"), FAULTS)
def test_make_names_the_fault_and_writes_nothing(tmp_path, file, text, key, says):
    bank = write_bank(tmp_path / "bank", {file: text})
    lines = refusal("make", tmp_path / "w", "--bank", bank).splitlines()
    place = f"{bank / file}{', ' if key else ''}{key}: "
    assert any(place in line and says in line for line in lines), lines
    assert not (tmp_path / "w").exists()


def test_a_given_that_the_wording_leaves_out_is_still_told(tmp_path):
    bank = write_bank(tmp_path / "bank", {TIES: 'question = "{setting}"'})
    said = run("solve", "tie-break", "--bank", bank, "--neighbors", "B,A,C").stdout
    assert "classes of the neighbors, nearest first: B, A, C." in " ".join(said.split())


def test_a_text_that_all_forms_share_is_faulted_once(tmp_path):
    bank = write_bank(tmp_path / "bank", {TIES: 'method = "{nothing}"'})
    assert len(refusal("make", tmp_path / "w", "--bank", bank).splitlines()) == 1


def test_quiz_refuses_a_faulty_bank(tmp_path):
    bank = write_bank(tmp_path, {VOTE: 'question = "{iten}"'})
    assert "Did you mean item?" in refusal("quiz", "--bank", bank, input="")


def test_a_folder_with_no_bank_in_it_is_not_taken_for_one(tmp_path):
    assert "holds no bank files" in refusal("make", tmp_path / "w", "--bank", tmp_path)


def test_a_character_with_no_font_is_refused_only_for_pdfs(tmp_path):
    bank = write_bank(tmp_path / "bank", {"stories.toml": '[plain]\nitem = "\\U0010FFFD"'})
    message = refusal("make", tmp_path / "w", "--bank", bank)
    assert "plain.item: no font here has the character U+10FFFD" in message
    assert not (tmp_path / "w").exists()
    run("make", tmp_path / "w", "--bank", bank, "--format", "json")


def test_ordinary_names_notes_and_backups_are_no_faults(tmp_path):
    classes = ("low risk", 0.3, 0.8), ("high risk", 0.1, 0.4), ("type A", 0.05, 0.3)
    files = {"stories.toml": story(*classes), "README.md": "", "stories.toml~": "", "._x.toml": ""}
    run("make", tmp_path / "w", "--bank", write_bank(tmp_path / "bank", files), "--format", "json")


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-16", "\r"), ("cp1252", "\n")]
)
def test_a_file_reads_alike_however_it_was_saved(tmp_path, encoding, newline):
    text = '[plain]\nitem\xa0= "café"\nitems = "cafés"\n'
    (tmp_path / "stories.toml").write_text(text, encoding=encoding, newline=newline)
    assert Bank(tmp_path).entries("stories.toml", Story)["plain"].item == "café"
