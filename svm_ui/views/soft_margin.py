"""Lesson 5: the soft margin, and generalisation."""

import math
from collections.abc import Sequence

import numpy as np

from svm_core import Gaussian, Kernel, Solution, SVMError
from svm_core.arrays import Array
from svm_core.contours import Field, field_of
from svm_core.numerals import decimal
from svm_core.solution import Fit
from svm_core.theory import generalisation
from svm_core.theory.generalisation import FOLDS, nu, trial
from svm_ui.drawing import charts, marks
from svm_ui.drawing.charts import axis, pairs
from svm_ui.drawing.controls import (
    buttons,
    even_stops,
    kernel_controls,
    knob_slider,
    machine_controls,
    margin_controls,
)
from svm_ui.drawing.dead_ends import draw_if_solvable, example, need_two_classes, solved
from svm_ui.drawing.lines import line_of
from svm_ui.drawing.machine import draw_boundary, draw_field, draw_machine, draw_rings, point_size
from svm_ui.drawing.marks import ACCENT, INK, MUTED
from svm_ui.drawing.picture import DeadEnd, Picture, button, percent
from svm_ui.drawing.render import view
from svm_ui.state.scene import Json, as_box, corners, machine_patch

PATH_COSTS = np.geomspace(0.01, 1e4, 19)
MAP_COSTS = (0.01, 0.1, 1, 10, 100, 1000)
MAP_SIGMAS = (0.15, 0.3, 0.6, 1, 2, 4)
MAX_LEFT_OUT = 1500


def _soft(picture: Picture) -> Solution:
    """The scene's machine, with C's controls in front."""
    picture.controls, picture.settings = margin_controls(picture), kernel_controls(picture)
    need_two_classes(picture, "overlap")
    solution = picture.solve()
    draw_machine(picture, solution, facts=False)
    return solution


def _fitter(picture: Picture, kernel: Kernel, C: float) -> Fit:
    return lambda X, t: picture.solve(kernel, C, X, t, purpose="trial")


@view
def slack(picture: Picture) -> None:
    picture.controls = [*margin_controls(picture), buttons(example("outlier"), example("overlap"))]
    need_two_classes(picture, "outlier")
    picture.assume("linear")
    solution = picture.solve()
    draw_machine(picture, solution)
    xi = solution.slack
    if not solution.flat:
        X, t = solution.X[xi > 0], solution.t[xi > 0]
        strokes = marks.segments(X, line_of(solution).feet(X, t))
        picture.under.append(
            marks.line("slack ξ", strokes, ACCENT, 2 if len(X) < 100 else 1, legend=True)
        )
    picture.fact("Total slack Σ ξₙ", xi.sum())
    if math.isfinite(solution.C):
        picture.fill(half_norm=solution.certificate.norm_squared / 2, C=solution.C, slack=xi.sum())
        picture.fill(objective=solution.objective)


@view
def hinge_and_box(picture: Picture) -> None:
    solution = _soft(picture)
    a, ty, C = solution.alpha, solution.ty, solution.C
    rows = np.argsort(ty)[charts.thinned(len(ty), 200)]
    low, high, top = min(-1, ty.min()) - 0.2, max(2, min(ty.max(), 5)) + 0.2, min(C, 1.2 * a.max())
    steps = [(low, top), (1, top)] * bool(top == C) + [(1, top), (1, 0), (high, 0)]
    below = [
        marks.line("allowed", np.array(steps), MUTED),
        *charts.class_dots(pairs(ty, a)[rows], solution.t[rows], 7),
    ]
    traces = [
        marks.line("hinge", pairs([low, 1, high], [1 - low, 0, 0]), MUTED),
        *charts.class_dots(pairs(ty, solution.slack)[rows], solution.t[rows], 7),
        *(trace | {"yaxis": "y2"} for trace in below),
    ]
    picture.chart = charts.chart(
        "Each point's hinge loss, and its multiplier, against t times y.",
        traces,
        axis("@tₙ@y(xₙ)", range=[low, high], anchor="y2"),
        axis("Loss ξₙ", domain=[0.55, 1]),
        270,
        yaxis2=axis("@aₙ", domain=[0, 0.45]),
    )
    picture.fact("@aₙ = 0: safe", str((a == 0).sum()))
    picture.fact("0 < @aₙ < C: on the margin", str(len(solution.free)))
    picture.fact("@aₙ = C: paying for slack", str((a == C).sum()))
    picture.fill(cap=C)


