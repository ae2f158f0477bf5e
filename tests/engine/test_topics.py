"""Choosing problems by topic, and the questions that quote statements."""

import re
from collections import Counter

import pytest
from bank_types import BANK
from running import pdf_pages, read_key, refusal, run

from srm_drill.bank.content import Statement

STATEMENTS = BANK.entries("statements.toml", Statement)
ON_EXAM = {name: topic.weight for name, topic in BANK.topics.items() if topic.weight}


def sheets(folder, *options):
    run("make", folder, "--format", "json", *options)
    return [sheet["problems"] for sheet in read_key(folder)]


@pytest.mark.parametrize("topic", BANK.topics)
def test_a_topic_gives_its_own_calculations_and_concepts(tmp_path, topic):
    (problems,) = sheets(tmp_path, "--topic", topic, "--seed", 1)
    assert len(problems) == 10 and {problem["topic"] for problem in problems} == {topic}
    assert sum(bool(BANK.headings[problem["type"]].poses) for problem in problems) == 3
    quoted = [name for p in problems for name in p.get("quoted", ()) if name in STATEMENTS]
    assert all(STATEMENTS[name].topic == topic for name in quoted)


def test_topics_share_a_sheet_equally(tmp_path):
    (problems,) = sheets(tmp_path, "--topic", "Trees, time series", "--style", "written")
    assert Counter(problem["topic"] for problem in problems) == {"trees": 5, "time-series": 5}
    assert not any("options" in problem["parts"][0] for problem in problems)


@pytest.mark.parametrize(
    ("options", "says"),
    [
        (("--topic", "tree"), "Did you mean trees?"),
        (("--type", "trees"), "use --topic trees"),
        (("--type", "k-means", "--topic", "trees"), "It is on unsupervised."),
        (("--recipe", "ties", "--topic", "trees"), "has no problem on trees"),
    ],
)
def test_a_topic_that_does_not_fit_is_refused(tmp_path, options, says):
    assert says in refusal("make", tmp_path / "drill", *options)


def test_mock_exams_follow_the_syllabus_and_differ(tmp_path):
    mocks = [sheets(tmp_path / str(n), "--recipe", "mock-exam", "--seed", n)[0] for n in range(10)]
    for problems in mocks:
        counts = Counter(problem["topic"] for problem in problems)
        assert len(problems) == 35 and counts.keys() == ON_EXAM.keys()
        assert all(low <= counts[name] / 35 * 100 <= high for name, (low, high) in ON_EXAM.items())
        assert sum("quoted" in problem for problem in problems) == 17
        quoted = [name for problem in problems for name in problem.get("quoted", ())]
        assert len(quoted) == len(set(quoted))
        computed = [problem["type"] for problem in problems if "quoted" not in problem]
        assert len(computed) == len(set(computed))
    assert len({problem["type"] for problems in mocks for problem in problems}) >= 40
    assert len({tuple(problem["topic"] for problem in problems) for problems in mocks}) == 10


def test_a_short_mock_keeps_the_weights(tmp_path):
    (problems,) = sheets(tmp_path, "--recipe", "mock-exam", "--problems", 7)
    assert Counter(problem["topic"] for problem in problems)["linear-models"] == 3


def test_the_mock_on_class_imbalance_is_that_of_the_first_release(tmp_path):
    (problems,) = sheets(tmp_path, "--recipe", "mock-exam", "--topic", "class-imbalance")
    assert len(problems) == 35 and {p["topic"] for p in problems} == {"class-imbalance"}
    assert [p["type"] for p in problems[:3]] == ["nearest-neighbors", "statements", "weighted-vote"]


def test_the_syllabus_has_every_type_on_it_once(tmp_path):
    (problems,) = sheets(tmp_path, "--recipe", "syllabus")
    assert sorted(problem["type"] for problem in problems) == sorted(BANK.types_on(ON_EXAM))


@pytest.mark.parametrize(
    ("types", "topics"),
    [
        ("statements", {"class-imbalance"}),
        ("statements,nearest-neighbors,tie-break", {"class-imbalance"}),
        ("statements,k-means", {"unsupervised"}),
        ("which-statement", set(ON_EXAM)),
    ],
)
def test_statements_follow_the_rest_of_the_sheet(tmp_path, types, topics):
    drawn = sheets(tmp_path, "--type", types, "--sheets", 10, "--seed", 1)
    assert {problem["topic"] for problems in drawn for problem in problems} == topics


def numerals_called_true(option, count):
    named = set(re.findall(r"\b(?:I{1,3}|IV)\b", option))
    return (
        {"I", "II", "III", "IV"} - named if option.startswith("All but") and count == 4 else named
    )


@pytest.mark.parametrize("topic", BANK.topics)
def test_a_key_is_the_option_that_matches_the_statements(tmp_path, topic):
    options = ("--type", "statements,which-statement", "--topic", topic, "--sheets", 15)
    letters = Counter()
    for problem in (p for problems in sheets(tmp_path, *options, "--seed", 2) for p in problems):
        (part,), items = problem["parts"], [STATEMENTS[name] for name in problem["quoted"]]
        ideas = [idea for item in items for idea in item.ideas]
        assert len(ideas) == len(set(ideas))
        if problem["type"] == "which-statement":
            assert part["options"] == [item.text for item in items]
            fits = [item.true == (problem["case"] == "one-true") for item in items]
        else:
            true = {
                n for n, item in zip(("I", "II", "III", "IV"), items, strict=False) if item.true
            }
            fits = [numerals_called_true(text, len(items)) == true for text in part["options"][:4]]
            fits.append(not any(fits))
        assert fits == [letter == part["shown"] for letter in "ABCDE"]
        letters[part["shown"]] += 1
    assert min(letters[letter] for letter in "ABCDE") >= 15


def test_a_question_names_its_subject_and_its_solution_judges_every_option(tmp_path):
    run("make", tmp_path, "--type", "which-statement", "--topic", "trees", "--problems", 1)
    (problem,) = read_key(tmp_path)[0]["problems"]
    subject = BANK.lessons[STATEMENTS[problem["quoted"][0]].lesson].subject
    assert f"about {subject}." in pdf_pages(tmp_path / "handouts/worksheets.pdf")[0]
    solution = pdf_pages(tmp_path / "keys/solutions.pdf")[0]
    assert sorted([solution.count("True."), solution.count("False.")]) == [1, 4]


def test_a_topic_s_subject_is_its_own_or_else_its_title():
    subjects = BANK.freeze(["statements"], {}, ["basics", "trees"]).subjects
    assert (subjects["basics"], subjects["trees"]) == ("statistical learning", "decision trees")


def test_built_in_recipes_give_marks_by_the_work_and_own_ones_by_the_part(tmp_path):
    for problem in sheets(tmp_path / "mixed")[0]:
        marks = sum(part["marks"] for part in problem["parts"])
        assert marks == pytest.approx(BANK.problem_type(problem["type"]).marks or 1, abs=0.01)
    for problem in sheets(tmp_path / "own", "--type", "nearest-neighbors")[0]:
        assert {part["marks"] for part in problem["parts"]} == {1}
