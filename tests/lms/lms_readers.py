"""Reading and marking an export by Moodle's and Canvas's rules, with none of its writers' code."""

import re
from base64 import b64decode
from dataclasses import dataclass, field
from decimal import Decimal
from html import escape, unescape
from html.parser import HTMLParser
from xml.etree import ElementTree
from zipfile import ZipFile


class Page(HTMLParser):
    """What a browser makes of some HTML. MathJax looks for its delimiters in each run of text."""

    def __init__(self, html):
        super().__init__()
        self.runs, self.tags, self.images = [], set(), []
        self.feed(html)
        self.close()
        self.text = "".join(self.runs)
        self.tex = [tex for run in self.runs for tex in re.findall(r"\\\((.*?)\\\)", run)]

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        if tag == "img":
            self.images.append(dict(attrs))

    def handle_data(self, data):
        self.runs.append(data)


@dataclass
class Answer:
    text: str
    is_right: bool
    feedback: str = ""
    tolerance: Decimal | None = None


@dataclass
class Part:
    """One thing to answer: a gap, a Moodle multichoice question, or a Canvas question."""

    kind: str
    marks: Decimal
    answers: list

    def match(self, typed):
        """The first answer that the entry matches."""
        for answer in self.answers:
            if self.kind != "number":
                if Page(answer.text).text == typed:
                    return answer
            elif abs(Decimal(typed) - Decimal(answer.text)) <= answer.tolerance:
                return answer
        return None

    def accepts(self, typed):
        answer = self.match(typed)
        return bool(answer and answer.is_right)


@dataclass
class Question:
    id: str
    name: str
    type: str
    text: str
    solution: str
    parts: list
    # By the name that the HTML uses. Moodle keeps those of the text and the solution apart.
    text_files: dict = field(default_factory=dict)
    solution_files: dict = field(default_factory=dict)

    def html(self):
        answers = [answer for part in self.parts for answer in part.answers]
        return [self.text, self.solution, *(t for a in answers for t in (a.text, a.feedback))]


def _split(text, separator, most=0):
    """A separator counts unless a backslash is before it."""
    return re.split(rf"(?<!\\){separator}", text, maxsplit=most)


def _decoded(text):
    return unescape(text).replace("\\}", "}").replace("\\#", "#")


def _gap(weight, kind, body):
    assert kind in ("NUMERICAL", "MULTICHOICE")
    answers = []
    for alternative in _split(body, "~"):
        credit, rest = re.fullmatch(r"(=|%[0-9.]+%|)(.+)", alternative, re.DOTALL).groups()
        assert credit in ("=", "%0%", "")
        text, feedback = (*_split(rest, "#", 1), "")[:2]
        answer = Answer(_decoded(text), credit == "=", _decoded(feedback))
        if kind == "NUMERICAL":
            answer.text, tolerance = re.fullmatch(r"(-?[0-9.]+):([0-9.]+)", text).groups()
            answer.tolerance = Decimal(tolerance)
        answers.append(answer)
    assert any(answer.is_right for answer in answers)
    assert kind == "NUMERICAL" or len(answers) > 1
    return Part("number" if kind == "NUMERICAL" else "choice", Decimal(weight or 1), answers)


def _cloze(text):
    """The text with each gap replaced by {#n}, as Moodle stores it, and the gaps."""
    parts = []
    while opening := re.search(r"\{([0-9]*):([A-Z_]+):", text):
        body, after = _split(text[opening.end() :], r"\}", 1)
        parts.append(_gap(*opening.groups(), body))
        text = f"{text[: opening.start()]}{{#{len(parts)}}}{after}"
    assert re.findall(r"\{#([0-9]+)\}", text) == [str(n + 1) for n in range(len(parts))]
    return text, parts


def _moodle_files(element):
    assert element.get("format") == "html"
    return {
        f"@@PLUGINFILE@@{file.get('path')}{file.get('name')}": b64decode(file.text, validate=True)
        for file in element.findall("file[@encoding='base64']")
    }


def _multichoice(element):
    assert element.findtext("single") == "true"
    assert element.findtext("shuffleanswers") == "false"
    assert element.findtext("answernumbering") == "ABCD"
    answers = [
        Answer(
            answer.findtext("text"),
            {"0": False, "100": True}[answer.get("fraction")],
            answer.findtext("feedback/text"),
        )
        for answer in element.findall("answer")
    ]
    return Part("choice", Decimal(element.findtext("defaultgrade")), answers)


def read_moodle(folder):
    """The questions of each category, by the levels of its path."""
    source = (folder / "moodle.xml").read_text(encoding="utf-8")
    # Outside CDATA, Moodle's parser loses white space that stands alone between two entities.
    source = re.sub(r"(<!\[CDATA\[.*?\]\]>)|(&[#\w]+;)\s+(?=&)", r"\1\2", source, flags=re.DOTALL)
    categories = {}
    for element in ElementTree.fromstring(source).findall("question"):
        kind = element.get("type")
        if kind == "category":
            levels = re.split("(?<!/)/(?!/)", element.findtext("category/text"))
            names = [level.replace("//", "/").strip() for level in levels]
            assert all(len(name) <= 255 and "<" not in name for name in names)
            path = tuple(map(unescape, names))
            questions = categories.setdefault(path, [])
            continue
        text = element.findtext("questiontext/text")
        assert kind in ("cloze", "multichoice")
        text, parts = _cloze(text) if kind == "cloze" else (text, [_multichoice(element)])
        assert 0 < sum(part.marks for part in parts) < 100_000
        questions.append(
            Question(
                element.findtext("idnumber"),
                element.findtext("name/text"),
                kind,
                text,
                element.findtext("generalfeedback/text"),
                parts,
                _moodle_files(element.find("questiontext")),
                _moodle_files(element.find("generalfeedback")),
            )
        )
    return categories


