"""Lessons, the formula sheet and the tables, found by name and shown in the terminal."""

from collections.abc import Iterable, Iterator
from textwrap import fill

from rich.console import Group, RenderableType

from srm_drill.bank.bank import Bank, spelled
from srm_drill.compose.course import Page, Section, minutes_to_read
from srm_drill.core.errors import DrillError, did_you_mean
from srm_drill.document.nodes import Listing
from srm_drill.generate.sheets import Secrets
from srm_drill.record.drill import Exercise
from srm_drill.render import terminal

FORMULAS, TABLES, EVERYTHING = "formulas", "tables", "all"


def lesson_of(exercise: Exercise, bank: Bank) -> str | None:
    """The lesson that teaches what a problem asks."""
    quoted = (item.lesson for item in exercise.statements if item.lesson in bank.lessons)
    return next(quoted, None) or _lesson_on(exercise.problem.type, bank, exercise.topic)


def _lesson_on(type_id: str, bank: Bank, topic: str = "") -> str | None:
    teaching = [name for name, lesson in bank.lessons.items() if type_id in lesson.types]
    return min(teaching, key=lambda name: bank.lessons[name].topic != topic, default=None)


def lesson_list(bank: Bank) -> Iterator[str]:
    yield "Lessons, in the order to read them. Open one with: srm-drill learn LESSON"
    width = max(map(len, bank.lessons))
    for topic_id, topic in bank.topics.items():
        lessons = {name: one for name, one in bank.lessons.items() if one.topic == topic_id}
        yield from [f"\n{topic.title} ({topic_id})"] * bool(lessons)
        for name, lesson in lessons.items():
            yield fill(
                f"{lesson.title} ({minutes_to_read(lesson)}\xa0min)",
                terminal.WIDTH,
                initial_indent=f"  {name:{width}}  ",
                subsequent_indent=" " * (width + 4),
            ).replace("\xa0", " ")
    yield (
        f"\nYou can also name a problem type, a topic, {FORMULAS}, {TABLES} or {EVERYTHING}.\n"
        "Add --pdf FILE for a copy to print."
    )


def pages_named(typed: str, bank: Bank) -> list[Page]:
    from srm_drill.compose.tables import statistical_tables
    from srm_drill.generate.course import formula_page

    name = spelled(typed)
    formulas = (formula_page(bank, topic) for topic in bank.topics)
    formulas = (
        Page(f"Formulas: {page.title}", page.sections) for page in formulas if page.sections
    )
    if name in bank.lessons:
        return [_lesson(bank, name)]
    if name == TABLES:
        return list(statistical_tables())
    if name in (FORMULAS, "formula-sheet"):
        return list(formulas)
    if name == EVERYTHING:
        return [*(_lesson(bank, one) for one in bank.lessons), *formulas, *statistical_tables()]
    if on_topic := [one for one, lesson in bank.lessons.items() if lesson.topic == name]:
        return [_lesson(bank, one) for one in on_topic]
    if lesson_id := _lesson_on(name, bank):
        return [_lesson(bank, lesson_id, name)]
    if name in bank.type_ids or name in bank.topics:
        raise DrillError(f"No one lesson is on {name}. `srm-drill learn` lists the lessons.")
    known = [*bank.lessons, *bank.type_ids, *bank.topics, FORMULAS, TABLES]
    advice = did_you_mean(typed, known, " `srm-drill learn` lists them.")
    raise DrillError(f"There is no lesson {typed!r}.{advice}")


def _lesson(bank: Bank, lesson_id: str, example: str = "") -> Page:
    from srm_drill.generate.course import lesson_with_example

    lesson = lesson_with_example(bank, lesson_id, example=example)
    commands = [f"srm-drill quiz --type statements --topic {lesson.topic}"]
    commands[:0] = (f"srm-drill quiz --type {type_id}" for type_id in lesson.types)
    practice = Listing(tuple(("•", (command,)) for command in commands))
    return Page(lesson.title, (*lesson.page.sections, Section("To practice", (practice,))))


def show_lesson(bank: Bank, lesson_id: str, secrets: Secrets | None = None) -> None:
    from srm_drill.generate.course import lesson_with_example

    show_pages([lesson_with_example(bank, lesson_id, secrets).page])


def show_pages(pages: Iterable[Page]) -> None:
    screen = terminal.console()
    for at, page in enumerate(pages):
        parts: list[RenderableType] = [""] * bool(at)
        parts.append(terminal.text(page.title, "bold underline"))
        for section in page.sections:
            parts += (
                "",
                terminal.text(section.heading, "bold cyan"),
                "",
                terminal.blocks(section.blocks),
            )
        screen.print(Group(*parts))
