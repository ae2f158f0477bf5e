"""Givens for every form of every computed type, with numbers of a chosen length."""

from itertools import pairwise
from typing import NamedTuple

from bank_types import FIRST_TYPES, problem_type

from srm_drill.bank.problem_type import each_of
from srm_drill.bank.variant import given_names
from srm_drill.core import limits

_OTHER_FORMS = {
    "tie-break": ["nearest", "drop-farthest", "order"],
    "weighted-loss": ["log-loss", "rescaled"],
}
FORMS = [
    (type_id, form)
    for type_id in FIRST_TYPES
    if not problem_type(type_id).poses
    for form in ("", *_OTHER_FORMS.get(type_id, ()))
]


class Given(NamedTuple):
    name: str
    kind: str
    per: str


def givens_of(type_id, form):
    kind = problem_type(type_id)
    names = given_names(kind, kind.cases.get(form) or next(iter(kind.cases.values())))
    for name in names:
        given, axes = kind.givens[name], each_of(kind.givens[name].per)
        per = "one" if not axes else axes[0] if axes[0] in ("class", "row") else "list"
        if name != "order" or form == "order":
            yield Given(name, "word" if given.words else "point" if axes[1:] else given.kind, per)


def givens(type_id, form, chance, digits=limits.GIVEN_DIGITS, rows=limits.TABLE_ROWS):
    """Valid givens with the most classes, and no two denominators alike where that is allowed."""
    kind = problem_type(type_id)
    classes = "ABCDEFGH"[: kind.classes[1]]

    def whole(length=digits):
        return chance.randrange(10 ** (length - 1), 10**length)

    def fraction():
        return "{}/{}".format(*sorted([whole(digits // 2), whole(digits // 2) + 1]))

    def shares():
        cuts = sorted(chance.sample(range(1, 10 ** min(digits, 18)), len(classes) - 1))
        cuts = [0, *(cut * 10**digits // 10 ** min(digits, 18) + 1 for cut in cuts), 10**digits]
        return [f".{high - low:0{digits}d}" for low, high in pairwise(cuts)]

    def number():
        return chance.choice([fraction(), str(whole()), f"1.{whole(digits - 1)}"])

    one = {
        "count": lambda: str(whole(digits - 1)),
        "positive-count": lambda: str(whole()),
        "probability": fraction,
        "point": lambda: f"{number()},{number()}",
    }
    typed = {}
    for item in givens_of(type_id, form):
        size = {"one": 1, "class": len(classes), "row": rows, "list": 2}[item.per]
        if item.kind.endswith("share"):
            values = shares()
        elif item.kind == "label":
            values = [classes[at % len(classes)] for at in range(rows)]
        else:
            values = [one.get(item.kind, number)() for _ in range(size)]
        typed[item.name] = (";" if item.kind == "point" else ",").join(values)
    special = {"rule": form or "none", "order": ",".join(classes)}
    special |= {"k": str(rows // 2)} if "points" in typed else {}
    return {name: special.get(name, text) for name, text in typed.items()}


def options(typed):
    return [f"--{name}={text}" for name, text in typed.items()]


def recipe_entry(type_id, typed, style="written"):
    pairs = ", ".join(f'{name} = "{text}"' for name, text in typed.items())
    return f'[[problem]]\ntype = "{type_id}"\nstyle = "{style}"\ngiven = {{ {pairs} }}\n'
