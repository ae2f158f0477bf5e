"""Users' text stays text in Moodle and Canvas, whatever notation it looks like."""

import json
import re
from xml.etree import ElementTree

import pytest
from lms_drills import make_from
from lms_readers import READERS, Page, parts_of, read_canvas, read_moodle
from msgspec.structs import replace
from running import run

from srm_drill.document.math_markup import parse_math
from srm_drill.document.nodes import Script, word
from srm_drill.record.storage import load_record, save_record
from srm_drill.render.tex import tex

STORY = r"Claims } # ~ & < ]]> cost $$5 \(x\) [blank]."
AWKWARD = (
    r"} # ~ & < ]]> &amp; &#126; \} \# \~ <script>x</script> {1:NUMERICAL:=5} {#1} [blank] "
    r"\(a\) \[b\] $$c$$ @@PLUGINFILE@@/d 'e' (n) :) 8-) é 漢 😀 ends \ "
).strip()
NAMES = ["a~b#c}d\\", "=<i>&\\(`x`$$", "{1:NM:=5}{#1}"]
both_systems = pytest.mark.parametrize("system", READERS)


def toml(value):
    return json.dumps(value, ensure_ascii=False)


def bank(tmp_path, text):
    """A bank with an awkward story, in which a question and a mistake's advice hold this text."""
    wording = text.replace("{", "{{").replace("}", "}}")
    folder = tmp_path / "bank"
    (folder / "types").mkdir(parents=True)
    (folder / "stories.toml").write_text(f"[plain]\nsetting = {toml(STORY)}", encoding="utf-8")
    question = f"question = {toml(f'{{setting}} {wording} There are {{k}} neighbors.')}"
    (folder / "types" / "prior-adjustment.toml").write_text(question, encoding="utf-8")
    fix = toml(f"Use `pi_(t,c)/pi_(s,c)`. {wording}")
    (folder / "mistakes.toml").write_text(f"[inverted-ratio]\nfix = {fix}", encoding="utf-8")
    return folder


def recipe(style="written", classes=("A", "B", "C")):
    given = 'counts = "2,2,1", train = "0.70,0.20,0.10", target = "0.50,0.30,0.20"'
    return (
        f'[[problem]]\ntype = "prior-adjustment"\nstyle = "{style}"\n'
        f"classes = {toml(classes)}\ngiven = {{ {given} }}\n"
    )


def assert_forms_no_notation(html):
    page = Page(html)
    assert "script" not in page.tags
    # Moodle's MathJax filter prints any tag that it finds between braces.
    assert not re.search(r"\{[^}]*[<>][^}]*\}", html)
    assert not re.search(r"\(n\)|:\)|8-\)", html), "Moodle would draw a smiley."
    assert not {"a", "x"} & set(page.tex)
    for text in page.runs:
        assert not re.search(r"\$\$|\\\[|`.*`|\[blank\]|@@PLUGINFILE@@", text)


@both_systems
@pytest.mark.parametrize("style", ["written", "choice"])
def test_a_story_survives(tmp_path, system, style):
    folder, _ = make_from(tmp_path, recipe(style), "--bank", bank(tmp_path, AWKWARD))
    questions = READERS[system](folder)[1, 1]
    assert f"{STORY} {AWKWARD}" in Page(questions[0].text).text
    assert len(parts_of(questions)) == (8 if style == "written" else 1)
    for question in questions:
        for html in question.html():
            assert_forms_no_notation(html)


@pytest.mark.parametrize("ending", ["\\", "&", "}", "~", "#"])
def test_feedback_survives_inside_a_gap_without_tex_and_with_the_alternatives_after_it(
    tmp_path, ending
):
    def score_gap(name, text):
        (place := tmp_path / name).mkdir()
        folder, _ = make_from(place, recipe(), "--bank", bank(place, text))
        return parts_of(READERS["moodle"](folder)[1, 1])[1]

    plain, awkward = score_gap("plain", "Plain."), score_gap("awkward", AWKWARD + ending)
    assert [answer.text for answer in awkward.answers] == [answer.text for answer in plain.answers]
    inverted = awkward.match("2.8")
    assert inverted is not awkward.answers[-1]
    assert Page(inverted.feedback).text.endswith(AWKWARD + ending)
    assert "Use π_(t,c)/π_(s,c). " in Page(inverted.feedback).text


@both_systems
def test_class_names_survive_in_tables_options_mathematics_and_figures(tmp_path, system):
    folder, _ = make_from(tmp_path, recipe(classes=NAMES))
    questions = READERS[system](folder)[1, 1]
    winner = parts_of(questions)[-1]
    options = [Page(answer.text).text for answer in winner.answers]
    assert options == [*(f"Class {name}" for name in NAMES), "A tie"]
    assert winner.accepts(f"Class {NAMES[1]}")
    assert all(name in Page(questions[0].text).text for name in NAMES)
    ((image, files),) = [(i, q.solution_files) for q in questions for i in Page(q.solution).images]
    drawing = ElementTree.fromstring(files[image["src"]])
    assert set(NAMES) <= set(drawing.itertext())
    for question in questions:
        for html in question.html():
            assert_forms_no_notation(html)


@both_systems
def test_characters_that_xml_forbids_become_spaces(tmp_path, system):
    folder, _ = make_from(tmp_path, recipe(), "--title", "f\x01g")
    # A bank with these is refused, but a record may come from anywhere.
    drill = load_record(folder)
    stories = drill.content.stories
    stories["plain"] = replace(stories["plain"], setting="a\x00b\x08c\x1bd\uffffe")
    save_record(folder, drill)
    run("export", folder)
    assert "a b c d e" in READERS[system](folder)[1, 1][0].text


@pytest.mark.parametrize("title", ["/a//b <i>k<5</i> & ]]> /", "x/" * 300, "<" * 300])
def test_a_title_names_one_category_and_one_quiz(tmp_path, title):
    folder, _ = make_from(tmp_path, recipe(), "--title", title)
    ((_, level, _),) = read_moodle(folder)
    (quiz,) = read_canvas(folder)
    assert level.partition(": ")[2].startswith(title[:40])
    assert quiz.title == quiz.settings["title"] == title[:200]


@pytest.mark.parametrize(
    ("math", "expected"),
    [
        (parse_math("n_c/k <= 1 - x^2"), r"\frac{n_{c}}{k} \le  1 - x^{2}"),
        (parse_math("ln(p) < 0"), r"\ln  \left(p\right) \lt  0"),
        (parse_math("(x^2)^3"), r"\left(x^{2}\right)^{3}"),
        (Script(parse_math("x_i"), parse_math("j")), "{x_{i}}_{j}"),
        (word("no claim_%}"), r"\text{no claim}\unicode{95}\unicode{37}\unicode{125}"),
    ],
)
def test_tex(math, expected):
    assert tex(math) == expected
