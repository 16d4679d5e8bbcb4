"""Lesson 6: inside a solver."""

import math

import numpy as np

from svm_core import Solution
from svm_core.contours import Field, grid_over
from svm_core.theory.smo import MAX_STEPS, History, record
from svm_ui.drawing import charts, marks
from svm_ui.drawing.charts import axis, pairs
from svm_ui.drawing.controls import Player, Slider
from svm_ui.drawing.dead_ends import Unsuited, solved
from svm_ui.drawing.machine import draw_field, draw_rings, ghost
from svm_ui.drawing.marks import ACCENT, INK, MUTED, SYMBOLS
from svm_ui.drawing.numbers import Number
from svm_ui.drawing.picture import Layout, Picture
from svm_ui.drawing.solving import Solver, fingerprint, remembered
from svm_ui.drawing.step import DRAGGING, Chapter
from svm_ui.state.knobs import Knobs
from svm_ui.state.scene import Json

LESSON = Chapter("solver")

MAX_POINTS = 1000  # SMO, as written for reading, keeps the whole Gram matrix
EIGHT = {
    "x": [2.5, 1, 2, -0.8, -2.5, -1, -2, 0.8],
    "y": [1.5, 2, -0.5, 0.6, -1, -2, 1, -1.5],
    "labels": [0, 0, 0, 0, 1, 1, 1, 1],
    "hard": False,
}
TAKEN = "steps taken"  # a pick, so that new points start from the beginning


@LESSON.step("smo", EIGHT, Layout.WIDE_CHART, DRAGGING)
def smo(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    scene = picture.scene
    picture.fill(most_points=MAX_POINTS, most_steps=MAX_STEPS)
    if len(scene.t) > MAX_POINTS:
        raise Unsuited("too_many")
    solution = solved(picture, solver)
    kernel, origin = solution.kernel, solution.kernel.origin(scene.X)
    X = scene.X - origin
    key = ("smo", fingerprint(scene.X, scene.t), scene.kernel, scene.C)
    keep = solver.pace != "moving" or TAKEN in knobs.picks
    history = remembered(key, 5000, lambda: record(kernel(X, X), scene.t, scene.C), keep)
    last = len(history.steps)
    count = knobs.whole(TAKEN, 0, 0, last)
    picture.controls += [
        Player(TAKEN, last),
        Slider(TAKEN, "picks", "Steps taken", list(range(last + 1)), count, f"{count} of {last}"),
    ]
    a = picture.multipliers = history.alpha(count)
    if count:
        xs, ys = grid_over(scene.box, kernel)
        f = kernel.sums_on_grid(X[a > 0], (a * scene.t)[a > 0], xs - origin[0], ys - origin[1])
        if np.ptp(f) > 1e-9:
            draw_field(picture, Field(xs, ys, f + history.bias[count]))
    picture.under.append(ghost(picture, "the optimal boundary", solution))
    draw_rings(picture, scene.X, a, "multipliers so far")
    picture.badge = "Converged" if count == last and history.finished else "Not yet optimal"
    box_traces, box_axes = _pair_box(picture, history, min(max(count, 1), last) - 1)
    picture.chart = charts.chart(
        "The chosen pair's step within its box, and both bounds closing on the optimum.",
        [*box_traces, *_bound_traces(history, solution, count)],
        *box_axes,
        xaxis2=axis(
            "Step",
            domain=[0.58, 1],
            anchor="y2",
            range=[0, max(min(last, 2 * count), min(last, 10))],
        ),
        yaxis2=axis(anchor="x2", range=[0, 2.5 * solution.objective]),
    )
    values = {
        "upper": history.best_upper[count],
        "optimum": solution.objective,
        "lower": history.lower[count],
    }
    picture.fill(
        **{name: Number(value, 6, may_be_fraction=False) for name, value in values.items()}
    )
    picture.mention(
        unstarted=count == 0, started=count > 0, stopped=count == last and not history.finished
    )


def _pair_box(
    picture: Picture, history: History, number: int
) -> tuple[list[Json], tuple[Json, Json]]:
    """The step just taken or, before any, the first."""
    step, C = history.steps[number], history.C
    pair = [step.i, step.j]
    X = picture.scene.X[pair]
    picture.over += [
        marks.line("link", X, ACCENT, 1.5),
        marks.rings("the chosen pair", X, ACCENT, 32, 3),
    ]
    picture.number_points(pair)
    start, direction = history.alpha(number)[pair], history.t[pair] * [1, -1]
    wanted, end = start + step.wanted * direction, start + step.taken * direction
    reach = C if math.isfinite(C) and 8 * max(*start, *end) > C else 1.5 * max(*start, *end)
    side = min(C, 3 * reach)
    traces = [
        marks.area("box", pairs([0, side, side, 0], [0, 0, side, side]), MUTED, 0.15),
        marks.line(
            "line",
            np.array([start - 3 * reach * direction, start + 3 * reach * direction]),
            MUTED,
            1,
            "dot",
        ),
        marks.of(
            "a",
            marks.line("step", marks.arrows(start[None], end[None], reach / 10), SYMBOLS["a"], 2.5),
        ),
        marks.rings("the top", wanted, INK, 11),
    ]
    span = [-0.2 * reach, 1.3 * reach]
    x, y = (
        axis(f"@a of point {n + 1}", "a", range=span, constrain="domain", showgrid=False)
        for n in pair
    )
    picture.fill(
        i=step.i + 1,
        j=step.j + 1,
        wanted=step.wanted,
        taken=step.taken,
        start=start,
        end=end,
    )
    return traces, (x | {"domain": [0, 0.42]}, y | {"scaleanchor": "x"})


def _bound_traces(history: History, solution: Solution, count: int) -> list[Json]:
    steps = charts.thinned(count + 1)
    now = pairs(count, [history.lower[count], history.best_upper[count]])
    traces = [
        marks.line(
            "optimum", pairs([0, len(history.steps)], solution.objective), MUTED, 1, "dot", True
        ),
        marks.line("primal bound", pairs(steps, history.best_upper[steps]), INK, 2, "dash", True),
        marks.of(
            "a",
            marks.line("dual", pairs(steps, history.lower[steps]), SYMBOLS["a"], 2, legend=True),
        ),
        marks.dots("now", now, INK, 7),
    ]
    return [trace | {"xaxis": "x2", "yaxis": "y2"} for trace in traces]
