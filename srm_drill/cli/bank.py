"""The commands under `bank`."""

from pathlib import Path
from typing import Any

import click

from srm_drill.cli.shared import (
    PATH,
    bank_option,
    folder_argument,
    progress_bars,
    say,
    say_json,
    style_option,
    tell,
)
from srm_drill.core.errors import DrillError, argument, counted


@click.group(short_help="See the problem types, or write questions of your own.")
def bank() -> None:
    """See the problem types and recipes, or start and check a bank of your own.

    \b
    Examples:
      srm-drill bank list
      srm-drill bank init mybank
      srm-drill bank new annuity-value mybank
      srm-drill bank preview annuity-value mybank
      srm-drill bank check mybank
      srm-drill make week1 --bank mybank
    """


@bank.command("list", short_help="Show the problem types by topic, and the recipes.")
@click.argument("about", metavar="[TOPIC|TYPE]", required=False)
@bank_option
@click.option("--json", "as_json", is_flag=True, help="Print the types and lessons as JSON.")
def list_(about: str | None, bank: Path | None, as_json: bool) -> None:
    """Show the problem types by topic, and the named recipes.

    With a TOPIC, also what each of its types is about; with a TYPE, its cases, givens and ranges.
    """
    from srm_drill.authoring.listing import listing, listing_data
    from srm_drill.authoring.opening import opened_bank

    if as_json:
        say_json(listing_data(opened_bank(bank)))
    else:
        say("\n".join(listing(opened_bank(bank), about)))


@bank.command(short_help="Start a problem type of your own.")
@click.argument("type_id", metavar="ID")
@folder_argument
@click.option("--like", metavar="TYPE", help="Start from a copy of this built-in type.")
def new(type_id: str, folder: Path, like: str | None) -> None:
    """Write the commented file of a new problem type, ID, in the bank in DIR."""
    from srm_drill.authoring.starter import start_type

    path, name = start_type(folder, type_id, like), argument(folder)
    say(f"Wrote {path}")
    tell(
        f"Edit it, and then run:\n  srm-drill bank preview {path.stem} {name}\n"
        f"  srm-drill bank check {name}\n  srm-drill make week1 --bank {name} --type {path.stem}"
    )


@bank.command(short_help="Show drawn samples of a type, with their solutions.")
@click.argument("type_id", metavar="ID")
@click.argument("folder", metavar="[DIR]", type=PATH, required=False)
@click.option("--case", metavar="CASE", help="Only this case.")
@style_option
@click.option("--samples", type=click.IntRange(1, 50), default=3, metavar="N", help="How many.")
@click.option(
    "--seed", type=click.IntRange(0), metavar="N", help="The same seed gives the same samples."
)
def preview(type_id: str, folder: Path | None, **options: Any) -> None:
    """Draw and solve a few problems of the type ID, of the bank in DIR or the built-in one."""
    from srm_drill.authoring.preview import preview_blocks
    from srm_drill.render import terminal

    terminal.console().print(terminal.blocks(preview_blocks(folder, type_id, **options)))


@bank.command(short_help="Start a bank of your own, with examples.")
@folder_argument
def init(folder: Path) -> None:
    """Start a bank in DIR: examples to edit, and copies of the layout templates.

    A file that is already there is never replaced.
    """
    from srm_drill.authoring.starter import TEMPLATES_FOLDER, start_bank
    from srm_drill.bank.files import BUILT_IN

    written, kept = start_bank(folder)
    templates = folder / TEMPLATES_FOLDER
    examples = [path for path in written if path.parent != templates]
    say(f"Wrote {counted(len(written), 'file')}{':' if written else '.'}")
    for path in examples:
        say(f"  {path}")
    if copies := len(written) - len(examples):
        say(f"  {templates} ({counted(copies, 'layout template')})")
    if kept:
        tell(f"Kept {counted(len(kept), 'file')} that you already had.")
    name = argument(folder)
    tell(
        f"Edit the examples, then run:\n  srm-drill bank check {name}\n"
        f"  srm-drill make week1 --bank {name}\n"
        f"The built-in files, with every id and key that you can override, are in {BUILT_IN}"
    )


@bank.command(short_help="Name every fault in a bank.")
@click.argument("folder", metavar="[DIR]", type=PATH, required=False)
@click.option("--type", "types", multiple=True, metavar="ID", help="Check only these types.")
def check(folder: Path | None, types: tuple[str, ...]) -> None:
    """Name the file and key of every fault in the bank in DIR, or in the built-in one.

    It also draws, marks and prints a sample of each type that the bank adds to or changes, and
    tries its recipes and templates.
    """
    from srm_drill.authoring.check import check_bank

    with progress_bars() as progress:
        checked = check_bank(folder, types, progress)
    faults = checked.faults
    name = f"The bank {folder}" if folder else "The built-in bank"
    if faults:
        raise DrillError("\n  ".join([f"{name} has {counted(len(faults), 'fault')}:", *faults]))
    say(
        f"{name} has no faults. {counted(checked.problems, 'problem')} were drawn and marked, "
        f"{counted(checked.types, 'type')} printed in every format, "
        f"{counted(checked.proved, 'check')} proved for all values, and "
        f"{counted(checked.recipes, 'recipe')} tried."
    )
