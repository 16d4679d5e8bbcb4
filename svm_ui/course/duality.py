"""Lesson 2: the dual."""

import math

import numpy as np

from svm_core import Linear, NotSeparable, Solution
from svm_core.arrays import Array
from svm_core.numerals import decimal
from svm_core.theory.duality import dual_value, feasible, hull_points, lagrangian, landscape
from svm_ui.drawing import charts, marks
from svm_ui.drawing.charts import axis, pairs
from svm_ui.drawing.controls import Button, Slider, actions, even_stops, knob_choice, knob_slider
from svm_ui.drawing.dead_ends import (
    Unsuited,
    best_line,
    draw_hulls,
    draw_overlap,
    need_two_classes,
    solved,
)
from svm_ui.drawing.labels import Label
from svm_ui.drawing.lines import ends_near, line_of, onto, own_line
from svm_ui.drawing.machine import draw_machine, draw_rings
from svm_ui.drawing.marks import ACCENT, INK, MUTED, SYMBOLS
from svm_ui.drawing.numbers import Number, as_decimal
from svm_ui.drawing.picture import Layout, Picture
from svm_ui.drawing.solving import Solver
from svm_ui.drawing.step import A_LINE, DRAGGING, NOTHING_TO_HIDE, Chapter
from svm_ui.state.knobs import Knobs
from svm_ui.state.messages import Patch
from svm_ui.state.scene import OPENING

LESSON = Chapter("duality")

THREE = {"x": [-1.5, 1.5, 0.3], "y": [-1, -1, 1.5], "labels": [1, 1, 0]}  # each is a support vector
STAGES = {name: name.title() for name in ("lagrangian", "stationarity", "substitution", "dual")}
MOST_SLIDERS = 3


