"""Lesson 2: the dual."""

import math

import numpy as np

from svm_core import Linear, NotSeparable, Solution
from svm_core.arrays import Array
from svm_core.numerals import decimal, number
from svm_core.theory.duality import dual_value, feasible, hull_points, lagrangian, landscape
from svm_ui.drawing import charts, marks
from svm_ui.drawing.charts import axis, pairs
from svm_ui.drawing.controls import (
    buttons,
    even_stops,
    formula,
    knob_choice,
    knob_slider,
    machine_controls,
)
from svm_ui.drawing.dead_ends import (
    UNDO,
    best_line,
    draw_hulls,
    draw_overlap,
    example,
    need_two_classes,
    solved,
)
from svm_ui.drawing.lines import first_guess, line_of, onto, own_line
from svm_ui.drawing.machine import draw_machine, draw_rings
from svm_ui.drawing.marks import ACCENT, INK, MUTED
from svm_ui.drawing.picture import DeadEnd, Picture, button
from svm_ui.drawing.render import view

REASONS = {
    "Lagrangian": "Give each point's constraint a price @aₙ ≥ 0, its multiplier, and take the "
    "price of what it has to spare off ½‖@w‖². Where the constraints hold, this L is no greater.",
    "Stationarity": "Hold the prices, and find L's lowest point. Its slope in @w is 0 at "
    "@w = Σ @aₙ@tₙφ(xₙ). Its slope in b is −Σ @aₙ@tₙ, so that must be 0, or L has no floor.",
    "Substitution": "Put that @w back into L. Now @w and b are gone, and only the prices are left: "
    "each choice of them gives a floor under the primal's optimum.",
    "Dual": "So raise the floor as far as it goes. That is the dual problem. The primal is convex "
    "and its constraints are linear, so the highest floor touches the optimum.",
}
FORMULAS = {
    "Lagrangian": "L = ½‖@w‖² − Σ @aₙ(@tₙ@y(xₙ) − 1)",
    "Stationarity": "@w = Σ @aₙ@tₙφ(xₙ),  Σ @aₙ@tₙ = 0",
    "Substitution": "L = Σ @aₙ − ½ ΣΣ @aₙ@aₘ@tₙ@tₘ k(xₙ, xₘ)",
    "Dual": "max Σ @aₙ − ½ ΣΣ @aₙ@aₘ@tₙ@tₘ k(xₙ, xₘ)",
}
MOST_CHOSEN = 4


@view
def derivation(picture: Picture) -> None:
    stage = knob_choice(picture, "", "stage", list(REASONS))
    picture.task = REASONS[stage]
    picture.controls.append(formula(picture, FORMULAS[stage]))
    solution = solved(picture)
    draw_machine(picture, solution, facts=False)
    most = min(2, solution.C / solution.alpha.max())
    stops = [stop for stop in even_stops(0, 2, 0.02) if stop <= most]
    scale = knob_slider(picture, "Prices", "prices", stops, 0.6, lambda s: f"{s:.0%} of best")
    a, optimum = scale * solution.alpha, solution.objective
    floor = lagrangian(solution, a, stretch=scale)
    stretch = picture.knobs.number("stretch", 1.5, 0, 2)
    if stage == "Lagrangian":
        knob_slider(picture, "@w", "stretch", even_stops(0, 2, 0.02), 1.5, "{:.0%} of best".format)
    value = lagrangian(solution, a, stretch)
    if stage in list(REASONS)[:2]:
        along = np.linspace(0, 2, 41)
        curve = [lagrangian(solution, a, each) for each in along]
        titles = "@w, as a multiple of the best @w", "L"
    else:
        along = np.linspace(0, most, 41)
        curve = [lagrangian(solution, s * solution.alpha, s) for s in along]
        titles = "Prices, as a multiple of the best", "Lowest L"
    spot = (stretch, value) if stage == "Lagrangian" else (scale, floor)
    traces = [
        marks.line(
            "the primal's optimum", pairs(along[[0, -1]], optimum), MUTED, 1.5, "dash", True
        ),
        marks.line(titles[1], pairs(along, curve), INK),
        marks.dots("now", pairs(*spot), ACCENT, 12),
    ]
    picture.chart = charts.chart(
        f"{titles[1]} against {titles[0]}.", traces, axis(titles[0]), axis(titles[1]), 170
    )
    picture.fact("L" if stage == "Lagrangian" else "Lowest L", spot[1], 4)
    picture.fact("The primal's optimum", optimum, 4)
    half_norm = solution.certificate.norm_squared / 2
    picture.fill(
        half_norm=stretch**2 * half_norm,
        charge=number(stretch**2 * half_norm - value, 4, optimum, latex=True),
        L=value,
        total=a.sum(),
        quadratic=scale**2 * half_norm,
        floor=floor,
        optimum=optimum,
        balance=number(float(a @ solution.t), beside=a.sum(), latex=True),
        length=scale / solution.margin,
        cap="" if math.isinf(solution.C) else rf"\le {decimal(solution.C, latex=True)}",
    )


