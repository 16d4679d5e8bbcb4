"""The changes that may lead out of a dead end. Each is offered only once it has been seen to."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from svm_core import Gaussian, Polynomial
from svm_core.numerals import decimal
from svm_core.numerics.budget import Deadline
from svm_ui.drawing.controls import Button
from svm_ui.drawing.picture import Way
from svm_ui.drawing.solving import Solver
from svm_ui.state.messages import Patch
from svm_ui.state.patches import scaling_patch
from svm_ui.state.scene import Scene, corners, points_patch

TRIAL_SECONDS = 2.0  # far less than a picture may take, so that a press does not run out of time
WAY_SECONDS = 4.0
HIGHEST_DEGREE = 10  # as on the slider


def edit(label: str, **scene: object) -> Button:
    return Button(label, Patch(scene=scene))


def that_work(
    ways: Sequence[Way], leads_out: Callable[[Patch, float], bool], solver: Solver, key: object
) -> tuple[list[Button], bool]:
    """The buttons found so far, and whether all have been tried. The dead end does not wait."""
    ways = [way for way in ways if way]
    found = solver.gradually(("ways out", key), len(ways), partial(_first, ways, leads_out))
    return [button for button in found if button], len(found) == len(ways)


def _first(ways: Sequence[Way], leads_out: Callable[[Patch, float], bool], k: int) -> Button | None:
    deadline = Deadline(WAY_SECONDS)
    for button in ways[k]:
        if deadline.left > 0 and leads_out(button.patch, min(deadline.left, TRIAL_SECONDS)):
            return button
    return None


def another_cost(scene: Scene) -> Way:
    """Rounding spoils a problem whose C is too large, and also one whose C is too small."""
    if scene.hard:
        costs = dict.fromkeys([min(scene.soft_C, 100), 1.0])
        return [edit("Use a soft margin", hard=False, C=C) for C in costs]
    factors = {"smaller": (0.1, 1e-3, 1e-6, 1e-9), "larger": (1e3, 1e6, 1e9)}
    return [
        edit(f"Use a {change} C, {decimal(C)}", C=C)
        for change, each in factors.items()
        for C in (float(f"{scene.soft_C * factor:.1g}") for factor in each)
        if 1e-6 <= C <= 1e9
    ]


def richer_kernels(scene: Scene) -> list[Way]:
    kernel = scene.kernel
    degrees = range(kernel.degree + 1, HIGHEST_DEGREE + 1) if isinstance(kernel, Polynomial) else ()
    return [
        [edit(f"Raise the degree to {degree}", degree=degree) for degree in degrees],
        [edit("Use the Gaussian kernel", kernel="gaussian")] * (not isinstance(kernel, Gaussian)),
    ]


def easier_kernel(scene: Scene, is_slow: bool) -> Way:
    """A narrow Gaussian is slow to solve, and a wide one needs many digits."""
    kernel = scene.kernel
    if isinstance(kernel, Gaussian):
        change, factors = ("wider", (4, 16)) if is_slow else ("narrower", (1 / 2, 1 / 8, 1 / 64))
        return [edit(f"Use a {change} Gaussian", sigma=kernel.sigma * each) for each in factors]
    degrees = range(kernel.degree - 1, 0, -1) if isinstance(kernel, Polynomial) else ()
    return [edit(f"Lower the degree to {degree}", degree=degree) for degree in degrees]


def linear_kernel() -> Way:
    return [
        edit("Use the linear kernel", kernel="linear"),
        edit("Use the linear kernel, with a soft margin", kernel="linear", hard=False, C=1.0),
    ]


def standardising(scene: Scene) -> Way:
    spread = np.abs(scene.X - scene.X.mean(axis=0)).max()
    is_in_scale = scene.scaling is not None or 0.1 < spread <= np.abs(scene.X).max() < 10
    return [edit("Standardise", **scaling_patch(scene.plotted, True))] * (not is_in_scale)


def other_class(scene: Scene) -> Way:
    """A point of the class that is missing, at whichever quarter of the view is emptiest."""
    low, high = corners(scene.view)
    places = low + (high - low) * np.array([[1, 1], [1, 3], [3, 1], [3, 3]]) / 4
    room = np.abs((places[:, None] - scene.plotted) / (high - low)).sum(axis=2).min(axis=1)
    label = int(scene.t[0] > 0)
    points = (np.vstack([scene.points, place]) for place in places[np.argsort(-room)])
    patches = (points_patch(each, np.append(scene.labels, label)) for each in points)
    return [
        Button("Add one for me", Patch(scene=each, choices={"label": label})) for each in patches
    ]
