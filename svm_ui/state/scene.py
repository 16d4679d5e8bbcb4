"""The scene: one immutable value that holds the points and the machine's settings."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svm_core import BadData, FeatureMap, Kernel, KernelFormula
from svm_core.arrays import Array, Cost, Indices, Mask
from svm_core.contours import Box, on_plane
from svm_core.datasets import signs
from svm_core.formulas.parsing import MAX_LENGTH
from svm_core.kernels import KERNELS

Json = dict[str, Any]
Scaling = tuple[float, float, float, float]  # the two means, then the two standard deviations

MAX_POINTS = 10_000
MAX_CLASSES = 6
MAX_NAME = 80
MAX_COORDINATE = 1e15
MAX_VIEW = 1e17  # a view may reach well past the farthest point
MAX_DEGREE = 20
HOME: Box = (-4, 4, -3, 3)
ASPECT = 4 / 3
FEW_POINTS = 10

UNEQUAL_SPREADS = 5  # a ratio past which standardising is offered
WEIGHTS = ("weight_plus", "weight_minus")  # an error on each class costs C times this
LEAST_WEIGHT, MOST_WEIGHT = 1e-6, 1e6
TEST_SET = ("test_x", "test_y", "test_labels")

# The typed kernels. Each one's text is kept under its name.
TYPED: dict[str, Callable[[str], Kernel]] = {"map": FeatureMap, "formula": KernelFormula}
DEFAULT_FORMULAS = {"map": "x1, x2, x1^2 + x2^2", "formula": "(x·z + 1)^2"}


def parameter_key(kernel_name: str, parameter: str) -> str:
    """The tanh kernel's slope and offset are not the neural kernel's."""
    return f"tanh_{parameter}" if kernel_name == "tanh" else parameter


def parameters_of(kernel: Kernel) -> dict[str, float]:
    return {parameter_key(kernel.name, name): value for name, value in kernel.parameters.items()}


DEFAULT_PARAMETERS = {k: v for kind in KERNELS.values() for k, v in parameters_of(kind()).items()}


@dataclass(frozen=True, eq=False)
class Scene:
    points: Array = field(default_factory=lambda: np.empty((0, 2)))  # in the axes' own units
    labels: Indices = field(default_factory=lambda: np.empty(0, dtype=int))  # class 0 is +1
    axes: tuple[str, ...] = ("x₁", "x₂")
    classes: tuple[str, ...] = ()
    credit: str = ""
    view: Box = HOME
    home: Box = HOME  # the view that the points came with, which no zoom changes
    scaling: Scaling | None = None
    kernel_name: str = "linear"
    parameters: Mapping[str, float] = field(default_factory=DEFAULT_PARAMETERS.copy)
    hard: bool = True
    soft_C: float = 1.0  # kept while the margin is hard
    formulas: Mapping[str, str] = field(default_factory=DEFAULT_FORMULAS.copy)
    bias: bool = True
    weights: tuple[float, ...] = (1.0, 1.0)
    dimensions: int = 2  # with 1, the points' heights are kept, but neither drawn nor used
    test_points: Array = field(default_factory=lambda: np.empty((0, 2)))
    test_labels: Indices = field(default_factory=lambda: np.empty(0, dtype=int))

    @cached_property
    def X(self) -> Array:
        """The points in the machine's units."""
        return standardised(self.plotted, self.scaling)

    @property
    def plotted(self) -> Array:
        """Where the points are drawn, in the axes' own units."""
        return on_plane(self.points[:, : self.dimensions])

    @cached_property
    def inputs(self) -> Array:
        """The points as the machine sees them, which on a number line is without their height."""
        return np.ascontiguousarray(self.X[:, : self.dimensions])

    @cached_property
    def test_inputs(self) -> Array:
        """The test set, scaled as the training points are."""
        return standardised(self.test_points, self.scaling)[:, : self.dimensions]

    @cached_property
    def test_t(self) -> Array:
        return signs(self.test_labels)

    @cached_property
    def t(self) -> Array:
        return signs(self.labels)

    @cached_property
    def box(self) -> Box:
        """The view, in the units of X."""
        return as_box(*standardised(corners(self.view), self.scaling))

    @cached_property
    def home_box(self) -> Box:
        return as_box(*standardised(corners(self.home), self.scaling))

    @property
    def width(self) -> float:
        """The length that arrows, sliders and searches are sized by, in the units of X."""
        return self.home_box[1] - self.home_box[0]

    @property
    def unit(self) -> float:
        """A round length that is 1 in the usual view, for widths that must suit any data."""
        return float(f"{self.width / 8:.1g}")

    @property
    def kernel(self) -> Kernel:
        return self.kernel_of(self.kernel_name)

    def kernel_of(self, name: str) -> Kernel:
        """A mistake in a typed one is a `BadFormula`."""
        if name in TYPED:
            return TYPED[name](self.formulas[name])
        names = [each.name for each in fields(KERNELS[name])]
        return KERNELS[name](**{each: self.parameters[parameter_key(name, each)] for each in names})

    @property
    def C(self) -> float:
        return math.inf if self.hard else self.soft_C

    @property
    def is_weighted(self) -> bool:
        return not self.hard and self.weights != (1, 1)

    def costs(self, C: float, t: Array) -> Cost:
        """What a unit of slack costs at points of these classes."""
        return C if self.weights == (1, 1) else C * np.where(t > 0, *self.weights)

    @property
    def has_unequal_spreads(self) -> bool:
        spread = self.inputs.std(axis=0) if len(self.t) > FEW_POINTS else np.ones(1)
        return bool(spread.max() > UNEQUAL_SPREADS * spread.min() > 0)

    def is_out_of_view(self, X: Array) -> Mask:
        """For each of these places, which are in the units of `self.X`."""
        low, high = corners(self.box)
        return np.asarray(((low > X) | (high < X)).any(axis=1))

    def in_own_units(self, X: Array) -> Array:
        return X if self.scaling is None else X * self.scaling[2:] + self.scaling[:2]

    def to_json(self) -> Json:
        return {
            **points_patch(self.points, self.labels),
            "axes": list(self.axes),
            "classes": list(self.classes),
            "credit": self.credit,
            "view": list(self.view),
            "home": list(self.home),
            "scaling": self.scaling and list(self.scaling),
            "kernel": self.kernel_name,
            **self.parameters,
            "hard": self.hard,
            "C": self.soft_C,
            **self.formulas,
            "bias": self.bias,
            **dict(zip(WEIGHTS, self.weights, strict=True)),
            "dimensions": self.dimensions,
            **held_out_patch(self.test_points, self.test_labels),
        }

    @classmethod
    def from_json(cls, data: object) -> Scene:
        """Anything may arrive here, from a link, a file or a socket. Only a valid one leaves."""
        if not isinstance(data, dict) or not all(key in data for key in ("x", "y", "labels")):
            raise BadData("A scene must have the lists x, y and labels.")
        data = {**DEFAULTS, "home": data.get("view", list(HOME)), **data}
        if type(data["dimensions"]) is not int or data["dimensions"] not in (1, 2):
            raise BadData("The scene's dimensions must be 1 or 2.")
        points, labels = _labelled(data, ("x", "y", "labels"))
        test_points, test_labels = _labelled(data, TEST_SET)
        scaling = None if data["scaling"] is None else _numbers(data, "scaling", 4)
        if scaling is not None and not (scaling[2:] > 1e-100).all():
            raise BadData("The scene's scaling must end in two positive standard deviations.")
        if not isinstance(data["kernel"], str) or data["kernel"] not in (*KERNELS, *TYPED):
            raise BadData(f"The kernel must be one of: {', '.join([*KERNELS, *TYPED])}.")
        for key in ("hard", "bias"):
            if not isinstance(data[key], bool):
                raise BadData(f"The scene's {key} must be true or false.")
        for key in TYPED:
            if not isinstance(data[key], str) or len(data[key]) > MAX_LENGTH:
                raise BadData(f"The scene's {key} must be text of at most {MAX_LENGTH} characters.")
        if scaling is not None and data["dimensions"] == 1:
            scaling[1] = 0
        scene = cls(
            points=points,
            labels=labels,
            axes=_names(data["axes"], "axes", range(2, 3)),
            classes=_names(data["classes"], "classes", range(MAX_CLASSES + 1)),
            credit=_names([data["credit"]], "credit", range(1, 2), 3 * MAX_NAME)[0],
            view=_box(data, "view"),
            home=_box(data, "home"),
            scaling=None if scaling is None else tuple(scaling.tolist()),
            kernel_name=data["kernel"],
            parameters={name: data[name] for name in DEFAULT_PARAMETERS},
            hard=data["hard"],
            soft_C=_within(data, "C", 1e-9, 1e12),
            formulas={name: data[name] for name in TYPED},
            bias=data["bias"],
            weights=tuple(_within(data, key, LEAST_WEIGHT, MOST_WEIGHT) for key in WEIGHTS),
            dimensions=data["dimensions"],
            test_points=test_points,
            test_labels=test_labels,
        )
        for name in KERNELS:
            if scene.kernel_of(name).parameters.get("degree", 0) > MAX_DEGREE:
                raise BadData(f"The degree can be at most {MAX_DEGREE}.")
        return scene


