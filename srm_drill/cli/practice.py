"""The commands quiz and progress."""

import time
from pathlib import Path
from typing import Any

import click

from srm_drill.cli.shared import bank_option, say, say_json, style_option, topic_option


@click.command(short_help="Practice in the terminal, with instant feedback.")
@click.option("--type", "types", multiple=True, metavar="ID", help="See `srm-drill bank list`.")
@topic_option
@click.option("--problems", type=int, metavar="N", help="How many: 10, or 35 in a mock exam.")
@style_option
@click.option("--exam", is_flag=True, help="A timed five-choice mock, marked at the end.")
@click.option("--missed", is_flag=True, help="What you missed, again with new numbers.")
@click.option("--minutes", type=float, metavar="N", help="Time for the exam, if not 6 a question.")
@click.option("--seed", type=int, metavar="N", help="Draw the same problems again.")
@bank_option
def quiz(**options: Any) -> None:
    """Answer fresh problems, each marked at once. With no --type, the quiz adapts to you.

    In place of an answer, type hint, step, solution, lesson, tables, skip or quit. Every answer is
    saved as you give it, in your user data folder or else in the folder that SRM_DRILL_HOME names.
    A mock exam that was interrupted is resumed by `quiz --exam`.

    \b
    Examples:
      srm-drill quiz
      srm-drill quiz --topic trees --style choice
      srm-drill quiz --type prior-adjustment --problems 3
      srm-drill quiz --missed
      srm-drill quiz --exam
    """
    from srm_drill.practice.start import start_quiz

    start_quiz(**options)


@click.command(short_help="Show your estimated score, and what to do next.")
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@click.option("--all", "in_full", is_flag=True, help="List every type and lesson too.")
@click.option("--start-over", is_flag=True, help="Set your history aside, and begin a new one.")
@bank_option
def progress(as_json: bool, in_full: bool, start_over: bool, bank: Path | None) -> None:
    """Show your estimated score out of 35, how each topic stands, and what to do next.

    \b
    Examples:
      srm-drill progress
      srm-drill progress --all
      srm-drill progress --start-over     the old history is renamed, not deleted
    """
    from srm_drill.practice.history import history_path, opened_history, set_aside

    if start_over:
        kept = set_aside(history_path())
        say(f"Your old history is kept as {kept}." if kept else "There is no history yet.")
        return
    from srm_drill.bank.bank import Bank
    from srm_drill.practice.progress import progress_report

    with opened_history(history_path()) as history:
        report = progress_report(history, Bank(bank), time.time())
    if as_json:
        import msgspec

        say_json(msgspec.to_builtins(report))
    else:
        from rich.console import Group

        from srm_drill.practice.progress_screen import progress_screen
        from srm_drill.render import terminal

        screen = terminal.console()
        screen.print(Group(*progress_screen(report, screen.width, in_full=in_full)))
