"""When a submission was made, from the ways in which forms and spreadsheets write it."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta, timezone

# Seconds since 1970 if the month comes first, and if the day does; equal once that is known.
When = tuple[float, float]

_STAMP = re.compile(
    r"(\d{1,4})([-/.]) ?(\d\d?)\2 ?(\d{1,4})\.?"
    r"(?:[T,\s]+(\d\d?)[:.](\d\d)(?:[:.](\d\d(?:\.\d+)?))?\s*(?:([ap])\.? ?m\.?)?"
    r"\s*(z|gmt|utc)?\s*(?:([-+−])(\d\d?):?(\d\d)?)?(?: ?[a-z]{3,4})?)?",
    re.IGNORECASE,
)


def read_times(texts: Sequence[str]) -> list[When | None]:
    """One column of times. Any date that can be read in only one order settles the rest."""
    matches = [_STAMP.fullmatch(text) for text in texts]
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
