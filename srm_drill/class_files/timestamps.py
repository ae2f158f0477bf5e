"""When a submission was made, from the ways in which forms and spreadsheets write it."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta, timezone

from srm_drill.grading.submission import When

# How each month starts in English, German, French, Spanish, Italian, Portuguese and Dutch.
_MONTHS = (
    "jan|ene|gen",
    "feb|f[eé]v",
    "m[aä]r|mrz|maa",
    "a[pvb]r",
    "ma[yig]|mei",
    "jun|juin|giu",
    "jul|juil|lug",
    "aug|ao[uû]|ago",
    "se[pt]",
    "o[ckut]t",
    "nov",
    "d[eéi][cz]",
)
MONTH = rf"(?:{'|'.join(_MONTHS)})[a-zéçû]{{0,6}}\.?"
# Such as "Monday, 8 March 2027, " and "Mar 8, 2027 at ".
_IN_WORDS = re.compile(
    rf"(?:[^\d\s]+ )??(?:(\d\d?)(?:\.|st|nd|rd|th|er)?[ -](?:de )?({MONTH})|({MONTH}) (\d\d?)"
    r"(?:st|nd|rd|th)?),?[ -](?:de )?(\d{4}|\d\d)\b,?(?: at| um| à)?",
    re.IGNORECASE,
)
# A spreadsheet's number for a time: days since DAY_ZERO, here from 2009 to 2064.
_DAY_NUMBER = re.compile(r"[45][0-9]{4}[.,][0-9]+")
DAY_ZERO = datetime(1899, 12, 30)
_STAMP = re.compile(
    r"(\d{1,4})([-/.]) ?(\d\d?)\2 ?(\d{1,4})\.?"
    r"(?:[T,\s]+(\d\d?)[:.](\d\d)(?:[:.](\d\d(?:\.\d+)?))?\s*(?:([ap])\.? ?m\.?)?"
    r"\s*(z|gmt|utc)?\s*(?:([-+−])(\d\d?):?(\d\d)?)?(?: ?[a-z]{3,4})?)?",
    re.IGNORECASE,
)


def read_times(texts: Sequence[str]) -> list[When | None]:
    """One column of times. Any date that can be read in only one order settles the rest."""
    matches = [_STAMP.fullmatch(_in_digits(text)) for text in texts]
    pairs = [(_seconds(match, False), _seconds(match, True)) for match in matches]
    month_first = any(month is not None and day is None for month, day in pairs)
    day_first = any(month is None and day is not None for month, day in pairs)
    times: list[When | None] = []
    for month, day in pairs:
        if day is None or (month_first and not day_first):
            day = month
        if month is None or (day_first and not month_first):
            month = day
        times.append(None if month is None or day is None else (month, day))
    return times


def _in_digits(text: str) -> str:
    text = " ".join(text[:100].split())
    if _DAY_NUMBER.fullmatch(text):
        moment = DAY_ZERO + timedelta(seconds=round(float(text.replace(",", ".")) * 24 * 3600))
        return moment.isoformat()
    if not (match := _IN_WORDS.match(text)):
        return text
    name = (match[2] or match[3]).lower()
    month = next((at for at, start in enumerate(_MONTHS, 1) if re.match(start, name)), 0)
    year = match[5] if len(match[5]) == 4 else f"20{match[5]}"
    return f"{year}-{month}-{match[1] or match[4]}{text[match.end() :]}"


def _seconds(match: re.Match[str] | None, day_first: bool) -> float | None:
    if match is None:
        return None
    first, mark, second, third, hour, minute, seconds, half, utc, sign, *offset = match.groups("")
    if len(first) == 4:
        year, month, day = int(first), int(second), int(third)
    else:
        year = int(third) + (2000 if len(third) <= 2 else 0)
        swapped = day_first or mark == "."
        month, day = (int(second), int(first)) if swapped else (int(first), int(second))
    hours = int(hour or 0)
    if half:
        hours = hours % 12 + (12 if half.lower() == "p" else 0)
    shift = timedelta(hours=int(offset[0] or 0), minutes=int(offset[1] or 0))
    try:
        # With no zone given, the time is taken to be that of this computer.
        zone = timezone(shift if sign == "+" else -shift) if utc or sign else None
        moment = datetime(year, month, day, hours, int(minute or 0), tzinfo=zone)
        return moment.timestamp() + float(seconds or 0)
    except (OSError, OverflowError, ValueError):
        return None