@LESSON.step("derivation", THREE, Layout.CHART_FIRST, DRAGGING)
def derivation(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    controls, of_best = picture.controls, "{:.0%} of best".format
    stage = knob_choice(controls, knobs, "stage", "", STAGES)
    picture.cases.add(stage)
    picture.fill(cap="" if picture.scene.hard else rf"\le {decimal(picture.scene.C, latex=True)}")
    solution = solved(picture, solver)
    draw_machine(picture, solution)
    most = min(2, solution.C / solution.alpha.max())
    stops = [stop for stop in even_stops(0, 2, 0.02) if stop <= most]
    stretch = scale = knob_slider(controls, knobs, "prices", "Prices @a", stops, 0.6, of_best)
    if stage == "lagrangian":
        stretch = knob_slider(
            controls, knobs, "stretch", "@w", even_stops(0, 2, 0.02), 1.5, of_best
        )
    a, optimum = scale * solution.alpha, solution.objective
    value, floor = lagrangian(solution, a, stretch), lagrangian(solution, a, scale)

    symbol: marks.Symbol = "w" if stage in ("lagrangian", "stationarity") else "a"
    if symbol == "w":
        along, name = np.linspace(0, 2, 41), "L"
        curve = [lagrangian(solution, a, each) for each in along]
    else:
        along, name = np.linspace(0, most, 41), "Lowest L, the floor"
        curve = [lagrangian(solution, each * solution.alpha, each) for each in along]
    traces = [
        marks.line(
            "the primal's optimum", pairs(along[[0, -1]], optimum), MUTED, 1.5, "dash", True
        ),
        marks.line(name, pairs(along, curve), INK, 2.5),
        marks.of(
            symbol,
            marks.dots(f"your @{symbol}", pairs(stretch, value), SYMBOLS[symbol], 14, legend=True),
        ),
    ]
    across = f"@{symbol}, as a multiple of the best @{symbol}"
    picture.chart = charts.chart(
        f"{name} against {across}.", traces, axis(across, symbol), axis(name)
    )

    half_norm = solution.certificate.norm_squared / 2
    picture.fill(
        half_norm=stretch**2 * half_norm,
        charge=Number(stretch**2 * half_norm - value, beside=optimum),
        L=Number(value, beside=optimum),
        total=a.sum(),
        quadratic=scale**2 * half_norm,
        floor=Number(floor, beside=optimum),
        optimum=optimum,
        balance=Number(a @ solution.t, beside=a.sum()),
        length=scale / solution.margin,
    )


@LESSON.step("sandwich", OPENING, Layout.SCENE_FIRST, NOTHING_TO_HIDE, A_LINE)
def sandwich(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    scene, best = picture.scene, best_line(picture, solver)
    ends, optimum = ends_near(scene, knobs, best), best.objective
    upper = own_line(picture, ends).upper_bound(scene.X, scene.t)
    a = picture.multipliers = _own_multipliers(picture, knobs, best)
    lower = dual_value(Linear(), scene.X, scene.t, a)
    support = best.support[:100].tolist()
    shares = {f"share {n}": float(best.alpha[n] / optimum) for n in support}
    picture.controls.append(
        actions(
            Button("Best line", Patch(places=onto(scene, line_of(best), ends))),
            Button("Best multipliers", Patch(picks={"sandwich": support, **shares})),
        )
    )
    # The scale holds still unless a bound lies beyond it.
    reach = np.array([min(0, lower), max(4 * optimum, upper if math.isfinite(upper) else 0)])
    shown = np.array([lower, min(upper, 2 * reach[1])])
    traces = [
        marks.line(
            "the optimum lies here", pairs(0, shown), marks.tint(MUTED, 0.3), 16, legend=True
        ),
        marks.dots("your line", pairs(0.25, shown[1]), ACCENT, 16, "triangle-left", legend=True),
        marks.dots("optimum", pairs(0, optimum), INK, 9, legend=True),
        marks.of(
            "a",
            marks.dots(
                "your multipliers",
                pairs(-0.25, shown[0]),
                SYMBOLS["a"],
                16,
                "triangle-right",
                legend=True,
            ),
        ),
    ]
    up = axis("Value", range=(reach + np.ptp(reach) * np.array([-0.04, 0.04])).tolist())
    description = "A scale with the lower bound, the optimum and the upper bound."
    picture.chart = charts.chart(description, traces, axis(visible=False, range=[-1, 1]), up)
    picture.mention(
        meet=upper - lower <= 1e-3 * optimum, wrong_side=math.isinf(upper), all_zero=not a.any()
    )
    picture.fill(lower=lower, upper=upper, optimum=optimum)


def _own_multipliers(picture: Picture, knobs: Knobs, best: Solution) -> Array:
    X, t = picture.scene.X, picture.scene.t
    nearest = [int(np.argmin(np.where(t == label, best.ty, np.inf))) for label in (1, -1)]
    # The learner starts with a point of each class, and a third whose multiplier should be 0.
    chosen = picture.pick(knobs, "sandwich", [*nearest, int(np.argmin(abs(best.ty - 2)))])
    shares = np.zeros(len(t))
    shares[chosen] = [knobs.number(f"share {n}", 0.3, 0, 2) for n in chosen]
    a, stops = feasible(best.objective * shares, t), even_stops(0, 2, 0.01)
    picture.controls += [
        Slider(f"share {n}", "picks", f"@a of point {n + 1}", stops, shares[n], decimal(a[n]))
        for n in sorted(chosen[-MOST_SLIDERS:])
    ]
    draw_rings(picture, X, a, "your multipliers")
    picture.number_points(chosen)
    return a


@LESSON.step("three-points", THREE, Layout.EQUALS, DRAGGING)
def three_points(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    scene = picture.scene
    if len(scene.t) != 3:
        raise Unsuited("not_three")
    solution = solved(picture, solver)
    draw_machine(picture, solution)
    picture.number_points(range(3))
    reach, top = min(scene.C, 1.5 * solution.alpha.max()), solution.objective
    pair, steps, values = landscape(solution.kernel, scene.X, scene.t, scene.C, reach)
    low = max(float(np.nanmin(values)), -1.5 * top)
    levels = {"start": low, "end": 0.98 * top, "size": (0.98 * top - low) / 12}
    hill = charts.heatmap(values, x=steps, y=steps) | {"type": "contour", "contours": levels}
    hill |= {"line": {"color": marks.PAPER, "width": 0.5}, "opacity": 0.75, "connectgaps": False}
    hill["colorscale"] = [[0, marks.GRID], [1, MUTED]]
    summit = marks.of(
        "a", marks.dots("summit", solution.alpha[pair], SYMBOLS["a"], 14, legend=True)
    )
    span = [-0.06 * reach, reach]
    x, y = (
        axis(f"@a of point {n + 1}", "a", range=span, constrain="domain", showgrid=False)
        for n in pair
    )
    description = "The dual objective over the feasible multipliers, stronger where it is higher."
    picture.chart = charts.chart(description, [hill, summit], x, y | {"scaleanchor": "x"})
    i, j = pair.tolist()
    picture.fill(i=i + 1, j=j + 1, k=4 - i - j, a=solution.alpha, optimum=top)


@LESSON.step("hulls", OPENING, Layout.SCENE_FIRST, DRAGGING, A_LINE)
def hulls(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    X, t = picture.scene.X, picture.scene.t
    need_two_classes(picture)
    try:
        solution = solver.solve()
    except NotSeparable as error:
        draw_overlap(picture, error.witness, hulls=True)
        weights, reach = error.witness, 10.0
        p = q = hull_points(X, t, weights)[0]
        picture.mention(overlap=True)
        picture.fill(primal="infeasible", dual="unbounded")
    else:
        draw_machine(picture, solution)
        draw_hulls(picture)
        weights, reach = 2 * solution.alpha / solution.alpha.sum(), solution.alpha.sum()
        p, q = nearest = hull_points(X, t, weights)
        picture.over += [
            marks.line("the shortest gap", nearest, ACCENT, 3, legend=True),
            marks.rings("ends", nearest, ACCENT, 8, 2, legend=False),
        ]
        picture.labels += [Label("names", p, "p₊", ACCENT), Label("names", q, "p₋", ACCENT)]
        picture.fill(primal=solution.objective, dual=dual_value(Linear(), X, t, solution.alpha))
    distance = float(np.linalg.norm(p - q))
    picture.fill(p=as_decimal(p), q=as_decimal(q), distance=distance, margin=distance / 2)
    for label, name in ((1, "+1"), (-1, "−1")):
        rows = np.flatnonzero(t == label)
        picture.handle(f"The hull of class {name}", X[rows].mean(axis=0), points=rows.tolist())
    sizes = np.linspace(0, reach, 31)
    curve = pairs(2 * sizes, [dual_value(Linear(), X, t, size * weights) for size in sizes])
    hill = marks.of("a", marks.line("dual", curve, SYMBOLS["a"], 2.5))
    description = "The dual value as the multipliers grow together."
    picture.chart = charts.chart(description, [hill], axis("Σ @aₙ", "a"), axis("Dual value"))
