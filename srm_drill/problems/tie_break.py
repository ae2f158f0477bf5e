"""A vote among neighbors listed nearest first, settled by a stated rule if it is tied."""

from collections.abc import Sequence

from srm_drill.core.errors import DrillError, suggestion
from srm_drill.formula.method import Method, Mistake
from srm_drill.formula.working import Working
from srm_drill.problems.draw import Draw
from srm_drill.problems.kinds import Case, Computed, Givens
from srm_drill.solver.terms import (
    CLASSES,
    Term,
    apply,
    ask,
    equal,
    given,
    leaders,
    method,
    mistake,
    step,
    total,
    when,
)
from srm_drill.solver.votes import is_tie

NEIGHBORS = given("neighbors", "", "label", "list")
RULE = given("rule", "", "word")
ORDER = given("order", "", "label", "list")

K = step("k", "k", apply("size", NEIGHBORS))
VOTES = step("votes", "n_c", apply("tally", NEIGHBORS, CLASSES), "class")
ORDINARY = step("ordinary-winner", "", leaders(VOTES))
BY_NEAREST = apply("first-among", ORDINARY, NEIGHBORS)
BY_DROPPING = apply("leaders-dropping-last", ORDINARY, NEIGHBORS)
BY_ORDER = apply("first-among", ORDINARY, ORDER)


def _method(rule: Term, wrong_rules: Sequence[tuple[str, Term]]) -> Method:
    winner = step("winner", "", rule)
    mistakes: list[Mistake] = [
        mistake(name, winner, when(is_tie(ORDINARY), instead)) for name, instead in wrong_rules
    ]
    only_nearest = apply("tally", apply("first", NEIGHBORS, 1), CLASSES)
    return method(
        NEIGHBORS,
        RULE,
        winner,
        asks=[ask(ORDINARY, "winner"), ask(winner, "winner")],
        mistakes=[*mistakes, mistake("nearest-neighbor-only", VOTES, only_nearest)],
        checks=[equal(total(VOTES), K)],
        choices=[[ORDINARY, winner]],
    )


_IGNORED = ("rule-ignored", ORDINARY)
METHODS = {
    "": _method(ORDINARY, [("tie-broken-without-rule", BY_NEAREST)]),
    "nearest": _method(BY_NEAREST, [("other-rule-used", BY_DROPPING), _IGNORED]),
    "drop-farthest": _method(BY_DROPPING, [("other-rule-used", BY_NEAREST), _IGNORED]),
    "order": _method(
        BY_ORDER,
        [("order-reversed", apply("first-among", ORDINARY, apply("reversed", ORDER))), _IGNORED],
    ),
}
_RULES = ("none", "nearest", "drop-farthest", "order")
_OTHER_NAMES = {"no-rule": "none", "nearest-tied": "nearest", "class-order": "order"}
_TIED = ("ordinary-winner",)


def draw(d: Draw) -> Givens:
    case = TYPE.cases[d.case]
    counts = d.tied_counts() if case.ties else d.counts()
    labels = [label for label, count in enumerate(counts) for _ in range(int(count))]
    return {
        "neighbors": tuple(d.stream.shuffled(labels)),
        "rule": d.stream.pick(_RULES) if case.any_form else case.form or "none",
        "order": tuple(d.stream.shuffled(range(d.classes))),
    }


def form_for(typed: dict[str, str]) -> str:
    name, _, order = typed.get("rule", "order" if "order" in typed else "none").partition(":")
    name = "-".join(name.lower().split())
    rule = typed["rule"] = _OTHER_NAMES.get(name, name)
    if rule not in _RULES:
        raise DrillError(f"rule: there is no rule {name!r}.{suggestion(name, _RULES)}")
    if order:
        typed["order"] = order
    return "" if rule == "none" else rule


def refusal(w: Working) -> str | None:
    if "order" in w and sorted(w["order"]) != list(range(w.classes)):
        return "order must name every class once, from the most preferred to the least."
    return None


def _runners_up_tie(w: Working) -> bool:
    behind = sorted(w["votes"])[:-1]
    return behind.count(behind[-1]) > 1


TYPE: Computed = Computed(
    methods=METHODS,
    cases={
        "no-rule": Case(ties=("ordinary-winner", "winner")),
        "nearest": Case(ties=_TIED, form="nearest"),
        "drop-farthest": Case(ties=_TIED, form="drop-farthest"),
        "class-order": Case(ties=_TIED, form="order"),
        # Without these, "tie" would be right for the first part of every problem.
        "no-tie": Case(lambda w: not _runners_up_tie(w), any_form=True),
        "tie-for-second": Case(_runners_up_tie, any_form=True, fewest_classes=3),
    },
    draw=draw,
    defaults=lambda classes: {"order": ",".join(classes)},
    form_for=form_for,
    refusal=refusal,
    example="--neighbors B,A,C,A,B --rule nearest",
)
