"""The worked solution of a small problem, step by step. The screen and the LaTeX file show it."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from string import Template
from typing import Any

import numpy as np

from svm_core.custom_kernels import FeatureMap
from svm_core.errors import BadData
from svm_core.files.writing.exact import exact, in_decimals
from svm_core.kernels import Linear
from svm_core.numerals import decimal
from svm_core.repair import Repaired
from svm_core.solution import Solution
from svm_core.surds import Inexact, Surd

MAX_POINTS = 12
DIGITS = 5
SYMBOLS = "wtaynm"  # the letters that differ between notations


@dataclass(frozen=True)
class Step:
    title: str
    words: str  # with its formulas between \( and \)
    formulas: list[str]


def worked_steps(solution: Solution, kernel: str, letters: Mapping[str, str]) -> list[Step]:
    """`kernel` is its formula in LaTeX, and `letters` has the LaTeX for each of `SYMBOLS`."""
    if (count := len(solution.t)) > MAX_POINTS:
        raise BadData(f"A worked solution has room for {MAX_POINTS} points, not {count}.")

    def lettered(text: str) -> str:
        return Template(text).substitute(letters)

    return [
        Step(step.title, lettered(step.words), list(map(lettered, step.formulas)))
        for step in _Working(solution, kernel).steps()
    ]


def _typeset(value: Surd | float, beside: float = 0) -> str:
    return value.latex() if isinstance(value, Surd) else decimal(value, DIGITS, beside, latex=True)


def _row(values: Any, between: str = " & ") -> str:
    size = max(abs(float(value)) for value in values)
    return between.join(_typeset(value, size) for value in values)


def _vector(values: Any) -> str:
    return r"\left(" + _row(values, r",\ ") + r"\right)"


def _factor(value: Surd | float) -> str:
    text = _typeset(value)
    return rf"\left({text}\right)" if "+" in text or "-" in text else text


def _sum(terms: Iterable[tuple[Any, str]]) -> str:
    """Of each coefficient times its symbol, without the zeros."""
    text = ""
    for coefficient, symbol in terms:
        if coefficient:
            size = "" if abs(coefficient) == 1 else _factor(abs(coefficient)) + r"\,"
            text += ("-" if coefficient < 0 else "+") + size + symbol
    return text.removeprefix("+") or "0"


def _table(rows: Mapping[str, str], count: int) -> str:
    numbers = " & ".join(str(n + 1) for n in range(count))
    body = r" \\ ".join(f"{name} & {cells}" for name, cells in rows.items())
    return rf"\begin{{array}}{{r|{'r' * count}}} $n & {numbers} \\ \hline {body} \end{{array}}"


def _points(rows: Iterable[int]) -> str:
    *others, last = (str(n + 1) for n in rows)
    return f"points {', '.join(others)} and {last}" if others else f"point {last}"


class _Working:
    def __init__(self, solution: Solution, kernel: str) -> None:
        fractions = exact(solution)
        self.solution, self.kernel, self.found = (
            solution,
            kernel,
            fractions or in_decimals(solution),
        )
        self.is_exact, self.equals = bool(fractions), "=" if fractions else r"\approx "
        self.t, self.count = solution.t.astype(int).tolist(), len(solution.t)
        self.is_linear = isinstance(solution.kernel, Linear)

    def steps(self) -> Iterator[Step]:
        yield from (self.points(), self.gram(), self.dual(), self.multipliers(), self.weights())
        yield from (self.bias(), self.margin(), self.check())

    def points(self) -> Step:
        X, Phi, kernel = self.solution.X, self.found.Phi, self.solution.kernel
        names = ["x"] if X.shape[1] == 1 else [f"x_{{{k + 1}}}" for k in range(X.shape[1])]
        rows = {name: _row(cells) for name, cells in zip(names, self.found.X.T, strict=True)}
        rows["${t}_$n"] = " & ".join(f"{label:+}" for label in self.t)
        words = r"Each column is a point, with its class \(${t}_$n\)."
        formulas = []
        if Phi is not None and not self.is_linear:
            rows |= {rf"\phi_{{{k + 1}}}": _row(cells) for k, cells in enumerate(Phi.T)}
            words += r" Its features \(\phi\) are below that."
        if isinstance(kernel, FeatureMap) and kernel.nodes:
            formulas.append(rf"\phi(\mathbf x)={kernel.listed_latex}")
        if self.is_exact:
            words += " All the numbers in this solution are exact."
        else:
            words += " The numbers in this solution are rounded to five digits."
        return Step("The points", words, [*formulas, _table(rows, self.count)])

    def gram(self) -> Step:
        words = (
            r"The entry \(K_{$n$m}\) is \(k(\mathbf x_$n,\mathbf x_$m)\), with "
            rf"\(k(\mathbf x,\mathbf z)={self.kernel}\)."
        )
        if isinstance(self.solution.kernel, Repaired):
            done = "centred and repaired" if self.solution.bias else "repaired"
            words += (
                f" That is no valid kernel here, so the matrix is {done}: its negative eigenvalues "
                "are set to 0."
            )
        rows = r" \\ ".join(map(_row, self.found.K))
        matrix = rf"\left(\begin{{array}}{{{'r' * self.count}}} {rows} \end{{array}}\right)"
        return Step("The Gram matrix", words, [f"K{self.equals}{matrix}"])

    def dual(self) -> Step:
        C, formulas = self.found.C, []
        words = "Choose the multipliers that make this value largest, within the constraints."
        box = r"${a}_$n\ge0"
        if np.ndim(self.solution.C):
            box = r"0\le ${a}_$n\le C_$n,\quad C=" + _vector(C)
        elif C is not None:
            box = r"0\le ${a}_$n\le " + _typeset(C[0])
        if self.solution.bias:
            formulas.append(self.balance(range(self.count)) + "=0")
        else:
            words += r" There is no bias, so \(\sum_$n ${a}_$n ${t}_$n\) need not be 0."
        value = r"\sum_$n ${a}_$n-\frac12\sum_$n\sum_$m ${a}_$n ${a}_$m ${t}_$n ${t}_$m K_{$n$m}"
        return Step("The dual", words, [value, box, *formulas])

    def balance(self, rows: Iterable[int]) -> str:
        return _sum((Surd.of(self.t[n]), f"${{a}}_{{{n + 1}}}") for n in rows)

    def multipliers(self) -> Step:
        solution, K = self.solution, self.found.K
        support, free = solution.support.tolist(), solution.free.tolist()
        capped = [n for n in support if n not in free]
        words = f"The solver finds which are the support vectors: {_points(support)}."
        words += " Every other multiplier is 0." * (len(support) < self.count)
        if capped:
            words += rf" The multiplier is at its cap \(C\) for {_points(capped)}."
        equations = []
        for n in free:
            score = _sum((K[m, n] * self.t[m], f"${{a}}_{{{m + 1}}}") for m in support)
            equations.append(score + "+b" * solution.bias + f"&={self.t[n]}")
        if free:
            words += (
                r" A support vector on the margin has the score \(${t}_$n\), which gives one "
                f"equation for {'each of ' * (len(free) > 1)}{_points(free)}."
            )
            if solution.bias:
                words += " The last equation is the dual's constraint."
                equations.append(self.balance(support) + "&=0")
        if not solution.alpha_unique:
            words += " Other multipliers are optimal too; these have the least norm."
        system = [r"\begin{aligned}" + r" \\ ".join(equations) + r"\end{aligned}"] * bool(free)
        answer = f"${{a}}{self.equals}{_vector(self.found.alpha)}"
        return Step("The multipliers", words, [*system, answer])

    def weights(self) -> Step:
        found, support = self.found, self.solution.support
        point = r"\mathbf x_{%s}" if self.is_linear else r"\phi(\mathbf x_{%s})"
        terms = _sum((found.alpha[n] * self.t[n], point % (n + 1)) for n in support)
        words = "Add up the support vectors, each times its multiplier and its class."
        formulas = [r"$w=\sum_$n ${a}_$n ${t}_$n " + point % "$n" + self.equals + terms]
        if found.w is None:
            words += " This kernel's features are not written out, so the weights stay a sum."
        else:
            formulas.append(f"$w{self.equals}{_vector(found.w)}")
        return Step("The weights", words, formulas)

    def bias(self) -> Step:
        solution, b = self.solution, _typeset(self.found.b, beside=1)
        if not solution.bias:
            return Step("The bias", "This problem has none.", ["b=0"])
        if len(solution.free) == 0:
            low, high = (_typeset(end, beside=1) for end in solution.b_range)
            words = r"No multiplier is strictly between 0 and \(C\), so no equation gives \(b\). "
            words += (
                "Only one value keeps every point on the side of the margin that it must be on."
                if solution.b_unique
                else rf"Any value from \({low}\) to \({high}\) is optimal. This is the midpoint."
            )
            return Step("The bias", words, [f"b {self.equals} {b}"])
        k = int(solution.free[0])
        total = _factor(self.t[k] - self.found.b if abs(self.t[k] - float(self.found.b)) else 0.0)
        formula = (
            rf"b=${{t}}_{{{k + 1}}}-\sum_$n ${{a}}_$n ${{t}}_$n K_{{$n,{k + 1}}}"
            f"{self.equals}{self.t[k]}-{total}{self.equals}{b}"
        )
        words = f"Point {k + 1} lies on the margin, so its score equals its class."
        return Step("The bias", words, [formula])

    def margin(self) -> Step:
        squared = self.found.norm_squared
        formulas = [rf"\|$w\|^2{self.equals}{_typeset(squared)}"]
        if self.solution.flat:
            words = (
                "The weights are 0, so every place has the same score, and there is no boundary."
            )
            return Step("The margin", words, formulas)
        value = rf"\approx {_typeset(self.solution.margin)}"
        if self.is_exact:
            with suppress(Inexact):
                margin = (1 / squared).sqrt()
                value = "=" + margin.latex() + value * (margin != round(float(margin)))
        words = "This is the distance from the boundary to each edge of the street"
        words += "." if self.is_linear else ", in feature space."
        return Step("The margin", words, [*formulas, rf"\frac1{{\|$w\|}}{value}"])

    def check(self) -> Step:
        found = self.found
        rows = {r"${t}_$n $y(\mathbf x_$n)": _row(found.ty)}
        primal, words = r"\frac12\|$w\|^2", "Every point has a class times score of at least 1."
        cost = found.norm_squared / 2
        if found.C is not None:
            slack = np.array([max(1 - ty, ty * 0) for ty in found.ty])
            rows[r"\xi_$n"], cost = _row(slack), cost + found.C @ slack
            primal += r"+\sum_$n C_$n\xi_$n" if np.ndim(self.solution.C) else r"+C\sum_$n\xi_$n"
            words = r"Where class times score is below 1, the slack \(\xi_$n\) makes up the rest."
        words += " The primal's value equals the dual's, which proves that both are optimal."
        values = [
            rf"\text{{primal: }}{primal}{self.equals}{_typeset(cost)}",
            rf"\text{{dual: }}\sum_$n ${{a}}_$n-\frac12\|$w\|^2{self.equals}"
            + _typeset(found.objective),
        ]
        return Step("The check", words, [_table(rows, self.count), *values])
