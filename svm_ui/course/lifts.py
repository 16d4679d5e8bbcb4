"""Lesson 4's two animations: points rise onto a curve or a surface, where a flat cut parts them."""

from dataclasses import replace

import numpy as np

from svm_core import Linear, NotSeparable, Solution
from svm_core.arrays import Array
from svm_core.contours import Box, Field, grid_over
from svm_core.numerics.batches import on_grid
from svm_core.theory import features
from svm_ui.drawing import charts, marks
from svm_ui.drawing.charts import axis, pairs
from svm_ui.drawing.controls import Button, actions, knob_choice, knob_film
from svm_ui.drawing.dead_ends import Unsuited, load, need_two_classes
from svm_ui.drawing.machine import draw_field, draw_rings
from svm_ui.drawing.marks import ACCENT, COLOURS, INK, MUTED
from svm_ui.drawing.picture import Machine, Picture
from svm_ui.drawing.settings import margin_controls
from svm_ui.drawing.solid import TURN, View, at_height
from svm_ui.drawing.solving import Solver
from svm_ui.drawing.ways_out import another_cost
from svm_ui.state.knobs import Knobs, Values
from svm_ui.state.messages import Patch
from svm_ui.state.scene import Json, as_box, corners

NAMES = {"parabola": "x₁²", "bowl": "x₁² + x₂²", "saddle": "x₁x₂"}
LATEX = {"bowl": "x_1^2+x_2^2", "saddle": "x_1x_2"}
MOST_STALKS = 150
TILT = 72


def _field(plane: Solution, name: str, box: Box, columns: int = 160) -> Field:
    xs, ys = grid_over(box, plane.kernel, columns)
    return Field(xs, ys, on_grid(lambda Z: plane.decision(features.lift(Z, name)), xs, ys))


def draw_lifted_machine(picture: Picture, plane: Solution, name: str) -> None:
    """The boundary that a flat cut in this feature space leaves on the plot."""
    picture.machine = Machine(plane, np.arange(len(plane.t)), lifted_by=NAMES[name])
    draw_field(picture, _field(plane, name, picture.scene.box))
    draw_rings(picture, picture.scene.X, plane.alpha)


def as_typed_map(name: str) -> Json:
    """The scene's settings that give the same machine as this lift."""
    kept = "x₁" if name == "parabola" else "x₁, x₂"
    return {"kernel": "map", "map": f"{kept}, {NAMES[name]}"}


def _film(
    picture: Picture, knobs: Knobs, solver: Solver, name: str
) -> tuple[Solution, list[float]]:
    """The cut, and how far each act has got. The plot gets its boundary when the last is over."""
    acts = knob_film(picture.controls, knobs, "Rise", "Cut", "Fall back")
    picture.folded += margin_controls(picture.scene)
    picture.own_settings = as_typed_map(name)
    need_two_classes(picture)
    try:
        plane = solver.solve(Linear(), X=features.lift(picture.scene.X, name), purpose="lift")
    except NotSeparable:
        raise Unsuited("no_plane", another_cost(picture.scene)) from None
    if plane.flat:
        raise Unsuited("flat")
    if acts[-1] == 1:
        draw_lifted_machine(picture, plane, name)
    return plane, acts


