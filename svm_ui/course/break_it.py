"""Break it: what happened when a line was dropped, and what the line was for."""

import math
from dataclasses import dataclass

import numpy as np

from svm_core import Linear, Solution
from svm_core.agreement import Y_TOLERANCE, difference, shortfall
from svm_core.arrays import Indices
from svm_core.certificate import TOLERANCE
from svm_core.numerals import decimal
from svm_core.repair import eigenvalues
from svm_core.runs import MAX_POINTS, OUT_OF_TIME, TOO_LARGE, NoAnswer, Outcome, Run
from svm_core.theory.spoiling import SPOILERS, has_no_optimum
from svm_ui.drawing import marks, solving
from svm_ui.drawing.dead_ends import load
from svm_ui.drawing.machine import (
    SIGN_UNKNOWN_BELOW,
    boundary_path,
    draw_errors,
    draw_field,
    draw_machine,
    field_of_run,
    point_size,
)
from svm_ui.drawing.markup import Kind
from svm_ui.drawing.picture import Picture


@dataclass(frozen=True)
class Lesson:
    missing: str  # completes "without …"
    purpose: str
    if_no_optimum: str
    if_unchanged: str
    matters_on: str  # a data set


_NEEDS_B = "No boundary with b = 0 separates these classes."
_B_IS_ZERO = "The best boundary for these points can already have b = 0."

LESSONS = {
    "half": Lesson(
        "the ½",
        "The ½ is there so that the derivative of ½‖@w‖² is simply @w. The dual was derived with "
        "the ½, so the two values match only if it stays.",
        "",
        "The best @w for these points is 0, so ‖@w‖² and ½‖@w‖² are equal.",
        "blobs",
    ),
    "bias": Lesson(
        "b",
        "The bias b lets the boundary shift. Without it, the boundary must pass through the "
        "origin, where every feature is 0.",
        _NEEDS_B,
        _B_IS_ZERO,
        "three-points",
    ),
    "balance": Lesson(
        "Σ@aₙ@tₙ = 0",
        "This constraint does the job of b in the dual. It comes from setting the Lagrangian's "
        "derivative with respect to b to zero (lesson 2). Without it, there is no b.",
        _NEEDS_B,
        _B_IS_ZERO,
        "three-points",
    ),
    "sign": Lesson(
        "@aₙ ≥ 0",
        "With @aₙ ≥ 0, a point far out on its own side gets @aₙ = 0 and is ignored. Without it, "
        "no point may be farther out than its margin line: a negative @aₙ pulls the line to it.",
        "Every point would have to lie exactly on its margin line, and these cannot.",
        "No point is farther out than its margin line, so no multiplier gains by being negative.",
        "blobs",
    ),
    "cap": Lesson(
        "@aₙ ≤ C",
        "The cap C limits the influence of any one point, so a soft margin can leave one on the "
        "wrong side. Without the cap, the dual is the same as for a hard margin.",
        "The classes overlap, so the multipliers can keep growing and never separate them.",
        "No multiplier needs to be larger than C.",
        "overlap",
    ),
}
TWINS = {"bias": "balance", "balance": "bias"}  # each is the dual of the other


def show(picture: Picture, drop: str, outcome: Outcome, optimum: Solution) -> None:
    if isinstance(outcome, NoAnswer):
        draw_true_boundary(picture, optimum)
        _no_answer(picture, drop, outcome, optimum)
    elif shortfall(outcome, optimum).in_tolerances <= 1:
        why = LESSONS[drop].if_unchanged
        if drop == "cap" and optimum.is_hard:
            why = "The margin is set to Hard, which has no cap to drop."
        if drop in TWINS and not optimum.bias:
            why = "The machine is set to have no bias, so this part is already missing."
        changes_nothing(picture, drop, why)
        draw_machine(picture, optimum)
    else:
        _draw_spoilt(picture, drop, outcome, optimum)
        _disagree(picture, drop, _what_changed(drop, outcome, optimum))
        if drop in TWINS:
            _twin(picture, TWINS[drop], outcome, optimum)


def changes_nothing(picture: Picture, drop: str, why: str) -> None:
    lesson = LESSONS[drop]
    picture.notice(
        f"Dropping {lesson.missing} changes nothing here",
        f"{why}\n{lesson.purpose}",
        load(lesson.matters_on, "Load an example where it matters (Undo brings your points back)"),
    )


def draw_true_boundary(picture: Picture, optimum: Solution) -> None:
    path = boundary_path(picture, optimum)
    picture.under.append(marks.line("correct boundary", path, marks.INK, 2, legend=True))


