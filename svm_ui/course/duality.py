"""Lesson 2: the dual."""

import math

import numpy as np

from svm_core import Linear, NotSeparable, Solution
from svm_core.arrays import Array, Indices
from svm_core.certificate import TOLERANCE
from svm_core.numerals import coordinates, decimal
from svm_core.theory.duality import (
    dual_value,
    feasible,
    hull_points,
    lagrangian,
    lagrangian_slopes,
    landscape,
    surpluses,
)
from svm_core.theory.margin import Line
from svm_ui.course import one_variable
from svm_ui.course.bookends import add_recap, add_start, the_line
from svm_ui.drawing import charts, marks
from svm_ui.drawing.charts import axis, pairs
from svm_ui.drawing.controls import Button, Slider, actions, even_stops, knob_number
from svm_ui.drawing.dead_ends import (
    Unsuited,
    best_line,
    draw_hulls,
    draw_overlap,
    need_two_classes,
    solved,
)
from svm_ui.drawing.labels import Label
from svm_ui.drawing.lines import (
    draw_broken,
    draw_sides,
    draw_street,
    draw_weights,
    ends_near,
    line_of,
    onto,
    own_line,
    sliding_line,
)
from svm_ui.drawing.machine import draw_machine, draw_rings
from svm_ui.drawing.marks import ACCENT, INK, MUTED, SYMBOLS, WRONG
from svm_ui.drawing.names import multiplier_name
from svm_ui.drawing.numbers import Number
from svm_ui.drawing.picture import Layout, Machine, Picture
from svm_ui.drawing.solving import Solver
from svm_ui.drawing.step import A_LINE, DRAGGING, NOTHING_TO_HIDE, Chapter
from svm_ui.state.knobs import Knobs
from svm_ui.state.messages import Patch
from svm_ui.state.patches import OPENING
from svm_ui.state.scene import corners

LESSON = Chapter("duality", main="derivation")

# Its answer is w = (1, 1), b = −1 and a = (¼, ¾, 1), which the sliders can reach.
THREE = {"x": [-2, 2, 2], "y": [2, -2, 0], "labels": [1, 1, 0]}
LOPSIDED = {"x": [-1, 1.5, 0.7], "y": [-0.5, -0.5, 1.5], "labels": [1, 1, 0]}
MOST_SLIDERS = 3

add_start(LESSON, THREE)
add_recap(LESSON, THREE, the_line, A_LINE)
LESSON.step("one-constraint", {}, Layout.CHART, frozenset())(one_variable.constraint)
LESSON.step("multiplier", {}, Layout.CHART, frozenset())(one_variable.multiplier)
LESSON.step("lower-bound", {}, Layout.CHART, frozenset())(one_variable.lower_bound)


def _trio(picture: Picture) -> Indices:
    """The points whose multipliers the learner sets: two of one class, then one of the other."""
    need_two_classes(picture)
    t = picture.scene.t
    commoner = 1 if t.sum() > 0 else -1
    rows = np.append(np.flatnonzero(t == commoner)[:2], np.flatnonzero(t != commoner)[0])
    picture.number_points(rows)
    if len(t) > 3:
        picture.aside += " Only the numbered points have sliders. The other multipliers are 0."
    return rows


def _sliding_multipliers(
    picture: Picture, knobs: Knobs, rows: Indices, starts: tuple[float, ...], is_balanced: bool
) -> Array:
    """If they are to be balanced, the last is the sum of the others, and has no slider."""
    a, per = np.zeros(len(picture.scene.t)), picture.scene.unit**2
    stops = [stop / per for stop in even_stops(0, 1.5, 0.05)]
    for n, start in zip(rows[: len(rows) - is_balanced].tolist(), starts, strict=False):
        a[n] = knob_number(
            picture.controls, knobs, f"a{n + 1}", multiplier_name(n), stops, start / per, 0
        )
    if is_balanced:
        a[rows[-1]] = a.sum()
    picture.multipliers, picture.in_decimals = a, True
    return a


