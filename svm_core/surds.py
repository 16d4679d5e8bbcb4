"""Exact numbers of the kind that books print: sums of fractions times square roots.

Square roots of different square-free numbers are independent over the fractions, so such a sum is
0 only if it has no terms. See Besicovitch, J. London Math. Soc. 15 (1940).
"""

import math
from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from functools import total_ordering
from typing import Any

import numpy as np
from flint import fmpz

from svm_core.arrays import Array

MAX_TERMS, MAX_BITS, MAX_POWER = 16, 20_000, 64
MAX_RADICAND = 2**64  # a larger one could take long to factor
SHORT_DECIMAL = 12  # digits
SMALL = 1000  # the most that a recognised number has under its root, or as its denominator


class Inexact(ArithmeticError):
    """The result is no such number, or it is too large to be worth keeping."""


@total_ordering
class Surd:
    """Σ q√r, held as {r: q} with each r square-free."""

    def __init__(self, terms: Iterable[tuple[int, Fraction]]) -> None:
        sums: dict[int, Fraction] = defaultdict(Fraction)
        for radicand, factor in terms:
            sums[radicand] += factor
        self.terms = {radicand: sums[radicand] for radicand in sorted(sums) if sums[radicand]}
        bits = sum((q.numerator * q.denominator).bit_length() for q in self.terms.values())
        if len(self.terms) > MAX_TERMS or bits > MAX_BITS:
            raise Inexact

    @classmethod
    def of(cls, value: object) -> Surd:
        if isinstance(value, Surd):
            return value
        if isinstance(value, int | Fraction):
            return cls([(1, Fraction(value))])
        raise Inexact  # a float has been rounded already

    @property
    def fraction(self) -> Fraction:
        if self.terms.keys() - {1}:
            raise Inexact
        return self.terms.get(1, Fraction(0))

    def __add__(self, other: object) -> Surd:
        return Surd([*self.terms.items(), *Surd.of(other).terms.items()])

    def __mul__(self, other: object) -> Surd:
        return Surd(
            (r * s // math.gcd(r, s) ** 2, p * q * math.gcd(r, s))
            for r, p in self.terms.items()
            for s, q in Surd.of(other).terms.items()
        )

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Surd:
        return self * -1

    def __sub__(self, other: object) -> Surd:
        return self + -Surd.of(other)

    def __rsub__(self, other: object) -> Surd:
        return -self + other

    def __truediv__(self, other: object) -> Surd:
        """A divisor of one or two terms times its conjugate is a fraction."""
        divisor = Surd.of(other)
        conjugate = Surd((r, -q if k else q) for k, (r, q) in enumerate(divisor.terms.items()))
        if not divisor:
            raise Inexact
        return self * conjugate * (1 / (divisor * conjugate).fraction)

    def __rtruediv__(self, other: object) -> Surd:
        return Surd.of(other) / self

    def __pow__(self, other: object) -> Surd:
        power = Surd.of(other).fraction
        if power.denominator > 2 or abs(power) > MAX_POWER:
            raise Inexact
        base = self.sqrt() if power.denominator == 2 else self
        product = math.prod([base] * abs(power.numerator), start=Surd.of(1))
        return product if power >= 0 else 1 / product

    def sqrt(self) -> Surd:
        top, bottom = self.fraction.as_integer_ratio()
        if not 0 <= top * bottom < MAX_RADICAND:
            raise Inexact
        radicand = math.prod(int(p) for p, count in fmpz(top * bottom).factor() if count % 2)
        return Surd([(radicand, Fraction(math.isqrt(top * bottom // radicand), bottom))])

    def __float__(self) -> float:
        return float(self._nearly())

    def _nearly(self) -> Fraction:
        """With each root to 256 bits."""
        roots = (Fraction(math.isqrt(r << 512), 1 << 256) * q for r, q in self.terms.items())
        return sum(roots, Fraction(0))

    def __bool__(self) -> bool:
        return bool(self.terms)

    def __abs__(self) -> Surd:
        return -self if self < 0 else self

    def __eq__(self, other: object) -> bool:
        return not self - other

    def __lt__(self, other: object) -> bool:
        return (self - other)._nearly() < 0

    def latex(self) -> str:
        return self._written(r"\sqrt{{{}}}", r"\frac{{{}}}{{{}}}")

    def __str__(self) -> str:
        return self._written("√{}", "{}/{}").replace("-", "−")

    def _written(self, root: str, over: str) -> str:
        text = ""
        for radicand, factor in self.terms.items():
            top = str(abs(factor.numerator))
            if radicand > 1:
                top = top * (top != "1") + root.format(radicand)
            size = top if factor.denominator == 1 else over.format(top, factor.denominator)
            text += ("-" if factor < 0 else "+") + size
        return text.removeprefix("+") or "0"


def as_typed(value: float) -> Surd:
    """The short decimal, the fraction or the root that was rounded to this float, if any was."""
    if float(f"{value:.{SHORT_DECIMAL}g}") == value:
        return Surd.of(Fraction(repr(float(value))))
    return recognised(value, 4e-16, SMALL)


def recognised(value: float, tolerance: float, denominator: int) -> Surd:
    """The fraction, or else the square root of one, that is within this share of the value."""
    fraction = Fraction(value).limit_denominator(denominator)
    if math.isclose(fraction, value, rel_tol=tolerance):
        return Surd.of(fraction)
    root = Surd.of((Fraction(value) ** 2).limit_denominator(denominator)).sqrt()
    if math.isclose(root, abs(value), rel_tol=tolerance) and max(root.terms) <= SMALL:
        return root if value > 0 else -root
    raise Inexact


def as_stored(X: Array) -> Any:
    """Each float as the binary fraction that it is."""
    return np.frompyfunc(lambda value: Surd.of(Fraction(value)), 1, 1)(X)