@view
def sandwich(picture: Picture) -> None:
    X, t = picture.scene.X, picture.scene.t
    best = best_line(picture)
    ends = first_guess(picture, best)
    upper = own_line(picture, ends).upper_bound(X, t)
    a = _own_multipliers(picture, best)
    lower = dual_value(Linear(), X, t, a)
    shares = {f"picks.share {n}": best.alpha[n] / best.objective for n in best.support[:100]}
    picture.controls.append(
        buttons(
            button("Best line", knobs=onto(picture, line_of(best), ends)),
            button("Best multipliers", knobs={"picks.sandwich": best.support[:100], **shares}),
        )
    )
    optimum = best.objective
    # The line's ends hold still unless a bound lies beyond them.
    reach = np.array([min(0, lower), max(4 * optimum, upper if math.isfinite(upper) else 0)])
    shown = np.array([lower, min(upper, 2 * reach[1])])
    traces = [
        marks.line("the optimum lies here", pairs(shown, 0), marks.tint(ACCENT, 0.3), 14),
        marks.dots("your multipliers", pairs(shown[0], -0.5), INK, 15, "triangle-up", legend=True),
        marks.dots("your line", pairs(shown[1], 0.5), ACCENT, 15, "triangle-down", legend=True),
        marks.dots("optimum", pairs(optimum, 0), MUTED, 8, legend=True),
    ]
    across = axis(range=(reach + np.ptp(reach) * np.array([-0.04, 0.04])).tolist(), showline=True)
    description = "A number line: the lower bound, the optimum and the upper bound."
    picture.chart = charts.chart(
        description, traces, across, axis(visible=False, range=[-1, 1]), 110
    )
    picture.fact("Upper bound, from your line", upper, 4)
    picture.fact("Lower bound, from your multipliers", lower, 4)
    if upper - lower <= 1e-3 * optimum:
        picture.notice("They meet", "That proves both of them optimal.", kind="success")
    elif math.isinf(upper):
        picture.notice("No upper bound", "Your line must separate the classes to give one.")
    elif not a.any():
        picture.notice("Every multiplier is 0", "Σ @aₙ@tₙ = 0 needs some weight on each class.")
    picture.fill(lower=lower, upper=upper, optimum=optimum)


def _own_multipliers(picture: Picture, best: Solution) -> Array:
    X, t = picture.scene.X, picture.scene.t
    nearest = [int(np.argmin(np.where(t == label, best.ty, np.inf))) for label in (1, -1)]
    chosen = picture.pick("sandwich", nearest)
    wished = np.zeros(len(t))
    for n in chosen:
        wished[n] = best.objective * picture.knobs.number(f"picks.share {n}", 0.3, 0, 2)
    a = feasible(wished, t)
    for n in sorted(chosen[-MOST_CHOSEN:]):
        held = decimal(a[n])
        knob_slider(
            picture, f"@a of point {n + 1}", f"picks.share {n}", even_stops(0, 2, 0.01), 0.3
        )
        picture.controls[-1]["text"] = held
    draw_rings(picture, X, a, "your multipliers")
    picture.number_points(chosen)
    return a


