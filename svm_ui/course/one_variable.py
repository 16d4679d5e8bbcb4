"""Lesson 2's first steps: minimise ½u² subject to u ≥ c, by a Lagrange multiplier."""

import numpy as np

from svm_core.arrays import Array
from svm_ui.drawing import charts, marks
from svm_ui.drawing.charts import RULED, axis, pairs
from svm_ui.drawing.controls import even_stops, knob_slider
from svm_ui.drawing.marks import ACCENT, INK, MUTED, SYMBOLS, WRONG
from svm_ui.drawing.numbers import Number
from svm_ui.drawing.picture import Picture
from svm_ui.drawing.solving import Solver
from svm_ui.state.knobs import Knobs
from svm_ui.state.scene import Json

U = np.linspace(-2.5, 3, 111)
HEIGHTS = [-1.5, 3]


def _lagrangian(u: Array | float, a: float, c: float) -> Array:
    return np.asarray(u**2 / 2 - a * (u - c))


def _wall(picture: Picture, knobs: Knobs) -> float:
    picture.in_decimals = True
    return knob_slider(picture.controls, knobs, "wall", "Wall c", even_stops(-1.5, 2, 0.1), 1)


def _push(picture: Picture, knobs: Knobs) -> float:
    stops = even_stops(0, 2.5, 0.05)
    return knob_slider(picture.controls, knobs, "multiplier", "Multiplier @a", stops, 0.3)


def _forbidden(left: float, right: float) -> Json:
    corners = pairs([left, right], HEIGHTS)
    return marks.area("forbidden", marks.rectangle(*corners), WRONG, 0.09, legend=True)


def _bowl(c: float, colour: str) -> list[Json]:
    u = max(c, 0)
    return [
        _forbidden(U[0], c),
        marks.line("the wall", pairs(c, HEIGHTS), WRONG, 2),
        marks.line("½u²", pairs(U, U**2 / 2), colour, 2.5, legend=True),
        marks.dots("the answer", pairs(u, u**2 / 2), INK, 17, legend=True),
    ]


def _tilted(a: float, c: float) -> list[Json]:
    lowest = marks.dots("lowest L", pairs(a, _lagrangian(a, a, c)), ACCENT, 12, legend=True)
    return [marks.line("L", pairs(U, _lagrangian(U, a, c)), ACCENT, 2.5, legend=True), lowest]


def _axes() -> tuple[Json, Json]:
    return axis("u", range=[U[0], U[-1]], **RULED), axis("Height", range=HEIGHTS, **RULED)


def constraint(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    c = _wall(picture, knobs)
    u = a = max(c, 0.0)
    traces = _bowl(c, INK)
    if a:
        arrow = marks.arrows(pairs(u - a, u**2 / 2), pairs(u - 0.07, u**2 / 2), 0.13)
        traces.append(marks.of("a", marks.line("the push @a", arrow, SYMBOLS["a"], 4, legend=True)))
    picture.chart = charts.chart("A ball in a bowl, held back by a wall.", traces, *_axes())
    state = "active" if c > 0 else "inactive" if c < 0 else "only just active"
    picture.fill(c=c, u=u, a=a, gap=u - c, state=state)


def multiplier(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    a, c = _push(picture, knobs), _wall(picture, knobs)
    traces = [*_bowl(c, MUTED), *_tilted(a, c)]
    picture.chart = charts.chart("The bowl, and the Lagrangian that tilts it.", traces, *_axes())
    picture.fill(a=a, u=max(c, 0.0))


def lower_bound(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    a, c = _push(picture, knobs), _wall(picture, knobs)
    bound, optimum = float(_lagrangian(a, a, c)), max(c, 0) ** 2 / 2
    pushes = np.linspace(-1.5, 2.5, 81)
    level = marks.line("the true minimum", pairs(U[[0, -1]], optimum), MUTED, 1.5, "dash", True)
    hill = [
        _forbidden(pushes[0], 0) | {"showlegend": False},
        level | {"showlegend": False},
        marks.of(
            "a",
            marks.line("D", pairs(pushes, pushes * c - pushes**2 / 2), SYMBOLS["a"], legend=True),
        ),
        marks.dots("your bound", pairs(a, bound), ACCENT, 12),
    ]
    x, y = _axes()
    picture.chart = charts.chart(
        "The Lagrangian's lowest point, and its height against the multiplier.",
        [*_bowl(c, MUTED), *_tilted(a, c), level, *(each | {"xaxis": "x2"} for each in hill)],
        x | {"domain": [0, 0.54]},
        y,
        xaxis2=axis("@a", "a", domain=[0.6, 1], range=[pushes[0], pushes[-1]], **RULED),
    )
    picture.fill(bound=Number(bound, beside=1), optimum=optimum)
    picture.fill(gap=Number(optimum - bound, beside=1))
