"""Controls, described for the canvas to draw. Each writes to one field of the scene or one knob."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

import numpy as np

from svm_core.errors import BadData, BadFormula
from svm_core.formulas.parsing import MAX_LENGTH
from svm_core.numerals import decimal
from svm_ui.state.knobs import Knobs
from svm_ui.state.messages import Patch

Part = Literal["scene", "values", "picks"]
MOST_TYPED = 1e30


@dataclass(frozen=True)
class Button:
    label: str
    patch: Patch
    on: bool | None = None  # if it is one of a choice
    disabled: bool = False


@dataclass(frozen=True)
class Buttons:
    """With a chosen one among them, they are a choice."""

    name: str  # every control has its own, by which the canvas knows it from frame to frame
    options: Sequence[Button]
    label: str = ""
    shortcut: str = ""  # a key that takes the next option
    kind: Literal["buttons"] = "buttons"


@dataclass(frozen=True)
class Typed:
    """A box beside a slider, for an exact value."""

    min: float
    max: float
    step: float | Literal["any"] = "any"


@dataclass(frozen=True)
class Slider:
    name: str
    part: Part
    label: str
    stops: Sequence[float]
    value: float
    text: str
    typed: Typed | None = None
    wakes: Patch | None = None  # if set, the slider is idle until moved, which also does this
    kind: Literal["slider"] = "slider"


@dataclass(frozen=True)
class Switch:
    name: str
    label: str
    text: str
    on: bool
    turn_off: Patch
    turn_on: Patch
    kind: Literal["switch"] = "switch"


@dataclass(frozen=True)
class Formula:
    name: str
    html: str
    label: str = ""
    kind: Literal["formula"] = "formula"


@dataclass(frozen=True)
class Entry:
    """A box for a number. Its text is the knob of this name, at every keystroke."""

    name: str
    label: str
    text: str
    told: str = ""  # beside the box: how its text was read
    kind: Literal["entry"] = "entry"


@dataclass(frozen=True)
class TextBox:
    """A wide box for a formula or a list. Its text counts at Enter, or on leaving it."""

    name: str
    part: Part
    label: str
    text: str
    placeholder: str = ""
    told: str = ""  # under the box: what the text comes to, or what is wrong with it
    fault: tuple[str, str, str] | None = None  # the text before the part at fault, that, the rest
    longest: int = MAX_LENGTH
    kind: Literal["textBox"] = "textBox"

    def refused(self, error: BadData) -> TextBox:
        if not isinstance(error, BadFormula):
            return replace(self, told=str(error), fault=("", self.text, ""))
        (start, end), text = error.span, error.text
        return replace(self, told=error.cause, fault=(text[:start], text[start:end], text[end:]))


@dataclass(frozen=True)
class Heading:
    name: str
    label: str
    kind: Literal["heading"] = "heading"


@dataclass(frozen=True)
class Paragraph:
    name: str
    html: str
    label: str = ""
    kind: Literal["paragraph"] = "paragraph"


@dataclass(frozen=True)
class Place:
    """Two boxes for the coordinates of the place of this name, in the axes' own units."""

    name: str
    label: str
    axes: Sequence[str]
    at: list[float]
    kind: Literal["place"] = "place"


@dataclass(frozen=True)
class Player:
    """Moves the pick of this name by one, or plays it through these stops."""

    name: str
    stops: Sequence[int]
    label: str = ""
    kind: Literal["player"] = "player"


@dataclass(frozen=True)
class Film:
    """Runs the value of this name smoothly from 0, and up by one for each act."""

    name: str
    acts: Sequence[str]
    value: float
    label: str = ""
    kind: Literal["film"] = "film"


Control = (
    Buttons
    | Slider
    | Switch
    | Formula
    | Entry
    | TextBox
    | Heading
    | Paragraph
    | Place
    | Player
    | Film
)


@cache
def log_stops(low: float, high: float, per_decade: int = 40) -> tuple[float, ...]:
    count = round(per_decade * math.log10(high / low)) + 1
    return tuple(float(f"{value:.3g}") for value in np.geomspace(low, high, count))


@cache
def even_stops(low: float, high: float, step: float) -> tuple[float, ...]:
    return tuple(round(low + k * step, 10) + 0 for k in range(round((high - low) / step) + 1))


def actions(*options: Button) -> Buttons:
    return Buttons("actions", options)


def knob_slider(
    controls: list[Control],
    knobs: Knobs,
    name: str,
    label: str,
    stops: Sequence[float],
    default: float,
    show: Callable[[float], str] = decimal,
    limits: tuple[float, float] | None = None,
) -> float:
    """Add a slider, and return its value. A button may set it past the stops, within `limits`."""
    value = knobs.number(name, default, *(limits or (min(stops), max(stops))))
    controls.append(Slider(name, "values", label, stops, value, show(value)))
    return value


def knob_choice(
    controls: list[Control], knobs: Knobs, name: str, label: str, options: Mapping[str, str]
) -> str:
    """Add a choice among these names and their labels, and return the chosen name."""
    chosen = knobs.choice(name, options)
    listed = [
        Button(text, Patch(values={name: key}), key == chosen) for key, text in options.items()
    ]
    controls.append(Buttons(name, listed, label))
    return chosen


def knob_switch(controls: list[Control], knobs: Knobs, name: str, label: str, text: str) -> bool:
    on = knobs.flag(name)
    controls.append(
        Switch(name, label, text, on, Patch(values={name: False}), Patch(values={name: True}))
    )
    return on


def knob_number(
    controls: list[Control],
    knobs: Knobs,
    name: str,
    label: str,
    stops: Sequence[float],
    default: float,
    least: float = -MOST_TYPED,
) -> float:
    """Add a slider with a box for an exact value, which may lie past the stops."""
    value = knobs.number(name, default, least, MOST_TYPED)
    typed = Typed(least, MOST_TYPED)
    controls.append(Slider(name, "values", label, stops, value, f"{value:.6g}", typed))
    return value


def knob_film(controls: list[Control], knobs: Knobs, *acts: str) -> list[float]:
    """Add a film, and return how far each act has got. Each starts and ends gently."""
    position = knobs.number("film", 0, 0, len(acts))
    controls.append(Film("film", acts, position))
    shares = np.clip((position - np.arange(len(acts))) / 0.9, 0, 1)  # with a rest between acts
    return list((shares**2 * (3 - 2 * shares)).tolist())