def _draw_own_rings(picture: Picture, a: Array) -> None:
    draw_rings(picture, picture.scene.X, a, "your multipliers", full=0.4 / picture.scene.unit**2)


def _own_answer(picture: Picture, knobs: Knobs) -> tuple[Line, Array, Indices]:
    rows, line = _trio(picture), sliding_line(picture, knobs, (1.5, 1.5), -1.5)
    a = _sliding_multipliers(picture, knobs, rows, (0.5, 0.5, 0.5), is_balanced=False)
    draw_sides(picture, line)
    draw_street(picture, line)
    draw_broken(picture, line)
    _draw_own_rings(picture, a)
    return line, a, rows


@LESSON.step("lagrangian", THREE, Layout.EQUALS, NOTHING_TO_HIDE, A_LINE)
def the_lagrangian(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    X, t = picture.scene.X, picture.scene.t
    line, a, rows = _own_answer(picture, knobs)
    half, L, terms = line.norm**2 / 2, lagrangian(line, X, t, a), -(a * surpluses(line, X, t))[rows]
    size = half + float(np.abs(terms).sum())
    picture.chart = charts.waterfall(
        "The objective, then each point's term, adding up to the Lagrangian.",
        ["½‖@w‖²", *(f"point {n + 1}" for n in rows), "L"],
        np.append(half, terms),
        [("w", SYMBOLS["w"]), *((None, WRONG if term > 1e-9 * size else MUTED) for term in terms)],
        "A point's bar is −@a × surplus",
    )
    for n, surplus in zip(rows.tolist(), surpluses(line, X, t)[rows], strict=True):
        picture.fact(f"Surplus of point {n + 1}", Number(surplus, beside=1, may_be_fraction=False))
    picture.fill(half_norm=half, charge=Number(half - L, beside=size), L=Number(L, beside=size))


@LESSON.step("stationarity", THREE, Layout.WORKING, NOTHING_TO_HIDE, A_LINE)
def stationarity(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    X, t = picture.scene.X, picture.scene.t
    line, a, rows = _own_answer(picture, knobs)
    slope_w, slope_b = lagrangian_slopes(line, X, t, a)
    pull, length = (a * t) @ X, line.norm + float(a @ np.linalg.norm(X, axis=1))
    expanded = line.norm**2 / 2 - line.w @ pull - line.b * (a @ t) + a.sum()
    size = line.norm * length + (1 + abs(line.b)) * a.sum()
    holds = np.linalg.norm(slope_w) <= 1e-11 * length, abs(slope_b) <= 1e-11 * a.sum()
    verdicts = [
        ["neither holds yet", "only the second holds"],
        ["only the first holds", "both hold"],
    ]
    picture.fill(L=Number(lagrangian(line, X, t, a), beside=size), w=line.w)
    picture.fill(expanded=Number(expanded, beside=size), pull=Number(pull, beside=length))
    picture.fill(slope_w=Number(slope_w, beside=length), slope_b=Number(slope_b, beside=a.sum()))
    picture.fact(
        "Σ @aₙ@tₙxₙ",
        " ".join(
            f"{'+' if t[n] > 0 else '−'} {decimal(a[n])}\u00a0{coordinates(X[n])}" for n in rows
        ),
    )
    picture.fill(verdict=verdicts[int(holds[0])][int(holds[1])])


def _draw_own_multipliers(picture: Picture, a: Array) -> Array:
    """Their rings, and the w that they give, which is returned."""
    X = picture.scene.X
    w = (a * picture.scene.t) @ (X - X[0])  # any origin will do, as Σ aₙtₙ = 0
    _draw_own_rings(picture, a)
    draw_weights(picture, Line(w, 0), corners(picture.scene.home_box).mean(axis=0))
    picture.fill(w=w)
    return np.asarray(w)


@LESSON.step("derivation", THREE, Layout.WORKING, NOTHING_TO_HIDE, A_LINE)
def substitution(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    X, t, rows = picture.scene.X, picture.scene.t, _trio(picture)
    a = _sliding_multipliers(picture, knobs, rows, (0.2, 0.4), is_balanced=True)
    b = knob_number(picture.controls, knobs, "b", "@b", even_stops(-4, 4, 0.1), 1)
    w, total = _draw_own_multipliers(picture, a), float(a.sum())
    square, cross = float(w @ w), float((a * t) @ ((X - X[0]) @ w))
    b_term, last = b * math.fsum([a[rows[:-1]].sum(), -a[rows[-1]]]), dual_value(Linear(), X, t, a)
    values = {
        "half": square / 2,
        "square": square,
        "cross": cross,
        "b_term": b_term,
        "total": total,
        "pairs": total - last,
        "first": square / 2 - cross - b_term + total,
        "second": square / 2 - cross + total,
        "third": square / 2 - square + total,
        "fourth": total - square / 2,
        "last": last,
    }
    picture.fill(**{name: Number(value, beside=total + square) for name, value in values.items()})
    picture.fill(third_name=multiplier_name(int(rows[-1])), third_a=a[rows[-1]])


def _need_three(picture: Picture) -> None:
    if len(picture.scene.t) != 3:
        raise Unsuited("not_three")


def _hill(picture: Picture, best: Solution, a: Array, name: str, low: float, high: float) -> None:
    """The dual of three points as a map, with a dot at these multipliers."""
    pair, steps, values = landscape(best.kernel, best.X, best.t, float(best.C), low, high)
    top = float(np.nanmax(values))
    bottom = max(float(np.nanmin(values)), top - 2.5 * best.objective)
    depth = np.sqrt((top - values).clip(0, top - bottom) / (top - bottom))  # evenly spaced rings
    hill = charts.heatmap(1 - depth, x=steps, y=steps, zmin=0, zmax=1) | {
        "type": "contour",
        "contours": {"start": 0.04, "end": 0.95, "size": 0.1},
        "line": {"color": marks.PAPER, "width": 0.7},
        "colorscale": [[0, marks.GRID], [1, MUTED]],
        "opacity": 0.75,
        "connectgaps": False,
    }
    outside = pairs([low, high, high, 0, 0, low], [low, low, 0, 0, high, high])
    traces = [
        hill,
        marks.area("forbidden", outside, WRONG, 0.2, legend=True),
        marks.line("border", pairs([high, 0, 0], [0, 0, high]), WRONG, 1.5),
        marks.of(
            "a", marks.dots(name, a[pair], SYMBOLS["a"], 14, edge=(marks.PAPER, 2), legend=True)
        ),
    ]
    x, y = (
        axis(multiplier_name(n), "a", range=[low, high], constrain="domain", showgrid=False)
        for n in pair
    )
    description = "The dual objective over two multipliers, as a map of a hill."
    picture.chart = charts.chart(description, traces, x, y | {"scaleanchor": "x"})
    i, j = pair.tolist()
    picture.fill(i=i + 1, j=j + 1, k=4 - i - j, optimum=best.objective)


@LESSON.step("dual", THREE, Layout.EQUALS, NOTHING_TO_HIDE, A_LINE)
def the_dual(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    need_two_classes(picture)
    _need_three(picture)
    best = best_line(picture, solver)
    a = _sliding_multipliers(picture, knobs, _trio(picture), (0.05, 0.1), is_balanced=True)
    value = dual_value(Linear(), best.X, best.t, a)
    if np.allclose(a, best.alpha, rtol=TOLERANCE, atol=0):
        picture.machine = Machine(best, np.arange(3))
        draw_sides(picture, line_of(best), "the best line")
        draw_street(picture, line_of(best))
    _draw_own_multipliers(picture, a)
    high = max(1.5 * best.alpha.max(), 1.1 * np.sort(a)[1])
    _hill(picture, best, a, "your multipliers", -0.08 * high, high)
    picture.fill(D=Number(value, beside=a.sum()))


@LESSON.step("three-points", LOPSIDED, Layout.EQUALS, DRAGGING)
def three_points(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    _need_three(picture)
    solution = solved(picture, solver)
    draw_machine(picture, solution)
    picture.number_points(range(3))
    high = min(float(solution.C), 1.5 * solution.alpha.max())
    _hill(picture, solution, solution.alpha, "the best", -0.45 * high, high)
    picture.fill(a=solution.alpha)


@LESSON.step("on-paper", THREE, Layout.WORKING, DRAGGING, A_LINE)
def on_paper(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    need_two_classes(picture)
    _need_three(picture)
    picture.snap = True  # round coordinates keep the sums easy
    X, t, (i, j, k) = picture.scene.X, picture.scene.t, _trio(picture).tolist()
    best = best_line(picture, solver)
    draw_machine(picture, best)
    first, second = t[i] * (X[[i, j]] - X[k])
    ends = [(n + 1, k + 1)[:: int(t[i])] for n in (i, j)]  # the +1 point comes first
    picture.fill(p1=ends[0][0], m1=ends[0][1], p2=ends[1][0], m2=ends[1][1])
    zero = min(i, j, key=lambda n: best.alpha[n])
    picture.mention(top=best.alpha[zero] > 0, border=best.alpha[zero] == 0)
    for n in range(3):
        picture.fact(f"Point {n + 1}, of class {'+1' if t[n] > 0 else '−1'}", coordinates(X[n]))
    picture.fill(i=i + 1, j=j + 1, k=k + 1, zero=zero + 1, first=first, second=second)
    picture.fill(p=first @ first, q=Number(first @ second, beside=first @ first), r=second @ second)
    picture.fill(a=best.alpha, w=best.w, t=int(t[k]), wx=Number(best.w @ X[k], beside=1))
    picture.fill(b=Number(best.b, beside=1), optimum=best.objective)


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
        meet=upper - lower <= TOLERANCE * optimum,
        wrong_side=math.isinf(upper),
        all_zero=not a.any(),
    )
    picture.fill(lower=lower, upper=upper, optimum=optimum)
    picture.fill(gap=Number(upper - lower, beside=1e3 * optimum))


def _own_multipliers(picture: Picture, knobs: Knobs, best: Solution) -> Array:
    X, t = picture.scene.X, picture.scene.t
    nearest = [int(np.argmin(np.where(t == label, best.ty, np.inf))) for label in (1, -1)]
    # The learner starts with a point of each class, and a third whose multiplier should be 0.
    chosen = picture.pick(knobs, "sandwich", [*nearest, int(np.argmin(abs(best.ty - 2)))])
    shares = np.zeros(len(t))
    shares[chosen] = [knobs.number(f"share {n}", 0.3, 0, 2) for n in chosen]
    wanted, stops = best.objective * shares, even_stops(0, 2, 0.01)
    a = feasible(wanted, t)
    for n in sorted(chosen[-MOST_SLIDERS:]):
        text = " → ".join(dict.fromkeys([decimal(wanted[n], 2), decimal(a[n], 2)]))
        slider = Slider(f"share {n}", "picks", multiplier_name(n), stops, shares[n], text)
        picture.controls.append(slider)
    draw_rings(picture, X, a, "your multipliers")
    picture.number_points(chosen)
    return a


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
            marks.line("from p₊ to p₋", nearest, INK, 3, legend=True),
            marks.dots("ends", nearest, INK, 8),
        ]
        picture.labels += [Label("names", p, "p₊"), Label("names", q, "p₋")]
        picture.fill(primal=solution.objective, dual=dual_value(Linear(), X, t, solution.alpha))
    picture.fill(distance=float(np.linalg.norm(p - q)))
    for label, name in ((1, "+1"), (-1, "−1")):
        rows = np.flatnonzero(t == label)
        picture.handle(f"The hull of class {name}", X[rows].mean(axis=0), points=rows.tolist())
    sizes = np.linspace(0, reach, 31)
    curve = pairs(sizes, [dual_value(Linear(), X, t, size * weights) for size in sizes])
    hill = marks.of("a", marks.line("dual", curve, SYMBOLS["a"], 2.5))
    description = "The dual value as the multipliers grow together."
    picture.chart = charts.chart(description, [hill], axis("s", "a"), axis("Dual value D"))
