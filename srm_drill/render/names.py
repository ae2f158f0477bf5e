"""Students' names as a PDF can show them with the fonts of this machine."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

from srm_drill.record.drill import Sheet
from srm_drill.record.sections import Sections
from srm_drill.render.typesetter import can_print, compiles

# An override or embedding would go on to reverse whatever follows the name.
_DIRECTION_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")
_EMPTY_BRACKETS = re.compile(r"[(\[]\W*[)\]]")


def printed_names(sheets: Iterable[Sheet], sections: Sections, notes: list[str]) -> dict[str, str]:
    """By sheet code, whom each named sheet is for. Characters that no font has are left off."""
    students = {sheet.code: sheet.student for sheet in sheets if sheet.student}
    names, asked = {}, []
    for code, student in students.items():
        known = (student.name, student.id or student.email, sections.brief(student))
        whole = [_DIRECTION_CONTROLS.sub("", text) for text in known if text]
        printable = [part for text in whole if (part := _printable_part(text))]
        names[code] = " · ".join(map(_isolated, printable))
        if printable != whole:
            lost = next(text for text in whole if text not in printable)
            asked.append(
                f"No font here can print all of {lost}, so sheet {code} shows "
                f"{names[code] or 'only its code'}. Install a font for it and export again."
            )
        asked += [
            f"No font here can join the letters of {script.title()}, so names such as "
            f"{whole[0]} print wrongly. Install Noto Sans {script.title()} and export again."
            for script in _scripts_with_conjuncts(names[code])
            if not _joins_letters(script) and not any(script.title() in note for note in asked)
        ]
    notes += [note for note in asked if note not in notes]
    return names


@cache
def _printable_part(text: str) -> str:
    if can_print(text):
        return text
    for is_kept in (_has_glyph, str.isascii):
        kept = _EMPTY_BRACKETS.sub("", "".join(filter(is_kept, text)))
        kept = " ".join(kept.split()).strip(" ,/")
        if can_print(kept):
            return kept if any(map(str.isalnum, kept)) else ""
    return ""


@cache
def _has_glyph(character: str) -> bool:
    # After a letter, since an accent cannot stand alone.
    return can_print(f"a{character}")


def _scripts_with_conjuncts(text: str) -> list[str]:
    """The Indian scripts in the text, whose blocks of Unicode lie side by side."""
    named = (unicodedata.name(c, "") for c in text if "\u0900" <= c <= "\u0d7f")
    return sorted({name.split()[0] for name in named if name})


@cache
def _joins_letters(script: str) -> bool:
    """A font may have every letter and no rules: a conjunct is then as wide as its parts."""
    second = "RA" if script == "GURMUKHI" else "SSA"
    ka, virama, other = (
        unicodedata.lookup(f"{script} {name}")
        for name in ("LETTER KA", "SIGN VIRAMA", f"LETTER {second}")
    )
    joined, apart = (f'measure("{ka}{virama}{gap}{other}").width' for gap in ("", "\u200c"))
    return compiles(f"#context assert.ne({joined}, {apart})")


def _isolated(text: str) -> str:
    """Right-to-left letters would otherwise change places with the numbers that follow them."""
    is_reversed = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text)
    return f"\u2068{text}\u2069" if is_reversed else text