def _disagree(picture: Picture, drop: str, what_happened: str) -> None:
    text = f"{what_happened}\n{LESSONS[drop].purpose}"
    picture.notice("They disagree", text, kind=Kind.FAILURE)


def _no_answer(picture: Picture, drop: str, outcome: NoAnswer, optimum: Solution) -> None:
    lesson, side = LESSONS[drop], SPOILERS[drop].side
    if has_no_optimum(outcome):
        picture.badge = f"Without {lesson.missing}, the {side} is {outcome.status}"
        meaning = "no @w meets every constraint" if side == "primal" else "its value has no maximum"
        _disagree(
            picture,
            drop,
            f"cvxpy reports that the {side} is now {outcome.status}: {meaning}. "
            f"{lesson.if_no_optimum}",
        )
        return
    reason = "Its answer could not be confirmed, probably because rounding spoilt it."
    if outcome.status == TOO_LARGE:
        reason = f"A broken problem needs all the points, and cvxpy gets at most {MAX_POINTS:,}."
    elif outcome.status == OUT_OF_TIME:
        reason = "It ran out of time."
    elif drop in TWINS and _needs_its_bias(optimum):
        reason = (
            "This kernel is valid here only with a bias. Without one, its Gram matrix has a "
            "negative eigenvalue, so the problem is not convex."
        )
    picture.notice(
        f"cvxpy could not solve the {side} without {lesson.missing}",
        f"{reason}\n{lesson.purpose}",
        load(lesson.matters_on, "Load an example where it can (Undo brings your points back)"),
    )


def _needs_its_bias(optimum: Solution) -> bool:
    kernel = optimum.kernel
    return not kernel.always_valid and eigenvalues(kernel, optimum.X, bias=False)[0] < 0


def _what_changed(drop: str, run: Run, optimum: Solution) -> str:
    side, missed = SPOILERS[drop].side, shortfall(run, optimum)
    value = f"the {side}'s value is {_growth(run.objective / optimum.objective)}"
    if missed.relative_y <= Y_TOLERANCE:
        return f"The boundary has not moved, but {value}."
    wrong, before = len(_errors(run, optimum)), len(optimum.errors)
    moved = f"The machine is different, and {value}."
    if wrong != before:
        moved += f" It misclassifies {wrong:,} of the points, instead of {before:,}."
    if drop == "half":
        moved += " ‖@w‖² now counts double beside the slack, which is the same as halving C."
    return moved


def _growth(ratio: float) -> str:
    if math.isclose(ratio, 2, rel_tol=TOLERANCE):
        return "exactly twice what it was"
    if abs(ratio - 1) < 0.1:
        return f"{decimal(100 * (ratio - 1), 2)}% higher"
    return f"{decimal(ratio)} times what it was"


def _errors(run: Run, optimum: Solution) -> Indices:
    return np.flatnonzero(optimum.t * run.y <= SIGN_UNKNOWN_BELOW)


def _twin(picture: Picture, twin: str, run: Run, optimum: Solution) -> None:
    other = solving.spoilt(twin, optimum)
    if isinstance(other, Run) and difference(run, other, optimum).in_tolerances <= 1:
        picture.notice(
            "The same mistake in the other problem",
            f"As an extra test, cvxpy solved the {SPOILERS[twin].side} without "
            f"{LESSONS[twin].missing}. It got this same red boundary, and the value "
            f"{decimal(other.objective, 7)} again.",
        )


def _draw_spoilt(picture: Picture, drop: str, run: Run, optimum: Solution) -> None:
    X, a = picture.scene.X, run.alpha
    picture.badge = f"Broken: without {LESSONS[drop].missing}"
    if np.ptp(run.y) > Y_TOLERANCE:
        field, name = field_of_run(picture, run), f"without {LESSONS[drop].missing}"
        draw_field(picture, field, marks.line(name, field.line(0), marks.WRONG, 5, legend=True))
        if field.blank.any():
            picture.aside = "Where nothing is shaded, the score is too near 0 to tell its sign."
    else:
        picture.badge += ", @w = 0"
    draw_true_boundary(picture, optimum)
    draw_errors(picture, X[_errors(run, optimum)])
    rounding, size = TOLERANCE * np.abs(a).max(), 1.8 * point_size(len(X))
    picture.over += [
        marks.rings("@aₙ < 0", X[a < -rounding], marks.WRONG, size, 1.2),
        marks.rings("@aₙ > C", X[a > optimum.C + rounding], marks.WRONG, size, 1.2),
    ]
    if drop in TWINS and isinstance(optimum.kernel, Linear):
        name = "origin" + " (the mean)" * bool(picture.scene.scaling)
        picture.over.append(marks.dots(name, np.zeros(2), marks.INK, 15, "diamond", legend=True))
