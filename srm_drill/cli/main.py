"""The srm-drill command. Each command imports its work late, so that --help is instant."""

import gc
import io
import os
import sys
from contextlib import suppress

import click

from srm_drill import __version__
from srm_drill.cli import bank, grading, learning, making, practice, solving, term
from srm_drill.cli.shared import tell
from srm_drill.core.errors import DrillError
from srm_drill.render.stand_ins import STAND_IN


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except DrillError as error:
            tell(f"Error: {error}")
            ctx.exit(1)
        except BrokenPipeError:
            raise
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            tell(" ".join([f"Error: {place}{error.strerror or error}.", *_advice(error)]))
            ctx.exit(1)
        except KeyboardInterrupt as error:
            for advice in _advice(error):
                tell(f"\n{advice}")
            raise


def _advice(error: BaseException) -> list[str]:
    return getattr(error, "__notes__", [])


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="srm-drill")
def main() -> None:
    """Lessons, practice problems and mock exams for Exam SRM.

    \b
    Examples:
      srm-drill learn                          the lessons
      srm-drill quiz                           practice in the terminal
      srm-drill make week1 --sheets 30         worksheets, key and solutions
      srm-drill grade week1 answers.csv        mark the class
      srm-drill solve ordinary-vote --counts 3,3,1
    """


main.add_command(making.make)
main.add_command(making.add)
main.add_command(making.redraw)
main.add_command(making.export)
main.add_command(grading.grade)
main.add_command(grading.regrade)
main.add_command(term.course)
main.add_command(solving.solve)
main.add_command(bank.bank)
main.add_command(learning.learn)
main.add_command(practice.quiz)
main.add_command(practice.progress)


def run() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=STAND_IN)
    # NumPy only draws here, and starting its linear-algebra threads takes a third of its import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports and drills make many objects and few cycles, so collecting often only costs time.
    gc.set_threshold(500_000)
    try:
        main()
    except SystemExit as ending:
        if ending.code:
            raise
        # All is written. Taking SymPy and a drill apart again would add a tenth to a short run.
        with suppress(OSError):
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(0)
        raise
