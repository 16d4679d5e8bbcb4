"""Numbers as books print them, with a root, π or a vulgar fraction: −√2/2, sqrt(2), π/2, ½."""

import math
import re
from functools import lru_cache

from svm_core.errors import BadFormula
from svm_core.formulas.evaluating import typed_number

# These two patterns are run by pyarrow as well, so they use no more than its syntax.
ROOT = r"(?:[√π¼-¾⅐-⅞]|[sS]qrt|SQRT)"  # without one, 1-2 is a range and "e" a word
ROOT_LETTERS = rf"^(?:{ROOT}|pi|[-+−–*/⁄×·^0-9., ()⟨⟩])+$"

_ROOT, _ROOT_LETTERS = re.compile(ROOT), re.compile(ROOT_LETTERS)
_SPACED_SIGN = re.compile(rf"(?<=[\dπ¼-¾⅐-⅞⟩]) +([-+−–*/]) +(?=[\d⟨]|{ROOT})")
_INNERMOST = re.compile(rf"({ROOT}|[/*])?\(([^()\n]{{1,60}})\)(?=([/*^]|{ROOT})?)")
MAX_LETTERS = 60
MAX_NESTING = 3


def root_value(cell: str) -> float | None:
    """None if it is no such number at all, and NaN if it is one that has no value, as √−1 is."""
    if len(cell) > MAX_LETTERS or not _ROOT.search(cell) or not _ROOT_LETTERS.match(cell):
        return None
    return _value(cell)


@lru_cache(maxsize=1024)
def _value(cell: str) -> float:
    try:
        return typed_number(re.sub(r"(?<=\d) (?=[¼-¾⅐-⅞])", "", cell))
    except BadFormula:
        return math.nan


def with_roots_whole(text: str) -> str:
    """With ⟨ ⟩ for the brackets within a number, and no spaces there, so that it stays one cell."""
    if not _ROOT.search(text):
        return text
    for _ in range(MAX_NESTING):
        text = _INNERMOST.sub(_angled, _SPACED_SIGN.sub(r"\1", text))
    return _SPACED_SIGN.sub(r"\1", text)


def _angled(found: re.Match[str]) -> str:
    before, inside, after = found.groups("")
    is_part = not re.search(r"[,;\s]", inside.strip()) and (before or after or _ROOT.search(inside))
    is_radicand = before.lower() in ("√", "sqrt")
    return f"{before}⟨{inside.strip()}⟩" if is_part or is_radicand else found[0]
