"""The three sets of letters. Our text is written once, with a mark on each symbol.

@w is the weights, @b the bias, @t a label, @a a multiplier, @ξ a slack, @y the decision function,
and @σ the Gaussian's parameter. @n and @m count the points, and ₙ and ₘ are those as subscripts.
"""

import html
import re
from dataclasses import dataclass
from functools import cache

from svm_ui.drawing.marks import SYMBOLS

_MARK = re.compile("@([wbtaξyσnm])|([ₙₘ])")
_COMMANDS = {"α": r"\alpha", "ψ": r"\psi", "ξ": r"\xi", "σ": r"\sigma", "γ": r"\gamma"}
_BISHOP = "wbtaξyσnmₙₘ"


@dataclass(frozen=True)
class Notation:
    title: str
    letters: str  # what stands for each of Bishop's

    @property
    def uses_gamma(self) -> bool:
        return self.letter("σ") == "γ"

    def letter(self, symbol: str) -> str:
        return self.letters[_BISHOP.index(symbol)]

    def latex_letter(self, symbol: str, bold: bool = True) -> str:
        letter = _COMMANDS.get(self.letter(symbol), self.letter(symbol))
        return rf"{{\boldsymbol {letter}}}" if symbol == "w" and bold else f"{{{letter}}}"

    def text(self, template: str) -> str:
        return _MARK.sub(lambda mark: self.letter(mark[0][-1]), template)

    def html(self, template: str) -> str:
        def tagged(mark: re.Match[str]) -> str:
            letter = self.letter(mark[0][-1])
            return f'<var data-symbol="{mark[1]}">{letter}</var>' if mark[1] in SYMBOLS else letter

        return _MARK.sub(tagged, html.escape(template, quote=False))

    def latex(self, template: str, tagged: bool = False) -> str:
        """Only the canvas's typesetter takes `tagged` symbols, which it colours."""

        def letter(mark: re.Match[str]) -> str:
            is_whole = not template.startswith("_", mark.end())  # w₁ is not a vector
            plain = self.latex_letter(mark[0][-1], bold=is_whole)
            is_tagged = tagged and mark[1] in SYMBOLS
            return rf"{{\htmlData{{symbol={mark[1]}}}{plain}}}" if is_tagged else plain

        return _MARK.sub(letter, template)


NOTATIONS = {
    "bishop": Notation("w, tₙ, aₙ, σ (Bishop)", _BISHOP),
    "common": Notation("w, yᵢ, αᵢ, γ", "wbyαξfγijᵢⱼ"),
    "psi": Notation("ψ, yᵢ, αᵢ, γ", "ψbyαξfγijᵢⱼ"),
}


def notation_named(name: str) -> Notation:
    return NOTATIONS.get(name, NOTATIONS["bishop"])


@cache
def standing_formulas(notation: Notation, is_linear: bool) -> dict[str, str]:
    """LaTeX for the blanks that no step need fill. A linear machine has no φ and no k."""
    x, n, m = r"\mathbf x", r"\mathbf x_@n", r"\mathbf x_@m"
    distance = r"\|\mathbf x-\mathbf z\|^2"
    formulas = {
        "new_x": x if is_linear else rf"\phi({x})",
        "x_n": n if is_linear else rf"\phi({n})",
        "x_m": m if is_linear else rf"\phi({m})",
        "m_dot_n": rf"{m}\cdot{n}" if is_linear else f"k({m},{n})",
        "m_dot_x": rf"{m}\cdot{x}" if is_linear else f"k({m},{x})",
        "gaussian": rf"\exp(-\gamma{distance})"
        if notation.uses_gamma
        else rf"\exp\big({{-{distance}}}/(2\sigma^2)\big)",
        "twice_gamma": r"2\gamma" if notation.uses_gamma else r"1/\sigma^2",
    }
    return {name: notation.latex(latex) for name, latex in formulas.items()}
