"""Faults in how each case is worked: steps that do not fit, and asks that nothing settles."""

from collections.abc import Iterator
from itertools import islice, product

from srm_drill.authoring.faults.asks import item_faults
from srm_drill.bank.problem_type import ProblemType
from srm_drill.bank.toml_file import Fault
from srm_drill.bank.variant import TypeFault, applies, given_names, variant_of
from srm_drill.formula.errors import FormulaError
from srm_drill.generate.plan import with_steps_solved

_MOST_WORDINGS_TRIED = 64


def method_faults(kind: ProblemType) -> Iterator[Fault]:
    """The method of each case, for each of the words that its givens may be."""
    if kind.poses:
        return
    try:
        kind = with_steps_solved(kind)
    except FormulaError as error:
        yield Fault(getattr(error, "key", "steps"), f"{error}.")
        return
    for name, case in kind.drawn_cases.items():
        names = [
            *given_names(kind, case),
            *(n for n, given in kind.givens.items() if given.default),
        ]
        settled: set[str] = set()
        options = [kind.givens[given].words or [""] for given in names]
        for words in islice(product(*options), _MOST_WORDINGS_TRIED):
            given = dict(zip(names, words, strict=True))
            try:
                usable = {
                    n: word for n, word in given.items() if applies(kind.givens[n].when, given)
                }
                variant = variant_of(kind, usable)
            except TypeFault as fault:
                yield Fault(fault.key, f"{fault}.")
                return
            settled.update(variant.method.asks)
            yield from item_faults(variant, case)
        lacking = [ask for ask in case.asks if ask not in settled]
        if lacking or not settled:
            undrawn = [given for given in kind.givens if given not in names]
            remedy = (
                f"Draw {' or '.join(undrawn)} too" if undrawn else "See that no step uses itself"
            )
            what = lacking[0] if lacking else "anything that is asked"
            yield Fault(
                f"cases.{name}" if kind.cases else "draw",
                f"its givens do not settle {what}. {remedy}.",
            )
