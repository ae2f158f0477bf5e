"""The commands grade and regrade."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import srm_drill
from srm_drill.cli.shared import PATH, column_option, folder_argument, progress_bars, say, say_json

if TYPE_CHECKING:
    from srm_drill.api.grading_run import Graded


def _result_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option("--json", "as_json", is_flag=True, help="Print the marks as data."),
        click.option(
            "--gradebook-max",
            type=float,
            metavar="POINTS",
            help="What that column is out of, if the download does not say (Moodle).",
        ),
        click.option(
            "--gradebook-column", metavar="NAME", help="Its column to fill, if not the title's."
        ),
        click.option(
            "--gradebook",
            type=PATH,
            metavar="FILE",
            help="Your LMS's gradebook download; a copy is filled in, ready to upload.",
        ),
        click.option(
            "--feedback", is_flag=True, help="Write a PDF for each student, and one to print."
        ),
        click.option(
            "--follow-through",
            metavar="SHARE",
            help="Credit for right work from an earlier wrong answer: 1/2 until you set another.",
        ),
    ):
        command = option(command)
    return command


@click.command(short_help="Mark answers, and write the gradebook.")
@folder_argument
@click.argument("answers", nargs=-1, type=PATH)
@click.option("--sheet", metavar="CODE", help="Mark this sheet only. A student's id will do.")
@_result_options
@column_option
def grade(folder: Path, answers: tuple[Path, ...], as_json: bool, **options: Any) -> None:
    """Mark ANSWERS (tables, lists, scans, photos, folders or zips) against the drill in DIR.

    With no file, asks for one sheet's answers. A file changes only the parts that it
    mentions, and what was read before changes nothing.

    \b
    Examples:
      srm-drill grade week1                      type one sheet's answers
      srm-drill grade week1 week1/answers.xlsx
      srm-drill grade week1 form.csv --feedback --gradebook canvas.csv
      srm-drill grade week1 pile.pdf photos/     answer sheets
      srm-drill grade week1 late.txt --sheet K7QF2M
    """
    if answers:
        with progress_bars() as progress:
            graded = srm_drill.grade(folder, answers, progress=progress, **options)
    else:
        from srm_drill.cli.grading_prompts import grade_at_prompts

        graded = grade_at_prompts(folder, **options)
    _show(graded, as_json)


@click.command(short_help="Void a problem, override a mark or give part credit.")
@folder_argument
@click.option("--void", type=int, multiple=True, metavar="N", help="Problem N counts for no one.")
@click.option(
    "--override",
    nargs=3,
    multiple=True,
    metavar="WHO PART MARKS",
    help="Set a student's marks for a part (2b) or a whole problem (2).",
)
@click.option(
    "--credit",
    nargs=2,
    multiple=True,
    metavar="MISTAKE SHARE",
    help="Part credit for every answer with this named mistake.",
)
@click.option("--reason", default="", metavar="TEXT", help="Why. An override needs one.")
@click.option("--undo", type=int, multiple=True, metavar="N", help="Drop decision N of the list.")
@click.option("--forget", multiple=True, metavar="WHO", help="Make a student absent again.")
@click.option("--history", metavar="WHO", help="Show all answers ever read for a student.")
@click.option(
    "--restore",
    type=(str, int),
    multiple=True,
    metavar="WHO N",
    help="Go back to the answers numbered N in a student's history.",
)
@click.option("--sheet", metavar="WHO", help="Show this student's marks, part by part.")
@click.option("--list", "only_list", is_flag=True, help="Show the decisions, and change nothing.")
@_result_options
def regrade(
    folder: Path,
    void: tuple[int, ...],
    override: tuple[tuple[str, str, str], ...],
    credit: tuple[tuple[str, str], ...],
    reason: str,
    only_list: bool,
    history: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Record a decision, and mark the answers graded so far again.

    Decisions hold for every later grading. WHO is a sheet code, id, e-mail address or name.

    \b
    Examples:
      srm-drill regrade week1 --sheet 0042
      srm-drill regrade week1 --void 3
      srm-drill regrade week1 --override 0042 2b 1 --reason "Right on paper"
      srm-drill regrade week1 --credit too-few-decimals 1/2
      srm-drill regrade week1 --undo 2
      srm-drill regrade week1 --history 0042
      srm-drill regrade week1 --restore 0042 1
      srm-drill regrade week1 --feedback --gradebook canvas.csv
    """
    from srm_drill.api.grading import answer_history, decisions_made
    from srm_drill.cli.grading_screen import decision_lines, history_screen
    from srm_drill.grading.decisions import Credit, Decision, Override, Void

    decisions: list[Decision] = [
        *(Void(number, reason) for number in void),
        *(Override(*ruling, reason) for ruling in override),
        *(Credit(*ruling, reason) for ruling in credit),
    ]
    if not only_list and history is None:
        with progress_bars() as progress:
            graded = srm_drill.regrade(folder, decisions, progress=progress, **options)
        _show(graded, as_json)
    elif decisions or any(options.values()) or (only_list and history is not None):
        option = "--list" if only_list else "--history"
        raise click.UsageError(f"{option} changes nothing, so give it alone.")
    elif history is not None:
        found = answer_history(folder, history)
        if as_json:
            say_json(found.data())
        else:
            say(history_screen(found, folder))
    elif as_json:
        say_json({"decisions": decisions_made(folder)})
    else:
        say("\n".join(decision_lines(decisions_made(folder))) or "No decisions have been made.")


def _show(graded: "Graded", as_json: bool) -> None:
    if as_json:
        say_json(graded.data())
    else:
        from srm_drill.cli.grading_screen import screen

        say(screen(graded))
