"""Where a class lost its marks, and to which mistakes. Each lost mark is counted once."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from srm_drill.answers.marking import Mark
from srm_drill.grading.results import ClassResults
from srm_drill.grading.statistics import counted_slots

NAMED = "named"
# Lost by the instructor's decision on a right answer.
DEDUCTED = "right"


@dataclass
class Tally:
    """One mistake. An answer that other mistakes explain as well counts as a fraction."""

    students: float = 0
    answers: float = 0
    marks: float = 0
    # By problem number, the students who made it there and lost marks.
    problems: defaultdict[int, float] = field(default_factory=lambda: defaultdict(float))


@dataclass
class Losses:
    # Marks by verdict, but wrong answers that have a named mistake are under NAMED.
    causes: dict[str, float]
    # The commonest first.
    mistakes: dict[str, Tally]
    # By problem number, the students who lost marks on it, and those of them who left it all blank.
    short: Counter[int]
    skipped: Counter[int]


def class_losses(results: ClassResults) -> Losses:
    causes: defaultdict[str, float] = defaultdict(float)
    tallies: defaultdict[str, Tally] = defaultdict(Tally)
    short: Counter[int] = Counter()
    skipped: Counter[int] = Counter()
    slots = [(at, slot.number, float(slot.part_marks)) for at, slot in counted_slots(results)]
    for result in results.sheets:
        surest: dict[str, float] = {}
        for at, number, full in slots:
            marks = result.marks[at]
            diagnosed = []
            is_short = False
            for mark in marks:
                lost = full - float(mark.earned)
                if mark.mistakes and (lost > 0 or mark.id not in result.reasons):
                    diagnosed.append(mark)
                elif lost > 0:
                    causes[mark.verdict] += lost
                is_short |= lost > 0
            surest_here: dict[str, float] = {}
            for mark, names in zip(diagnosed, likeliest_mistakes(diagnosed), strict=True):
                lost, weight = max(0, full - float(mark.earned)), 1 / len(names)
                causes[NAMED] += lost
                for name in names:
                    tallies[name].answers += weight
                    tallies[name].marks += lost * weight
                    surest_here[name] = max(weight, surest_here.get(name, 0))
            for name, weight in surest_here.items():
                tallies[name].problems[number] += weight if is_short else 0
                surest[name] = max(weight, surest.get(name, 0))
            short[number] += is_short
            skipped[number] += is_short and all(mark.verdict == "blank" for mark in marks)
        for name, weight in surest.items():
            tallies[name].students += weight
    ranked = sorted(tallies.items(), key=lambda pair: (-pair[1].students, -pair[1].marks, pair[0]))
    return Losses(dict(causes), dict(ranked), short, skipped)


def likeliest_mistakes(marks: list[Mark]) -> list[list[str]]:
    """For each answer to one problem, those of its mistakes that explain most of the answers."""
    named = [name for mark in marks for name in mark.mistakes]
    likeliest = []
    for mark in marks:
        most = max(map(named.count, mark.mistakes))
        likeliest.append([name for name in mark.mistakes if named.count(name) == most])
    return likeliest
