"""A solution as a prompt or a notebook displays it."""

import html
from typing import TYPE_CHECKING

import numpy as np

from svm_core.arrays import Array
from svm_core.decision import ByWeights
from svm_core.numerals import alike, decimal, number

if TYPE_CHECKING:
    from svm_core.solution import Solution

MOST = 12  # entries of a list
DIGITS = 6


def _listed(values: Array) -> str:
    shown = alike(values[:MOST].tolist(), DIGITS, beside=float(np.abs(values).max()))
    more = [f"and {len(values) - MOST:,} more"] * (len(values) > MOST)
    return "(" + ", ".join(shown + more) + ")"


def _title(solution: Solution) -> str:
    if solution.is_hard:
        margin = "a hard margin"
    else:
        margin = (
            f"C = {decimal(solution.C, DIGITS)}" if isinstance(solution.C, float) else "C by point"
        )
    return f"Solution for {solution.kernel!r} with {margin}" + " and no bias" * (not solution.bias)


def _rows(solution: Solution) -> dict[str, str]:
    support, count = solution.support, len(solution.t)
    multipliers = _listed(solution.alpha)
    if count > MOST:
        multipliers = f"{_listed(solution.alpha[support])} at rows {_listed(support * 1.0)}"
    w = "Σ aₙtₙφ(xₙ), since this kernel lists no features"
    if isinstance(solution.function, ByWeights):
        w = _listed(solution.w)
    return {
        "w": w,
        "b": number(solution.b, DIGITS, beside=1) + ", one of several" * (not solution.b_unique),
        "margin": number(solution.margin, DIGITS),
        "multipliers": multipliers + ", one choice of several" * (not solution.alpha_unique),
        "support vectors": f"{len(support):,} of {count:,}",
        "errors": f"{len(solution.errors):,} of {count:,}",
        "objective": number(solution.objective, DIGITS),
    }


def as_text(solution: Solution) -> str:
    rows = [f"  {name:<16} {value}" for name, value in _rows(solution).items()]
    return "\n".join([_title(solution), *rows])


def as_html(solution: Solution) -> str:
    left = 'style="text-align: left"'
    rows = "".join(
        f"<tr><th {left}>{name}</th><td {left}>{value}</td></tr>"
        for name, value in _rows(solution).items()
    )
    return f"<table><caption {left}>{html.escape(_title(solution))}</caption>{rows}</table>"
