"""A mock exam that is not yet handed in.

Its answers stay apart from the rest of the history until then, so that neither `progress` nor
`quiz --missed` can tell which are right. The questions are dealt again from the seed.
"""

import msgspec
from msgspec import Struct

from srm_drill.practice.history import Answer, History, Outcome, Sitting


class ExamOptions(Struct, frozen=True):
    """As they were given to `quiz --exam`."""

    types: tuple[str, ...] = ()
    topics: tuple[str, ...] = ()
    problems: int | None = None
    minutes: float | None = None
    seed: int | None = None
    bank: str | None = None


class Given(Struct, frozen=True):
    answer: Answer
    outcome: Outcome
    # A digest of the question, to tell if it is dealt otherwise after an upgrade.
    question: str


class SavedExam(Struct):
    options: ExamOptions
    seed: int
    questions: int
    seconds_allowed: float
    seconds_used: float = 0.0
    # The index of the question on the screen, and by index the answer that stands.
    at: int = 0
    given: dict[int, Given] = {}
    # Left blank, these count as not known. Else the estimate would rest on the easy ones alone.
    skipped: dict[int, Outcome] = {}
    id: int | None = None

    @property
    def seconds_left(self) -> float:
        return max(self.seconds_allowed - self.seconds_used, 0.0)

    def save(self, history: History) -> None:
        with history.writing() as store:
            # It may have been resumed in a second window, whose answers count too.
            query = "SELECT state FROM unfinished_exams WHERE id = ?"
            for (state,) in store.execute(query, [self.id]).fetchall():
                self._merge(msgspec.json.decode(state, type=SavedExam))
            if self.id is None:
                self.id = store.execute("INSERT INTO unfinished_exams DEFAULT VALUES").lastrowid
            state = msgspec.json.encode(self).decode()
            store.execute("UPDATE unfinished_exams SET state = ? WHERE id = ?", (state, self.id))

    def _merge(self, other: "SavedExam") -> None:
        for index, given in other.given.items():
            if self.given.setdefault(index, given).outcome.time < given.outcome.time:
                self.given[index] = given

    def hand_in(self, history: History) -> None:
        """Move its answers into the history, once."""
        self.save(history)
        sitting = Sitting(history, "exam", self.questions)
        with history.writing() as store:
            if store.execute("DELETE FROM unfinished_exams WHERE id = ?", [self.id]).rowcount:
                for index in sorted({*self.given, *self.skipped}):
                    if given := self.given.get(index):
                        sitting.write(store, index + 1, given.outcome, [given.answer])
                    else:
                        sitting.write(store, index + 1, self.skipped[index], [])


def unfinished_exam(history: History, options: ExamOptions | None = None) -> SavedExam | None:
    """The last one begun with these options, or with any if none is given."""
    states = history.rows(tuple[str], "SELECT state FROM unfinished_exams ORDER BY id DESC")
    exams = (msgspec.json.decode(state, type=SavedExam) for (state,) in states)
    return next((exam for exam in exams if options in (None, ExamOptions(), exam.options)), None)
