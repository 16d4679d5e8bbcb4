"""What one cell says: a number in either convention, a name, or nothing."""

import math
import re
import unicodedata

MISSING = {"", "na", "n/a", "nan", "null", "?", "#n/a", "<na>"}
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")

_TIDY = str.maketrans({"−": "-", "–": "-", "\u00a0": " ", "\u202f": " ", "’": "'"})
_TIDY |= {ord(letter) + 0xFEE0: letter for letter in "0123456789+-.,"}  # full-width forms
_ACCOUNTANTS_NEGATIVE = re.compile(r"^(?:\((.+)\)|(.+)-)$")


def _pattern(decimal: str, grouping: str) -> re.Pattern[str]:
    whole = rf"([1-9]\d{{0,2}}([{grouping} ']\d{{3}})+|\d+)"
    return re.compile(rf"[-+]?({whole}([{decimal}]\d*)?|[{decimal}]\d+)([eE][-+]?\d+)?", re.ASCII)


_PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}


def readings(cell: str) -> tuple[float, float]:
    """The number if the decimal mark is a point, and if it is a comma. NaN where it is none."""
    if not cell.isascii():
        cell = cell.translate(_TIDY)
    if cell.endswith((")", "-")):
        cell = _ACCOUNTANTS_NEGATIVE.sub(r"-\1\2", cell)
    found = []
    for decimal, grouping in (".,", ",."):
        value = math.nan
        if len(cell) < 400 and _PATTERNS[decimal].fullmatch(cell):
            bare = cell.replace(grouping, "").replace(" ", "").replace("'", "")
            value = float(bare.replace(",", "."))
        found.append(value if math.isfinite(value) else math.nan)
    return found[0], found[1]


def is_number(cell: str) -> bool:
    return not all(map(math.isnan, readings(cell)))


def is_missing(cell: str) -> bool:
    return cell.lower() in MISSING


def tidy_name(cell: str) -> str:
    """Without stray spaces, or the apostrophe that keeps a spreadsheet from seeing a formula."""
    guarded = cell.startswith("'") and cell[1:].startswith(FORMULA_STARTS)
    return " ".join(cell[guarded:].split())


def key(cell: str) -> str:
    """The same for all spellings of a name or number: Adelie and ADELIE, or 1 and +1.0."""
    numbers = [value for value in readings(cell.strip()) if not math.isnan(value)]
    if numbers:
        return f"{min(numbers, key=abs) + 0:.15g}"
    name = unicodedata.normalize("NFKC", tidy_name(cell)).casefold()
    return name.rstrip(".") or name
