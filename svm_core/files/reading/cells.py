"""What one cell says: a number in either convention, a name, or nothing."""

import math
import re
import unicodedata
from decimal import Decimal
from numbers import Real

from svm_core.files.reading.roots import root_value

Cell = str | float  # a workbook stores its numbers; in a text file, every cell is text

# These two patterns are run by pyarrow as well, so they use no more than its syntax.
SPREADSHEET_ERROR = r"#(?:[^\s\d,;#]+0?[!?]|N/?[ABDV]\b|Н/Д)|Err:\d+"  # #DIV/0!, #NAME?, #N/A
MISSING = rf"(?i)^(?:|na|n/a|nan|null|\?|<na>|<null>|##+|{SPREADSHEET_ERROR})$"
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")

_TIDY = str.maketrans({"−": "-", "–": "-", "\u00a0": " ", "\u202f": " ", "’": "'", "⁄": "/"})
_TIDY |= {ord(letter) + 0xFEE0: letter for letter in "0123456789+-.,"}  # full-width forms
_ACCOUNTANTS_NEGATIVE = re.compile(r"^(?:\((.+)\)|(.+)-)$")
_FRACTION = re.compile(r"([-+]?\d{1,15})/([1-9]\d{0,14})", re.ASCII)


def _pattern(decimal: str, grouping: str) -> re.Pattern[str]:
    plain = rf"(\d+([{decimal}]\d*)?|[{decimal}]\d+)([eE][-+]?\d+)?"
    grouped = rf"[1-9]\d{{0,2}}([{grouping} ']\d{{3}})+([{decimal}]\d*)?"
    return re.compile(rf"[-+]?({plain}|{grouped})", re.ASCII)


_PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}


def reading(cell: str, decimal: str) -> float:
    """The number, if this is the decimal mark. NaN where the cell holds none."""
    cell = unquoted(cell if cell.isascii() else cell.translate(_TIDY))
    if (root := root_value(cell)) is not None:
        return math.nan if ("." if decimal == "," else ",") in cell else root
    if cell.endswith((")", "-")):
        cell = _ACCOUNTANTS_NEGATIVE.sub(r"-\1\2", cell)
    if len(cell) < 400 and _PATTERNS[decimal].fullmatch(cell):
        bare = cell.replace("." if decimal == "," else ",", "").replace(" ", "").replace("'", "")
        value = float(bare.replace(",", "."))
        return value if math.isfinite(value) else math.nan
    fraction = _FRACTION.fullmatch(cell)
    return int(fraction[1]) / int(fraction[2]) if fraction else math.nan


def number(cell: Cell) -> float:
    """The number in either convention. In 1,234 and 1.234 the mark counts as a decimal mark."""
    if not isinstance(cell, str):
        return cell
    first, second = ",." if "," in cell else ".,"
    value = reading(cell, first)
    return reading(cell, second) if math.isnan(value) else value


def is_number(cell: Cell) -> bool:
    return not math.isnan(number(cell))


def is_missing(cell: Cell) -> bool:
    return isinstance(cell, str) and bool(re.match(MISSING, cell))


def stored_cell(value: object) -> Cell:
    """From a sheet or a DataFrame. Dates and truth values count as words."""
    if isinstance(value, float | Real | Decimal) and not isinstance(value, bool):
        return float(value)
    return str(value).strip()


def unquoted(cell: str) -> str:
    return cell[1:-1] if len(cell) > 1 and cell[0] == cell[-1] and cell[0] in "'\"" else cell


def tidy_name(cell: Cell) -> str:
    """Without quotes, stray spaces, or the apostrophe that hides a formula from a spreadsheet."""
    if not isinstance(cell, str):
        return f"{cell + 0:.15g}"  # adding 0 turns −0 into 0
    cell = unquoted(cell)
    guarded = cell.startswith("'") and cell[1:].startswith(FORMULA_STARTS)
    return " ".join(cell[guarded:].split())


def key(cell: Cell) -> str:
    """The same for all spellings of a name or number: Adelie and ADELIE, or 1 and +1.0."""
    value = number(cell.strip() if isinstance(cell, str) else cell)
    if not math.isnan(value) and not tidy_name(cell).isalpha():  # a class may be called π
        return tidy_name(value)
    name = unicodedata.normalize("NFKC", tidy_name(cell).translate(_TIDY)).casefold()
    return name.rstrip(".") or name
