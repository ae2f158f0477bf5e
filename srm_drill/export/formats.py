"""The output formats. Each is a module with a function `files(job)`, and a line here."""

from collections.abc import Iterable, Sequence
from importlib import import_module
from typing import TYPE_CHECKING

from srm_drill.core.errors import DrillError, suggestion

if TYPE_CHECKING:
    from srm_drill.export.job import Files, Job

MODULES = {
    "pdf": "pdf",
    "student-pdf": "student_pdf",
    "answer-sheet": "answer_sheet",
    "html": "html_worksheet",
    "json": "key_json",
    "quiz": "quiz",
    "moodle": "moodle",
    "canvas": "canvas",
}
# These carry the questions, and their answers are typed into an entry table.
WORKSHEET_FORMATS = frozenset({"pdf", "student-pdf", "html"})
# Formats with one file for the whole drill, which added sheets put out of date.
WHOLE_DRILL = {
    "json": "keys/key.json",
    "quiz": "quiz.html",
    "moodle": "moodle.xml",
    "canvas": "canvas.zip",
}
# Formats that set no graded work. Any other puts the sheets' problems before students.
NOT_HANDED_OUT = frozenset({"quiz", "json"})


def format_files(job: "Job", formats: Sequence[str]) -> "Files":
    if job.drill.front.tables and not job.sheets[0].batch and WORKSHEET_FORMATS & set(formats):
        from srm_drill.export.reading_pdf import tables_handout

        yield from tables_handout(job)
    for name in formats:
        yield from import_module(f"srm_drill.export.{MODULES[name]}").files(job)


def known_formats(names: Iterable[str]) -> tuple[str, ...]:
    formats = tuple(dict.fromkeys(part.strip().lower() for n in names for part in n.split(",")))
    for name in formats:
        if name not in MODULES:
            raise DrillError(f"There is no format {name!r}.{suggestion(name, MODULES)}")
    return formats
