"""The playground."""

from svm_core import Linear, Solution
from svm_core.numerals import decimal
from svm_core.runs import MAX_POINTS
from svm_core.theory.features import SHORT_LIST, boundary_equation
from svm_ui.drawing.controls import knob_switch
from svm_ui.drawing.dead_ends import need_two_classes
from svm_ui.drawing.lines import draw_weights, line_of
from svm_ui.drawing.machine import count_facts, draw_machine, margin_fact, write_multipliers
from svm_ui.drawing.numbers import Number
from svm_ui.drawing.picture import Picture
from svm_ui.drawing.settings import machine_controls
from svm_ui.drawing.solving import Solver, already_compared, compared
from svm_ui.drawing.step import EVERY_TOOL, Chapter
from svm_ui.state.knobs import Knobs
from svm_ui.state.scene import OPENING

PAGE = Chapter("playground", "playground", is_first=True)


@PAGE.step("playground", OPENING, tools=EVERY_TOOL)
def playground(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    controls = picture.controls = machine_controls(picture)
    writes = knob_switch(controls, knobs, "multipliers", "Multipliers @a", "write them on the plot")
    need_two_classes(picture)
    solution = solver.solve()
    draw_machine(picture, solution)
    if isinstance(solution.kernel, Linear) and not solution.flat:
        draw_weights(picture, line_of(solution))
    if writes:
        write_multipliers(picture, solution)
    _facts(picture, solution)
    picture.fact("Primal = dual", _cvxpys_check(solver, solution))


def _facts(picture: Picture, solution: Solution) -> None:
    units = " (standardised)" * bool(picture.scene.scaling)
    margin_fact(picture, solution)
    picture.fact("Street's width, 2/‖@w‖", 2 * solution.margin)
    count_facts(picture, solution)
    if solution.kernel.feature_count(2) <= SHORT_LIST:
        w = 0 * solution.w if solution.flat else solution.w
        picture.fact(f"Weights @w{units}", Number(w, 4 if len(w) == 2 else 3))
    else:
        picture.fact("Weights @w", f"Σ @aₙ@tₙφ(xₙ), of length {decimal(1 / solution.margin, 4)}")
    picture.fact("Bias @b", Number(solution.b, beside=1))
    if equation := boundary_equation(solution):
        picture.fact(f"Boundary{units}", equation)
    picture.fact("Optimal value (our own solver)", solution.objective)


def _cvxpys_check(solver: Solver, solution: Solution) -> str:
    both = None
    if solver.pace != "moving":
        if len(solution.deciding_rows) > MAX_POINTS:
            return "too large for cvxpy"
        both = compared(solution) if solver.pace == "idle" else already_compared(solution)
    if both is None:
        solver.idle_work = True
        return "cvxpy checks at a pause"
    return f"yes, to {decimal(both.gap, 1)} in cvxpy" if both.agree else "cvxpy fell short"
