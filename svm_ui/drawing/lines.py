"""Straight lines: the learner's own, which can be dragged, and the distances to one."""

import numpy as np

from svm_core import Solution
from svm_core.arrays import Array
from svm_core.contours import Field
from svm_core.theory.candidate import ROUNDING
from svm_core.theory.duality import surpluses
from svm_core.theory.margin import Line, worse_line
from svm_ui.drawing import marks
from svm_ui.drawing.controls import even_stops, knob_number
from svm_ui.drawing.labels import Label
from svm_ui.drawing.machine import NO_BOUNDARY, draw_errors
from svm_ui.drawing.picture import Picture
from svm_ui.state.knobs import Knobs, Places, Values, places_at
from svm_ui.state.scene import Scene, corners

Ends = tuple[Array, Array]
TRUE_LENGTHS = (0.02, 0.5)  # of the view's width; past them, only w's direction is drawn


def line_of(solution: Solution) -> Line:
    return Line(solution.w, solution.b)


def across_view(picture: Picture, line: Line, *levels: float) -> Array:
    """The paths on which y(x) takes these values, long enough to cross the view."""
    low, high = corners(picture.scene.box)
    along = np.array([-line.w[1], line.w[0]]) / line.norm * np.linalg.norm(high - low)
    middles = line.feet(np.tile((low + high) / 2, (len(levels), 1)), np.array(levels))
    return marks.segments(middles - along, middles + along)


def own_ends(scene: Scene, knobs: Knobs, default: Ends) -> Ends:
    return knobs.place("start", scene, default[0]), knobs.place("end", scene, default[1])


def ends_near(scene: Scene, knobs: Knobs, best: Solution) -> Ends:
    """The learner's line. Until it is moved, it is a poor one that still separates the classes."""
    return own_ends(scene, knobs, worse_line(line_of(best), scene.X, scene.t, 0.42 * scene.width))


def own_line(picture: Picture, ends: Ends) -> Line:
    """Draw the learner's line, with a handle at each end to turn it and one between to slide it."""
    p, q = ends
    line = Line.through(p, q, picture.scene.X, picture.scene.t)
    picture.under.append(
        marks.line("your line", across_view(picture, line, 0), marks.ACCENT, 3, legend=True)
    )
    picture.handle("One end of your line", p, moves={"start": p}, holds={"end": q})
    picture.handle("The other end of your line", q, moves={"end": q}, holds={"start": p})
    picture.handle("The middle of your line", (p + q) / 2, moves={"start": p, "end": q})
    return line


def onto(scene: Scene, line: Line, ends: Ends) -> Places:
    """The knobs that lay the learner's line on this one."""
    middle = line.feet(np.mean(ends, axis=0, keepdims=True))[0]
    half = 0.2 * scene.width * np.array([-line.w[1], line.w[0]]) / line.norm
    return places_at(scene, start=middle - half, end=middle + half)


def sliding_line(picture: Picture, knobs: Knobs, w: tuple[float, float], b: float) -> Line:
    """The learner's line, from sliders. They start at this w and b, carried to the data's units."""
    scene, controls = picture.scene, picture.controls
    start = np.array(w) / scene.unit
    shift = float(f"{start @ corners(scene.home_box).mean(axis=0):.3g}")
    stops = [stop / scene.unit for stop in even_stops(-3, 3, 0.1)]
    weights = [
        knob_number(controls, knobs, f"w{k + 1}", f"@w{index}", stops, start[k])
        for k, index in enumerate("₁₂")
    ]
    stops = [stop - shift for stop in even_stops(-4, 4, 0.1)]
    return Line(np.array(weights), knob_number(controls, knobs, "b", "@b", stops, b - shift))


def line_values(line: Line) -> Values:
    """The knobs that set `sliding_line` to this one."""
    return {"w1": float(line.w[0]), "w2": float(line.w[1]), "b": line.b}


def _field(picture: Picture, line: Line) -> Field:
    xs, ys = corners(picture.scene.box).T
    return Field(xs, ys, np.add.outer(line.w[1] * ys, line.w[0] * xs) + line.b, floor=0)


def draw_sides(picture: Picture, line: Line, name: str = "your line") -> None:
    """The learner's line, with the class that it predicts on each side."""
    if line.norm == 0:
        picture.badge = NO_BOUNDARY
        return
    field = _field(picture, line)
    picture.under += [
        marks.area("predicts +1", field.region(0, np.inf), marks.COLOURS[0], 0.12, legend=True),
        marks.area("predicts −1", field.region(-np.inf, 0), marks.COLOURS[1], 0.14, legend=True),
        marks.of("y", marks.line(name, field.line(0), marks.INK, 2.5, legend=True)),
    ]


def draw_street(picture: Picture, line: Line) -> None:
    if line.norm > 0:
        field = _field(picture, line)
        edges = marks.joined([field.line(1), field.line(-1)])
        picture.under += [
            marks.area("street", field.region(-1, 1), marks.MUTED, 0.14, legend=True),
            marks.of("y", marks.line("score ±1", edges, marks.MUTED, 1.5, "dash", legend=True)),
        ]


def draw_broken(picture: Picture, line: Line) -> int:
    """Cross out the points whose constraints this line breaks, and count them."""
    X = picture.scene.X[surpluses(line, picture.scene.X, picture.scene.t) < -ROUNDING]
    draw_errors(picture, X, "constraint broken")
    return len(X)


def _roomy_foot(scene: Scene, line: Line, step: Array) -> Array:
    """A place on the line, as far from the crowded middle as leaves room for an arrow in view."""
    low, high = corners(scene.home_box)
    along = np.array([-line.w[1], line.w[0]]) / line.norm * (high - low).min()
    feet = line.feet((low + high) / 2 + np.outer(np.linspace(0.37, -0.37, 75), along))
    fits = (np.abs(feet + step - (low + high) / 2) < 0.46 * (high - low)).all(axis=1)
    return np.asarray(feet[fits.argmax()])


def draw_weights(picture: Picture, line: Line, start: Array | None = None) -> None:
    """w as an arrow, from `start` or else from some place on the line."""
    scene, colour = picture.scene, marks.SYMBOLS["w"]
    if line.norm == 0:
        return
    is_true = TRUE_LENGTHS[0] < line.norm / scene.width < TRUE_LENGTHS[1]
    step = line.w if is_true else line.w / line.norm * scene.width / 8
    foot = (_roomy_foot(scene, line, step) if start is None else start)[None]
    tip = foot + step
    arrow = marks.arrows(foot, tip, (scene.box[1] - scene.box[0]) / 50)
    name = "@w" if is_true else "the direction of @w"
    picture.under.append(marks.of("w", marks.line(name, arrow, colour, 2.5, legend=True)))
    picture.labels.append(Label("weights", tip[0], picture.notation.letter("w"), colour, "w"))


def draw_distances(picture: Picture, line: Line, shows_all: bool) -> int:
    """A stroke from each point to the line. Returns the point whose signed distance is least."""
    X, t = picture.scene.X, picture.scene.t
    feet, order = line.feet(X), np.argsort(line.distances(X, t))
    near, least = order[: 150 * shows_all], order[:1]
    picture.under += [
        marks.line(
            "distance",
            marks.segments(X[near], feet[near]),
            marks.tint(marks.MUTED, 0.5),
            1,
            legend=True,
        ),
        marks.line(
            "least distance", marks.segments(X[least], feet[least]), marks.INK, 4, legend=True
        ),
    ]
    return int(least[0])
