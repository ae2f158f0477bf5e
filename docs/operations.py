"""Writes docs/operations.md from the table of operations. Run it as: python docs/operations.py"""

from pathlib import Path

from srm_drill.formula.operations import GROUPS

PAGE = Path(__file__).with_suffix(".md")


def operations() -> str:
    paragraphs = [
        "# Operations",
        "The functions that a [type's formulas](writing-types.md#formulas) can call. "
        "`python docs/operations.py` writes this page.",
    ]
    for group in GROUPS:
        title = group.__name__.rpartition(".")[2].replace("_", " ").capitalize()
        rows = [f"| `{entry.call}` | {entry.about} |" for entry in group.ENTRIES if entry.about]
        table = "\n".join(["| Operation | Gives |", "|---|---|", *rows])
        about = str(group.__doc__).removeprefix(f"{title}.").strip()
        paragraphs += (f"## {title}", about, table)
    return "\n\n".join(filter(None, paragraphs)) + "\n"


if __name__ == "__main__":
    PAGE.write_text(operations(), encoding="utf-8", newline="\n")
