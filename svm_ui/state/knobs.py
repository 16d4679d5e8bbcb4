"""Everything that a visitor sets besides the scene: the step, the notation, a lesson's sliders.

The browser owns them, so each reader here takes anything and falls back on a default. Those named
`picks.…` or `place.…` refer to the points, and the browser forgets them when the points go.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from svm_core.arrays import Array
from svm_ui.state.scene import Json


@dataclass(frozen=True)
class Knobs:
    values: Json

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
        value = self.values.get(name)
        return min(max(value if isinstance(value, int | float) else default, low), high)

    def whole(self, name: str, default: int, low: int, high: int) -> int:
        return int(self.number(name, default, low, high))

    def indices(self, name: str, count: int, default: Iterable[int] = ()) -> list[int]:
        value = self.values.get(name)
        listed = value if isinstance(value, list) else default
        return list(dict.fromkeys(n for n in listed if type(n) is int and 0 <= n < count))

    def fractions(self, name: str) -> Array | None:
        """A place, as fractions of the view's width and height."""
        value = self.values.get(name)
        if isinstance(value, list) and len(value) == 2 and set(map(type, value)) <= {int, float}:
            return np.array(np.clip(value, -1, 2), dtype=float)
        return None