def _labelled(data: Json, keys: tuple[str, str, str]) -> tuple[Array, Indices]:
    x, y, labels = (_numbers(data, key, None) for key in keys)
    if not len(x) == len(y) == len(labels):
        raise BadData("The scene's {}, {} and {} must be equally long.".format(*keys))
    if ((labels != labels.round()) | (labels < 0) | (labels >= MAX_CLASSES)).any():
        raise BadData(f"The scene's {keys[2]} must be whole numbers from 0 to {MAX_CLASSES - 1}.")
    return np.column_stack([x, y]), labels.astype(int)


def _within(data: Json, key: str, low: float, high: float) -> float:
    if type(data[key]) not in (int, float) or not low <= data[key] <= high:
        limits = (
            f"{low:.0e} to {high:.0e}".replace("e-0", "e-").replace("e+0", "e").replace("+", "")
        )
        raise BadData(f"{key} must be a number from {limits}.")
    return float(data[key])


def _numbers(data: Json, key: str, count: int | None) -> Array:
    values = data[key]
    if isinstance(values, list) and len(values) > MAX_POINTS:
        raise BadData(f"A scene holds at most {MAX_POINTS:,} points, not {len(values):,}.")
    is_numbers = isinstance(values, list) and set(map(type, values)) <= {int, float}
    if is_numbers and count in (None, len(values)):
        array = np.array(values, dtype=float)
        if (np.abs(array) <= (MAX_VIEW if count else MAX_COORDINATE)).all():
            return array
    raise BadData(f"The scene's {key} must be a list of numbers within ±{MAX_COORDINATE:g}.")


