"""The playground."""

from svm_core import Linear, Solution, SVMError
from svm_core.files.writing import worked
from svm_core.numerals import decimal
from svm_core.runs import MAX_POINTS
from svm_core.theory.features import SHORT_LIST, boundary_equation
from svm_ui.drawing.controls import Button, Buttons, Control, Heading, knob_switch
from svm_ui.drawing.dead_ends import DeadEnd, draw_if_solvable, need_two_classes
from svm_ui.drawing.feature_space import feature_chart, lifted
from svm_ui.drawing.lines import draw_weights, line_of
from svm_ui.drawing.machine import count_facts, margin_fact, write_multipliers
from svm_ui.drawing.numbers import Number
from svm_ui.drawing.picture import Layout, Picture
from svm_ui.drawing.search import cell_name, grid_search, load_the_best
from svm_ui.drawing.settings import machine_controls, rare_controls
from svm_ui.drawing.solving import Solver, already_compared, compared
from svm_ui.drawing.step import EVERY_TOOL, Chapter
from svm_ui.drawing.trying import draw_test_set, trying_controls
from svm_ui.drawing.ways_out import edit
from svm_ui.drawing.worked import write_worked_solution
from svm_ui.state.knobs import OF_POINTS, Knobs
from svm_ui.state.messages import Patch
from svm_ui.state.patches import NO_TEST_SET, OPENING, scaling_patch

PAGE = Chapter("playground", "playground", is_first=True)

MOST_TIED = 4  # cells of a search that are named


@PAGE.step("playground", OPENING, tools=EVERY_TOOL)
def playground(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    scene, is_small = picture.scene, len(picture.scene.t) <= worked.MAX_POINTS
    controls = picture.controls = machine_controls(picture)
    writes = knob_switch(controls, knobs, "multipliers", "Multipliers @a", "write them on the plot")
    works = is_small and knob_switch(controls, knobs, "worked", "Worked solution", "step by step")
    choosing: list[Control] = [Heading("choosing", "Choose C and the kernel's width")]
    searches = knob_switch(choosing, knobs, "search", "Search", "try a grid of values")
    if len(scene.test_t):
        choosing.append(Buttons("test set", [edit("Remove the test set", **NO_TEST_SET)]))

    space = None if searches else lifted(scene)
    if searches or space:
        picture.layout = Layout.EQUALS
    solution = _drawn(picture, solver)
    if space:
        picture.chart = feature_chart(picture, knobs, space, solution)
    if is_small and (works or space):
        picture.number_points(range(len(scene.t)))
    if solution:
        if isinstance(solution.kernel, Linear) and scene.dimensions == 2 and not solution.flat:
            draw_weights(picture, line_of(solution))
        if writes:
            write_multipliers(picture, solution)
        if works and solver.pace != "moving":  # typesetting it takes several frames
            write_worked_solution(picture, solution)
        margin_fact(picture, solution)
        picture.fact("Street's width, 2/‖@w‖", 2 * solution.margin)
        count_facts(picture, solution)
    if len(scene.test_t):
        draw_test_set(picture, solution)
    if solution:
        _facts(picture, solution)
        picture.fact("Primal = dual", _cvxpys_check(solver, solution))
    trying = trying_controls(picture, knobs, None if solver.hidden else solution)
    if searches and not solver.hidden:
        _search(picture, knobs, solver, choosing)
    picture.folded = [*rare_controls(picture), *trying, *choosing]
    _offer_to_standardise(picture, knobs)


def _drawn(picture: Picture, solver: Solver) -> Solution | None:
    """At a dead end the settings stay, since they are the way out."""
    try:
        need_two_classes(picture)
    except DeadEnd as end:
        picture.notices.append(end.notice)
        return None
    return draw_if_solvable(picture, solver)


def _offer_to_standardise(picture: Picture, knobs: Knobs) -> None:
    scene = picture.scene
    declined = f"{OF_POINTS}unscaled"
    if scene.scaling or not scene.has_unequal_spreads or knobs.flag(declined):
        return
    narrow, wide = sorted(scene.inputs.std(axis=0))
    picture.notice(
        "The two axes differ widely in range",
        f"One spreads {decimal(wide / narrow, 2)} times as far as the other, so it will count for "
        "more. Standardising gives them an equal say, but it changes the numbers of the problem.",
        edit("Standardise them", **scaling_patch(scene.plotted, True)),
        Button("Keep my numbers", Patch(values={declined: True})),
    )


def _search(picture: Picture, knobs: Knobs, solver: Solver, controls: list[Control]) -> None:
    try:
        tally = grid_search(picture, knobs, solver, controls, picture.scene.kernel)
    except DeadEnd:  # which is already on screen
        return
    except SVMError as error:
        picture.notice("There is no search", str(error))
        return
    controls.append(load_the_best(tally))
    if tally.best:
        names = [cell_name(picture.notation, cell) for cell in tally.best]
        more = [f"and {len(names) - MOST_TIED} more"] * (len(names) > MOST_TIED)
        picture.fact("Least error in the search", f"{tally.least:,} of {tally.search.tested:,}")
        picture.fact("Found at", "; ".join(names[:MOST_TIED] + more))


def _facts(picture: Picture, solution: Solution) -> None:
    scene = picture.scene
    units = " (standardised)" * bool(scene.scaling)
    if solution.kernel.feature_count(scene.dimensions) <= SHORT_LIST:
        w = 0 * solution.w if solution.flat else solution.w
        picture.fact(
            f"Weights @w{units}", Number(w if len(w) > 1 else w[0], 4 if len(w) < 3 else 3)
        )
    else:
        picture.fact("Weights @w", f"Σ @aₙ@tₙφ(xₙ), of length {decimal(1 / solution.margin, 4)}")
    picture.fact("Bias @b", Number(solution.b, beside=1) if scene.bias else "fixed at 0")
    if equation := boundary_equation(solution):
        picture.fact(f"Boundary{units}", equation)
    if scene.is_weighted:
        plus, minus = (decimal(scene.C * weight, 6) for weight in scene.weights)
        picture.fact("Cost of slack", f"{plus} for class +1, and {minus} for −1")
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
