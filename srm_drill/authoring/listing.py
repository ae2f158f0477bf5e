"""What a bank offers: its types by topic, one type's names, and its recipes."""

from collections import Counter
from collections.abc import Iterable, Iterator
from textwrap import fill
from typing import Any

from srm_drill.bank.bank import Bank, Heading, spelled
from srm_drill.bank.content import Statement
from srm_drill.bank.files import STATEMENTS
from srm_drill.bank.recipe import load_recipe
from srm_drill.core.errors import DrillError, counted
from srm_drill.generate.selection import expanded

_WIDTH = 80


def standing(heading: Heading) -> str:
    """Such as "level 2, core"."""
    words = [f"level {heading.level}", "core" if heading.core else "enrichment"]
    return ", ".join(words + ["always five-choice"] * bool(heading.poses))


def listing_data(bank: Bank) -> dict[str, Any]:
    counts = Counter(statement.topic for statement in bank.entries(STATEMENTS, Statement).values())
    return {
        "types": [
            {"id": type_id, "topics": h.topics, "styles": ["written", "choice"][bool(h.poses) :]}
            for type_id, h in bank.headings.items()
        ],
        "lessons": bank.ids("lessons"),
        "statements": dict(counts),
    }


def listing(bank: Bank, about: str | None = None) -> Iterator[str]:
    if about is None:
        yield from _overview(bank)
    elif spelled(about) in bank.topics:
        yield f"{bank.topics[spelled(about)].title} (level 1 is the easiest)"
        for type_id, heading in bank.headings.items():
            if spelled(about) in heading.topics:
                yield from (f"\n  {type_id}  ({standing(heading)})", _indented(heading.summary))
    else:
        yield from _one_type(bank, spelled(about))


def _overview(bank: Bank) -> Iterator[str]:
    yield "Problem types, for --type, under their topics, for --topic; easiest first"
    by_topic: dict[str, list[str]] = {topic: [] for topic in (*bank.topics, "")}
    for type_id, heading in bank.headings.items():
        for topic in heading.topics or ("",):
            by_topic[topic].append(type_id)
    for topic, type_ids in by_topic.items():
        if type_ids:
            entry = bank.topics.get(topic)
            weight = (
                ", {:g} to {:g}% of the exam".format(*entry.weight)
                if entry and entry.weight
                else ""
            )
            yield f"\n  {topic}  ({entry.title}{weight})" if entry else "\n  With no topic"
            yield _indented(", ".join(type_ids))
    yield "\nRecipes, for --recipe\n"
    for name in bank.ids("recipes"):
        try:
            recipe, _ = load_recipe(name, bank)
            problems = counted(len(expanded(recipe, bank)), "problem")
        except DrillError:
            yield f"  {name}  (faulty: `srm-drill bank check {bank.own}` says why)"
            continue
        yield f"  {name}  ({problems}{', yours' if bank.own_file(f'recipes/{name}.toml') else ''})"
        if about := recipe.description or recipe.title:
            yield _indented(about)
    yield "\nFor more, name a topic or a type: srm-drill bank list prior-adjustment"


def _one_type(bank: Bank, type_id: str) -> Iterator[str]:
    kind = bank.problem_type(type_id)
    yield f"{type_id}: {kind.title} ({standing(bank.headings[type_id])})"
    yield _indented(kind.summary, 2)
    yield "\nCases"
    yield from (_indented(f"{name}: {case.about}", 2) for name, case in kind.drawn_cases.items())
    ranges = [f"{name} = {list(span)}" for name, span in kind.ranges.items()]
    lists: dict[str, Iterable[str]] = {
        "Givens": kind.givens,
        "Asks": kind.asks,
        "Ranges": ranges,
        "Mistakes": kind.mistakes,
    }
    for title, names in lists.items():
        yield from (f"\n{title}", _indented(", ".join(names), 2)) if names else ()
    if kind.example:
        yield f"\nFor example\n  srm-drill solve {type_id} {kind.example}"


def _indented(text: str, by: int = 6) -> str:
    indent = " " * by
    hanging = indent if by > 2 else indent * 2
    return fill(
        text, _WIDTH, initial_indent=indent, subsequent_indent=hanging, break_on_hyphens=False
    )
