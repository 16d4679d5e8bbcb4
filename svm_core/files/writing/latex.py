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


GREEK = (
    "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau "
    "phi chi psi omega Gamma Delta Theta Lambda Pi Sigma Phi Psi Omega"
)
SIGNS = "cdot times | leq geq neq approx pm infty surd to in Sigma langle rangle phi mu"
MATHS = {
    letter: rf"\ensuremath{{\{name}}}"
    for letters, names in (("αβγδεζηθικλμνξπρστφχψωΓΔΘΛΠΣΦΨΩ", GREEK), ("·×‖≤≥≠≈±∞√→∈∑⟨⟩ϕµ", SIGNS))
    for letter, name in zip(letters, names.split(), strict=True)
}
SPECIAL = MATHS | {
    "−": r"\ensuremath{-}",
    "–": "--",
    "—": "---",
    "⁄": "/",
    "°": r"\ensuremath{^\circ}",
}
SPECIAL |= {"“": "{``}", "”": "{''}", "‘": "{`}", "’": "{'}", "ı": r"{\i}", "ß": r"{\ss}"}
SPECIAL |= {
    letter: rf"{{\{name}}}"
    for letter, name in zip("øØłŁæÆœŒ", ["o", "O", "l", "L", "ae", "AE", "oe", "OE"], strict=True)
}
SCRIPTS = {"<sub>": r"\textsubscript", "<super>": r"\textsuperscript"}


def as_text(name: str) -> str:
    """The text in a form that any TeX engine prints, and none obeys."""
    return "".join(map(_letter, unicodedata.normalize("NFC", " ".join(name.split()))))


def _letter(letter: str) -> str:
    if letter in SPECIAL:
        return SPECIAL[letter]
    if letter.isascii() and (letter.isalnum() or letter in " .,:;()/+-=*?!'"):
        return letter
    if letter.isascii() and letter.isprintable():
        return rf"{{\ttfamily\char{ord(letter)}}}"
    parts = unicodedata.normalize("NFKD", letter)
    base, rest = parts[0], parts[1:]
    if script := SCRIPTS.get(unicodedata.decomposition(letter).partition(" ")[0]):
        return f"{script}{{{as_text(parts)}}}"
    if base.isascii() and base.isalpha() and rest in ACCENTS:
        return rf"\{ACCENTS[rest]}{{{base}}}"
    if parts != letter and not any(map(unicodedata.combining, parts)):  # such as ½
        return " " * ("⁄" in parts) + "".join(map(_letter, parts))
    return f"[U+{ord(letter):04X}]"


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
