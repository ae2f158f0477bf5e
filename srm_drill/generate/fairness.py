"""What makes a drawn problem fair, and the wrong answers that its mistakes lead to."""

from collections.abc import Sequence

from srm_drill.answers.diagnosis import codes_of
from srm_drill.core.exact import Fraction, is_half_way
from srm_drill.formula.working import Working
from srm_drill.problems.kinds import Case, require

Asked = Sequence[tuple[str, int | None]]
_SMALLEST_KEY = Fraction(1, 1000)


def require_case(working: Working, case: Case, name: str) -> None:
    for ask in working.method.asks:
        if ask.kind == "winner" and not ask.choice_only:
            is_tie = len(working[ask.name]) > 1
            require(is_tie or ask.name not in case.ties, f"the {ask.name} is a tie")
            require(not is_tie or ask.name in case.ties, "no tie arises by accident")
    require(case.holds(working), f"the case is {name}")


def require_markable(working: Working, asked: Asked) -> None:
    for name, index in asked:
        value, ask = working.at(name, index), working.method.ask[name]
        if ask.kind != "winner":
            require(not is_half_way(value), "no key lies half-way between four-decimal values")
            require(value == 0 or value >= _SMALLEST_KEY, "no key is under 0.001")


class Traps:
    """Every mistake worked through, as the record holds them, and those that go unpunished."""

    def __init__(self, working: Working, asked: Asked) -> None:
        self.by_part: tuple[dict[int, int], ...] = tuple({} for _ in asked)
        self._unpunished: set[str] = set()
        self._hits_other_scale = False
        method = working.method
        keys = [working.at(name, index) for name, index in asked]
        right = [codes_of(key) for key in keys]
        scales = [method.ask[name].scale for name, _ in asked]
        for bit, mistake in enumerate(method.mistakes):
            affected = method.affected_by[mistake.at]
            try:
                mistaken = working.mistaken(mistake)
                values = [
                    (position, mistaken.at(name, index))
                    for position, (name, index) in enumerate(asked)
                    if name in affected
                ]
            except ArithmeticError:
                continue
            caught = False
            for position, value in values:
                codes = codes_of(value)
                if codes[0] in right[position]:
                    continue
                caught = True
                if scales[position]:
                    scale = working[scales[position]]
                    self._hits_other_scale |= codes[0] in codes_of(keys[position] / scale)
                    codes += codes_of(value / scale)
                traps = self.by_part[position]
                for code in codes:
                    traps[code] = traps.get(code, 0) | 1 << bit
            if values and not caught and not mistake.slip:
                self._unpunished.add(mistake.id)

    def require_all_punished(self, case: Case) -> None:
        require(not self._hits_other_scale, "no mistake gives a right score on the other scale")
        passing = sorted(self._unpunished.difference(case.excused))
        require(not passing, f"the mistake {''.join(passing[:1])} does not earn full marks")
