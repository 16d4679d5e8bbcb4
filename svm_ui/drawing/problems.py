"""The primal and the dual as two cards: the formulas, the source that runs, and cvxpy's outcome."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache

from svm_core.dual import dual_problem
from svm_core.numerals import decimal
from svm_core.primal import primal_problem
from svm_core.runs import INACCURATE, OUT_OF_RANGE, OUT_OF_TIME, TOO_LARGE, Outcome, Run, Side
from svm_ui.drawing import marks
from svm_ui.drawing.controls import Switch
from svm_ui.drawing.markup import maths_html
from svm_ui.drawing.picture import Card, Picture
from svm_ui.state.knobs import Knobs
from svm_ui.state.messages import Patch
from svm_ui.state.stored import DROP

DIGITS = 10
VARIABLES: dict[Side, marks.Symbol] = {"primal": "w", "dual": "a"}
COLOURS = {side: marks.SYMBOLS[symbol] for side, symbol in VARIABLES.items()}


@dataclass(frozen=True)
class Part:
    """A part of a problem that a switch can drop, as it stands in the formula and in the source."""

    label: str
    latex: str
    source: str


PARTS: dict[Side, dict[str, Part]] = {
    "primal": {
        "half": Part("Drop the ½", r"\tfrac12", " / 2"),
        "bias": Part("Drop @b", "{}+@b", " + b"),
    },
    "dual": {
        "balance": Part("Drop Σ@aₙ@tₙ = 0", r"\sum_@n @a_@n @t_@n=0", "t @ a == 0"),
        "sign": Part("Drop @aₙ ≥ 0", r"@a_@n\ge0", "a >= 0"),
        "cap": Part("Drop the cap C", r"@a_@n\le C", "a <= C"),
    },
}
FUNCTIONS: dict[Side, Callable[..., object]] = {"primal": primal_problem, "dual": dual_problem}
SEARCHES_FOR = {
    "primal": "finds @w and @b; a small ‖@w‖ is a wide margin",
    "dual": "finds a multiplier @aₙ for each point",
}


def dropped(knobs: Knobs) -> str:
    """The name of the part that is dropped, if any."""
    return knobs.choice(DROP, ["", *PARTS["primal"], *PARTS["dual"]])


def show_problems(picture: Picture, drop: str, outcomes: Mapping[Side, Outcome | str]) -> None:
    """Text in place of an outcome says why there is none yet."""
    picture.cards = [_card(picture, side, drop, outcome) for side, outcome in outcomes.items()]


def _card(picture: Picture, side: Side, drop: str, outcome: Outcome | str) -> Card:
    parts, notation = PARTS[side], picture.notation
    scene, is_soft = picture.scene, not picture.scene.hard
    shown = {
        name: part.latex + "_@n" * (name == "cap" and scene.is_weighted)
        for name, part in parts.items()
    }
    if drop in shown:
        shown[drop] = rf"\htmlClass{{dropped}}{{\cancel{{{shown[drop]}}}}}"
    if side == "primal":
        total = r"+\sum_@n C_@n@ξ_@n" if scene.is_weighted else r"+C\sum_@n@ξ_@n"
        cost, slack = (total, r"-@ξ_@n,\ \ @ξ_@n\ge0") if is_soft else ("", "")
        aim = "minimise", rf"{shown['half']}\|@w\|^2{cost}"
        rules = rf"@t_@n(@w\cdot\phi(\mathbf x_@n){shown['bias'] * scene.bias})\ge1{slack}"
    else:
        pairs = r"\sum_{@n,@m}@a_@n @a_@m @t_@n @t_@m\,k(\mathbf x_@n,\mathbf x_@m)"
        aim = "maximise", rf"\sum_@n @a_@n-\tfrac12{pairs}"
        rules = r",\ \ ".join(
            [*[shown["balance"]] * scene.bias, shown["sign"], *[shown["cap"]] * is_soft]
        )
    formulas = [
        (words, maths_html(latex, notation)) for words, latex in (aim, ("subject to", rules))
    ]
    source = _source(FUNCTIONS[side], parts[drop].source if drop in parts else "")
    whole = Patch(values={DROP: ""})
    switches = [
        Switch(name, notation.html(part.label), "", name == drop, whole, Patch(values={DROP: name}))
        for name, part in parts.items()
    ]
    gist, told = notation.html(SEARCHES_FOR[side]), _outcome(outcome, len(picture.scene.t))
    return Card(side, side.title(), gist, formulas, source, switches, *told)


@cache
def _source(function: Callable[..., object], struck: str) -> tuple[str, str, str]:
    """The source before the struck part, that part, and the rest. It is narrowed to fit a card."""
    body = inspect.getsource(function).partition("\n")[2].rstrip().replace("    ", "  ")
    parameters = ", ".join(inspect.signature(function).parameters)
    text = f"def {function.__name__}({parameters}):\n{body}"
    return text.partition(struck) if struck else (text, "", "")


def _outcome(outcome: Outcome | str, count: int) -> tuple[str, str]:
    """The value, and a line about it."""
    if isinstance(outcome, str):
        return "…", outcome
    if isinstance(outcome, Run):
        size = f"{outcome.variables:,} variables for {_seen(len(outcome.rows), count)}"
        how = f"solved in {decimal(1000 * outcome.seconds, 2)} ms"
        return decimal(outcome.objective, DIGITS), f"{size}, {how}"
    if outcome.status == INACCURATE:
        return "none", "cvxpy's answer could not be confirmed"
    if outcome.status in (TOO_LARGE, OUT_OF_RANGE, OUT_OF_TIME):
        return "none", f"Not solved: {outcome.status}"
    status = outcome.status.replace("_", ", ")
    return status, f"cvxpy was given {_seen(outcome.points, count)}"


def _seen(points: int, count: int) -> str:
    return f"all {count:,} points" if points == count else f"{points:,} of {count:,} points"
