"""The command solve."""

from pathlib import Path

import click

import srm_drill
from srm_drill.cli.shared import bank_option, say_json
from srm_drill.core.errors import DrillError


@click.command(
    short_help="Work a problem with your own numbers.",
    context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]},
)
@click.argument("type_id", metavar="TYPE")
@click.argument("words", metavar="--GIVEN VALUE...", nargs=-1, type=click.UNPROCESSED)
@click.option("--classes", metavar="NAMES", help="Names for the classes, in place of A, B, C.")
@bank_option
@click.option("--json", "as_json", is_flag=True, help="Print the problem and its key as JSON.")
def solve(
    type_id: str, words: tuple[str, ...], classes: str | None, bank: Path | None, as_json: bool
) -> None:
    """Print a worked solution for your own numbers.

    Lists are comma-separated, a matrix has semicolons between its rows, and a number may be a
    decimal, a fraction or a percentage.
    Run it with a TYPE alone to see what that type needs; `srm-drill bank list` has the types.

    \b
    Examples:
      srm-drill solve prior-adjustment --counts 2,2,1 --train 0.7,1/5,10% --target 0.5,0.3,0.2
      srm-drill solve weighted-vote --counts 7,2 --weights 1,4 --classes honest,fraud
      srm-drill solve tie-break --neighbors B,A,C,A,B --rule drop-farthest
    """
    solved = srm_drill.solve(type_id, _givens(words), classes.split(",") if classes else (), bank)
    if as_json:
        say_json(solved.data())
    else:
        from srm_drill.render import terminal

        terminal.console().print(terminal.blocks(solved.worked()))


def _givens(words: tuple[str, ...]) -> dict[str, str]:
    """Each --name with what follows it; `--counts 2, 3` arrives as two words."""
    givens: dict[str, str] = {}
    name = ""
    for word in words:
        if word.startswith("--"):
            name, _, value = word[2:].partition("=")
            if name in givens:
                raise DrillError(f"--{name} is given twice. Put all its values in one list.")
            givens[name] = value
        elif not name or (givens[name] and givens[name][-1] not in ",;" and word[:1] not in ",;"):
            raise DrillError(
                f"{word!r} stands alone. Name each given, and put commas between its values, "
                "as in --counts 2,2,1."
            )
        else:
            givens[name] += word
    return givens
