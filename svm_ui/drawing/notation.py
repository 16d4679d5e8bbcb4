"""The three sets of letters. Our text is written once, with a mark on each letter that varies."""

import re
from dataclasses import dataclass

from svm_ui.state.knobs import Knobs

_MARK = re.compile(r"@([wtaynm])")
_LATEX = {"α": r"\alpha", "ψ": r"\psi"}


@dataclass(frozen=True)
class Notation:
    """@w is the weights, @t a label, @a a multiplier, @y the decision function; @n and @m count;
    @σ is the Gaussian's parameter."""

    title: str
    letters: str  # what stands for w, t, a, y, n and m
    uses_gamma: bool

    def _letter(self, mark: re.Match[str]) -> str:
        return self.letters["wtaynm".index(mark[1])]

    def text(self, template: str) -> str:
        text = _MARK.sub(self._letter, template)
        if not self.uses_gamma:
            return text.replace("@σ", "σ")
        text = text.replace("smaller σ", "larger γ").replace("wider σ", "smaller γ")
        return text.replace("@σ", "γ").replace("ₙ", "ᵢ").replace("ₘ", "ⱼ")

    def latex(self, template: str) -> str:
        def letter(mark: re.Match[str]) -> str:
            symbol = _LATEX.get(self._letter(mark), self._letter(mark))
            return rf"{{\boldsymbol {symbol}}}" if mark[1] == "w" else f"{{{symbol}}}"

        return _MARK.sub(letter, template)


NOTATIONS = {
    "bishop": Notation("w, tₙ, aₙ, σ (Bishop)", "wtaynm", uses_gamma=False),
    "common": Notation("w, yᵢ, αᵢ, γ", "wyαfij", uses_gamma=True),
    "psi": Notation("ψ, yᵢ, αᵢ, γ", "ψyαfij", uses_gamma=True),
}


def chosen_notation(knobs: Knobs) -> Notation:
    return NOTATIONS[knobs.choice("notation", NOTATIONS)]
