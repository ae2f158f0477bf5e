"""The command course."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

import srm_drill
from srm_drill.cli.shared import PATH, progress_bars, say, say_json
from srm_drill.core.errors import counted

if TYPE_CHECKING:
    from srm_drill.api.term import Combined


@click.command(short_help="Combine drills into one gradebook, and see who needs help.")
@click.argument("folders", metavar="DIR...", nargs=-1, required=True, type=PATH)
@click.option("--out", required=True, type=PATH, metavar="DIR", help="The folder to write into.")
@click.option("--json", "as_json", is_flag=True, help="Print the course as data.")
def course(folders: tuple[Path, ...], out: Path, as_json: bool) -> None:
    """Combine graded drills, named from first to last, into one course.

    Writes a gradebook, and a page for you alone: who needs help and with what, each
    student's trend, and the class by topic. Run it again after each grading.

    \b
    Examples:
      srm-drill course week1 --out term
      srm-drill course week1 week2 midterm --out term
    """
    with progress_bars() as progress:
        combined = srm_drill.course(folders, out, progress=progress)
    if as_json:
        say_json(combined.data())
    else:
        say("\n".join(_lines(combined)))


def _lines(combined: "Combined") -> Iterator[str]:
    """No marks by name, since a terminal is often on a projector."""
    term = combined.term
    yield (
        f"{counted(len(term.drills), 'drill')} and {counted(len(term.students), 'student')}, "
        f"of whom {len(term.needing_help):,} may need help."
    )
    settled = ", on the parts that are settled" * any(one.waiting for one in term.students)
    lists = {
        "Mean, by drill:": [
            f"{term.means[at]:>4.0%}  {drill.label}: {len(term.shares(at, term.students)):,} "
            f"marked, {term.absent_from(at):,} absent"
            for at, drill in enumerate(term.drills)
        ],
        f"Marks earned, by topic{settled}:": [
            f"{one.share:>4.0%}  {term.topic_title(topic)}" for topic, one in term.topics.items()
        ],
        "Needs attention:": [f"- {line}" for line in term.attention],
        "Wrote:": list(map(str, combined.files)),
    }
    for heading, lines in lists.items():
        if lines:
            yield from ("", heading, *(f"  {line}" for line in lines))
