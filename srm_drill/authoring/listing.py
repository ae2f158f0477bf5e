"""What a bank offers: its types with their cases, and its recipes."""

from collections.abc import Iterator
from textwrap import fill

from srm_drill.bank.bank import Bank
from srm_drill.bank.content import Wording
from srm_drill.bank.recipe import load_recipe
from srm_drill.core.errors import DrillError, counted
from srm_drill.problems import TYPE_IDS, problem_type
from srm_drill.problems.kinds import Conceptual

_WIDTH = 80


def standing(type_id: str, wording: Wording) -> str:
    """Such as "level 2, core"."""
    words = [f"level {wording.level}", "core" if wording.core else "enrichment"]
    return ", ".join(words + ["always five-choice"] * isinstance(problem_type(type_id), Conceptual))


def listing(bank: Bank) -> Iterator[str]:
    yield "Problem types, for --type (level 1 is the easiest; core is on the exam's syllabus)"
    for type_id in TYPE_IDS:
        wording = bank.wording(type_id)[type_id]
        yield f"\n  {type_id}  ({standing(type_id, wording)})"
        yield _indented(wording.summary)
        yield _indented(f"Cases: {', '.join(problem_type(type_id).cases)}")
    yield "\nRecipes, for --recipe\n"
    for name in bank.recipe_names():
        try:
            recipe, _ = load_recipe(name, bank)
        except DrillError:
            yield f"  {name}  (faulty: `srm-drill bank check {bank.own}` says why)"
            continue
        problems = counted(sum(request.count for request in recipe.problem), "problem")
        yield f"  {name}  ({problems}{', yours' if bank.own_file(f'recipes/{name}.toml') else ''})"
        if about := recipe.description or recipe.title:
            yield _indented(about)


def _indented(text: str) -> str:
    indent = " " * 6
    return fill(
        text, _WIDTH, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False
    )
