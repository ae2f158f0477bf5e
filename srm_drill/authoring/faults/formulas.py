"""Faults in a type's formulas: ones that cannot be read, or that use what they cannot."""

import re
from collections.abc import Collection, Iterator, Mapping
from itertools import permutations

from srm_drill.bank.formulas import Place, formulas_of
from srm_drill.bank.problem_type import CLASSES, ProblemType
from srm_drill.bank.toml_file import Fault, unknown_keys
from srm_drill.compose.figures import PANEL
from srm_drill.core.errors import did_you_mean, suggestion
from srm_drill.document import figures
from srm_drill.formula.errors import FormulaError
from srm_drill.formula.expression import Expr
from srm_drill.formula.operations import OPERATIONS, context
from srm_drill.formula.parsing import parse

# For `case`, and for each given that is a word, all that it may be.
Words = Mapping[str, set[str]]
_OF_WORDING = {entry.name for entry in context.ENTRIES}
# Samplers that read a range without naming it.
_RANGES_READ = {"neighbor_counts": "k", "tied_counts": "k", "cost_weights": "weight"}
_CONSTANTS = {"e": " Write a power of e as exp(x).", "pi": " Write its digits, as 3.14159265."}
# Among values that are parted by a comma and a space, 1,500 looks like one number, but is two.
_THOUSANDS = re.compile(r"\b\d{1,3}(?:,\d{3})+\b")


def value_names(every: list[ProblemType]) -> set[str]:
    names = {name for form in every for name in (*form.givens, *form.steps)}
    return names | {CLASSES} if every[0].classes else names


def words_of(every: list[ProblemType]) -> Words:
    words = {"case": set(every[0].drawn_cases)}
    for name, given in (pair for form in every for pair in form.givens.items()):
        if given.words:
            words.setdefault(name, set()).update(given.words)
    return words


def hidden_steps(kind: ProblemType, every: list[ProblemType]) -> set[str]:
    """Those that no problem may show before it is answered."""
    stated = {name for form in every for name, step in form.steps.items() if step.stated}
    return set(kind.steps) - set(kind.givens) - stated


def _name_advice(name: str, names: frozenset[str], known: Collection[str], words: Words) -> str:
    if any(name in some for some in words.values()):
        return f" A word goes in single quotes, as '{name}'."
    for whole in sorted(known):
        if name in whole.split("-") and names >= set(whole.split("-")):
            return (
                f" In a formula, write a name's hyphens as underscores: {whole.replace('-', '_')}."
            )
    return _CONSTANTS.get(name) or suggestion(name, sorted(known)).replace("-", "_")


def _compared(expr: Expr) -> Iterator[tuple[str, str]]:
    """Each name with a word that it is compared to. A misspelt one would just be false."""
    for part in expr.walk():
        if part.op in ("equal", "unequal", "contains"):
            for one, other in permutations(part.args):
                items = other.args if other.op == "list" else (other,)
                if one.op == "name":
                    yield from ((one.text, item.text) for item in items if type(item.value) is str)


def expression_fault(expr: Expr, known: Collection[str], place: Place, words: Words) -> str | None:
    for name in sorted(expr.names.difference(known)):
        what = "draw" if place == "draw" else "given or step"
        advice = _name_advice(name, expr.names, known, words)
        return f"there is no {what} {name.replace('-', '_')}.{advice}"
    for name, word in _compared(expr):
        if name in words and word not in words[name]:
            return f"{name} is never {word!r}.{suggestion(word, sorted(words[name]))}"
    allowed = {"draw": set(OPERATIONS) - _OF_WORDING | {"story"}, "figure": _OF_WORDING}.get(
        place, set()
    )
    for op in sorted(expr.operations - allowed):
        if OPERATIONS[op].needs_context:
            home = "wording and figures" if op in _OF_WORDING and op != "story" else "[draw]"
            return f"{op} cannot be used here; it belongs in {home}."
    return None


def formula_faults(kind: ProblemType, every: list[ProblemType]) -> Iterator[Fault]:
    values = value_names(every)
    draws = {
        *kind.draw,
        *(name for case in kind.cases.values() for name in case.draw),
        "case",
        CLASSES,
    }
    known = {
        "draw": draws,
        "method": values,
        "condition": values | draws,
        "figure": values | {PANEL},
    }
    ranges_read = {CLASSES, *kind.sizes}
    words = words_of(every)
    for key, text, place in formulas_of(kind):
        if (grouped := _THOUSANDS.search(text)) and (", " in text or ",0" in grouped[0]):
            advice = "Write one with no comma, and several with a space after each comma."
            yield Fault(key, f"{grouped[0]} could be one number or several. {advice}")
            continue
        try:
            expr = parse(text)
        except FormulaError as error:
            yield Fault(key, f"{str(error).rstrip('?')}{'?' if str(error).endswith('?') else '.'}")
            continue
        if message := expression_fault(expr, known[place], place, words):
            yield Fault(key, message)
        named = re.findall(r"(?:within|whole_range)\(\s*['\"]([^'\"]*)", text)
        yield from unknown_keys(named, kind.ranges, key, "range")
        ranges_read.update(named, (_RANGES_READ.get(op, "") for op in expr.operations))
    for name in kind.ranges.keys() - ranges_read:
        remedy = f" Draw from it with within('{name}'), or take it out."
        advice = did_you_mean(name, sorted(ranges_read), remedy)
        yield Fault("ranges", f"nothing is drawn from the range {name!r}.{advice}")
    yield from _figure_leaks(kind, hidden_steps(kind, every) & set(kind.asks))


def _figure_leaks(kind: ProblemType, answers: set[str]) -> Iterator[Fault]:
    for name, spec in kind.figures.items():
        for key, text, is_solution_only in figures.formulas(spec):
            try:
                shown = (
                    set()
                    if is_solution_only or parse(text).op != "name"
                    else parse(text).names & answers
                )
            except FormulaError:
                continue
            for answer in shown:
                yield Fault(
                    f"figures.{name}.{key}",
                    f'the question\'s figure would show the answer {answer}. Use in = "solution".',
                )
