"""Numbers as a textbook prints them."""

import math
from fractions import Fraction

import numpy as np

from svm_core.arrays import Array

SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def simple_fraction(value: float) -> Fraction | None:
    """The fraction with a small denominator that this number is, to within rounding."""
    if not 0.01 < abs(value) < 100:
        return None
    fraction = Fraction(value).limit_denominator(25)
    return (
        fraction
        if fraction.denominator > 1 and math.isclose(fraction, value, rel_tol=1e-11)
        else None
    )


def is_simple(value: float) -> bool:
    """Whether it is a whole number or a simple fraction, to within rounding."""
    is_whole = not math.isfinite(value) or abs(value - round(value)) <= 1e-11
    return is_whole or simple_fraction(value) is not None


def decimal(value: float, digits: int = 3, beside: float = 0, latex: bool = False) -> str:
    """`digits` significant digits. What is mere rounding `beside` a number of that size is 0."""
    if math.isinf(value):
        text = "-" * bool(value < 0) + (r"\infty" if latex else "∞")
    elif abs(value) <= 1e-11 * beside:
        text = "0"
    elif 1e-4 <= abs(value) < 1e6:
        text = f"{float(f'{value:.{max(digits, len(str(int(abs(value)))))}g}'):.15g}"
    else:
        mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
        power = str(int(exponent))
        text = f"{float(mantissa):.15g}" + (
            rf"\times10^{{{power}}}" if latex else "×10" + power.translate(SUPERSCRIPTS)
        )
    return text if latex else text.replace("-", "−")


def number(value: float, digits: int = 3, beside: float = 0, latex: bool = False) -> str:
    """As `decimal`, but 2/5 where the number is just that."""
    if (fraction := simple_fraction(value)) is None:
        return decimal(value, digits, beside, latex)
    top, bottom = abs(fraction.numerator), fraction.denominator
    if latex:
        return "-" * bool(value < 0) + rf"\tfrac{{{top}}}{{{bottom}}}"
    return "−" * bool(value < 0) + f"{top}/{bottom}"


def alike(values: list[float], digits: int = 3, beside: float = 0) -> list[str]:
    """As fractions if all of them are such, and otherwise all as decimals."""
    write = number if all(map(is_simple, values)) else decimal
    return [write(value, digits, beside) for value in values]


def vector(values: list[float], digits: int = 3) -> str:
    return "(" + ", ".join(alike(values, digits, beside=max(map(abs, values)))) + ")"


def coordinates(point: Array) -> str:
    size = float(np.abs(point).max())
    return "(" + ", ".join(decimal(value, 4, size) for value in point.tolist()) + ")"
