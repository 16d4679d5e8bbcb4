"""Lesson 6: inside a solver."""

import numpy as np

from svm_core import Solution
from svm_core.contours import Field, grid_over
from svm_core.numerals import decimal
from svm_core.theory.smo import History, Step, record
from svm_ui.course.bookends import add_recap, add_start
from svm_ui.drawing import charts, marks
from svm_ui.drawing.charts import axis, pairs
from svm_ui.drawing.controls import Player, Slider
from svm_ui.drawing.dead_ends import Unsuited, solved
from svm_ui.drawing.machine import draw_field, draw_rings, ghost
from svm_ui.drawing.marks import ACCENT, INK, MUTED, SYMBOLS, WRONG
from svm_ui.drawing.memory import remembered
from svm_ui.drawing.numbers import Number
from svm_ui.drawing.picture import Layout, Picture
from svm_ui.drawing.solving import Solver, fingerprint
from svm_ui.drawing.step import DRAGGING, Chapter
from svm_ui.state.knobs import Knobs
from svm_ui.state.scene import Json

LESSON = Chapter("solver", main="smo")

MAX_POINTS = 1000  # SMO, as written for reading, keeps the whole Gram matrix
EIGHT = {
    "x": [2.5, 1, 2, -0.8, -2.5, -1, -2, 0.8],
    "y": [1.5, 2, -0.5, 0.6, -1, -2, 1, -1.5],
    "labels": [0, 0, 0, 0, 1, 1, 1, 1],
    "hard": False,
}
TAKEN = "steps taken"  # a pick, so that new points start from the beginning


add_start(LESSON, EIGHT)
add_recap(LESSON, EIGHT)


def _stops(last: int) -> list[int]:
    """Every step at first, and then ever fewer, so that even a long run plays in half a minute."""
    return sorted({*range(min(last, 25)), *map(round, np.geomspace(1, last, 50).tolist())})


def _run(picture: Picture, knobs: Knobs, solver: Solver) -> tuple[Solution, History, int]:
    """Draw the machine after as many steps as the learner has taken, and return that count."""
    scene = picture.scene
    picture.fill(most_points=MAX_POINTS)
    if len(scene.t) > MAX_POINTS:
        raise Unsuited("too_many")
    solution = solved(picture, solver)
    kernel, origin = solution.kernel, solution.kernel.origin(scene.X)
    X = scene.X - origin
    key = ("smo", fingerprint(scene.X, scene.t), scene.kernel, scene.C)
    keep = solver.pace != "moving" or TAKEN in knobs.picks
    history = remembered(key, lambda: record(kernel(X, X), scene.t, scene.C), keep)
    last = len(history.steps)
    count = knobs.whole(TAKEN, 0, 0, last)
    picture.controls.append(Player(TAKEN, _stops(last)))
    a = picture.multipliers = history.alpha(count)
    if count:
        xs, ys = grid_over(scene.box, kernel)
        f = kernel.sums_on_grid(X[a > 0], (a * scene.t)[a > 0], xs - origin[0], ys - origin[1])
        if np.ptp(f) > 1e-9:
            draw_field(picture, Field(xs, ys, f + history.bias[count]))
    draw_rings(picture, scene.X, a, "multipliers so far")
    picture.badge = "Converged" * (history.has_converged(count))
    picture.fill(count=count)
    return solution, history, count


def _mark_pair(picture: Picture, step: Step, name: str) -> None:
    X = picture.scene.X[[step.i, step.j]]
    picture.over += [marks.rings(name, X, ACCENT, 40, 2.5)]
    picture.number_points([step.i, step.j])


