"""Trying an answer against any sheet's key, to see where it belongs."""

from srm_drill.answers.marking import fit
from srm_drill.record.drill import Drill
from srm_drill.record.exercise import Exercise


class Keys:
    def __init__(self, drill: Drill) -> None:
        self._drill = drill
        self._sheets = {sheet.code: sheet for sheet in drill.sheets}
        self._places = {p.id: (slot, at) for slot in drill.slots for at, p in enumerate(slot.parts)}

    def fit(self, code: str, part: str, text: str) -> int:
        slot, position = self._places[part]
        problem = self._sheets[code].problems[slot.number - 1]
        return fit(Exercise(self._drill, slot, problem), position, text)
