"""Drawing one fair problem for a slot, within a bounded number of tries."""

from collections import Counter
from collections.abc import Container, Hashable, Sequence

from msgspec.structs import replace

from srm_drill.bank.content import PLAIN_STORY
from srm_drill.core.errors import DrillError
from srm_drill.formula.working import Working, given_text
from srm_drill.generate.fairness import Asked, Traps, require_case, require_markable
from srm_drill.generate.options import OPTIONS, as_choice, possible_questions
from srm_drill.generate.stream import RandomStream
from srm_drill.problems import problem_type
from srm_drill.problems.draw import Draw
from srm_drill.problems.kinds import Case, Computed, Conceptual, Unfair, form_id, require
from srm_drill.record.drill import Drill, Exercise, Problem, Slot, class_letters

TRIES = 3000
# A case is taken as used up when this many draws in a row have been seen before.
REPEATS_BEFORE_GIVING_UP = 300
# Fair draws passed over in search of one whose named mistakes fill the options.
_THRIFTY_TRIES = 6


class Exhausted(Exception):
    """Every fair draw of the case has been seen before."""


def signature(problem: Problem) -> Hashable:
    """Equal for problems with the same numbers or quotations, whatever their story."""
    return problem.form, tuple(problem.given.values()), frozenset(problem.quoted)


class Drawer:
    """Draws one problem: slot `slot`, on a sheet that already has the `earlier` problems."""

    def __init__(
        self, drill: Drill, slot: Slot, stream: RandomStream, earlier: Sequence[Problem]
    ) -> None:
        self.drill = drill
        self.slot = slot
        self.stream = stream
        self.earlier = earlier
        self.on_sheet = {signature(problem) for problem in earlier}
        # Settled before any draw, so that rejecting draws cannot favor a letter.
        self.rank = stream.below(OPTIONS) if slot.style == "choice" else 0
        self.passed_over = 0

    def draw(self, case: str, seen: Container[Hashable]) -> Problem:
        """A fair problem of the case that is new to this sheet and to `seen`, still unsolved."""
        failures: Counter[str] = Counter()
        repeats = 0
        for _ in range(TRIES):
            try:
                return self._try(case, seen)
            except Unfair as unfair:
                failures[str(unfair)] += 1
            except Exhausted:
                repeats += 1
                if repeats == REPEATS_BEFORE_GIVING_UP:
                    break
        if repeats:
            raise Exhausted
        raise DrillError(
            f"Problem {self.slot.number} ({self.slot.type}, case {case}): none of {TRIES:,} draws "
            f"was fair. The condition that failed most was that {failures.most_common(1)[0][0]}. "
            "Widen its ranges, or change its case or its number of classes."
        )

    def _try(self, case: str, seen: Container[Hashable]) -> Problem:
        slot, kind = self.slot, problem_type(self.slot.type)
        draw = self._draw_context(case, slot.classes, slot.rows, slot.type)
        if isinstance(kind, Conceptual):
            problem = kind.pose(draw)
        else:
            problem, working = self._numbers(slot.type, kind, draw)
        if signature(problem) in self.on_sheet or signature(problem) in seen:
            raise Exhausted
        if isinstance(kind, Conceptual):
            return replace(problem, case=case)
        if slot.style == "choice":
            return self._choice(problem, working, kind.cases[case])
        asked = [(part.asks, part.index) for part in slot.parts]
        return self._screened(problem, working, asked, kind.cases[case])

    def _draw_context(self, case: str, classes: int, rows: int, type_id: str) -> Draw:
        content = self.drill.content
        ranges = self.slot.ranges if type_id == self.slot.type else content.wording[type_id].ranges
        return Draw(
            self.stream, case, self.rank, classes, rows, ranges, content, self.earlier, self._other
        )

    def _numbers(self, type_id: str, kind: Computed, draw: Draw) -> tuple[Problem, Working]:
        story_id = self._story(draw.classes)
        draw.story = story = self.drill.content.stories[story_id]
        places = range(len(story.classes))
        draw.order = places if kind.about_second_class else self.stream.shuffled(places)
        case = kind.cases[draw.case]
        givens = kind.draw(draw)
        form = form_id(type_id, kind.form_for(givens) if case.any_form else case.form)
        method = self.drill.methods[form]
        working = Working(method, givens, draw.classes)
        require_case(working, case, draw.case)
        classes = class_letters(draw.classes)
        problem = Problem(
            form,
            key=(),
            case=draw.case,
            story=story_id,
            classes=classes,
            names=tuple(story.classes[place].name for place in draw.order),
            given={g.name: given_text(working[g.name], g.kind, classes) for g in method.givens},
        )
        return problem, working

    def _story(self, classes: int) -> str:
        fitting = [
            story_id
            for story_id, story in self.drill.content.stories.items()
            if len(story.classes) == classes and story_id != PLAIN_STORY
        ]
        require(fitting, f"the bank has a story with {classes} classes")
        told = {problem.story for problem in self.earlier}
        return self.stream.pick([story for story in fitting if story not in told] or fitting)

    def _screened(self, problem: Problem, working: Working, asked: Asked, case: Case) -> Problem:
        require_markable(working, asked)
        traps = Traps(working, asked)
        traps.require_all_punished(case)
        return replace(problem, traps=traps.by_part)

    def _choice(self, problem: Problem, working: Working, case: Case) -> Problem:
        asked = self.stream.pick(possible_questions(working))
        require(all(working.at(*thing) for thing in asked), "a five-choice key is not zero")
        written = Exercise(self.drill, self.slot, self._screened(problem, working, asked, case))
        self.passed_over += 1
        thrifty = self.passed_over <= _THRIFTY_TRIES
        return as_choice(written, asked, self.rank, self.stream, thrifty=thrifty)

    def _other(self, type_id: str) -> tuple[Problem, Working]:
        kind = problem_type(type_id)
        assert isinstance(kind, Computed)
        ranges = self.drill.content.wording[type_id].ranges
        if not kind.about_second_class:
            ranges = ranges | self.slot.ranges
        classes, rows = (self.stream.between(*ranges.get(n, (2, 2))) for n in ("classes", "rows"))
        case = self.stream.pick([n for n, c in kind.cases.items() if c.fewest_classes <= classes])
        return self._numbers(type_id, kind, self._draw_context(case, classes, rows, type_id))