@view
def along_c(picture: Picture) -> None:
    scene = picture.scene
    picture.controls, picture.settings = margin_controls(picture), kernel_controls(picture)
    need_two_classes(picture, "overlap")
    if scene.hard:
        raise DeadEnd(
            "C is infinite",
            "This step is about a finite C.",
            button("Use a soft margin", scene={"hard": False}),
        )
    solution = _soft(picture)

    def measure(k: int) -> tuple[float, ...]:
        try:
            found = picture.solve(C=float(PATH_COSTS[k]), purpose="trial")
        except SVMError:
            return (math.nan,) * 4
        return found.margin, len(found.support), nu(found) * len(scene.t), len(found.errors)

    path = np.reshape(picture.gradually(("path", scene.kernel), len(PATH_COSTS), measure), (-1, 4))
    costs = PATH_COSTS[: len(path)]
    traces = [
        marks.line("margin", pairs(costs, path[:, 0])),
        *(
            marks.line(name, pairs(costs, path[:, k]), colour, 2, dash, True) | {"yaxis": "y2"}
            for k, name, colour, dash in (
                (1, "support vectors", INK, "solid"),
                (2, "ν × points", ACCENT, "dash"),
                (3, "errors", MUTED, "dot"),
            )
        ),
    ]
    now = {"type": "line", "x0": scene.C, "x1": scene.C, "y0": 0, "y1": 1, "yref": "paper"}
    picture.chart = charts.chart(
        "The margin, the support vectors and the errors, against C.",
        traces,
        axis("C", type="log", range=[-2, 4], dtick=1, anchor="y2"),
        axis("Margin", domain=[0.6, 1], rangemode="tozero"),
        280,
        yaxis2=axis("Points", domain=[0, 0.52], rangemode="tozero"),
        shapes=[now | {"line": {"color": ACCENT, "width": 1.5}}],
    )
    picture.fact("Margin", solution.margin)
    picture.fact(
        "Support vectors, and errors", f"{len(solution.support):,} and {len(solution.errors):,}"
    )
    picture.fact("ν for the same machine", nu(solution))
    n = len(scene.t)
    picture.fill(
        nu=nu(solution),
        violators=float(np.mean(solution.ty < 1)),
        supporters=len(solution.support) / n,
    )


@view
def held_out(picture: Picture) -> None:
    scene = picture.scene
    share = knob_slider(
        picture, "Held out", "held out", even_stops(0.2, 0.6, 0.05), 0.3, "{:.0%}".format
    )
    seed = picture.knobs.whole("split", 0, 0, 10**6)
    picture.controls.append(buttons(button("Split afresh", knobs={"split": seed + 1})))
    picture.settings = machine_controls(picture)
    need_two_classes(picture, "overlap")
    train, test = split = generalisation.hold_out(scene.t, share, seed)
    result = trial(
        _fitter(picture, scene.kernel, scene.C), scene.X, scene.t, split, scene.scaling is not None
    )
    solution, size = result.solution, point_size(len(scene.t))
    if solution.flat:
        draw_boundary(picture, solution)
    else:
        seen = (corners(scene.box) - result.mean) / result.scale
        field = field_of(solution, as_box(*seen))
        xs, ys = (
            nodes * result.scale[k] + result.mean[k] for k, nodes in enumerate((field.xs, field.ys))
        )
        draw_field(picture, Field(xs, ys, field.values))
    draw_rings(picture, scene.X[train], solution.alpha)
    missed = scene.X[test[result.predicted != result.test_t]]
    picture.over += [
        marks.dots(
            "held out", scene.X[test], marks.PAPER, 0.6 * size, edge=(MUTED, 0.5), legend=True
        ),
        marks.dots(
            "held out, and wrong", missed, INK, size, "x-thin", (INK, size / 6), legend=True
        ),
    ]
    false, true, area = result.roc()
    counts = result.confusion()
    square = {"range": [-0.02, 1.02], "dtick": 0.5}
    ticks = {"tickvals": [0, 1], "ticktext": ["+1", "−1"], "showgrid": False}
    matrix = charts.heatmap(
        counts, xaxis="x2", yaxis="y2", texttemplate="%{z}", zmin=0, zmax=2.5 * counts.max()
    )
    picture.chart = charts.chart(
        f"The ROC curve, and the confusion matrix {counts.tolist()}.",
        [
            marks.line("chance", pairs([0, 1], [0, 1]), MUTED, 1, "dot"),
            marks.line("ROC", pairs(false, true), ACCENT, 2.5),
            matrix | {"textfont": {"color": INK, "size": 16}},
        ],
        axis("False positive rate", domain=[0, 0.44], **square),
        axis("True positive rate", **square),
        xaxis2=axis("Predicted", domain=[0.62, 1], anchor="y2", **ticks),
        yaxis2=axis("Truly", anchor="x2", autorange="reversed", **ticks),
    )
    picture.fact(
        f"Training error, on {len(train):,} points", percent(len(solution.errors), len(train))
    )
    picture.fact(f"Test error, on {len(test):,} held out", percent(result.test_errors, len(test)))
    picture.fact("Area under the ROC curve", decimal(area))


