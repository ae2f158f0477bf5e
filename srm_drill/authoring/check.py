"""Checking a whole bank: its files, then a sample drawn, marked and printed from it."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from srm_drill.answers.marking import Mark, mark_problem
from srm_drill.api.writing import format_files
from srm_drill.authoring.fonts import font_faults
from srm_drill.authoring.recipe_faults import recipe_faults
from srm_drill.authoring.starter import TEMPLATES_FOLDER
from srm_drill.authoring.trial import sample_type
from srm_drill.bank.bank import Bank
from srm_drill.bank.files import BankFiles, type_file
from srm_drill.core.errors import DrillError
from srm_drill.core.progress import Progress, unwatched
from srm_drill.export.feedback import feedback_files
from srm_drill.export.formats import MODULES
from srm_drill.export.job import Job
from srm_drill.export.report import class_report
from srm_drill.generate.bank_faults import faults_by_file
from srm_drill.grading.results import ClassResults, SheetResult
from srm_drill.problems import TYPE_IDS
from srm_drill.record.drill import Drill, Exercise, Sheet
from srm_drill.render.layout import read_templates


class Checked(NamedTuple):
    faults: list[str]
    # How many problems were drawn and marked, and how many recipes were tried.
    problems: int
    recipes: int


def check_bank(folder: Path | None = None, progress: Progress = unwatched) -> Checked:
    """An instructor's bank, or with no folder the built-in one."""
    by_file = faults_by_file(BankFiles(folder))
    faults = [fault for found in by_file.values() for fault in found]
    if faults and folder is None:
        return Checked(faults, 0, 0)
    # The built-in files stand in for the faulty ones, so that the others still get their trial.
    bank = Bank(folder, without=by_file)
    faults += (unprintable := font_faults(bank))
    sample: list[Exercise] = []
    undrawable: list[str] = []
    for done, type_id in enumerate(TYPE_IDS, start=1):
        drawn, found = sample_type(bank, type_id)
        sample += drawn
        undrawable += found
        progress("Drawing every type", done, len(TYPE_IDS))
    faults += undrawable
    faults += dict.fromkeys(
        fault for exercise in sample for fault in _marking_faults(bank, exercise)
    )
    # A built-in recipe would only repeat the faults of its types.
    recipes = [
        name
        for name in bank.recipe_names()
        if bank.own_file(f"recipes/{name}.toml") or not undrawable
    ]
    faults += [fault for name in recipes for fault in recipe_faults(bank, name)]
    if sample and not unprintable:
        faults += dict.fromkeys(_printing_faults(bank, sample))
    return Checked(faults, len(sample), len(recipes))


def _marked_key(exercise: Exercise) -> list[Mark]:
    parts = enumerate(exercise.slot.parts)
    return mark_problem(exercise, {part.id: exercise.shown_key(at) for at, part in parts})


def _marking_faults(bank: Bank, exercise: Exercise) -> Iterator[str]:
    if any(mark.verdict != "right" for mark in _marked_key(exercise)):
        yield (
            f"{bank.place(type_file(exercise.slot.type))}, cases.{exercise.problem.case}: "
            "the printed key does not earn full marks."
        )


def _one_sheet(bank: Bank, sample: list[Exercise]) -> Drill:
    """A drill that has every wording once, in each style."""
    chosen = {
        (exercise.slot.type, exercise.slot.style, exercise.problem.form): exercise
        for exercise in sample
    }
    slots = tuple(
        exercise.slot.renumbered(n) for n, exercise in enumerate(chosen.values(), start=1)
    )
    sheet = Sheet("SAMPLE", tuple(exercise.problem for exercise in chosen.values()))
    content, methods = bank.freeze(TYPE_IDS)
    return replace(sample[0].drill, content=content, methods=methods, slots=slots, sheets=(sheet,))


def _printing_faults(bank: Bank, sample: list[Exercise]) -> Iterator[str]:
    drill = _one_sheet(bank, sample)
    folder = bank.own and bank.own / TEMPLATES_FOLDER
    if folder and any(folder.glob("[!.]*")):
        try:
            drill = replace(drill, templates=read_templates(folder))
        except DrillError as error:
            yield str(error)
    sheet = drill.sheets[0]
    result = SheetResult(sheet, list(map(_marked_key, drill.exercises(sheet))), drill.possible, [])
    results = ClassResults(drill, [result], drill.possible, frozenset(), [])
    outputs = (
        *(format_files(Job(drill, drill.sheets), [name]) for name in MODULES),
        feedback_files(results, unwatched, []),
        map(class_report, [results]),
    )
    for output in outputs:
        try:
            list(output)
        except DrillError as error:
            yield f"{folder if drill.templates else bank.own or 'question_bank'}: {error}"
