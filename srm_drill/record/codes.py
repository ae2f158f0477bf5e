"""Sheet codes: six characters that are easy to read aloud, the last of them a check."""

# No vowels, so no words, months or 1E5 for a spreadsheet to convert, and no look-alike pairs.
_LETTERS = "CDFGHJKMPQRTVWXY"
ALPHABET = _LETTERS + "2346789"
_BASE = len(ALPHABET)
_CODES = len(_LETTERS) * _BASE**4
# Shares no factor with _CODES, so stepping by it visits every code before any repeats.
_STRIDE = 2_767_339


def sheet_code(start: int, index: int) -> str:
    """The code of sheet `index` in a drill whose codes begin at `start`."""
    rest = (start + index * _STRIDE) % _CODES
    digits: list[int] = []
    for _ in range(4):
        rest, digit = divmod(rest, _BASE)
        digits.append(digit)
    digits.insert(0, rest)
    # The base is prime and the weights differ, so any one slip or swap breaks the check.
    check = sum(weight * digit for weight, digit in enumerate(digits, start=1)) % _BASE
    return "".join(ALPHABET[digit] for digit in (*digits, check))
