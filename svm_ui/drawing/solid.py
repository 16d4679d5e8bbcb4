"""Three dimensions, projected onto a flat chart. That is quick enough to animate on any machine."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svm_core.arrays import Array
from svm_ui.drawing import charts, marks
from svm_ui.state.knobs import Knobs
from svm_ui.state.scene import Json

SHADES = 5
TURN = -20  # degrees, until the learner drags the view


@dataclass(frozen=True, eq=False)
class View:
    """An orthographic view of a block, whose middle is `centre` and whose half sides are `half`."""

    centre: Array
    half: Array
    height: float  # of the block on the screen, as a share of its width
    turn: float  # degrees about the upright axis
    tilt: float  # degrees, from 0 for straight above to 90 for the side

    @classmethod
    def of(cls, low: Array, high: Array, height: float, knobs: Knobs, tilt: float) -> View:
        """The floor keeps its true shape. The learner's drags are in the knobs."""
        half = (high - low) / 2
        half = np.array([half[:2].max(), half[:2].max(), half[2] or 1])
        turn = knobs.number("turn", TURN, -360, 360)
        return cls((low + high) / 2, half, height, turn, knobs.number("tilt", tilt, 0, 90))

    @cached_property
    def _axes(self) -> Array:
        """The directions of the screen's right, of its top, and of the viewer."""
        turn, tilt = math.radians(self.turn), math.radians(self.tilt)
        right, away, up = np.array(
            [[math.cos(turn), -math.sin(turn), 0], [math.sin(turn), math.cos(turn), 0], [0, 0, 1]]
        )
        cos, sin = math.cos(tilt), math.sin(tilt)
        return np.array([right, cos * away + sin * up, cos * up - sin * away])

    @property
    def towards_viewer(self) -> Array:
        return np.asarray(self._axes[2] * self.half / [1, 1, self.height])

    def in_block(self, points: Array) -> Array:
        return np.asarray((points - self.centre) / self.half * [1, 1, self.height])

    def __call__(self, points: Array) -> Array:
        """Where points in three dimensions fall on the screen."""
        return np.asarray((self.in_block(points) @ self._axes[:2].T).round(4))

    def glass(self, name: str, grid: Array, colour: str) -> list[Json]:
        """A see-through surface over a grid of points. It is darkest where it is seen edge on."""
        corners = [grid[:-1, :-1], grid[1:, :-1], grid[1:, 1:], grid[:-1, 1:]]
        patches = np.stack([*corners, np.nan * corners[0]], axis=2).reshape(-1, 5, 3)
        placed = self.in_block(patches)
        normals = np.cross(placed[:, 2] - placed[:, 0], placed[:, 3] - placed[:, 1])
        facing = normals @ self._axes[2] / np.maximum(np.linalg.norm(normals, axis=1), 1e-300)
        # The front and the back are filled apart, or they would cancel where they overlap.
        shades = np.floor(facing * SHADES).clip(-SHADES, SHADES - 1)
        return [
            marks.area(
                name,
                self(patches[shades == shade].reshape(-1, 3)),
                colour,
                0.2 - 0.032 * abs(shade + 0.5),
            )
            for shade in range(-SHADES, SHADES)
        ]

    def chart(
        self, description: str, traces: list[Json], reach: tuple[float, float]
    ) -> charts.Chart:
        """`reach` is half the width and half the height that must stay in view."""
        x, y = (charts.axis(visible=False, range=[-each, each]) for each in reach)
        chart = charts.chart(description, traces, x, y | {"scaleanchor": "x"})
        chart.layout |= {"margin": dict.fromkeys("lrb", 0) | {"t": 26}, "hovermode": False}
        chart.angles = {"turn": self.turn, "tilt": self.tilt}
        return chart


def at_height(path: Array, height: Array | float) -> Array:
    return np.column_stack([path, np.broadcast_to(height, len(path))])
