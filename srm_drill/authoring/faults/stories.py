"""Faults in a story: a misspelt kind, names that a marker would misread, impossible shares."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from math import ceil, floor
from typing import Any

from srm_drill.answers.numerals import tidy
from srm_drill.answers.words import SEPARATORS, means_something_else
from srm_drill.bank.bank import Bank
from srm_drill.bank.files import built_in_table, type_file
from srm_drill.bank.toml_file import Fault
from srm_drill.core import limits
from srm_drill.core.errors import DrillError, closest
from srm_drill.record.drill import class_letters


def suit_faults(bank: Bank, story_id: str, suits: Collection[str]) -> Iterator[Fault]:
    """A story for a misspelt kind would never be told."""
    known: dict[str, str] = {}
    for file in map(type_file, bank.type_ids if suits else ()):
        with suppress(DrillError):
            table = (
                bank.table(file) if bank.own_file(file) else built_in_table(file, head_only=True)
            )
            known.setdefault(str(table.get("stories", "")), file)
    for suit in suits:
        if suit not in known and (close := closest(suit, known)):
            other = f"{known[close]} has {close!r}. Spell the two alike"
            yield Fault(f"{story_id}.suits", f"no type has stories = {suit!r}, but {other}.")


def class_faults(
    story_id: str, classes: list[dict[str, Any] | None], is_plain: bool
) -> Iterator[Fault]:
    key = f"{story_id}.classes"
    if is_plain:
        if classes:
            yield Fault(key, "this story is told around your own numbers, so it has no classes.")
        return
    if not 2 <= len(classes) <= limits.CLASSES:
        other = "" if classes else ' For another kind of story, add suits = ["KIND"].'
        yield Fault(key, f"a story needs 2 to {limits.CLASSES} classes, not {len(classes)}.{other}")
        return
    names, shares = ([(kind or {}).get(field) for kind in classes] for field in ("name", "share"))
    for at, name in enumerate(names):
        earlier, later = ([n for n in some if n] for some in (names[:at], names[at + 1 :]))
        if name and (message := _name_fault(name, earlier, later)):
            yield Fault(f"{key} {at + 1}.name", message)
    yield from _share_faults(key, shares)


def _name_fault(name: str, earlier: list[str], later: list[str]) -> str | None:
    if len(name) > limits.CLASS_NAME or "\n" in name:
        return (
            f"students type it, so it must be one line of at most {limits.CLASS_NAME} characters."
        )
    if tidy(name) in map(tidy, earlier):
        return f"two classes are both called {name!r}; each needs its own name."
    others = [other for other in (*earlier, *later) if tidy(other) != tidy(name)]
    known = (*class_letters(limits.CLASSES), "none", *others)
    if not tidy(name).strip(SEPARATORS) or means_something_else(name, known):
        return (
            f"an answer of {name!r} could be read as a letter, a tie, other classes or no answer. "
            "Choose another name."
        )
    return None


def _share_faults(key: str, shares: list[Any]) -> Iterator[Fault]:
    hundredths = []
    for count, share in enumerate(shares, start=1):
        if share is None:
            continue
        low, high = ceil(round(share[0] * 100, 6)), floor(round(share[1] * 100, 6))
        if share[0] > share[1]:
            yield Fault(
                f"{key} {count}.share", f"it runs backwards, from {share[0]} to {share[1]}."
            )
        elif not 0 < low <= high:
            yield Fault(f"{key} {count}.share", "it must include a whole hundredth, such as 0.05.")
        else:
            hundredths.append((low, high))
    if len(hundredths) < len(shares):
        return
    least, most = map(sum, zip(*hundredths, strict=True))
    if not least <= 100 <= most:
        end, reached = ("lowest", least) if least > 100 else ("highest", most)
        yield Fault(key, f"the shares cannot sum to 1: the {end} ones sum to {reached / 100:.2f}.")
    elif len(shares) == 2 and min(hundredths[1][1], 100 - hundredths[0][0]) > 50:
        yield Fault(
            f"{key} 2.share",
            "problems treat the second of two classes as the rarer, so it cannot go above 0.50.",
        )
