"""Straight lines: the learner's own, which can be dragged, and the distances to one."""

import numpy as np

from svm_core import Solution
from svm_core.arrays import Array
from svm_core.theory.margin import Line, worse_line
from svm_ui.drawing import marks
from svm_ui.drawing.picture import Picture
from svm_ui.state.scene import corners


def line_of(solution: Solution) -> Line:
    return Line(solution.w, solution.b)


def across_view(picture: Picture, line: Line, *levels: float) -> Array:
    """The paths on which y(x) takes these values, long enough to cross the view."""
    low, high = corners(picture.scene.box)
    along = np.array([-line.w[1], line.w[0]]) / line.norm * np.linalg.norm(high - low)
    middles = line.feet(np.tile((low + high) / 2, (len(levels), 1)), np.array(levels))
    return marks.segments(middles - along, middles + along)


def first_guess(picture: Picture, best: Solution) -> tuple[Array, Array]:
    return worse_line(line_of(best), picture.scene.X, picture.scene.t, 0.42 * picture.width)


def own_ends(picture: Picture, ends: tuple[Array, Array]) -> tuple[Array, Array]:
    return picture.place("start", ends[0]), picture.place("end", ends[1])


def own_line(picture: Picture, ends: tuple[Array, Array]) -> Line:
    """Draw the learner's line, with a handle at each end to turn it and one between to slide it."""
    p, q = own_ends(picture, ends)
    line = Line.through(p, q, picture.scene.X, picture.scene.t)
    picture.under.append(
        marks.line("your line", across_view(picture, line, 0), marks.ACCENT, 3, legend=True)
    )
    picture.handle("One end of your line", p, moves={"start": p}, holds={"end": q})
    picture.handle("The other end of your line", q, moves={"end": q}, holds={"start": p})
    picture.handle("The middle of your line", (p + q) / 2, moves={"start": p, "end": q})
    return line


def onto(picture: Picture, line: Line, ends: tuple[Array, Array]) -> dict[str, Array]:
    """The knobs that lay the learner's line on this one."""
    middle = line.feet(np.mean(own_ends(picture, ends), axis=0, keepdims=True))[0]
    half = 0.2 * picture.width * np.array([-line.w[1], line.w[0]]) / line.norm
    return picture.places({"start": middle - half, "end": middle + half})


def draw_distances(picture: Picture, line: Line) -> int:
    """A stroke from each point to the line. Returns the point whose signed distance is least."""
    X, t = picture.scene.X, picture.scene.t
    feet, order = line.feet(X), np.argsort(line.distances(X, t))
    near, least = order[:150], order[:1]
    picture.under += [
        marks.line(
            "distance", marks.segments(X[near], feet[near]), marks.tint(marks.MUTED, 0.5), 1
        ),
        marks.line(
            "least distance", marks.segments(X[least], feet[least]), marks.INK, 4, legend=True
        ),
    ]
    return int(least[0])
