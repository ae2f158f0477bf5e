"""The commands make, add, redraw and export."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import srm_drill
from srm_drill.cli.shared import (
    PATH,
    bank_option,
    column_option,
    folder_argument,
    paper_option,
    progress_bars,
    say,
    style_option,
    tell,
    topic_option,
)
from srm_drill.core.errors import counted
from srm_drill.export.formats import MODULES

if TYPE_CHECKING:
    from srm_drill.api.writing import Written

_MOST_FILES_LISTED = 6
_sheets = click.option("--sheets", type=int, metavar="N", help="How many different sheets.")
_roster = click.option(
    "--roster", type=PATH, metavar="FILE", help="A named sheet for each student."
)
_formats = click.option(
    "--format", "formats", multiple=True, metavar="F", help=f"Any of: {', '.join(MODULES)}."
)
_templates = click.option(
    "--templates", type=PATH, metavar="DIR", help="Your own layout templates."
)


@click.command(short_help="Make worksheets, a key and worked solutions.")
@folder_argument
@click.option("--type", "types", multiple=True, metavar="ID", help="See `srm-drill bank list`.")
@topic_option
@click.option(
    "--problems",
    type=int,
    metavar="N",
    help="Problems on a sheet, cycling through the types. By default 10, even with fewer --type "
    "options, or as many as the recipe has.",
)
@click.option("--recipe", metavar="NAME|FILE", help="A named recipe, or your own TOML file.")
@click.option("--like", type=PATH, metavar="DIR", help="An earlier drill, with new numbers.")
@style_option
@_sheets
@_roster
@column_option
@click.option(
    "--versions", type=int, metavar="N", help="Deal versions A, B, C... across the sheets."
)
@click.option("--seed", type=int, metavar="N", help="The same seed and options repeat a drill.")
@_formats
@click.option("--title", metavar="TEXT", help="Printed on each sheet.")
@paper_option
@click.option(
    "--layout",
    type=click.Choice(["roomy", "compact"], case_sensitive=False),
    help="Roomy, the default, leaves space to work; compact saves paper.",
)
@bank_option
@_templates
def make(folder: Path, **options: Any) -> None:
    """Make a new drill in the folder DIR: by default, one sheet of ten problems as PDFs.

    They are on class imbalance, unless --topic, --type or --recipe chooses others.

    \b
    Examples:
      srm-drill make week1
      srm-drill make week2 --roster class.csv --title "Week 2"
      srm-drill make forests --topic trees --sheets 30
      srm-drill make ties --type tie-break --problems 6 --sheets 30 --paper a4
      srm-drill make mock --recipe mock-exam
      srm-drill make exam --recipe mock-exam --roster class.csv --versions 3 --layout compact
      srm-drill make retake --like week2
      srm-drill make practice --format quiz
    """
    with progress_bars() as progress:
        written = srm_drill.make(folder, progress=progress, **options)
    _report("Made", written)


@click.command(short_help="Add sheets for late students.")
@folder_argument
@_sheets
@_roster
@column_option
@click.option("--quiz", type=int, metavar="N", help="Versions of each problem for quiz.html.")
def add(folder: Path, **options: Any) -> None:
    """Add sheets to the drill in DIR. They get files of their own; earlier sheets stay as they are.

    \b
    Examples:
      srm-drill add week1 --sheets 2
      srm-drill add week2 --roster class.csv     only students who have no sheet yet
      srm-drill add week2 --quiz 20              a practice quiz that gives away no sheet
    """
    with progress_bars() as progress:
        written = srm_drill.add(folder, progress=progress, **options)
    _report("Added", written)


@click.command(short_help="Give one problem new numbers.")
@folder_argument
@click.option(
    "--problem", "problems", type=int, multiple=True, metavar="N", required=True, help="Its number."
)
def redraw(folder: Path, problems: tuple[int, ...]) -> None:
    """Draw a problem again on every sheet in DIR, before it is handed out. The others stay.

    Every sheet gets a new code, so that an earlier printout cannot be graded against the new key.

    \b
    Examples:
      srm-drill redraw week1 --problem 3
    """
    with progress_bars() as progress:
        written = srm_drill.redraw(folder, problems, progress=progress)
    _report("Wrote", written)


@click.command(short_help="Write a drill in other formats.")
@folder_argument
@_formats
@_templates
def export(folder: Path, **options: Any) -> None:
    """Write the drill in DIR from its record. With no --format, its files are renewed.

    \b
    Examples:
      srm-drill export week1 --format html
      srm-drill export week1 --format moodle --format canvas
    """
    with progress_bars() as progress:
        written = srm_drill.export_drill(folder, progress=progress, **options)
    _report("Wrote", written)


def _report(verb: str, written: "Written") -> None:
    if written.sheets and written.drill.is_only_a_quiz and written.drill.course_pools:
        questions = sum(len(pool.problems) for pool in written.drill.quiz_pools)
        say(f"Made a course of {counted(questions, 'question')}:" if verb == "Made" else "Wrote:")
    elif written.sheets:
        problems = counted(len(written.drill.slots), "problem")
        dealt = counted(len(written.drill.distinct_sheets), "version")
        versions = f", in a drill of {dealt}" if written.drill.versions else ""
        say(f"{verb} {counted(len(written.sheets), 'sheet')} of {problems}{versions}:")
    elif written.files:
        say("Wrote:")
    kinds = Counter((path.parent, path.suffix) for path in written.files)
    for (parent, suffix), count in kinds.items():
        if count > _MOST_FILES_LISTED:
            say(f"  {parent / f'*{suffix}'} ({count:,} files)")
            continue
        for path in written.files:
            if (path.parent, path.suffix) == (parent, suffix):
                say(f"  {path}")
    for note in written.notes:
        tell(f"Note: {note}")
