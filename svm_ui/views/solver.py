"""Lesson 6: inside a solver."""

import math

import numpy as np

from svm_core import Solution
from svm_core.contours import Field, grid_over
from svm_core.numerals import decimal
from svm_core.theory.smo import MAX_STEPS, History, record
from svm_ui.drawing import charts, marks
from svm_ui.drawing.charts import axis, pairs
from svm_ui.drawing.controls import slider
from svm_ui.drawing.dead_ends import UNDO, example, solved
from svm_ui.drawing.machine import draw_field, draw_rings, ghost
from svm_ui.drawing.marks import ACCENT, INK, MUTED
from svm_ui.drawing.picture import DeadEnd, Picture
from svm_ui.drawing.render import view
from svm_ui.drawing.solving import fingerprint, remembered
from svm_ui.state.scene import Json

MAX_POINTS = 1000  # SMO, as written for reading, keeps the whole Gram matrix
KNOB = "place.step"  # forgotten with the points, so that new ones start from the beginning


@view
def smo(picture: Picture) -> None:
    scene = picture.scene
    if len(scene.t) > MAX_POINTS:
        raise DeadEnd(
            f"This step takes up to {MAX_POINTS:,} points", "Try fewer." + UNDO, example("overlap")
        )
    solution = solved(picture, "overlap")
    kernel, origin = solution.kernel, solution.kernel.origin(scene.X)
    X = scene.X - origin
    key = ("smo", fingerprint(scene.X, scene.t), scene.kernel, scene.C)
    history = remembered(
        key,
        5000,
        lambda: record(kernel(X, X), scene.t, scene.C),
        picture.pace != "moving" or KNOB in picture.knobs.values,
    )
    last = len(history.steps)
    count = picture.knobs.whole(KNOB, 0, 0, last)
    picture.controls += [
        {"kind": "player", "label": "", "knob": KNOB, "last": last},
        slider("Steps taken", ("knobs", KNOB), list(range(last + 1)), count, f"{count} of {last}"),
    ]
    a = history.alpha(count)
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
        260,
        xaxis2=axis(
            "Step",
            domain=[0.58, 1],
            anchor="y2",
            range=[0, max(min(last, 2 * count), min(last, 10))],
        ),
        yaxis2=axis(anchor="x2", range=[0, 2.5 * solution.objective]),
    )
    picture.fact("Best primal bound so far", decimal(history.best_upper[count], 6))
    picture.fact("Certified optimum", decimal(solution.objective, 6))
    picture.fact("Dual value", decimal(history.lower[count], 6))
    if count == last and not history.finished:
        picture.notice(
            f"Stopped after {MAX_STEPS:,} steps", "SMO is slow on this problem. Try a smaller C."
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
        marks.line("step", marks.arrows(start[None], end[None], reach / 10), ACCENT, 2.5),
        marks.rings("unclipped", wanted, INK, 11),
    ]
    span = [-0.2 * reach, 1.3 * reach]
    x, y = (
        axis(f"@a of point {n + 1}", range=span, constrain="domain", showgrid=False) for n in pair
    )
    picture.fill(
        i=str(step.i + 1),
        j=str(step.j + 1),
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
        marks.line("optimum", pairs([0, len(history.steps)], solution.objective), MUTED, 1, "dot"),
        marks.line("primal bound", pairs(steps, history.best_upper[steps]), INK, 2, "dash", True),
        marks.line("dual", pairs(steps, history.lower[steps]), ACCENT, 2, legend=True),
        marks.dots("now", now, INK, 7),
    ]
    return [trace | {"xaxis": "x2", "yaxis": "y2"} for trace in traces]