def parabola(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    line, (rise, slide, fall) = _film(picture, knobs, solver, "parabola")
    rows = charts.with_support(line.alpha, 600)
    (x, height), t = line.X[rows].T, line.t[rows]
    along = np.linspace(x.min() - 0.08 * np.ptp(x), x.max() + 0.08 * np.ptp(x), 121)
    top = float((along**2).max())
    traces = [
        marks.line("the line of the points", pairs(along, 0), MUTED, 1.5),
        marks.line("height x₁²", pairs(along, along**2), marks.tint(MUTED, 0.6), 2, legend=True),
        _stalks(pairs(x, 0), pairs(x, rise * height)),
    ]
    (w1, w2), b = line.w, line.b
    if slide:
        ends = along[[0, -1]] + np.ptp(along) * np.array([0, slide - 1])
        flat = pairs(ends, -(w1 * ends + b) / w2) if w2 else pairs(-b / w1, [0, slide * top])
        traces.append(marks.line("the SVM's line", flat, ACCENT, 3, legend=True))
    if slide == 1:
        roots = np.roots([w2, w1, b])
        cuts = roots[np.isreal(roots)].real
        fallen = pairs(cuts, (1 - fall) * cuts**2)
        traces += [
            marks.line("falling", marks.segments(pairs(cuts, cuts**2), fallen), ACCENT, 1.5, "dot"),
            marks.dots("crossings", pairs(cuts, cuts**2), ACCENT, 12, "x-thin", (ACCENT, 3)),
            marks.dots("the cuts", fallen, INK, 14, "x-thin", (INK, 3), legend=True),
        ]
    traces += [_shadow(each) for each in charts.class_dots(pairs(x, 0), t, 9)]
    picture.chart = charts.chart(
        "Points on a line rise onto a parabola, where a straight line separates them.",
        traces + charts.class_dots(pairs(x, rise * height), t, 14 if len(t) < 50 else 7),
        axis("x₁", range=along[[0, -1]].tolist()),
        axis("The new feature, x₁²", range=[-0.06 * top, top]),
    )


def _stalks(feet: Array, heads: Array) -> Json:
    rows = charts.thinned(len(feet), MOST_STALKS)
    return marks.line("stalks", marks.segments(feet[rows], heads[rows]), marks.tint(MUTED, 0.25), 1)


def _shadow(dots: Json) -> Json:
    marker = dots["marker"]
    faint = {"color": marks.tint(marker["color"], 0.4), "line": marker["line"] | {"width": 0}}
    return dots | {"name": "shadows", "marker": marker | faint}


def lift(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    heights = {name: NAMES[name] for name in LATEX}
    name = knob_choice(picture.folded, knobs, "height", "Height", heights)
    picture.fill(height=LATEX[name])
    picture.mention(saddle=name == "saddle")
    plane, (rise, slide, fall) = _film(picture, knobs, solver, name)

    rows = charts.with_support(plane.alpha, 400)
    lifted, t = plane.X[rows], plane.t[rows]
    middle = corners(picture.scene.home_box).mean(axis=0)
    radius = 1.06 * float(np.linalg.norm(plane.X[:, :2] - middle, axis=1).max())
    turns = np.linspace(0, 2 * np.pi, 49)
    disc = middle + np.linspace(0, radius, 9)[:, None, None] * pairs(np.cos(turns), np.sin(turns))
    surface = features.lift(disc.reshape(-1, 2), name).reshape(*disc.shape[:2], 3)
    low, high = surface.min(axis=(0, 1)), surface.max(axis=(0, 1))
    view = View.of(low, high, 0.78, knobs, tilt=TILT)
    floor = low[2]

    ground = at_height(lifted[:, :2], floor)
    risen = ground + rise * (lifted - ground)
    square = at_height(marks.rectangle(low[:2], high[:2]), floor)
    wires = marks.joined([view(each) for each in [*surface[2::2], *surface[:, ::6].swapaxes(0, 1)]])
    traces = [
        marks.area("floor", view(square), MUTED, 0.09),
        marks.line("floor's edge", view(square), marks.tint(MUTED, 0.5), 1),
        *[marks.texts("axes", view(_beyond_two_edges(square)), ["x₁", "x₂"], MUTED, 14)]
        * (view.tilt < 82),
        *(_shadow(each) for each in charts.class_dots(view(ground), t, 6)),
        *view.glass("surface", surface, COLOURS[4]),
        marks.line(f"height {NAMES[name]}", wires, marks.tint(COLOURS[4], 0.75), 1, legend=True),
        _stalks(view(ground), view(risen)),
    ]
    # What is on the viewer's side of the plane is drawn over it.
    is_near = plane.y[rows] * (plane.w @ view.towards_viewer) > 0
    far, near = (charts.class_dots(view(risen[mine]), t[mine], 9) for mine in (~is_near, is_near))
    traces += far
    if slide:
        section = features.plane_section(plane.w, plane.b, low, high)
        sheet = view(np.vstack([section, section[:1]])) + np.array([3 * (1 - slide), 0])
        traces += [
            marks.area("the SVM's plane", sheet, ACCENT, 0.2, legend=True),
            marks.line("plane's edge", sheet, marks.tint(ACCENT, 0.6), 1),
        ]
    if slide == 1:
        cut = features.lift(_field(plane, name, as_box(low, high), 80).line(0), name)
        cut[np.linalg.norm(cut[:, :2] - middle, axis=1) > radius] = np.nan
        fallen = at_height(cut[:, :2], cut[:, 2] + fall * (floor - cut[:, 2]))
        curtain = marks.segments(view(cut[::8]), view(fallen[::8]))
        traces += [
            marks.line("falling", curtain, marks.tint(ACCENT, 0.45), 1, "dot"),
            marks.line("its cut", view(cut), ACCENT, 3, legend=True),
            *[marks.line("the boundary", view(fallen), INK, 3, legend=True)] * bool(fall),
        ]
    description = (
        "The points rise onto a surface in three dimensions, where a plane separates them."
    )
    picture.chart = view.chart(description, traces + near, (1.3, 1.16))
    picture.controls.append(actions(*_ways_to_look(plane), _other_example(name)))


def _beyond_two_edges(square: Array) -> Array:
    middles, centre = (square[:2] + square[1:3]) / 2, square[:4].mean(axis=0)
    return np.asarray(centre + np.array([[1.35], [1.15]]) * (middles - centre))


def _ways_to_look(plane: Solution) -> list[Button]:
    edge_on = float(np.degrees(-np.arctan2(plane.w[1], plane.w[0])))
    return [
        Button("From the side", Patch(values={"turn": edge_on, "tilt": 90})),
        Button("From above", Patch(values={"turn": 0, "tilt": 0})),
    ]


def _other_example(name: str) -> Button:
    button, height = (load("xor"), "saddle") if name == "bowl" else (load("rings"), "bowl")
    values: Values = {"height": height, "film": 0, "turn": TURN, "tilt": TILT}
    return replace(button, patch=replace(button.patch, values=values))
