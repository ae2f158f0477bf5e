"""Lessons, the formula sheet and the tables, found by name and shown in the terminal."""

from collections.abc import Iterable, Iterator
from textwrap import fill

import click
from msgspec.structs import replace
from rich.console import Group, RenderableType

from srm_drill.bank.bank import Bank, spelled
from srm_drill.compose.course import Page, Section, minutes_to_read
from srm_drill.core.errors import DrillError, did_you_mean
from srm_drill.document.nodes import Printout
from srm_drill.generate.dealing import Secrets
from srm_drill.record.exercise import Exercise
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
    room, width = terminal.console().width, max(map(len, bank.lessons))
    yield fill("Lessons, in the order to read them. Open one with: srm-drill learn LESSON", room)
    for topic_id, topic in bank.topics.items():
        lessons = {name: one for name, one in bank.lessons.items() if one.topic == topic_id}
        yield from ["\n" + fill(f"{topic.title} ({topic_id})", room)] * bool(lessons)
        for name, lesson in lessons.items():
            yield fill(
                f"{lesson.title} ({minutes_to_read(lesson)}\xa0min)",
                room,
                initial_indent=f"  {name:{width}}  ",
                subsequent_indent=" " * (width + 4),
            ).replace("\xa0", " ")
    yield "\n" + fill(
        f"You can also name a problem type, a topic, {FORMULAS}, {TABLES} or {EVERYTHING}.", room
    )
    yield "Add --pdf FILE for a copy to print."


def pages_named(typed: str, bank: Bank, *, to_print: bool = False) -> list[Page]:
    from srm_drill.compose.formula_sheet import formula_page
    from srm_drill.compose.tables import statistical_tables

    name = spelled(typed)
    formulas = (formula_page(bank, topic) for topic in bank.topics)
    formulas = (page for page in formulas if page.sections)
    if name in bank.lessons:
        return [_lesson(bank, name)]
    if name == TABLES:
        return list(statistical_tables(wide=to_print))
    if name in (FORMULAS, "formula-sheet"):
        return list(formulas)
    if name == EVERYTHING:
        lessons = (_lesson(bank, one) for one in bank.lessons)
        formulas = (replace(page, title=f"Formulas: {page.title}") for page in formulas)
        return [*lessons, *formulas, *statistical_tables(wide=to_print)]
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
    practice = Printout((), tuple((command,) for command in commands), ())
    return Page(lesson.title, (*lesson.page.sections, Section("To practice", (practice,))))


def show_lesson(bank: Bank, lesson_id: str, secrets: Secrets | None = None) -> None:
    from srm_drill.generate.course import lesson_with_example

    show_pages([lesson_with_example(bank, lesson_id, secrets).page], paged=True)


def show_pages(pages: Iterable[Page], *, paged: bool = False) -> None:
    """If `paged`, what is too long for a terminal's window opens at its start, in the pager."""
    screen, parts = terminal.console(), list[RenderableType]()
    for page in pages:
        parts += [""] * bool(parts)
        parts.append(terminal.text(page.title, "bold underline"))
        for section in page.sections:
            heading = terminal.text(section.heading, "bold cyan")
            parts += ("", heading, "", terminal.blocks(section.blocks))
    if paged and screen.is_terminal:
        with screen.capture() as captured:
            screen.print(Group(*parts))
        if captured.get().count("\n") >= screen.height:
            click.echo_via_pager(captured.get())
            return
    screen.print(Group(*parts))
