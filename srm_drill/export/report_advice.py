"""The opening of the class report: the hardest problem and what to teach again, in sentences."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from srm_drill.bank.problem_type import QUOTING, each_of
from srm_drill.core.errors import listed, problem_numbers
from srm_drill.document.markup import filled
from srm_drill.export.report_parts import percent
from srm_drill.grading.losses import Losses, Tally
from srm_drill.grading.results import ClassResults
from srm_drill.grading.statistics import Statistics, counted_slots
from srm_drill.record.drill import Drill, Slot
from srm_drill.render.html import Html

# A problem on which the class earned less than this is worth teaching again.
_SECURE = 0.7
# A mistake is worth the whole class's time if this share of the class made it.
_WIDESPREAD = 0.1
# One student's slip is no pattern, however small the class.
_FEWEST_FOR_A_PATTERN = 2
_MISTAKES_ADVISED = 3
_ATTEMPTS_TO_JUDGE_A_CASE = 5
_NOTABLY_HARDER = 0.05
_TIED_PROBLEMS_TITLED = 3
# Shares are sums of floats, and equal ones must compare equal.
_PLACES = 9


def type_title(drill: Drill, type_id: str) -> str:
    return drill.content.types[type_id].title


def case_text(drill: Drill, type_id: str, case: str) -> str:
    cases = drill.content.types[type_id].drawn_cases
    return cases[case].about if case in cases else "your own numbers"


def _quotes(drill: Drill, slot: Slot) -> bool:
    return drill.content.types[slot.type].poses in QUOTING


def _title(drill: Drill, slot: Slot) -> str:
    """A question of statements tests its topic, whatever its form."""
    subjects = [drill.content.subjects[t] for t in slot.topics if t in drill.content.subjects]
    if subjects and _quotes(drill, slot):
        return f"Statements about {listed(subjects)}"
    return type_title(drill, slot.type)


def _options_for_more(drill: Drill, slots: Sequence[Slot]) -> str:
    """A question that the instructor wrote out has no type to draw again."""
    drawn = [slot for slot in slots if not slot.fixed or slot.fixed.given]
    options = [f"--type {slot.type}" for slot in drawn]
    if any(_quotes(drill, slot) and slot.topics for slot in drawn):
        usual = (slot.topics or each_of(drill.content.types[slot.type].topics) for slot in drawn)
        options += [f"--topic {topic}" for topics in usual for topic in topics]
    return " ".join(dict.fromkeys(options))


def _inline(text: str) -> str:
    return Html().inline(filled(text))


class Advice(NamedTuple):
    results: ClassResults
    statistics: Statistics
    losses: Losses

    def hardest(self) -> str:
        """Nothing if no mark was lost, or there is no other problem to compare with."""
        ranked = self._ranked()
        lowest = self._share(ranked[0].number)
        if lowest >= 1 or len(ranked) == 1:
            return ""
        tied = [slot for slot in ranked if self._share(slot.number) == lowest]
        earned = f"The class earned {percent(lowest)} of"
        if len(tied) == len(ranked):
            return f'<p class="hardest">No problem was harder than another. {earned} each.</p>'
        drill, has_room = self.results.drill, len(tied) <= _TIED_PROBLEMS_TITLED
        names = escape(listed([f"{s.number}{f' ({_title(drill, s)})' * has_room}" for s in tied]))
        subject, their = ("problem was", "its") if len(tied) == 1 else ("problems were", "their")
        return (
            f'<p class="hardest"><strong>The hardest {subject} {names}.</strong> '
            f"{earned} {their} marks.</p>"
        )

    def lessons(self) -> str:
        """Every failed problem under its topic, the hardest first, then widespread mistakes."""
        drill, failed = self.results.drill, dict[str, list[int]]()
        slots = [slot for slot in self._ranked() if self._share(slot.number) < _SECURE]
        for slot in slots:
            failed.setdefault(_title(drill, slot), []).append(slot.number)
        lessons = [self._topic_lesson(*pair) for pair in failed.items()]
        told = set(map(self._usual_mistake, failed.values()))
        fewest = max(_FEWEST_FOR_A_PATTERN, _WIDESPREAD * len(self.results.sheets))
        lessons += [
            self._mistake_lesson(name, tally)
            for name, tally in self.losses.mistakes.items()
            if tally.students >= fewest and name not in told
        ][:_MISTAKES_ADVISED]
        if not lessons:
            return (
                f"<p>Nothing for the whole class: it earned at least {percent(_SECURE)} on every "
                "problem, and no one mistake was common.</p>"
            )
        page = f'<ol class="lessons">{"".join(f"<li>{lesson}</li>" for lesson in lessons)}</ol>'
        if options := _options_for_more(drill, slots):
            command = escape(f"srm-drill make review {options}")
            page += f"<p>For fresh problems on these topics: <code>{command}</code></p>"
        return page

    def _share(self, number: int) -> float:
        return round(self.statistics.problems[number].difficulty, _PLACES)

    def _ranked(self) -> list[Slot]:
        """The hardest first."""
        slots = (slot for _, slot in counted_slots(self.results))
        return sorted(slots, key=lambda slot: self._share(slot.number))

    def _topic_lesson(self, title: str, numbers: list[int]) -> str:
        by_share: dict[str, list[int]] = {}
        for number in numbers:
            by_share.setdefault(percent(self._share(number)), []).append(number)
        earned = [
            f"{share}{'' if at else ' of the marks'} on {problem_numbers(alike)}"
            for at, (share, alike) in enumerate(by_share.items())
        ]
        case = self._case(self.results.drill.slots[numbers[0] - 1])
        sentences = f"The class earned {listed(earned)}.", self._cause(numbers), case
        return f"<h3>{escape(title)}</h3><p>{' '.join(filter(None, sentences))}</p>"

    def _made(self, name: str, numbers: list[int]) -> float:
        return sum(self.losses.mistakes[name].problems.get(number, 0) for number in numbers)

    def _short(self, numbers: list[int]) -> int:
        return sum(self.losses.short[number] for number in numbers)

    def _usual_mistake(self, numbers: list[int]) -> str | None:
        """The mistake, if any, that is in most of the attempts that lost marks."""
        name = max(self.losses.mistakes, key=lambda name: self._made(name, numbers), default=None)
        if name is None or self.losses.mistakes[name].students < _FEWEST_FOR_A_PATTERN:
            return None
        return name if 2 * self._made(name, numbers) > self._short(numbers) else None

    def _cause(self, numbers: list[int]) -> str:
        short = self._short(numbers)
        whole = f"the {short:,} {'students who' if len(numbers) == 1 else 'attempts that'}"
        skipped = sum(self.losses.skipped[number] for number in numbers)
        if short < _FEWEST_FOR_A_PATTERN:
            return ""
        if name := self._usual_mistake(numbers):
            text = self.results.drill.content.mistakes[name]
            return (
                f"The usual mistake was {_inline(text.did)} ({self._made(name, numbers):,.0f} of "
                f"{whole} lost marks). {_inline(text.fix)}"
            )
        if 2 * skipped > short:
            return f"Of {whole} lost marks, {skipped:,} gave no answer."
        return "The mistakes varied."

    def _case(self, slot: Slot) -> str:
        judged = sorted(
            (item.difficulty, case)
            for case, item in self.statistics.cases[slot.type].items()
            if item.attempts >= _ATTEMPTS_TO_JUDGE_A_CASE and not _quotes(self.results.drill, slot)
        )
        if len(judged) < 2 or judged[0][0] > judged[1][0] - _NOTABLY_HARDER:
            return ""
        lowest, case = judged[0]
        text = escape(case_text(self.results.drill, slot.type, case))
        return f"Hardest case, at {percent(lowest)}: {text}."

    def _mistake_lesson(self, name: str, tally: Tally) -> str:
        text = self.results.drill.content.mistakes[name]
        return (
            f"<h3>{escape(text.name)}</h3><p>About "
            f"{percent(tally.students / len(self.results.sheets))} of the class seems to have lost "
            f"marks on {problem_numbers(tally.problems)} by {_inline(text.did)}. "
            f"{_inline(text.fix)}</p>"
        )
