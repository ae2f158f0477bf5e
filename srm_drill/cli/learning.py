"""The command learn."""

from pathlib import Path

import click

from srm_drill.cli.shared import PATH, bank_option, paper_option, say
from srm_drill.core.errors import DrillError


@click.command(short_help="Read a lesson, the formula sheet or the tables.")
@click.argument("names", metavar="[LESSON | TYPE]...", nargs=-1)
@click.option("--pdf", type=PATH, metavar="FILE", help="Write it to this file, to print.")
@paper_option
@bank_option
def learn(names: tuple[str, ...], pdf: Path | None, paper: str | None, bank: Path | None) -> None:
    """Show a lesson, or the lesson that teaches a problem type. Alone, it lists the lessons.

    \b
    Examples:
      srm-drill learn
      srm-drill learn ensembles
      srm-drill learn anova-table              its lesson, with an example of this type
      srm-drill learn trees --pdf trees.pdf    all the lessons of a topic
      srm-drill learn formulas --pdf formulas.pdf
      srm-drill learn tables                   normal, t and chi-square
      srm-drill learn all --pdf srm.pdf
    """
    from srm_drill.authoring.opening import opened_bank
    from srm_drill.practice.learn import EVERYTHING, lesson_list, pages_named, show_pages

    questions = opened_bank(bank)
    if not names and not pdf:
        say("\n".join(lesson_list(questions)))
        return
    if pdf and pdf.exists() and pdf.suffix.lower() != ".pdf":
        raise DrillError(f"{pdf} is in the way. Name a file that ends in .pdf.")
    named = (pages_named(name, questions, to_print=bool(pdf)) for name in names or [EVERYTHING])
    pages = [page for some in named for page in some]
    if not pdf:
        show_pages(pages, paged=True)
        return
    from srm_drill.core.files import write_whole
    from srm_drill.export.reading_pdf import reading_pdf

    write_whole(pdf, reading_pdf(str(pdf), pages, paper or "letter"))
    say(f"Wrote {pdf}")
