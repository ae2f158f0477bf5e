"""The review after a mock exam: each question that was missed, the score, and each topic."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from srm_drill.bank.bank import Bank
from srm_drill.compose.question import question
from srm_drill.compose.solution import solution
from srm_drill.core.errors import counted, listed
from srm_drill.practice.exam import clock_text
from srm_drill.practice.paper import Paper
from srm_drill.practice.saved_exam import SavedExam
from srm_drill.practice.screen import BAD, NOTE, QUIET, Screen, Stop, command, word_table
from srm_drill.practice.tutor import name_mistakes, open_lesson, title_of
from srm_drill.record.exercise import Exercise


class Review:
    def __init__(self, screen: Screen, bank: Bank, paper: Paper, exam: SavedExam) -> None:
        self.screen = screen
        self.bank = bank
        self.paper = paper
        self.exam = exam
        self.right = {at for at, given in exam.given.items() if given.answer.verdict == "right"}
        self.missed = [at for at in range(len(paper)) if at not in self.right]

    def run(self) -> None:
        self.screen.heading("Results")
        for index in sorted(self.exam.given.keys() - self.right):
            self.screen.show("")
            self._verdict(index, f"Question {index + 1} ({self._title(index)}).")
        self._score()
        if not self.exam.given:
            return
        self._topics()
        if self.screen.is_live:
            with suppress(Stop, KeyboardInterrupt):
                self._solutions()

    def _title(self, index: int) -> str:
        return title_of(self.paper[index], self.bank)

    def _verdict(self, index: int, lead: str) -> None:
        exercise, given = self.paper[index], self.exam.given.get(index)
        chosen = f"You chose {given.answer.typed}" if given else "You gave no answer"
        style = NOTE if index in self.right else BAD
        self.screen.say(f"{chosen}; the answer is {exercise.shown_key(0)}.", style, lead=lead)
        # That a statement was misjudged is no news. The solution says which, and why.
        if given and not exercise.statements:
            name_mistakes(self.screen, exercise, given.answer.mistakes)

    def _score(self) -> None:
        exam, questions = self.exam, len(self.paper)
        blank = questions - len(exam.given)
        self.screen.show("")
        self.screen.say(
            f"Time used: {clock_text(exam.seconds_used)} of {clock_text(exam.seconds_allowed)}."
            + (f" {counted(blank, 'question')} not answered." if blank else ""),
            "bold",
            lead=f"{len(self.right)} of {questions} right ({len(self.right) / questions:.0%}).",
        )

    def _grouped(self, key: Callable[[Exercise], str]) -> dict[str, list[int]]:
        groups: dict[str, list[int]] = {}
        for index in range(len(self.paper)):
            groups.setdefault(key(self.paper[index]), []).append(index)
        return groups

    def _row(self, title: str, asked: Sequence[int]) -> list[str]:
        missed = [str(index + 1) for index in asked if index not in self.right]
        return [title, f"{len(asked) - len(missed)} of {len(asked)}", ", ".join(missed)]

    def _topics(self) -> None:
        topics, by_topic = self.bank.topics, self._grouped(lambda exercise: exercise.topic)
        rows = [self._row(topics[t].title, by_topic[t]) for t in topics if t in by_topic]
        rows += [self._row("Other", asked) for t, asked in by_topic.items() if t not in topics]
        self.screen.show("", word_table(("Topic", "Right", "Missed"), rows, "lrl"), "")
        kinds = self._grouped(lambda e: "concept" if e.type.poses else "calculation")
        scores = (f"{len(self.right & {*at})} of {len(at)} on {k}s" for k, at in kinds.items())
        self.screen.say(f"You had {listed(list(scores))}. Your answers are saved.")
        if {*self.exam.given, *self.exam.skipped} - self.right:
            self.screen.say("To try the missed questions again, with new numbers:")
            self.screen.say("srm-drill quiz --missed", indent=3)

    def _solutions(self) -> None:
        self.screen.show("")
        self.screen.say(
            "Type a question's number for its solution"
            + (", next for the next one missed," if self.missed else ",")
            + " or lesson for the lesson behind the last one shown.",
            QUIET,
        )
        index = -1
        while typed := self.screen.ask("Solution to see, or Enter to end: "):
            wanted = command(typed, ("next", "lesson", "quit", "finish"))
            later = [at for at in self.missed if at > index]
            if wanted in ("quit", "finish"):
                return
            if wanted == "lesson" and index >= 0:
                open_lesson(self.screen, self.bank, self.paper[index])
            elif wanted == "next" and later:
                self._solution(index := later[0])
            elif typed in map(str, range(1, len(self.paper) + 1)):
                self._solution(index := int(typed) - 1)
            else:
                lead = "No later question was missed. " * (wanted == "next")
                self.screen.say(f"{lead}Type a number from 1 to {len(self.paper)}.", indent=3)

    def _solution(self, index: int) -> None:
        exercise = self.paper[index]
        self.screen.heading(f"Question {index + 1}: {self._title(index)}")
        self.screen.five_choices(question(exercise))
        self._verdict(index, "Right." if index in self.right else "Missed.")
        self.screen.blocks(solution(exercise))
