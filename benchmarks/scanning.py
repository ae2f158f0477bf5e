"""How well and how quickly answer sheets are read. docs/paper-exams.md has the results.

    python benchmarks/scanning.py [bubbles] [numbers] [speed] [--share 0.1] [--tuning]

Sheets are filled in and degraded by tests/scan/paper.py, and graded by the real command.
Work on the reader with --tuning, which uses other seeds and other digits than the measurement.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from collections import Counter, defaultdict
from itertools import groupby
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np
from timing import COMMAND

import srm_drill
from srm_drill.answers.diagnosis import answer_table
from srm_drill.answers.marking import mark_problem
from srm_drill.core.exact import units_text
from srm_drill.record.exercise import exercises_of

sys.path.append(str(Path(__file__).parents[1] / "tests" / "scan"))
import paper

QUESTIONS = 35
LOOK_ALIKES = dict(zip("0123456789", "6778960134", strict=True))
# Runs a command, and prints what it took. A child's peak memory starts from its parent's.
WATCHER = """
import os, subprocess, sys
usage = os.wait4(subprocess.Popen(sys.argv[1:]).pid, 0)[2]
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 2**10, file=sys.stderr)
"""


class Trial:
    def __init__(self, folder: Path, seed: int, sheets: int, held_out: bool, **options) -> None:
        self.folder, self.held_out, self.random = folder, held_out, np.random.default_rng(seed)
        self.drill = srm_drill.make(
            folder, sheets=sheets, seed=seed, formats=["answer-sheet"], **options
        ).drill
        self.pile = folder / "pile"
        self.pile.mkdir()

    def fill_in(self, answer, capture) -> None:
        """`answer` is given the writer, the sheet's code, and one part's id and fields."""
        for number, (entry, printed) in enumerate(paper.blank_pages(self.folder)):
            writer = paper.Writer(printed(), self.random, held_out=self.held_out)
            for part, fields in groupby(entry["fields"], lambda field: field["part"]):
                answer(writer, entry["sheet"], part, list(fields))
            (self.pile / f"{number:05}.jpg").write_bytes(capture(writer.page, self.random))

    def as_pdf(self) -> Path:
        paper.scanner_pdf(map(Path.read_bytes, sorted(self.pile.iterdir())), self.folder / "p.pdf")
        return self.folder / "p.pdf"

    def graded(self, scans: Path) -> dict[tuple[str, str], dict]:
        command = [sys.executable, "-c", WATCHER, *COMMAND, "grade", self.folder, scans, "--json"]
        started, load = time.perf_counter(), os.getloadavg()[0]
        done = subprocess.run(command, capture_output=True, text=True, check=True)
        seconds, pages = time.perf_counter() - started, len(list(self.pile.iterdir()))
        processor, peak = map(float, done.stderr.split()[-2:])
        print(
            f"  {pages:,} pages in {seconds:.1f} s ({60 * pages / seconds:,.0f} a minute), "
            f"CPU {processor:.1f} s, {peak:.0f} MB; load before: {load:.1f}"
        )
        sheets = json.loads(done.stdout)["sheets"]
        return {(one["sheet"], part["id"]): part for one in sheets for part in one["parts"]}


def fill_bubbles(trial: Trial, capture) -> dict[tuple[str, str], tuple[str, str]]:
    """By sheet and part, what kind of answer was given, and the letter meant."""
    meant = {}

    def answer(writer, sheet, part, fields):
        chosen, other = trial.random.choice(fields, 2, replace=False)
        kinds = ("marked", "changed", "blank", "erased", "two bubbles", "crossed out")
        kind = trial.random.choice(kinds, p=(0.82, 0.1, 0.05, 0.01, 0.01, 0.01))
        if kind in ("changed", "erased"):
            writer.erased_mark(other["box"])
        if kind == "two bubbles":
            writer.mark(other["box"])
        if kind == "crossed out":
            writer.crossed_out_mark(chosen["box"])
        elif kind not in ("blank", "erased"):
            writer.mark(chosen["box"])
        meant[sheet, part] = kind, chosen["choice"] if kind in ("marked", "changed") else ""

    trial.fill_in(answer, capture)
    return meant


def bubbles(scratch: Path, seed: int, share: float, held_out: bool) -> None:
    for at, capture in enumerate((paper.scanned, paper.photographed)):
        print(f"Bubbles, {capture.__name__}")
        sheets = ceil(20_000 * share / QUESTIONS / 0.96)
        options = {"problems": QUESTIONS, "style": "choice", "paper": ("letter", "a4")[at]}
        trial = Trial(scratch / f"bubbles-{at}", seed + at, sheets, held_out, **options)
        meant = fill_bubbles(trial, capture)
        read = trial.graded(trial.pile if at else trial.as_pdf())
        counts = defaultdict(Counter)
        for place, (kind, letter) in meant.items():
            group = "clear answers" if kind in ("marked", "changed", "blank") else kind
            counts[group][outcome(read.get(place), letter)] += 1
        report(counts)


def outcome(part: dict | None, meant: str) -> str:
    if part is None:
        return "page not read"
    if part["verdict"] == "unreadable":
        return "waits"
    return "read rightly" if (part["typed"] or "") == meant else "MISREAD"


def written_answer(exercise, position: int, random) -> tuple[str, str]:
    """A kind of answer, and its text."""
    key, table = exercise.shown_key(position), answer_table(exercise, position)
    if random.random() < 0.5:
        exact = str(exercise.problem.key[position])
        if "/" in exact and len(exact) < 7 and random.random() < 0.15:
            return "the key as a fraction", exact
        return "the key", key
    places = [at for at, sign in enumerate(key) if sign.isdigit()]
    at, last = random.choice(places), int(key[-1])
    digits = key.replace(".", "")
    answers = {
        "last digit off by one": key[:-1]
        + str(last + random.choice([-1, 1]) if 0 < last < 9 else abs(last - 1)),
        "one digit changed": key[:at]
        + str((int(key[at]) + random.integers(1, 10)) % 10)
        + key[at + 1 :],
        "a look-alike digit": key[:at] + LOOK_ALIKES[key[at]] + key[at + 1 :],
        "a digit doubled": key[: at + 1] + key[at:],
        "a digit dropped": key[:at] + key[at + 1 :],
        "two digits swapped": key[:-2] + key[-2:][::-1],
        "the sign changed": key[1:] if key[0] == "-" else f"-{key}",
        "the point moved": f"{digits[:-3]}.{digits[-3:]}",
    }
    if table.diagnosed:
        code = int(random.choice(list(table.diagnosed)))
        answers["a named mistake"] = units_text(code)
    kind = random.choice(list(answers))
    return kind, answers[kind]


def numbers(scratch: Path, seed: int, share: float, held_out: bool) -> None:
    print("Handwritten numbers, half scanned and half photographed")
    trial = Trial(scratch / "numbers", seed + 2, 1, held_out)
    each = sum(
        field.choice is None for page in trial.drill.answer_forms[0].pages for field in page.fields
    )
    trial = Trial(scratch / "class", seed + 2, ceil(11_000 * share / each), held_out)
    random, kinds, texts, verdicts = trial.random, {}, {}, {}
    for sheet in trial.drill.sheets:
        for exercise in exercises_of(trial.drill, sheet):
            for position, part in enumerate(exercise.slot.parts):
                if exercise.kind(position) == "number":
                    place = sheet.code, part.id
                    kinds[place], texts[place] = written_answer(exercise, position, random)
            typed = {part.id: texts.get((sheet.code, part.id), "") for part in exercise.slot.parts}
            verdicts |= {(sheet.code, m.id): m.verdict for m in mark_problem(exercise, typed)}

    def answer(writer, sheet, part, fields):
        if (sheet, part) in texts:
            if random.random() < 0.05:
                writer.erased_writing(f"{random.random():.4f}", fields[0]["box"])
            writer.write(texts[sheet, part], fields[0]["box"])

    trial.fill_in(answer, lambda *page: random.choice([paper.scanned, paper.photographed])(*page))
    read, counts = trial.graded(trial.pile), defaultdict(Counter)
    for place, kind in kinds.items():
        is_right = verdicts[place] == "right"
        verdict = read[place]["verdict"] if place in read else "page not read"
        said = {"unreadable": "waits", "page not read": verdict}.get(verdict, "marked rightly")
        if said == "marked rightly" and (verdict == "right") != is_right:
            said = "MARKED WRONG" if is_right else "TAKEN AS RIGHT"
            print(f"    {texts[place]} was read as {read[place]['typed']}: {said}")
        counts["right answers" if is_right else "wrong answers"][said] += 1
        if is_right == kind.startswith("the key"):
            counts[f"{'right' if is_right else 'wrong'} answers: {kind}"][said] += 1
    report(counts)


def speed(scratch: Path, seed: int, share: float, held_out: bool) -> None:
    for sheets in (ceil(120 * share), ceil(1200 * share)):
        print(f"Speed, {sheets:,} five-choice sheets in one scanner's PDF")
        options = {"problems": QUESTIONS, "style": "choice"}
        trial = Trial(scratch / f"speed-{sheets}", seed + 3, sheets, held_out, **options)
        fill_bubbles(trial, paper.scanned)
        trial.graded(trial.as_pdf())


def report(counts: dict[str, Counter]) -> None:
    for group, outcomes in sorted(counts.items()):
        total = outcomes.total()
        shares = (f"{name} {n:,} ({n / total:.2%})" for name, n in outcomes.most_common())
        print(f"  {group}, {total:,}: {', '.join(shares)}", flush=True)


def main() -> None:
    jobs = {job.__name__: job for job in (bubbles, numbers, speed)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="*", default=list(jobs))
    parser.add_argument("--share", type=float, default=1, help="of the full sample")
    parser.add_argument("--tuning", action="store_true")
    given = parser.parse_args()
    cv2.setNumThreads(1)
    for name in given.jobs:
        with TemporaryDirectory() as scratch:
            jobs[name](
                Path(scratch), 100 if given.tuning else 12_000, given.share, not given.tuning
            )


if __name__ == "__main__":
    main()