@LESSON.step("pair", EIGHT, Layout.EQUALS, DRAGGING)
def pair(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    solution, history, count = _run(picture, knobs, solver)
    coming = min(count, len(history.steps) - 1)
    step, before, after = history.steps[coming], history.alpha(coming), history.alpha(coming + 1)
    _mark_pair(picture, step, "the next pair" if coming == count else "the last pair")
    reach = min(2.1 * step.wanted, 8 * step.taken)
    s = np.linspace(0, reach, 61)
    rise = step.rise(s)
    low, high = min(rise.min(), 0), 1.15 * rise.max()
    forbidden = marks.rectangle(*pairs([min(step.room, reach), reach], [low, high]))
    traces = [
        *[marks.area("past 0 or C", forbidden, WRONG, 0.12, legend=True)] * bool(step.room < reach),
        marks.line("rise", pairs(s, rise), INK, 2.5),
        marks.of(
            "a",
            marks.dots(
                "the step", pairs(step.taken, step.rise(step.taken)), SYMBOLS["a"], 13, legend=True
            ),
        ),
    ]
    picture.chart = charts.chart(
        "The rise in the dual against the size of the step, which is a parabola.",
        traces,
        axis("Step s", range=[0, reach]),
        axis("Rise in D", range=[low, high], **charts.RULED),
    )
    rows = [step.i, step.j]
    X, t = solution.X, solution.t
    first, second = t[rows] - solution.kernel(X[rows], X) @ (before * t)
    picture.fill(C=history.C)
    picture.fill(clipping="clipped to" if step.room < step.wanted else "so the step is")
    picture.fill(
        i=step.i + 1, j=step.j + 1, start=Number(before[rows], 3), end=Number(after[rows], 3)
    )
    values = {
        "first": first,
        "second": second,
        "curve": step.curve,
        "wanted": step.wanted,
        "taken": step.taken,
    }
    picture.fill(**{name: Number(value, 3, beside=1e-3) for name, value in values.items()})
    picture.in_decimals = True


@LESSON.step("smo", EIGHT, Layout.EQUALS, DRAGGING)
def smo(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    solution, history, count = _run(picture, knobs, solver)
    last = len(history.steps)
    text = f"{count:,} of {last:,}"
    picture.controls.append(Slider(TAKEN, "picks", "Steps taken", _stops(last), count, text))
    picture.under.append(ghost(picture, "the optimal boundary", solution))
    if count:
        _mark_pair(picture, history.steps[count - 1], "the last pair")
    picture.chart = charts.chart(
        "Both bounds, closing on the optimum.",
        _bound_traces(history, solution, count),
        axis("Step", range=[0, max(min(last, 2 * count), min(last, 10))]),
        axis("Value", range=[0, 4 * solution.objective]),
    )
    lower, upper = history.lower[count], history.best_upper[count]
    values = {"lower": lower, "optimum": solution.objective, "upper": upper}
    has_converged = history.has_converged(count)
    if not has_converged:
        picture.badge = "Not yet converged"
    digits = _digits(list(values.values()), has_converged)
    picture.fill(**{name: Number(value, digits) for name, value in values.items()})
    picture.fill(gap=Number(max(upper - lower, 0), 4, beside=solution.objective))
    picture.mention(stopped=count == last and not has_converged)
    picture.in_decimals = True


def _digits(values: list[float], has_converged: bool) -> int:
    """As many as make the values look equal if SMO has converged, and unequal if it has not."""

    def is_true_to_it(digits: int) -> bool:
        return (len({decimal(value, digits) for value in values}) == 1) == has_converged

    return next(filter(is_true_to_it, range(6, 0, -1) if has_converged else range(4, 9)), 6)


def _bound_traces(history: History, solution: Solution, count: int) -> list[Json]:
    steps = charts.thinned(count + 1)
    now = pairs(count, [history.lower[count], history.best_upper[count]])
    return [
        marks.line(
            "optimum", pairs([0, len(history.steps)], solution.objective), MUTED, 1, "dot", True
        ),
        marks.line("primal", pairs(steps, history.best_upper[steps]), INK, 2, "dash", True),
        marks.of(
            "a",
            marks.line("dual", pairs(steps, history.lower[steps]), SYMBOLS["a"], 2, legend=True),
        ),
        marks.dots("now", now, INK, 7),
    ]
