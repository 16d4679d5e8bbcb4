"""A step's own settings: its sliders and choices, the points picked, and the handles placed.

They arrive from the browser or from a link, so each reader falls back on a default.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from svm_core.arrays import Array
from svm_ui.state.scene import MAX_VIEW, Scene, standardised

Values = dict[str, bool | float | str]
Picks = dict[str, list[int] | float]
Places = dict[str, tuple[float, float]]

OF_POINTS = "points: "  # a value whose name begins so is cleared by new points


@dataclass(frozen=True)
class Knobs:
    values: Values = field(default_factory=dict)
    picks: Picks = field(default_factory=dict)  # by point number, so deleting a point clears them
    places: Places = field(default_factory=dict)  # in the axes' own units; new points clear them

    def flag(self, name: str) -> bool:
        return self.values.get(name) is True

    def text(self, name: str) -> str:
        value = self.values.get(name)
        return value[:500] if isinstance(value, str) else ""

    def choice(self, name: str, options: Iterable[str]) -> str:
        """The chosen option, or else the first."""
        listed = list(options)
        return self.text(name) if self.text(name) in listed else listed[0]

    def number(self, name: str, default: float, low: float, high: float) -> float:
        value = self.values.get(name, self.picks.get(name))
        return float(min(max(value if isinstance(value, int | float) else default, low), high))

    def whole(self, name: str, default: int, low: int, high: int) -> int:
        return int(self.number(name, default, low, high))

    def picked(self, name: str, count: int, default: Iterable[int] = ()) -> list[int]:
        value = self.picks.get(name)
        listed = value if isinstance(value, list) else default
        return list(dict.fromkeys(n for n in listed if 0 <= n < count))

    def place(self, name: str, scene: Scene, default: Array) -> Array:
        """Where the learner has put a handle, in the units of `scene.X`."""
        if name not in self.places:
            return default
        return standardised(np.clip(self.places[name], -MAX_VIEW, MAX_VIEW), scene.scaling)


def places_at(scene: Scene, **named: Array) -> Places:
    """The knobs that put handles at these places, which are given in the units of `scene.X`."""
    return {name: tuple(scene.in_own_units(at).tolist()) for name, at in named.items()}
