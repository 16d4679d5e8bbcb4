"""The worked solution of a small problem, as a LaTeX document."""

import math
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from string import Template

from svm_core.errors import BadData
from svm_core.files.writing.exact import exact
from svm_core.numerals import decimal
from svm_core.repair import Repaired
from svm_core.solution import Solution

MAX_POINTS = 12
SYMBOLS = "wtaynm"  # the letters that differ between notations

DOCUMENT = Template(r"""\documentclass{article}
\usepackage{amsmath,graphicx}
\setcounter{MaxMatrixCols}{12}
\newcommand{\fit}[1]{\begin{center}\sbox0{\(\displaystyle#1\)}%
  \ifdim\wd0>\linewidth\resizebox{\linewidth}{!}{\usebox0}\else\usebox0\fi\end{center}}
\begin{document}
\section*{A support vector machine, worked out}
$names
$accuracy
\subsection*{The points}
\fit{\begin{array}{r|$columns} ${n} & $numbers \\ \hline
  $coordinates \\ ${t}_${n} & $labels \end{array}}
\subsection*{The Gram matrix}
With \(k(\mathbf x,\mathbf z)=$kernel\)$repaired,
the entries \(K_{${n}${m}}=k(\mathbf x_${n},\mathbf x_${m})\) are
\fit{\renewcommand{\arraystretch}{1.3}K $is \begin{pmatrix} $gram \end{pmatrix}.}
\subsection*{The dual}
Maximise
\[ \sum_${n} ${a}_${n} - \frac12\sum_$n\sum_$m ${a}_$n ${a}_$m ${t}_$n ${t}_$m K_{$n$m} \]
subject to \(0\le ${a}_${n}$cap\) and \($balance=0\).
\subsection*{The multipliers}
\fit{(${a}_1,\dots,${a}_{$count}) $is \left($alpha\right).}
The support vectors are points $support, and the optimal value is \($objective\). $choice
\subsection*{The weights and the bias}
\fit{${w} = \sum_${n} ${a}_${n} ${t}_${n} \phi(\mathbf x_${n}) $is $weights.}
$source
\fit{b $is $b, \qquad ${y}(\mathbf x)=\sum_${n} ${a}_${n} ${t}_${n} k(\mathbf x_${n},\mathbf x)+b.}
\end{document}
""")

ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0308\u030a\u030c\u0327", "`'^~\"rvc", strict=True))


def as_text(name: str) -> str:
    """The name in a form that any TeX engine prints, and none obeys."""
    printed: list[str] = []
    for letter in unicodedata.normalize("NFKD", " ".join(name.split()).replace("−", "-")):
        if letter in ACCENTS and printed and printed[-1].isalpha():
            printed[-1] = rf"\{ACCENTS[letter]}{{{printed[-1]}}}"
        elif letter.isascii() and (letter.isalnum() or letter in " .,:;()/+-=*"):
            printed.append(letter)
        elif letter.isascii() and letter.isprintable():
            printed.append(rf"{{\ttfamily\char{ord(letter)}}}")
        else:
            printed.append(f"[U+{ord(letter):04X}]")
    return "".join(printed)


def _typeset(value: Fraction | float) -> str:
    if not isinstance(value, Fraction):
        return decimal(value, 5, latex=True)
    sign, size = "-" * (value < 0), abs(value)
    return (
        str(value)
        if size.denominator == 1
        else rf"{sign}\frac{{{size.numerator}}}{{{size.denominator}}}"
    )


def _row(values: Iterable[Fraction | float], between: str = " & ") -> str:
    return between.join(map(_typeset, values))


def worked_solution(
    solution: Solution,
    axes: Sequence[str],
    classes: Sequence[str],
    kernel: str,
    letters: Mapping[str, str],
) -> str:
    """`kernel` is its formula in LaTeX, and `letters` has the LaTeX for each of `SYMBOLS`."""
    X, t, count = solution.X, solution.t, len(solution.t)
    if count > MAX_POINTS:
        raise BadData(f"A worked solution has room for {MAX_POINTS} points, not {count}.")
    fractions = exact(solution)
    found = fractions or solution
    signs = ["+" if label > 0 else "-" for label in t]
    terms = (
        rf"{signs[n]}{_typeset(found.alpha[n])}\,\phi(\mathbf x_{{{n + 1}}})"
        for n in solution.support
    )
    w = "".join(terms).lstrip("+")
    if solution.kernel.name == "linear" and found.w is not None:
        w = rf"\left({_row(found.w, ', ')}\right)"
    source = (
        "No multiplier is strictly between 0 and \\(C\\), so \\(b\\) is the midpoint of those "
        "allowed:"
    )
    if len(solution.free):
        on_margin = (
            r"Point $k lies on the margin, so \(b=${t}_{$k}-\sum_$n ${a}_$n ${t}_$n K_{$n,$k}\):"
        )
        source = Template(on_margin).substitute(letters, k=solution.free[0] + 1)
    named = (rf"\(x_{k + 1}\) is {as_text(name)}" for k, name in enumerate(axes))
    return DOCUMENT.substitute(
        {
            **letters,
            "names": f"Axes: {'; '.join(named)}. Classes: {'; '.join(map(as_text, classes))}.",
            "accuracy": "The fractions satisfy the optimality conditions exactly."
            if fractions
            else "Results are rounded to five digits.",
            "columns": "r" * count,
            "count": count,
            "numbers": " & ".join(str(n + 1) for n in range(count)),
            "coordinates": r" \\ ".join(
                " & ".join([f"x_{k + 1}", *(decimal(value, 12, latex=True) for value in row)])
                for k, row in enumerate(X.T)
            ),
            "labels": " & ".join(sign + "1" for sign in signs),
            "kernel": kernel,
            "repaired": ", centred and with its negative eigenvalues set to 0"
            * isinstance(solution.kernel, Repaired),
            "is": "=" if fractions else r"\approx",
            "gram": r" \\ ".join(
                map(_row, fractions.K if fractions else solution.kernel(X, X).tolist())
            ),
            "cap": "" if math.isinf(solution.C) else rf"\le {decimal(solution.C, 12, latex=True)}",
            "balance": "".join(
                f"{sign}{letters['a']}_{{{n + 1}}}" for n, sign in enumerate(signs)
            ).lstrip("+"),
            "alpha": _row(found.alpha, r",\ "),
            "support": ", ".join(str(n + 1) for n in solution.support),
            "objective": _typeset(found.objective),
            "choice": "Other multipliers are optimal too; these have the least norm."
            * (not solution.alpha_unique),
            "weights": w,
            "source": source,
            "b": _typeset(fractions.b) if fractions else decimal(solution.b, 5, 1, latex=True),
        }
    )
