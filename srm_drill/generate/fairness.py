"""What makes a drawn problem fair, and the wrong answers that its mistakes lead to."""

from collections.abc import Iterable, Sequence
from itertools import product

from srm_drill.answers.codes import codes_of, from_the_table, table_workings
from srm_drill.bank.problem_type import NUMBER_KINDS, each_of
from srm_drill.bank.variant import TypeFault, at_key
from srm_drill.core.exact import Fraction, is_half_way
from srm_drill.formula.errors import DoesNotArise, FormulaError
from srm_drill.formula.evaluation import Evaluator
from srm_drill.formula.method import Mistake, Working
from srm_drill.formula.parsing import parse
from srm_drill.formula.values import Value, comparable, flattened, holds, lengths
from srm_drill.record.drill import Asked
from srm_drill.record.exercise import Exercise

_SMALLEST_KEY = Fraction(1, 1000)
# A calculator shows ten digits, four of which are to be decimals.
_LARGEST_KEY = 10**6


def require(holds: object, condition: str, key: str = "") -> None:
    """`key` is where the type's file can be mended, if the condition is seldom met."""
    if not holds:
        raise TypeFault(key, DoesNotArise(condition))


def items_of(working: Working, names: Iterable[str]) -> list[Asked]:
    """A part for each value of these steps, row by row."""
    asked: list[Asked] = []
    for name in names:
        with at_key(f"steps.{name}"):
            asked += [(name, at) for at in product(*map(range, lengths(working[name])))]
    return asked


def written_asks(exercise: Exercise, named: Sequence[str] = ()) -> list[str]:
    asks, settled = exercise.type.asks, exercise.method.asks
    return [
        name
        for name in named or settled
        if name in settled and (named or not asks[name].choice_only)
    ]


def require_case(exercise: Exercise, draws: Evaluator) -> None:
    kind, working, case_name = exercise.type, exercise.working, exercise.problem.case
    case = kind.drawn_cases[case_name]
    for key, texts in ((f"cases.{case_name}.require", case.require), ("require", kind.require)):
        for text in each_of(texts):
            condition = parse(text)
            unsettled = condition.names - working.method.shapes.keys()
            # Some conditions are about steps that this case does not reach.
            if all(name in draws.formulas or name in draws for name in unsettled):
                with at_key(key):
                    scope = {name: draws[name] for name in unsettled}
                    require(holds(working.evaluate(condition, scope)), " ".join(text.split()), key)
    for name in written_asks(exercise, case.asks):
        if kind.asks[name].kind in ("winner", "pick"):
            with at_key(f"steps.{name}"):
                is_tie = any(_is_tie(one) for one in flattened(working[name]))
            require(is_tie or name not in case.ties, f"the {name} is a tie", "draw")
            require(not is_tie or name in case.ties, "no tie arises by accident", "draw")


def _is_tie(pick: Value) -> bool:
    return type(pick) is frozenset and len(pick) > 1


def require_markable(exercise: Exercise, asked: Sequence[Asked]) -> None:
    for name, index in asked:
        ask, key = exercise.type.asks[name], f"asks.{name}"
        with at_key(f"steps.{name}"):
            value = exercise.working.at(name, index)
            codes = codes_of(value, ask.kind)
        if ask.kind not in NUMBER_KINDS:
            by_table = (codes_of(v, ask.kind) for v in from_the_table(exercise, (name, index)))
            require(all(one == codes for one in by_table), "a table gives the same decision", key)
            require(codes[0] > 0 or ask.none or ask.kind == "set", f"the {name} is not none", key)
            continue
        (value,) = comparable((value,))
        require(not is_half_way(value), "no key lies half-way between four-decimal values", key)
        require(not value or abs(value) >= _SMALLEST_KEY, "no key is under 0.001", key)
        require(
            abs(value) < _LARGEST_KEY * (1000 if value.denominator <= 100 else 1),
            "a key fits a calculator's display",
            key,
        )
        require(ask.kind != "share" or 0 <= value <= 1, f"the {name} is between 0 and 1", key)
        require(ask.kind != "count" or value.denominator == 1, f"the {name} is a whole number", key)


class Traps:
    """Every mistake worked through, as the record holds them, and those that go unpunished."""

    def __init__(self, exercise: Exercise, asked: Sequence[Asked]) -> None:
        self.by_part: tuple[dict[int, int], ...] = tuple({} for _ in asked)
        self._exercise, self._asked = exercise, asked
        self._hits_other_scale = False
        self._asks = [exercise.type.asks[name] for name, _ in asked]
        working = exercise.working
        self._right = [
            {
                code
                for v in (working.at(*one), *from_the_table(exercise, one))
                for code in codes_of(v, ask.kind)
            }
            for one, ask in zip(asked, self._asks, strict=True)
        ]
        ids = exercise.drill.content.types[exercise.problem.type].mistake_ids
        self._unpunished: set[str] = set()
        by_table = table_workings(working)[:1]
        for mistake in exercise.method.mistakes:
            bit = 1 << ids.index(mistake.id)
            if self._set(working, mistake, bit) is False and not mistake.slip:
                self._unpunished.add(mistake.id)
            for other in by_table:
                self._set(other, mistake, bit)

    def _set(self, working: Working, mistake: Mistake, bit: int) -> bool | None:
        """Whether the mistake changes an answer; None if it does not arise or bear on any."""
        affected, caught = working.method.affected_by[mistake.at], None
        places = [at for at, (name, _) in enumerate(self._asked) if name in affected]
        try:
            mistaken = working.mistaken(mistake) if places else working
        except FormulaError:
            return None
        for at in places:
            ask = self._asks[at]
            try:
                value = mistaken.at(*self._asked[at])
                codes = codes_of(value, ask.kind)
            except (FormulaError, IndexError, TypeError):
                # One who makes the mistake cannot go on, which is no way to full marks.
                caught = True
                continue
            if codes[0] in self._right[at]:
                caught = bool(caught)
                continue
            caught = True
            if ask.scale:
                scale = working[ask.scale]
                scaled_key = working.at(*self._asked[at]) / scale
                self._hits_other_scale |= codes[0] in codes_of(scaled_key, ask.kind)
                codes += codes_of(value / scale, ask.kind)
            for code in codes:
                # A record holds codes as 64-bit whole numbers.
                if abs(code) < 1 << 63:
                    self.by_part[at][code] = self.by_part[at].get(code, 0) | bit
        return caught

    def require_all_punished(self) -> None:
        kind = self._exercise.type
        require(not self._hits_other_scale, "no mistake gives a right score on the other scale")
        excused = (*kind.excused, *kind.drawn_cases[self._exercise.problem.case].excused)
        for name in sorted(self._unpunished.difference(excused)):
            require(False, f"the mistake {name} does not earn full marks", f"mistakes.{name}")
