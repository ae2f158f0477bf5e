"""The commands bank list, bank init and bank check."""

from pathlib import Path

import click

from srm_drill.cli.shared import PATH, bank_option, folder_argument, progress_bars, say, tell
from srm_drill.core.errors import DrillError, argument, counted


@click.group(short_help="See the problem types, or write questions of your own.")
def bank() -> None:
    """See the problem types and recipes, or start and check a bank of your own.

    \b
    Examples:
      srm-drill bank list
      srm-drill bank init mybank
      srm-drill bank check mybank
      srm-drill make week1 --bank mybank
    """


@bank.command("list", short_help="Show the problem types, their cases, and the recipes.")
@bank_option
def list_(bank: Path | None) -> None:
    """Show each problem type with its level and cases, and the named recipes."""
    from srm_drill.authoring.listing import listing
    from srm_drill.bank.bank import Bank

    say("\n".join(listing(Bank(bank))))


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
def check(folder: Path | None) -> None:
    """Name the file and key of every fault in the bank in DIR, or in the built-in one.

    It also draws, marks and prints a sample of every type, and tries every recipe and template.
    """
    from srm_drill.authoring.check import check_bank

    with progress_bars() as progress:
        faults, problems, recipes = check_bank(folder, progress)
    name = f"The bank {folder}" if folder else "The built-in bank"
    if faults:
        raise DrillError("\n  ".join([f"{name} has {counted(len(faults), 'fault')}:", *faults]))
    say(
        f"{name} has no faults. {counted(problems, 'problem')} were drawn and marked, every type "
        f"was printed in every format, and {counted(recipes, 'recipe')} were tried."
    )
