"""What there is to read: lessons, the formula sheet and the statistical tables, as pages."""

from collections.abc import Iterator, Sequence
from math import ceil

from msgspec import Struct

from srm_drill.bank.content import Lesson, Topic
from srm_drill.compose.question import restatement
from srm_drill.compose.solution import solution
from srm_drill.document.markup import filled, text_blocks
from srm_drill.document.math_markup import parse_math
from srm_drill.document.nodes import Atom, Block, Listing, Paragraph, Phrase, Row, Strong
from srm_drill.record.exercise import Exercise

# Slow, since the text is mathematical. Following the example takes a minute or two more.
_WORDS_A_MINUTE, _MINUTES_FOR_AN_EXAMPLE = 180, 2


class Section(Struct, frozen=True):
    heading: str
    blocks: tuple[Block, ...]


class Page(Struct, frozen=True):
    title: str
    sections: tuple[Section, ...]


class FormulaPage(Page, frozen=True):
    """A section says what its symbols stand for, and then has a label and a formula in turn."""

    # By type, the heading of the first section that has a formula of it.
    headings: dict[str, str]


class TablePage(Page, frozen=True):
    """A section has a paragraph and a table."""


class LessonPage(Struct, frozen=True):
    title: str
    topic: str
    summary: str
    minutes: int
    # The types that practice it, and the lessons to read first.
    types: tuple[str, ...]
    after: tuple[str, ...]
    page: Page


class Course(Struct, frozen=True):
    topics: dict[str, Topic]
    lessons: dict[str, LessonPage]
    # By topic.
    formulas: dict[str, FormulaPage]
    tables: tuple[Page, ...]


def minutes_to_read(lesson: Lesson) -> int:
    texts = (*(section.text for section in lesson.section), *lesson.traps)
    return (
        ceil(sum(len(text.split()) for text in texts) / _WORDS_A_MINUTE) + _MINUTES_FOR_AN_EXAMPLE
    )


def _bulleted(items: Sequence[Phrase]) -> tuple[Block, ...]:
    return (Listing(tuple(("•", item) for item in items)),) if items else ()


def lesson_page(lesson: Lesson, example: Exercise | None) -> LessonPage:
    page = Page(lesson.title, tuple(s for s in _sections(lesson, example) if s.blocks))
    minutes = minutes_to_read(lesson)
    return LessonPage(
        lesson.title, lesson.topic, lesson.summary, minutes, lesson.types, lesson.after, page
    )


def _definition(symbols: str, means: str) -> Phrase:
    math = parse_math(symbols)
    are_several = isinstance(math, Row) and Atom("sign", ",") in math.items
    return (math, " are " if are_several else " is ", *filled(means), ".")


def _sections(lesson: Lesson, example: Exercise | None) -> Iterator[Section]:
    for section in lesson.section:
        yield Section(section.heading, tuple(text_blocks(section.text)))
    symbols = [_definition(text, means) for text, means in lesson.symbols.items()]
    yield Section("Symbols", _bulleted(symbols))
    if example:
        worked = (*restatement(example), Paragraph((Strong("Solution"),)), *solution(example))
        yield Section("A worked example", worked)
    yield Section("Traps", _bulleted(list(map(filled, lesson.traps))))
    yield Section("To read", _bulleted(list(map(filled, lesson.reading))))
