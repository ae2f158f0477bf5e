"""What a handwritten number says, and whether that is beyond doubt. The key plays no part."""

from typing import NamedTuple

from srm_drill.scan import digits, doubts
from srm_drill.scan.pixels import Pixels
from srm_drill.scan.recognizer import Look
from srm_drill.scan.shapes import Shapes
from srm_drill.scan.writing import Writing

# The stretch and the margin of each look at the line.
_LOOKS = ((1.0, 4), (1.3, 8))
# A reading is clear if the reader of whole lines or that of single digits is sure of it, and the
# other finds it possible. Digits that touch cannot be read singly.
_SURE_LINE, _POSSIBLE_LINE = 0.9, 0.15
_SURE_DIGIT, _POSSIBLE_DIGIT = 0.75, 0.2
_FAINTEST_PEN = 0.15


class Read(NamedTuple):
    text: str
    doubt: str = ""


def read_writing(writing: Writing, usual_pen: float, usual_frame: float) -> Read:
    read = _read_ink(writing.ink) if writing.ink.size else Read("")
    if writing.frame < max(0.35 * usual_frame, 0.04) or writing.runs_out:
        return Read(read.text, doubts.HIDDEN)
    if not writing.is_blank and writing.pen < max(_FAINTEST_PEN, 0.45 * usual_pen):
        return Read(read.text, doubts.FAINT)
    return read if read.text or writing.is_blank else Read("", doubts.UNCLEAR)


def _read_ink(ink: Pixels) -> Read:
    looks = [Look(ink, *way) for way in _LOOKS]
    shapes, text = Shapes(ink), looks[0].text
    if shapes.is_struck_through():
        return Read(text, doubts.CROSSED_OUT)
    characters = shapes.characters(text, looks[0].places)
    has_dash = shapes.starts_with_dash()
    if characters is None or (has_dash != text.startswith("-") and not text.startswith(".")):
        return Read(text, doubts.UNCLEAR)
    alone = {
        at: None if character is None else digits.chances(character)
        for at, character in enumerate(characters)
        if text[at].isdigit()
    }
    checked = {at: chances for at, chances in alone.items() if chances is not None}
    second = "".join(str(checked[at].argmax()) if at in checked else c for at, c in enumerate(text))
    ways = [(text, _SURE_LINE, _POSSIBLE_DIGIT)]
    if len(checked) == len(alone):
        ways.insert(0, (second, _POSSIBLE_LINE, _SURE_DIGIT))
    for reading, least_line, least_digit in ways:
        line = sum(look.chance(reading) for look in looks) / len(looks)
        digit = min((chances[int(reading[at])] for at, chances in checked.items()), default=1)
        if line >= least_line and digit >= least_digit:
            return Read(_with_slash(reading, characters))
    return Read(_with_slash(text, characters), doubts.UNCLEAR)


def _with_slash(text: str, characters: list[Pixels | None]) -> str:
    """Among whole numbers, a stroke that is taller than every digit is a fraction's slash."""
    heights = [0 if one is None else int((one > 0.3).any(1).sum()) for one in characters]
    if len(text) < 3 or not text.lstrip("-").isdigit() or not all(heights):
        return text
    *_, second, tallest = sorted(heights)
    at = heights.index(tallest)
    is_slash = text[at] == "1" and tallest > 1.12 * second
    between_digits = text[:at].lstrip("-") and text[at + 1 :]
    return f"{text[:at]}/{text[at + 1 :]}" if is_slash and between_digits else text
