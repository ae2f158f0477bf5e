"""Reading an answer given in words: what is picked, a tie, yes or no, or an option's letter.

The phrases are tables, because the browser quiz reads entries with these same tables.
"""

from functools import lru_cache
from typing import NamedTuple

from srm_drill.answers.codes import NOTHING, TIE, places_picked
from srm_drill.answers.numerals import tidy
from srm_drill.core import limits
from srm_drill.record.exercise import NONE, Exercise

SEPARATORS = " ,/&+;:.=-()[]{}'\"!|"
FILLERS = (
    *("class", "classes", "and", "or", "between", "among", "with", "the", "is", "are", "both"),
    *("it", "it's", "its", "there", "winner", "wins", "win", "predict", "prediction", "answer"),
    *("option", "choice", "letter", "vote", "two-way", "three-way", "all"),
)
TIE_PHRASES = (
    *("tie", "a tie", "tied", "ties", "draw", "a draw", "equal", "undetermined", "indeterminate"),
    *("undecided", "no winner", "no clear winner", "no single winner", "no unique winner"),
    *("no unique prediction", "no prediction", "not unique", "cannot be determined"),
    *("can't be determined", "can not be determined", "cannot determine", "cannot tell"),
    # Whole, or the article would be read as class A.
    *("a two-way tie", "a three-way tie", "a four-way tie", "a 2-way tie", "a 3-way tie"),
    *("2-way tie", "3-way tie", "four-way tie", "can't tell"),
)
_NONE_PHRASES = (NONE, "none of them", "nothing", "neither", "no one", "nil")
_YES_OR_NO = {"y": 1, "true": 1, "1": 1, "n": 2, "false": 2, "0": 2}


class Vocabulary(NamedTuple):
    """Tidied phrases and the code that each stands for. A code of 0 adds nothing to an answer."""

    labels: dict[str, int]
    # What a label stands for: the story's names, or the options' texts.
    names: dict[str, int]
    allows_tie: bool
    # Whether several things can be named, as a set or as a tie.
    allows_several: bool


def _is_tied(exercise: Exercise, position: int) -> bool:
    if keys := exercise.problem.key:
        return len(keys[position]) > 1
    # Typesetting starts before the key is computed.
    return len(places_picked(exercise.working.at(*exercise.asked[position]), "pick")) > 1


def offered(exercise: Exercise, position: int) -> list[str]:
    """The answers from which a part that is not a number is chosen; for a set, several of them."""
    kind, labels = exercise.kind(position), list(exercise.labels(position))
    if kind in ("choice", "yes-no"):
        return labels
    has_tie = kind == "winner" or (kind == "pick" and _is_tied(exercise, position))
    has_none = kind == "set" or exercise.ask(position).none
    return labels + ["tie"] * has_tie + [NONE] * has_none


def vocabulary(exercise: Exercise, position: int) -> Vocabulary:
    kind, labels = exercise.kind(position), tuple(exercise.labels(position))
    if kind == "choice":
        return _vocabulary(
            labels, tuple(option.text for option in exercise.problem.options), "", kind
        )
    if kind == "yes-no":
        return _vocabulary(labels, (), "", kind)
    among = exercise.type.steps[exercise.slot.parts[position].asks].among
    if kind == "winner" and labels == exercise.problem.classes:
        return _vocabulary(labels, exercise.problem.names, "", kind)
    names = tuple(exercise.axes.own_names(among)[: len(labels)])
    return _vocabulary(labels, names, exercise.axes.noun(among), kind)


@lru_cache(maxsize=2048)
def _vocabulary(
    labels: tuple[str, ...], names: tuple[str, ...], noun: str, kind: str
) -> Vocabulary:
    def by_phrase(phrases: tuple[str, ...]) -> dict[str, int]:
        return {tidy(phrase): 1 << position for position, phrase in enumerate(phrases)}

    besides = dict(_YES_OR_NO) if kind == "yes-no" else {}
    if noun:
        besides = dict.fromkeys((tidy(noun), f"{tidy(noun)}s", "number", "no.", "#"), 0)
        besides |= dict.fromkeys((*_NONE_PHRASES, "0") if kind != "winner" else (), NOTHING)
    is_tied = kind in ("winner", "pick")
    return Vocabulary(
        by_phrase(labels), besides | by_phrase(names), is_tied, is_tied or kind == "set"
    )


def read_words(typed: str, exercise: Exercise, position: int) -> int | None:
    """The answer's code, or None if it is not an answer of this kind."""
    labels = exercise.labels(position)
    if typed in labels:
        return 1 << labels.index(typed)
    if len(typed) > limits.ANSWER_CHARACTERS:
        return None
    known = vocabulary(exercise, position)
    phrases = _split(tidy(typed), (*known.labels, *known.names))
    by_label = by_name = 0
    says_tie = False
    for phrase in phrases:
        if phrase in known.labels:
            by_label |= known.labels[phrase]
        elif phrase in known.names:
            by_name |= known.names[phrase]
        elif phrase in TIE_PHRASES:
            says_tie = True
    if by_label and by_name and by_label != by_name:
        return None
    named = by_label | by_name
    if says_tie and not known.allows_tie:
        return None
    if named.bit_count() == 1:
        return None if says_tie else named
    return (named or (TIE if says_tie else None)) if known.allows_several else None


@lru_cache(maxsize=2048)
def _by_initial(own: tuple[str, ...]) -> dict[str, list[str]]:
    """A problem's own phrases and the general ones, by first character and longest first."""
    index: dict[str, list[str]] = {}
    for phrase in sorted((*own, *TIE_PHRASES, *FILLERS), key=len, reverse=True):
        index.setdefault(phrase[:1], []).append(phrase)
    return index


def means_something_else(name: str, labels: tuple[str, ...]) -> bool:
    """Whether a class's name can be read as made of these other labels and of answer words."""
    return bool(_split(tidy(name), tuple(map(tidy, labels))))


def _split(text: str, own: tuple[str, ...]) -> list[str]:
    """The text as known phrases, longest first; nothing if any of it is unknown."""
    index = _by_initial(own)
    found: list[str] = []
    at = 0
    while at < len(text):
        for phrase in index.get(text[at], ()):
            end = at + len(phrase)
            if text.startswith(phrase, at) and text[end : end + 1] in SEPARATORS:
                found.append(phrase)
                at = end
                break
        else:
            if text[at] not in SEPARATORS:
                return []
            at += 1
    return found