@view
def leave_one_out(picture: Picture) -> None:
    scene = picture.scene
    solution = solved(picture, "overlap")
    draw_machine(picture, solution, facts=False)
    rows, n = generalisation.worth_leaving_out(solution), len(scene.t)
    if min((scene.t > 0).sum(), (scene.t < 0).sum()) < 2 or len(rows) > MAX_LEFT_OUT:
        text = f"It needs two points of each class, and at most {MAX_LEFT_OUT:,} support vectors."
        raise DeadEnd("Leaving one out will not work here", text, example("overlap"))

    def refit(k: int) -> bool:
        picture.solver.last["trial", solution.kernel.name] = solution
        fit = _fitter(picture, solution.kernel, scene.C)
        return generalisation.wrong_when_left_out(fit, solution, rows[k])

    wrong = picture.gradually(("left out", scene.kernel, scene.C), len(rows), refit)
    missed = scene.X[rows[: len(wrong)][np.array(wrong, dtype=bool)]]
    size = 2.2 * point_size(n)
    picture.over.append(marks.rings("wrong when left out", missed, ACCENT, size, 3))
    done = len(wrong) == len(rows)
    picture.fact("Training error", percent(len(solution.errors), n))
    picture.fact("Leave-one-out error", percent(sum(wrong), n) if done else "…")
    picture.fact("Its bound: support vectors ÷ points", percent(len(solution.support), n))
    picture.fill(supporters=str(len(solution.support)), count=str(n))


@view
def choosing(picture: Picture) -> None:
    scene = picture.scene
    picture.settings = machine_controls(picture)
    need_two_classes(picture, "moons")
    splits, unit = generalisation.folds(scene.t), picture.unit
    kernels = [Gaussian(float(f"{unit * sigma:.3g}")) for sigma in MAP_SIGMAS]
    shape = (len(kernels), FOLDS, len(MAP_COSTS))  # C varies fastest, for the warm starts

    def mistakes(job: int) -> float:
        k, fold, c = np.unravel_index(job, shape)
        fit = _fitter(picture, kernels[k], MAP_COSTS[c])
        try:
            return trial(fit, scene.X, scene.t, splits[fold], scene.scaling is not None).test_errors
        except SVMError:
            return math.nan

    counts = np.full(math.prod(shape), math.nan)
    done = picture.gradually(("map", unit, scene.scaling), len(counts), mistakes)
    counts[: len(done)] = done
    errors = counts.reshape(shape).sum(axis=1).T / len(scene.t)
    picture.chart = _map_chart(picture, errors, kernels)
    ready = len(done) == len(counts) and not np.isnan(errors).all()
    best = int(np.nanargmin(errors)) if ready else 0
    load = button("Load the best", **picture.chart["targets"][best]["patch"])
    picture.controls.append(buttons(load | {"disabled": not ready}))
    picture.fact("Least cross-validated error", percent(errors.flat[best], 1) if ready else "…")
    draw_if_solvable(picture)


def _map_chart(picture: Picture, errors: Array, kernels: list[Gaussian]) -> Json:
    cells = {
        (column, row): (kernel, C)
        for row, C in enumerate(MAP_COSTS)
        for column, kernel in enumerate(kernels)
    }
    texts = [["" if math.isnan(rate) else f"{rate:.0%}" for rate in row] for row in errors.tolist()]
    grid = charts.heatmap(
        errors, text=texts, texttemplate="%{text}", zmin=0, zmax=1, xgap=2, ygap=2
    )
    grid |= {"textfont": {"color": INK, "size": 13}, "colorscale": [[0, marks.PAPER], [1, ACCENT]]}
    around = pairs([-0.5, 0.5, 0.5, -0.5, -0.5], [-0.5, -0.5, 0.5, 0.5, -0.5])
    loaded = [
        around + at for at, cell in cells.items() if cell == (picture.scene.kernel, picture.scene.C)
    ]
    widths = [each.gamma if picture.notation.uses_gamma else each.sigma for each in kernels]

    def ticked(title: str, values: Sequence[float]) -> Json:
        ticks = {"tickvals": list(range(len(values))), "ticktext": list(map(decimal, values))}
        return axis(title, range=[-0.55, len(values) - 0.45], showgrid=False, **ticks)

    return charts.chart(
        "The cross-validated error for each width and each C.",
        [grid, marks.line("loaded", marks.joined(loaded))],
        ticked("@σ", widths),
        ticked("C", MAP_COSTS),
        270,
    ) | {
        "targets": [
            {"at": at, "patch": {"scene": machine_patch(*cell)}} for at, cell in cells.items()
        ]
    }
