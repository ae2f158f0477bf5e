"""The one exception that users see, and helpers for wording it."""

import os
from collections.abc import Iterable, Sequence


class DrillError(Exception):
    """A refusal. Its message names the cause and the place, and is shown as it is."""


def closest(word: str, known: Iterable[str]) -> str | None:
    """The known word that this one is most likely a slip for."""
    import difflib

    by_folded = {name.casefold(): name for name in known}
    close = difflib.get_close_matches(word.casefold()[:100], by_folded, n=1, cutoff=0.6)
    return by_folded[close[0]] if close else None


def did_you_mean(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """A sentence, with a leading space, naming the closest known word; or else `otherwise`."""
    close = closest(word, known)
    return f" Did you mean {close}?" if close else otherwise


def suggestion(word: str, known: Iterable[str]) -> str:
    """Likewise, but it lists the known words if none is close."""
    names = list(dict.fromkeys(known))
    return did_you_mean(word, names, f" Choose from {listed(names, 'or')}." if names else "")


def listed(words: Sequence[str], conjunction: str = "and") -> str:
    """The words as an English list: "A, B and C"."""
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"


def some(items: Sequence[str], most: int = 12) -> str:
    """The items as an English list, cut short if there are many."""
    if len(items) > most:
        return listed([*items[: most - 1], f"{len(items) - most + 1:,} more"])
    return listed(items)


def quoted(text: str, length: int = 40) -> str:
    """A user's text, short and free of control characters, for a message."""
    return f'"{shortened(text, length)}"'


def shortened(text: str, length: int = 40) -> str:
    shown = "".join(c if c.isprintable() else " " for c in text[:length]).strip()
    return shown + ("..." if len(text) > length else "")


def argument(path: object) -> str:
    """A path as it must be typed in a command that a message suggests."""
    import shlex

    text = str(path)
    if text.startswith("-"):
        text = f".{os.sep}{text}"
    if all(c.isalnum() or c in f"._-:{os.sep}" for c in text):
        return text
    return f'"{text}"' if os.name == "nt" else shlex.quote(text)


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def problem_numbers(numbers: Iterable[int]) -> str:
    """Such as "problems 2 and 5"."""
    texts = [str(number) for number in sorted(numbers)]
    return f"problem{'s' if len(texts) > 1 else ''} {listed(texts)}"
