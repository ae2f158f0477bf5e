"""Checking a whole bank: its files, then a sample drawn, marked and printed from it."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from srm_drill.authoring.faults.files import faults_by_file, without_echoes
from srm_drill.authoring.faults.fonts import font_faults
from srm_drill.authoring.faults.recipes import recipe_faults
from srm_drill.authoring.samples import marked_key, proved_checks, sample_faults
from srm_drill.authoring.starter import TEMPLATES_FOLDER
from srm_drill.authoring.trial import SOURCES, sample_type
from srm_drill.bank.bank import Bank, spelled
from srm_drill.bank.content import Story
from srm_drill.bank.files import ENTRY_FILES, MISTAKES, STORIES, type_file
from srm_drill.core.errors import DrillError
from srm_drill.core.progress import Progress, unwatched
from srm_drill.export.feedback import feedback_files
from srm_drill.export.formats import MODULES, format_files
from srm_drill.export.job import Job
from srm_drill.export.report import class_report
from srm_drill.grading.results import ClassResults, SheetResult
from srm_drill.record.drill import Drill, Sheet
from srm_drill.record.exercise import Exercise, exercises_of
from srm_drill.render.layout import read_templates

# Printed so that a bank's templates and shared feedback are tried.
_USUAL_TYPE = "prior-adjustment"
# A student's own PDF is the worksheet again.
_FORMATS = [name for name in MODULES if name != "student-pdf"]


class Checked(NamedTuple):
    faults: list[str]
    # How many problems were drawn and marked, and so on.
    problems: int = 0
    types: int = 0
    proved: int = 0
    recipes: int = 0


def check_bank(
    folder: Path | None = None, types: Sequence[str] = (), progress: Progress = unwatched
) -> Checked:
    """An instructor's bank, or with no folder the built-in one."""
    named = [spelled(type_id) for text in types for type_id in text.split(",")]
    by_file = faults_by_file(folder, [*ENTRY_FILES, *map(type_file, named)] if named else None)
    faults = [fault for found in by_file.values() for fault in found]
    if faults and (folder is None or named):
        return Checked(without_echoes(faults, by_file))
    # The built-in files stand in for the faulty ones, so that the others still get their trial.
    bank = Bank(folder, without=by_file)
    faults += (unprintable := font_faults(bank))
    type_ids = named or _touched_types(bank)
    samples, undrawable, proved = list[list[Exercise]](), list[str](), 0
    for done, type_id in enumerate(type_ids, start=1):
        sample, found = sample_type(bank, type_id)
        seen = dict.fromkeys(() if found else sample_faults(sample))
        undrawable += (*found, *(fault.told(bank.place(type_file(type_id))) for fault in seen))
        if not found and not seen:
            samples.append(sample)
            proved += proved_checks(sample)
        progress("Drawing every type", done, len(type_ids))
    recipes = [
        n
        for n in bank.ids("recipes")
        if not named and (not folder or bank.own_file(f"recipes/{n}.toml"))
    ]
    faults += (*undrawable, *(fault for name in recipes for fault in recipe_faults(bank, name)))
    for done, sample in enumerate(() if unprintable else samples, start=1):
        faults += _printing_faults(bank, sample)
        progress("Printing every type", done, len(samples))
    return Checked(
        without_echoes(faults, by_file), sum(map(len, samples)), len(samples), proved, len(recipes)
    )


def _touched_types(bank: Bank) -> list[str]:
    """Those that the instructor's files can change."""
    if bank.own is None:
        return bank.type_ids
    stories = Bank().entries(STORIES, Story) | bank.entries(STORIES, Story)
    suits = {suit for name in bank.own_table(STORIES) for suit in stories[name].suits}
    posers = {poser for poser, file in SOURCES.items() if bank.own_file(file)}
    touched = [
        type_id
        for type_id, heading in bank.headings.items()
        if bank.own_file(type_file(type_id)) or heading.stories in suits or heading.poses in posers
    ]
    has_more = bank.own_file(MISTAKES) or (bank.own / TEMPLATES_FOLDER).is_dir()
    return list(dict.fromkeys([*touched, _USUAL_TYPE])) if has_more else touched


def _one_sheet(sample: list[Exercise]) -> Drill:
    """A drill that has each of the type's cases once, in each style."""
    chosen = {(one.slot.style, one.problem.case): one for one in sample}.values()
    slots = tuple(exercise.slot.renumbered(n) for n, exercise in enumerate(chosen, start=1))
    sheet = Sheet("SAMPLE", tuple(exercise.problem for exercise in chosen))
    return replace(sample[0].drill, slots=slots, sheets=(sheet,))


def _printing_faults(bank: Bank, sample: list[Exercise]) -> Iterator[str]:
    drill = _one_sheet(sample)
    folder = bank.own and bank.own / TEMPLATES_FOLDER
    if folder and any(folder.glob("[!.]*")):
        try:
            drill = replace(drill, templates=read_templates(folder))
        except DrillError as error:
            yield str(error)
    sheet = drill.sheets[0]
    result = SheetResult(
        sheet, list(map(marked_key, exercises_of(drill, sheet))), drill.possible, []
    )
    results = ClassResults(drill, [result], drill.possible, frozenset(), [])
    outputs = (
        *(format_files(Job(drill, drill.sheets), [name]) for name in _FORMATS),
        feedback_files(results, unwatched, []),
        map(class_report, [results]),
    )
    for output in outputs:
        try:
            list(output)
        except DrillError as error:
            yield f"{folder if drill.templates else bank.own or 'question_bank'}: {error}"
