"""Faults in what a type and its cases ask."""

from collections.abc import Iterator

from srm_drill.bank.problem_type import NUMBER_KINDS, Case, ProblemType, each_of
from srm_drill.bank.toml_file import Fault, unknown_keys
from srm_drill.bank.variant import Variant


def ask_faults(kind: ProblemType, every: list[ProblemType]) -> Iterator[Fault]:
    steps = {name: step for form in (*every, kind) for name, step in form.steps.items()}
    asks = {name: ask for form in every for name, ask in form.asks.items()}
    if not asks:
        yield Fault("asks", "a type must ask for something. Add [asks.STEP] for one of its steps.")
    yield from unknown_keys(kind.asks, steps, "asks", "step")
    for name, ask in kind.asks.items():
        if name in steps and ask.kind not in (*NUMBER_KINDS, "yes-no") and not steps[name].among:
            yield Fault(f"steps.{name}", 'it is asked as a pick, so say of what: among = "AXIS".')
        yield from unknown_keys(each_of(ask.scale), steps, f"asks.{name}.scale", "step")
    yield from unknown_keys(
        [n for entry in kind.choices for n in each_of(entry)], asks, "choices", "ask"
    )
    for name, case in kind.drawn_cases.items():
        key = f"cases.{name}"
        yield from unknown_keys(case.given, kind.givens, f"{key}.given", "given")
        yield from unknown_keys((*case.asks, *case.ties), asks, f"{key}.asks", "ask")
        yield from unknown_keys(
            [n for entry in case.choices for n in each_of(entry)], asks, f"{key}.choices", "ask"
        )
        for given in case.given:
            if given in kind.givens and given not in kind.draw and given not in case.draw:
                yield Fault(f"{key}.given", f"{given} is never drawn. Add it under [draw].")


def item_faults(variant: Variant, case: Case) -> Iterator[Fault]:
    """The wording of a list's parts must tell them apart."""
    kind, method = variant.type, variant.method
    chosen = case.choices or [
        one for one in kind.choices or method.asks if one in (case.asks or kind.asks)
    ]
    for name in method.asks:
        ask, rank = kind.asks[name], len(method.shapes[name])
        texts = {"label": ask.label}
        if name in chosen and (ask.kind in NUMBER_KINDS or case.choices or kind.choices):
            texts["choice"] = ask.choice or ask.prompt
        for field, text in texts.items():
            for needed in ("each", "across")[:rank]:
                if f"{{{needed}" not in text:
                    yield Fault(
                        f"asks.{name}.{field}",
                        f"it needs {{{needed}}}, to say which item is meant.",
                    )