@dataclass
class Group:
    id: str
    points: Decimal
    questions: list


@dataclass
class Quiz:
    id: str
    title: str
    settings: dict
    # Questions, and groups from which one question is picked.
    entries: list

    @property
    def questions(self):
        return [q for entry in self.entries for q in getattr(entry, "questions", [entry])]


def _xml(data):
    root = ElementTree.fromstring(data)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def _canvas_numbers(item):
    """Every condition on a number is a right answer, whatever score it sets."""
    answers = []
    for condition in item.iter("conditionvar"):
        if condition.find("other") is None:
            exact = condition.findtext("or/varequal")
            margin = Decimal(condition.findtext("or/and/varlte")) - Decimal(exact)
            assert Decimal(condition.findtext("or/and/vargte")) == Decimal(exact) - margin
            answers.append(Answer(exact, True, tolerance=margin))
    return answers


def _canvas_options(item, feedback):
    """The last condition that names an option decides whether it is right."""
    labels = item.findall("presentation/response_lid/render_choice/response_label")
    options = {one.get("ident"): Answer(one.findtext("material/mattext"), False) for one in labels}
    for condition in item.iter("respcondition"):
        if named := condition.findtext("conditionvar/varequal"):
            options[named].is_right = float(condition.findtext("setvar", "0")) > 0
            if (shown := condition.find("displayfeedback")) is not None:
                assert not re.search("correct|wrong|solution|general|all", shown.get("linkrefid"))
                options[named].feedback = feedback[shown.get("linkrefid")]
    assert sum(option.is_right for option in options.values()) == 1
    return list(options.values())


def _canvas_drop_down(item, text):
    """Its options are plain text, and only a condition that adds to the score marks the key."""
    (blank,) = item.findall("presentation/response_lid")
    assert text.count(f"[{blank.get('ident').removeprefix('response_')}]") == 1
    added = [
        condition.findtext("conditionvar/varequal")
        for condition in item.iter("respcondition")
        if condition.find("setvar[@action='Add']") is not None
    ]
    assert len(added) == 1
    return [
        Answer(escape(one.findtext("material/mattext")), one.get("ident") in added)
        for one in blank.iter("response_label")
    ]


def _canvas_question(item, files):
    fields = item.iter("qtimetadatafield")
    about = {one.findtext("fieldlabel"): one.findtext("fieldentry") for one in fields}
    feedback = {one.get("ident"): one.findtext(".//mattext") for one in item.iter("itemfeedback")}
    text, kind = item.findtext("presentation/material/mattext"), about["question_type"]
    assert len(text) <= 16_384
    assert all(len(html) <= 5_120 for html in feedback.values())
    points = Decimal(about["points_possible"])
    if kind == "numerical_question":
        parts = [Part("number", points, _canvas_numbers(item))]
    elif kind == "multiple_choice_question":
        parts = [Part("choice", points, _canvas_options(item, feedback))]
    elif kind == "multiple_dropdowns_question":
        parts = [Part("choice", points, _canvas_drop_down(item, text))]
    else:
        assert (kind, points) == ("text_only_question", 0)
        parts = []
    solution = feedback.get("general_fb", "")
    return Question(item.get("ident"), item.get("title"), kind, text, solution, parts, files, files)


def _canvas_entry(element, files):
    if element.tag == "item":
        return _canvas_question(element, files)
    assert element.findtext("selection_ordering/selection/selection_number") == "1"
    assert element.find("section") is None
    return Group(
        element.get("ident"),
        Decimal(element.findtext(".//selection_extension/points_per_item")),
        [_canvas_question(item, files) for item in element.findall("item")],
    )


def read_canvas(folder):
    """The quizzes. Only what the manifest lists is read."""
    with ZipFile(folder / "canvas.zip") as package:
        manifest = _xml(package.read("imsmanifest.xml"))
        listed = {
            file.get("href"): package.read(file.get("href")) for file in manifest.iter("file")
        }
        assert sorted(package.namelist()) == sorted([*listed, "imsmanifest.xml"])
    quizzes = []
    for file in manifest.findall(".//resource[@type='imsqti_xmlv1p2']/file"):
        assessment = _xml(listed[file.get("href")]).find("assessment")
        ident, title = assessment.get("ident"), assessment.get("title")
        assert len(title) <= 255
        settings = {one.tag: one.text for one in _xml(listed[f"{ident}/assessment_meta.xml"])}
        entries = [_canvas_entry(element, listed) for element in assessment.find("section")]
        quizzes.append(Quiz(ident, title, settings, entries))
    return quizzes


def moodle_variants(folder):
    """By problem number and version, the Moodle question, as a list of one."""
    return {
        (number, version): [question]
        for number, questions in enumerate(read_moodle(folder).values(), start=1)
        for version, question in enumerate(questions, start=1)
    }


def canvas_variants(folder):
    """By problem number and version, the Canvas questions in order."""
    variants = {}
    for quiz in read_canvas(folder):
        for question in quiz.questions:
            named = re.match(r"Problem ([0-9]+)(?:, version ([0-9]+))?", question.name)
            variants.setdefault((int(named[1]), int(named[2] or 1)), []).append(question)
    return variants


READERS = {"moodle": moodle_variants, "canvas": canvas_variants}


def parts_of(questions):
    return [part for question in questions for part in question.parts]