@view
def three_points(picture: Picture) -> None:
    scene = picture.scene
    picture.settings = machine_controls(picture)
    if len(scene.t) != 3:
        text = "With three, the whole dual fits on a page." + UNDO
        raise DeadEnd("This step needs exactly three points", text, example("three-points"))
    solution = solved(picture)
    draw_machine(picture, solution, facts=False)
    picture.number_points(range(3))
    reach = min(scene.C, 1.5 * solution.alpha.max())
    pair, steps, values = landscape(solution.kernel, scene.X, scene.t, scene.C, reach)
    top = solution.objective
    low = max(float(np.nanmin(values)), -1.5 * top)
    levels = {"start": low, "end": 0.98 * top, "size": (0.98 * top - low) / 12}
    hill = charts.heatmap(values, x=steps, y=steps) | {"type": "contour", "contours": levels}
    hill |= {"line": {"color": marks.PAPER, "width": 0.5}, "opacity": 0.75, "connectgaps": False}
    hill["colorscale"] = [[0, marks.GRID], [1, marks.COLOURS[0]]]
    traces = [hill, marks.dots("optimum", solution.alpha[pair], ACCENT, 14, legend=True)]
    span = [-0.06 * reach, reach]
    x, y = (
        axis(f"@a of point {n + 1}", range=span, constrain="domain", showgrid=False) for n in pair
    )
    description = "The dual objective over the feasible multipliers, darker where it is higher."
    picture.chart = charts.chart(description, traces, x, y | {"scaleanchor": "x"}, 290)
    picture.fact("Multipliers", ", ".join(map(number, solution.alpha)))
    picture.fact("Height of the summit", top, 4)
    i, j = (str(n + 1) for n in pair)
    picture.fill(i=i, j=j, k=str(4 - pair.sum()), a=solution.alpha, optimum=top)


@view
def hulls(picture: Picture) -> None:
    X, t = picture.scene.X, picture.scene.t
    picture.assume("linear", hard=True)
    need_two_classes(picture)
    try:
        solution = picture.solve()
    except NotSeparable as error:
        draw_overlap(picture, error.witness, hulls=True)
        direction, reach = error.witness, 10.0
        picture.badge = "The hulls overlap"
        picture.fact("Distance between the hulls", 0)
        picture.fact("Primal", "infeasible")
        picture.fact("Dual", "unbounded")
        picture.fact("Proved by", "the point in both hulls")
    else:
        draw_machine(picture, solution, facts=False)
        draw_hulls(picture)
        p, q = hull_points(X, t, solution.alpha)
        picture.over += [
            marks.line("nearest points", np.array([p, q]), ACCENT, 3, legend=True),
            marks.dots("ends", np.array([p, q]), ACCENT, 8),
        ]
        direction, reach = 2 * solution.alpha / solution.alpha.sum(), solution.alpha.sum()
        picture.fact("Distance between the hulls", float(np.linalg.norm(p - q)))
        picture.fact("Primal", solution.objective, 4)
        picture.fact("Dual", dual_value(Linear(), X, t, solution.alpha), 4)
        picture.fill(p=p, q=q, distance=float(np.linalg.norm(p - q)), margin=solution.margin)
    for label, name in ((1, "+1"), (-1, "−1")):
        rows = np.flatnonzero(t == label)
        picture.handle(f"The hull of class {name}", X[rows].mean(axis=0), points=rows)
    sizes = np.linspace(0, reach, 31)
    curve = pairs(2 * sizes, [dual_value(Linear(), X, t, size * direction) for size in sizes])
    description = "The dual value as the multipliers grow together."
    picture.chart = charts.chart(
        description, [marks.line("dual", curve)], axis("Σ @aₙ"), axis("Dual value"), 200
    )
