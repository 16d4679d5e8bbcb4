"""The playground, and the primal beside the dual."""

from svm_core import Solution
from svm_core.arrays import Indices
from svm_core.numerals import decimal, number
from svm_ui.drawing.controls import machine_controls
from svm_ui.drawing.dead_ends import need_two_classes
from svm_ui.drawing.machine import draw_machine, ghost
from svm_ui.drawing.picture import Picture
from svm_ui.drawing.render import view
from svm_ui.drawing.solving import compared

INSTANT_PRIMAL = 60  # points; with more, the dual's picture does not wait for the primal


@view
def playground(picture: Picture) -> None:
    picture.controls = machine_controls(picture)
    need_two_classes(picture)
    solution = picture.solve()
    draw_machine(picture, solution)
    picture.fact(
        "Primal = dual", f"{number(solution.objective, 4)} (gap {decimal(solution.gap, 1)})"
    )


@view
def primal_and_dual(picture: Picture) -> None:
    scene = picture.scene
    picture.controls = machine_controls(picture)
    need_two_classes(picture)
    dual = picture.solve()
    draw_machine(picture, dual, facts=False)
    picture.number_points(numbered(dual))
    if len(scene.t) > INSTANT_PRIMAL and picture.pace != "follow-up":
        picture.progress = 0.5 if picture.pace == "settled" else None
        picture.fact("Primal optimum", "…")
        picture.fact("Dual optimum", dual.objective, 10)
        return
    both = compared(scene.X, scene.t, scene.kernel, scene.C, keep=picture.pace != "moving")
    picture.under.append(ghost(picture, "primal's boundary", both.primal, "dash"))
    picture.fact("Primal optimum", both.primal.objective, 10)
    picture.fact("Dual optimum", both.dual.objective, 10)
    picture.fact("Relative gap", decimal(both.gap, 1))
    picture.fact("Verdict", "They agree" if both.agree else "They differ")


def numbered(solution: Solution) -> Indices:
    """The points whose numbers fit on the plot. Hovering gives the others'."""
    if len(solution.t) <= 40:
        return solution.t.nonzero()[0]
    return solution.support[solution.alpha[solution.support].argsort(kind="stable")[::-1][:40]]
