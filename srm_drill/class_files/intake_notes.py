"""Telling the instructor about rows that replaced others, did not count, or have gone."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from srm_drill.class_files.papers import Papers
from srm_drill.core.errors import argument, some
from srm_drill.grading.intake import Row
from srm_drill.grading.register import Place
from srm_drill.grading.submission import UNUSED_SHEET, Entry, Submission


class IntakeNotes:
    def __init__(self, papers: Papers) -> None:
        self._papers = papers
        self._register = papers.register
        self._rows: dict[int, list[Row]] = defaultdict(list)
        self._lost: list[Place] = []

    def add(self, rows: list[Row], lost: list[Place]) -> None:
        for row in rows:
            self._rows[row.paper].append(row)
        self._lost += lost

    def lines(self, counting: Mapping[int, Submission]) -> Iterator[str]:
        lacking: dict[str, dict[str, None]] = defaultdict(dict)
        for at, submission in counting.items():
            yield from self._about(at, submission)
            table = submission.source.rpartition(", row ")[0]
            if UNUSED_SHEET in submission.flags:
                key = argument(self._register.papers[at].key)
                yield (
                    f"{submission.source}: nothing is filled in for {self._papers.describe(at)}, "
                    "who is left out of any upload. If the writing was too pale, scan it again in "
                    f"gray. For an absence, use regrade --forget {key}; for a zero, "
                    f"regrade --restore {key} 1."
                )
            elif table and submission.unread:
                lacking[table] |= dict.fromkeys(submission.unread)
        for table, missing in lacking.items():
            yield (
                f"{table}: missing column for {some(list(missing))}, blank so far. "
                "Correct its header, or grade another table that has it."
            )
        left_out = dict.fromkeys(place.paper for place in self._lost if place.paper not in counting)
        if kept := [self._papers.describe(at) for at in left_out if self._papers.submission(at)]:
            yield (
                f"The answers read earlier for {some(kept, 6)} still count, though this version of "
                "their file does not hold them. To make a student absent, use regrade --forget."
            )

    def _about(self, at: int, submission: Submission) -> Iterator[str]:
        paper, who = self._register.papers[at], self._papers.describe(at)
        choose = f"To choose other answers, see regrade --history {argument(paper.key)}."
        rows = self._rows[at]
        passed_over = [row for row in rows if _differs(row.entry, submission)]
        winners = [row for row in rows if row not in passed_over]
        for row in rows:
            if row.was and row.was.paper != at:
                wrong = self._papers.describe(row.was.paper)
                yield f"{row.entry.source}: these answers have moved from {wrong} to {who}."
        if not passed_over:
            return
        sources = some([row.entry.source for row in passed_over], 4)
        if all(row.place and row.place.entry in submission.outranked for row in passed_over):
            yield (
                f"{sources} is kept but not marked: it is less surely from {who} than "
                f"{submission.source}. If it is theirs, add their sheet code and id. {choose}"
            )
        elif winners:
            latest = winners[-1].entry
            basis = _basis(latest, [row.entry for row in passed_over])
            yield (
                f"{latest.source}: a repeat from {who}; it counts as {basis}, in place of "
                f"{sources}. {choose}"
            )
        else:
            state = "is kept" if any(row.is_new for row in passed_over) else "was read before"
            yield f"{sources} {state}, but {who} has later answers ({submission.source}). {choose}"


def _differs(entry: Entry, submission: Submission) -> bool:
    cells = entry.cells().items()
    return any(submission.typed.get(part) != text for part, (text, waits) in cells if not waits)


def _basis(latest: Entry, others: list[Entry]) -> str:
    if all(other.is_older_than(latest.when) for other in others):
        return "the latest"
    if latest.when and latest.when[0] != latest.when[1]:
        return "the last one read (the dates could be day or month first)"
    return "the last one read"
