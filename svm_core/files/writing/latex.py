"""The worked solution of a small problem, as a LaTeX document."""

import unicodedata
from collections.abc import Mapping, Sequence

from svm_core.files.writing.worked import worked_steps
from svm_core.solution import Solution

OPENING = r"""\documentclass{article}
\usepackage{amsmath,graphicx}
\newcommand{\fit}[1]{\begin{center}\sbox0{\(\displaystyle#1\)}%
  \ifdim\wd0>\linewidth\resizebox{\linewidth}{!}{\usebox0}\else\usebox0\fi\end{center}}
\renewcommand{\arraystretch}{1.3}
\begin{document}
\section*{A support vector machine, worked out}"""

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


def worked_solution(
    solution: Solution,
    axes: Sequence[str],
    classes: Sequence[str],
    kernel: str,
    letters: Mapping[str, str],
) -> str:
    """`kernel` and `letters` are as for `worked_steps`."""
    named = (rf"\(x_{k + 1}\) is {as_text(name)}" for k, name in enumerate(axes))
    lines = [OPENING, f"Axes: {'; '.join(named)}. Classes: {'; '.join(map(as_text, classes))}."]
    for step in worked_steps(solution, kernel, letters):
        lines += [rf"\subsection*{{{step.title}}}", step.words]
        lines += [rf"\fit{{{formula}}}" for formula in step.formulas]
    return "\n".join([*lines, r"\end{document}", ""])
