"""Writes docs/types.md from the built-in bank. Run it as: python docs/gallery.py"""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from srm_drill.answers.diagnosis import GENERAL_MISTAKES
from srm_drill.authoring.listing import standing
from srm_drill.bank.bank import Bank
from srm_drill.bank.content import Content
from srm_drill.bank.recipe import Recipe, Request
from srm_drill.compose.question import part_label, question
from srm_drill.compose.solution import key_text
from srm_drill.compose.wording import STORY_PLACEHOLDERS, plain_phrase
from srm_drill.document.nodes import Block, Equations, Listing, Paragraph, Phrase, Table
from srm_drill.generate.placeholders import in_question, in_solution
from srm_drill.generate.plan import plan_drill
from srm_drill.generate.sheets import add_sheets
from srm_drill.problems import TYPE_IDS, problem_type
from srm_drill.problems.kinds import Computed
from srm_drill.record.drill import Drill, Exercise
from srm_drill.render import plain

PAGE = Path(__file__).with_name("types.md")
_SEED = 1
_INTRODUCTION = """\
Each type has a level from 1, the easiest, to 5. A core type is plain nearest-neighbor
classification, which the exam's syllabus names; the others are enrichment. Cases, ranges and
placeholders are for [recipes and banks](authoring.md).
`python docs/gallery.py` writes this page."""


def gallery() -> str:
    bank = Bank()
    drills = {type_id: _sample(bank, type_id) for type_id in TYPE_IDS}
    wordings = {type_id: drill.content.wording[type_id] for type_id, drill in drills.items()}
    index = (
        (f"[`{name}`](#{name})", _text(wording.summary), standing(name, wording))
        for name, wording in wordings.items()
    )
    paragraphs = ["# Problem types", _INTRODUCTION, _table(("Type", "Summary", "Level"), index)]
    for type_id, drill in drills.items():
        paragraphs += _section(type_id, drill)
    content = drills[TYPE_IDS[0]].content
    paragraphs += ["## Mistakes that any type can name", _mistakes(content, GENERAL_MISTAKES)]
    return "\n\n".join(paragraphs) + "\n"


def _sample(bank: Bank, type_id: str) -> Drill:
    """One problem, with the fewest classes that the type usually has."""
    fewest = bank.wording(type_id)[type_id].ranges.get("classes", (None,))[0]
    planned = plan_drill(Recipe((Request(type_id, classes=fewest),)), bank, seed=_SEED)
    return add_sheets(planned, [None])[0]


def _section(type_id: str, drill: Drill) -> Iterator[str]:
    kind, wording = problem_type(type_id), drill.content.wording[type_id]
    yield f"## {type_id}"
    yield f"**{_text(wording.title)}** ({standing(type_id, wording)}). {_text(wording.summary)}."
    yield from _problem(drill.exercises(drill.sheets[0])[0])
    cases = ((f"`{case}`", _text(wording.cases[case])) for case in kind.cases)
    yield _table(("Case", "Meaning"), cases)
    if not isinstance(kind, Computed):
        yield _mistakes(drill.content, kind.mistakes)
        return
    methods = kind.methods.values()
    yield _mistakes(drill.content, (m.id for method in methods for m in method.mistakes))
    stated = [name for method in methods for name in in_question(method).placeholders]
    solved = [name for method in methods for name in in_solution(method).placeholders]
    facts = {
        "Givens": _names(given.name for method in methods for given in method.givens),
        "Solve": f"`srm-drill solve {type_id} {kind.example}`",
        "Ranges": ", ".join(f"`{name} = {list(span)}`" for name, span in wording.ranges.items()),
        "Asks": _names(name for method in methods for name in method.ask),
        "Steps": _names(name for method in methods for name in method.formulas),
        "Forms": _names(filter(None, kind.methods)),
        "Placeholders": _names(f"{{{n}}}" for n in stated if n not in STORY_PLACEHOLDERS),
        "In the solution only": _names(f"{{{n}}}" for n in solved if n not in stated),
    }
    yield "\n".join(f"- {name}: {fact}" for name, fact in facts.items() if fact)


def _problem(exercise: Exercise) -> Iterator[str]:
    asked = question(exercise)
    pieces = [piece for block in asked.blocks if (piece := _block(block))]
    pieces += [_phrase(group.prompt) for group in asked.groups]
    pieces += [f"({letter}) {_text(text)}" for letter, text in asked.options]
    yield "\n".join(f"> {line}".rstrip() for line in "\n\n".join(pieces).splitlines())
    parts = range(len(exercise.slot.parts))
    keys = (f"{part_label(exercise, at)}: {key_text(exercise, at)}." for at in parts)
    yield f"**Answer.** {_text(' '.join(keys))}"


def _block(block: Block) -> str:
    match block:
        case Paragraph():
            return _phrase(block.phrase)
        case Equations():
            return "\n".join(f"- {_phrase((line,))}" for line in block.lines)
        case Table():
            return _table(list(map(_phrase, block.header)), block.rows)
        case Listing():
            return "\n\n".join(f"{marker} {_phrase(item)}" for marker, item in block.items)
        case _:
            return ""


def _mistakes(content: Content, ids: Iterable[str]) -> str:
    rows = (
        (f"`{name}`", _phrase(plain_phrase(content.mistakes[name].did)))
        for name in dict.fromkeys(ids)
    )
    return _table(("Named mistake", "The answer is consistent with"), rows)


def _names(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in dict.fromkeys(names))


def _phrase(phrase: Phrase) -> str:
    return _text(plain.plain(phrase))


def _text(text: str) -> str:
    return re.sub(r"[\\*_|<$]", r"\\\g<0>", text)


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = (header, ["---"] * len(header), *rows)
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


if __name__ == "__main__":
    PAGE.write_text(gallery(), encoding="utf-8", newline="\n")
