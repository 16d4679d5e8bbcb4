"""The primal beside the dual, each as cvxpy solves it."""

from svm_core import Comparison, NotSeparable, Solution
from svm_core.numerals import decimal
from svm_core.runs import SIDES, Outcome, Side
from svm_core.theory.spoiling import SPOILERS, has_no_optimum
from svm_ui.course import break_it
from svm_ui.drawing import marks, solving
from svm_ui.drawing.dead_ends import explained, need_two_classes
from svm_ui.drawing.machine import draw_machine, field_of_run
from svm_ui.drawing.markup import Kind
from svm_ui.drawing.picture import Layout, Picture
from svm_ui.drawing.problems import COLOURS, DIGITS, VARIABLES, dropped, show_problems
from svm_ui.drawing.settings import machine_controls, rare_controls
from svm_ui.drawing.solving import Solver
from svm_ui.drawing.step import EVERY_TOOL, Chapter
from svm_ui.state.knobs import Knobs
from svm_ui.state.patches import OPENING

PAGE = Chapter("primal_vs_dual", "playground")

AT_ONCE = 60  # points; with more, the first picture does not wait for cvxpy


@PAGE.step("primal-and-dual", OPENING, Layout.PROBLEMS, EVERY_TOOL)
def primal_and_dual(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    picture.controls, picture.folded = machine_controls(picture), rare_controls(picture)
    drop = dropped(knobs)
    show_problems(picture, drop, dict.fromkeys(SIDES, "Hidden" if solver.hidden else "Not solved"))
    if solver.hidden:
        return
    need_two_classes(picture)
    try:
        optimum = solver.solve()
    except NotSeparable as error:
        _overlap(picture, solver, drop, error)
        return
    if not _is_cvxpys_turn(picture, solver, drop):
        _wait(picture, optimum, drop)
        return
    both = solving.compared(optimum)
    outcomes: dict[Side, Outcome] = {"primal": _outcome(both.primal), "dual": _outcome(both.dual)}
    if drop:
        spoilt = outcomes[SPOILERS[drop].side] = solving.spoilt(drop, optimum)
        break_it.show(picture, drop, spoilt, optimum)
        picture.machine = None  # the problem on screen is not the one that it solves
    else:
        _unbroken(picture, optimum, both)
    show_problems(picture, drop, outcomes)


def _is_cvxpys_turn(picture: Picture, solver: Solver, drop: str) -> bool:
    """cvxpy is too slow to follow a drag. If it must wait, this asks for a follow-up."""
    if solver.pace == "moving":
        show_problems(picture, drop, dict.fromkeys(SIDES, "cvxpy solves it when you let go"))
        return False
    if solver.pace != "follow-up" and len(picture.scene.t) > AT_ONCE:
        show_problems(picture, drop, dict.fromkeys(SIDES, "cvxpy is solving it"))
        solver.progress = 0.5
        return False
    return True


def _outcome(solution: Solution) -> Outcome:
    outcome = solution.run or solution.no_answer
    assert outcome is not None
    return outcome


def _wait(picture: Picture, optimum: Solution, drop: str) -> None:
    if drop:
        break_it.draw_true_boundary(picture, optimum)
    else:
        draw_machine(picture, optimum)
    picture.notice(
        "Waiting for cvxpy",
        "Meanwhile the picture is from SVM Lab's own faster solver. Its certified optimum is "
        f"{decimal(optimum.objective, DIGITS)}.",
    )


def _unbroken(picture: Picture, optimum: Solution, both: Comparison) -> None:
    if both.agree:
        text = f"Neither was told the other's answer. {both.verdict}"
        picture.notice("They agree", text, kind=Kind.SUCCESS)
    else:
        picture.notice("cvxpy did not confirm the agreement", both.verdict, kind=Kind.FAILURE)
    draw_machine(picture, optimum)
    for side, solution, dash in zip(SIDES, (both.primal, both.dual), ("dash", "dot"), strict=True):
        if solution.run and solution.solved_by == "cvxpy" and not optimum.flat:
            path = field_of_run(picture, solution.run).line(0)
            line = marks.line(f"{side}'s boundary", path, COLOURS[side], 7, dash, legend=True)
            picture.under.insert(
                -1, marks.of(VARIABLES[side], line)
            )  # beneath the certified boundary


def _overlap(picture: Picture, solver: Solver, drop: str, error: NotSeparable) -> None:
    """Our witness, and beside it what cvxpy says."""
    picture.notices.append(explained(picture, error).notice)
    if not _is_cvxpys_turn(picture, solver, drop):
        return
    scene = picture.scene
    outcomes: dict[Side, Outcome] = {
        side: solving.overlapping(side, scene, error.witness, drop) for side in SIDES
    }
    show_problems(picture, drop, outcomes)
    if missed := [side for side in SIDES if not has_no_optimum(outcomes[side])]:
        picture.notice(
            f"cvxpy did not see this in the {' or the '.join(missed)}",
            "It computes with rounded numbers, and that is not enough here. The proof on the plot "
            "uses exact arithmetic, so trust the proof.",
        )
    if drop:
        break_it.changes_nothing(
            picture, drop, "There was no optimum before, and there is none now."
        )
