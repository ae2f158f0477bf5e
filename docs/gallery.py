"""Writes docs/types.md and docs/types/ from the built-in bank. Run it as: python docs/gallery.py"""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from srm_drill.answers.diagnosis import GENERAL_MISTAKES
from srm_drill.authoring.listing import standing
from srm_drill.bank.bank import Bank
from srm_drill.bank.problem_type import Content
from srm_drill.bank.recipe import Recipe, Request
from srm_drill.compose.keys import key_text
from srm_drill.compose.question import part_label, question
from srm_drill.document.markup import filled
from srm_drill.document.nodes import (
    Block,
    Equations,
    Figure,
    Listing,
    Panels,
    Paragraph,
    Phrase,
    Printout,
    Table,
)
from srm_drill.generate.plan import plan_drill
from srm_drill.generate.sheets import add_sheets
from srm_drill.record.drill import Drill
from srm_drill.record.exercise import Exercise, exercises_of
from srm_drill.render import plain

_SEED = 1
_INTRODUCTION = """\
Each topic's page has a sample of each of its types, with the ids that `solve`, recipes and banks
use. A type has a level from 1, the easiest, to 5. A core type is on the exam's syllabus, and the
others are enrichment. `python docs/gallery.py` writes these pages."""


def pages() -> dict[str, str]:
    bank = Bank()
    index = ["# Problem types", _INTRODUCTION]
    made = {}
    for topic, entry in bank.topics.items():
        types = {
            name: heading for name, heading in bank.headings.items() if topic in heading.topics
        }
        rows = (
            (
                f"[`{name}`](types/{heading.topics[0]}.md#{name})",
                _text(heading.summary),
                standing(heading),
            )
            for name, heading in types.items()
        )
        index += (
            f"## {entry.title}",
            f"`--topic {topic}`",
            _table(("Type", "Summary", "Level"), rows),
        )
        sections = (_section(bank, name) for name in types if types[name].topics[0] == topic)
        made[f"types/{topic}.md"] = [
            f"# {entry.title}",
            *(text for one in sections for text in one),
        ]
    index += ["## Mistakes that any type can name", _mistakes(bank.freeze(()), GENERAL_MISTAKES)]
    return {name: "\n\n".join(text) + "\n" for name, text in {"types.md": index, **made}.items()}


def _sample(bank: Bank, type_id: str) -> Drill:
    """One problem of the first case, at the smallest size."""
    kind = bank.problem_type(type_id)
    smallest = {
        n: (low, low) for n, (low, _) in kind.ranges.items() if n in (*kind.sizes, "classes")
    }
    request = Request(type_id, case=next(iter(kind.drawn_cases)), ranges=smallest)
    return add_sheets(plan_drill(Recipe((request,)), bank, seed=_SEED), [None])[0]


def _section(bank: Bank, type_id: str) -> Iterator[str]:
    kind, drill = bank.problem_type(type_id), _sample(bank, type_id)
    yield f"## {type_id}"
    yield f"**{_text(kind.title)}** ({standing(bank.headings[type_id])}). {_text(kind.summary)}."
    yield from _problem(exercises_of(drill, drill.sheets[0])[0])
    cases = ((f"`{name}`", _text(case.about)) for name, case in kind.drawn_cases.items())
    yield _table(("Case", "Meaning"), cases)
    yield _mistakes(drill.content, kind.mistakes)
    facts = {
        "Givens": _names(kind.givens),
        "Solve": kind.example and f"`srm-drill solve {type_id} {' '.join(kind.example.split())}`",
        "Asks": _names(kind.asks),
        "Ranges": ", ".join(f"`{name} = {list(span)}`" for name, span in kind.ranges.items()),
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
        case Figure() | Panels():
            return "(A figure.)"
        case Printout():
            return "(A printout from R.)"
        case _:
            return ""


def _mistakes(content: Content, ids: Iterable[str]) -> str:
    rows = (
        (f"`{name}`", _phrase(filled(content.mistakes[name].did))) for name in dict.fromkeys(ids)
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
    (Path(__file__).parent / "types").mkdir(exist_ok=True)
    for name, text in pages().items():
        (Path(__file__).parent / name).write_text(text, encoding="utf-8", newline="\n")