def _box(data: Json, key: str) -> Box:
    low, high = corners(tuple(_numbers(data, key, 4)))
    if not (high - low > np.maximum(1e-13 * np.abs(low), 1e-100)).all():
        raise BadData(f"The scene's {key} must be [left, right, bottom, top], and not empty.")
    if data["dimensions"] == 1:  # the number line runs across the middle
        high[1] = (high[0] - low[0]) / ASPECT / 2
        low[1] = -high[1]
    return as_box(low, high)


def _names(names: object, key: str, counts: range, longest: int = MAX_NAME) -> tuple[str, ...]:
    is_list = isinstance(names, list) and len(names) in counts
    if isinstance(names, list) and is_list and all(isinstance(name, str) for name in names):
        return tuple(name[:longest] for name in names)
    raise BadData(f"The scene's {key} must be text, with at most {counts[-1]} entries.")


def check_coordinates(values: ArrayLike) -> None:
    if np.abs(np.asarray(values)).max() > MAX_COORDINATE:
        raise BadData(f"Coordinates must be within ±{MAX_COORDINATE:g}. Use a larger unit.")


def as_box(low: Array, high: Array) -> Box:
    return float(low[0]), float(high[0]), float(low[1]), float(high[1])


def corners(box: Box) -> Array:
    """The bottom left and the top right: what `as_box` takes."""
    return np.reshape(box, (2, 2)).T


def standardised(points: Array, scaling: Scaling | None) -> Array:
    return points if scaling is None else (points - scaling[:2]) / scaling[2:]


def points_patch(points: Array, labels: Indices) -> Json:
    return {"x": points[:, 0].tolist(), "y": points[:, 1].tolist(), "labels": labels.tolist()}


def held_out_patch(points: Array, labels: Indices) -> Json:
    return dict(zip(TEST_SET, points_patch(points, labels).values(), strict=True))


DEFAULTS = Scene().to_json()
