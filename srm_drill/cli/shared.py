"""Options, output and progress bars that several commands share."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import click

from srm_drill.core.progress import Progress, unwatched

PATH = click.Path(path_type=Path)
_SECONDS_BEFORE_A_BAR = 0.7

folder_argument = click.argument("folder", metavar="DIR", type=PATH)
bank_option = click.option(
    "--bank", type=PATH, metavar="DIR", help="Your own bank, laid over the built-in one."
)
paper_option = click.option(
    "--paper", type=click.Choice(["letter", "a4"], case_sensitive=False), help="Letter by default."
)
topic_option = click.option(
    "--topic", "topics", multiple=True, metavar="ID", help="Keep to a topic, such as trees."
)
style_option = click.option(
    "--style",
    type=click.Choice(["written", "choice"], case_sensitive=False),
    help="Written answers (the default), or five choices as on the exam.",
)


def _columns(context: click.Context, option: object, pairs: tuple[str, ...]) -> dict[str, str]:
    if not all("=" in pair for pair in pairs):
        raise click.BadParameter('write it as ROLE=HEADER, such as id="Student no."')
    return {role.strip().lower(): header for role, _, header in (p.partition("=") for p in pairs)}


column_option = click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="ROLE=HEADER",
    callback=_columns,
    help="Name a column that is not recognized: id, name, first-name, last-name, email, section "
    "or sheet.",
)


def say(text: str, *, err: bool = False) -> None:
    """Print a result. Control characters in users' text are not passed to the terminal."""
    from srm_drill.render.plain import printable

    click.echo(printable(text), err=err)


def tell(text: str) -> None:
    """Print something that is not the result."""
    say(text, err=True)


def say_json(data: object) -> None:
    import json

    click.echo(json.dumps(data))


@contextmanager
def progress_bars() -> Iterator[Progress]:
    """A bar on standard error for each task, once the work has proved to be long."""
    if not sys.stderr.isatty():
        yield unwatched
        return
    started = time.monotonic()
    bars: dict[str, Any] = {}
    with ExitStack() as showing:

        def report(task: str, done: int, total: int) -> None:
            if task not in bars:
                if time.monotonic() - started < _SECONDS_BEFORE_A_BAR or done == total:
                    return
                showing.close()
                bar = click.progressbar(length=total, label=task, file=sys.stderr)
                bars[task] = showing.enter_context(bar)
            bars[task].update(done - bars[task].pos)

        yield report
