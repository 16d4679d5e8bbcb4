"""y(x) as lines and regions that are true where it matters: at the points themselves."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from contourpy import ContourGenerator, contour_generator
from scipy.ndimage import binary_opening

from svm_core.arrays import Array, Mask
from svm_core.custom_kernels import KernelFormula
from svm_core.decision import DecisionFunction
from svm_core.kernels import Kernel
from svm_core.numerics.budget import quiet_arithmetic
from svm_core.repair import Repaired
from svm_core.solution import Solution

Box = tuple[float, float, float, float]  # left, right, bottom, top

COLUMNS = 160
QUICK_COLUMNS = 100  # mid-gesture, and where each node is dear
MAX_COLUMNS = 800  # about one to a pixel
MAX_EXTRA_LINES = 600
UNDERFLOW = 1e-120
NOTHING = np.empty((0, 2))


@dataclass(frozen=True)
class Field:
    """Values on a grid. Paths come back as n × 2 arrays, with a row of NaN between pieces."""

    xs: Array
    ys: Array
    values: Array
    floor: float = UNDERFLOW  # the sign of a smaller value is unknown

    @cached_property
    def blank(self) -> Mask:
        """Where the sign of y(x) is unknown over a whole area, or it has no value at all.
        Nothing is drawn there."""
        unknown = np.abs(self.values) < self.floor
        if unknown.any():
            unknown = binary_opening(unknown, np.ones((2, 2)))
        return np.asarray(unknown | ~np.isfinite(self.values))

    @cached_property
    def _tracer(self) -> ContourGenerator:
        values = np.ma.masked_array(self.values, self.blank) if self.blank.any() else self.values
        return contour_generator(
            self.xs, self.ys, values, line_type="ChunkCombinedNan", fill_type="ChunkCombinedOffset"
        )

    def line(self, level: float) -> Array:
        path = self._tracer.lines(level)[0][0]
        return NOTHING if path is None else np.asarray(path)

    def region(self, low: float, high: float) -> Array:
        points, offsets = (part[0] for part in self._tracer.filled(low, high))
        if points is None:
            return NOTHING
        # As complex numbers, points are compared and selected several times sooner than as rows.
        path, breaks = np.asarray(points).view(complex)[:, 0], np.asarray(offsets, int)[1:-1]
        if len(breaks):
            path = np.insert(path, breaks, complex(np.nan, np.nan))
        path = path[np.append(path[:-1] != path[1:], True)]
        # Where the region runs along the grid's edge, only the two ends of that run are needed.
        steps, is_needed = path[1:] - path[:-1], np.ones(len(path), dtype=bool)
        across, up = steps.real != 0, steps.imag != 0
        is_needed[1:-1] = (across[:-1] | across[1:]) & (up[:-1] | up[1:])
        return np.asarray(path[is_needed]).view(float).reshape(-1, 2)


def grid_over(box: Box, kernel: Kernel, columns: int = COLUMNS) -> tuple[Array, Array]:
    """Grid lines close enough together that the kernel's finest shapes cannot fall between."""
    if isinstance(kernel, Repaired | KernelFormula):  # its grid does not factor
        columns = min(columns, QUICK_COLUMNS)
    axes = []
    for low, high, share in ((box[0], box[1], 1), (box[2], box[3], 0.75)):
        needed = min(2.5 * (high - low) / kernel.finest_detail(), MAX_COLUMNS * share)
        axes.append(np.linspace(low, high, int(max(columns * share, needed)) + 1))
    return axes[0], axes[1]


def field_of(solution: Solution, box: Box, columns: int = COLUMNS) -> Field:
    on_margin = (solution.ty == 1) & (solution.alpha > 0) & (not solution.flat)
    return field_through(solution.function, box, solution.X, solution.y, on_margin, columns=columns)


def on_plane(X: Array) -> Array:
    """Points on a number line are drawn at height 0."""
    return X if X.shape[1] > 1 else np.column_stack([X, np.zeros(len(X))])


@quiet_arithmetic()
def field_through(
    function: DecisionFunction,
    box: Box,
    X: Array,
    y: Array,
    on_margin: Mask,
    floor: float = UNDERFLOW,
    columns: int = COLUMNS,
) -> Field:
    """y(x) on a grid, with more grid lines through every point that would be misdrawn."""
    if X.shape[1] == 1:
        return _field_along(function, box, X[:, 0], y, on_margin, floor)
    xs, ys = grid_over(box, function.kernel, columns)
    shown = (X[:, 0] > xs[0]) & (X[:, 0] < xs[-1]) & (X[:, 1] > ys[0]) & (X[:, 1] < ys[-1])
    pinned = np.zeros(len(X), dtype=bool)
    while True:
        field = Field(xs, ys, function.on_grid(xs, ys), floor)
        rows = np.flatnonzero(shown & ~pinned)
        rows = rows[_misdrawn(field, X[rows], y[rows], on_margin[rows])]
        rows = rows[: MAX_EXTRA_LINES - pinned.sum()]
        if len(rows) == 0:
            break
        pinned[rows] = True
        xs, ys = np.union1d(xs, X[rows, 0]), np.union1d(ys, X[rows, 1])
    _tip_margin_nodes(field, X[pinned & on_margin], np.sign(y[pinned & on_margin]))
    return field


def _field_along(
    function: DecisionFunction, box: Box, x: Array, y: Array, on_margin: Mask, floor: float
) -> Field:
    """On a number line every point gets a grid line, and y(x) is the same at every height."""
    shown = (x > box[0]) & (x < box[1])
    xs = np.union1d(np.linspace(box[0], box[1], MAX_COLUMNS + 1), x[shown])
    field = Field(xs, np.array(box[2:]), np.tile(function.at(xs[:, None]), (2, 1)), floor)
    for height in box[2:]:
        at = x[shown & on_margin]
        places = np.column_stack([at, np.full(len(at), height)])
        _tip_margin_nodes(field, places, np.sign(y[shown & on_margin]))
    return field


def _misdrawn(field: Field, X: Array, y: Array, on_margin: Mask) -> Mask:
    """Would straight lines within its cell put a point on the wrong side, or off the margin?"""
    j, i = np.searchsorted(field.xs, X[:, 0]), np.searchsorted(field.ys, X[:, 1])
    u = (X[:, 0] - field.xs[j - 1]) / (field.xs[j] - field.xs[j - 1])
    v = (X[:, 1] - field.ys[i - 1]) / (field.ys[i] - field.ys[i - 1])
    a, b, c, d = (field.values[i - 1 + up, j - 1 + right] for up in (0, 1) for right in (0, 1))
    twist = a - b - c + d
    bilinear = a + u * (b - a) + v * (c - a) + u * v * twist
    error = np.abs(bilinear - y) + np.abs(twist) / 4
    rise = np.hypot(b - a + v * twist, c - a + u * twist)
    return np.asarray((np.abs(y) < 2 * error) | (on_margin & (error >= 0.06 * rise)))


def _tip_margin_nodes(field: Field, X: Array, t: Array) -> None:
    """A node at exactly ±1 gets a contour only if a neighbour lies across that level."""
    j, i = np.searchsorted(field.xs, X[:, 0]), np.searchsorted(field.ys, X[:, 1])
    field.values[i, j] = t + np.where(field.values[i, j - 1] > t, -1e-12, 1e-12)
