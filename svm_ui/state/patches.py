"""The changes to a scene that bring new points, or another scale or machine."""

import math
from dataclasses import replace

import numpy as np

from svm_core import Kernel, Linear
from svm_core.arrays import Array
from svm_core.contours import Box, on_plane
from svm_core.datasets import DATASETS
from svm_core.files.reading.points import Selection
from svm_ui.state.scene import (
    ASPECT,
    DEFAULT_FORMULAS,
    DEFAULTS,
    FEW_POINTS,
    HOME,
    MAX_NAME,
    TEST_SET,
    WEIGHTS,
    Json,
    Scaling,
    Scene,
    as_box,
    check_coordinates,
    held_out_patch,
    parameters_of,
    points_patch,
)

STRETCH_PAST = 10  # axes this unlike in range are not drawn to one scale
MAP_OF_A_LINE = "x, x^2"


def fitted_view(points: Array, scaling: Scaling | None) -> Box:
    """A view of all the points, at equal aspect in the units that the machine sees."""
    if len(points) == 0:
        points = np.zeros((1, 2)) if scaling is None else np.array([scaling[:2]])
    low, high = points.min(axis=0), points.max(axis=0)
    unit = np.array(scaling[2:] if scaling else (1, 1))
    span = (high - low) / unit
    inside = (np.abs(points) < [3.9, 2.9]).all() and not 0 < span.max() < 1
    # A few points, as in a textbook, look right on the usual grid. A crowd must fill much of it.
    fills = span.max() > 1.9 if len(points) <= FEW_POINTS else (span > [4, 3]).any()
    if scaling is None and inside and (fills or len(points) < 3):
        return HOME
    if span.min() == 0 or span.max() < STRETCH_PAST * span.min() or span.max() < 20:
        span = (max(span[0] / ASPECT, span[1]) or 5) * np.array([ASPECT, 1])
    half = (0.56 if len(points) > FEW_POINTS else 0.9) * span * unit
    half = np.maximum(half, np.maximum(1e-11 * np.abs(high), 1e-90))
    return as_box((low + high) / 2 - half, (low + high) / 2 + half)


def dimensions_patch(scene: Scene, dimensions: int) -> Json:
    """Onto a number line, or back to the plane."""
    patch = scaling_patch(on_plane(scene.points[:, :dimensions]), scene.scaling is not None)
    return patch | {"dimensions": dimensions, "map": map_for(scene, dimensions)}


def map_for(scene: Scene, dimensions: int) -> str:
    """The learner's own feature map, or until there is one an example that suits the points."""
    examples = (MAP_OF_A_LINE, DEFAULT_FORMULAS["map"])
    return examples[dimensions - 1] if scene.formulas["map"] in examples else scene.formulas["map"]


def scaling_patch(points: Array, standardise: bool) -> Json:
    """The scaling is measured once, here, so that moving one point does not move all the others."""
    scaling = None
    if standardise and len(points):
        spread = points.std(axis=0)
        spread[spread <= 1e-12 * np.abs(points).max(axis=0) + 1e-90] = 1
        scaling = tuple(np.append(points.mean(axis=0), spread).tolist())
    view = list(fitted_view(points, scaling))
    return {"scaling": scaling and list(scaling), "view": view, "home": view}


def machine_patch(kernel: Kernel, C: float) -> Json:
    margin = {"hard": True} if math.isinf(C) else {"hard": False, "C": C}
    return {"kernel": kernel.name, **parameters_of(kernel), **margin}


def dataset_patch(
    name: str, size: int | None = None, noise: float | None = None, seed: int = 0
) -> Json:
    """A built-in data set, with the settings that suit it."""
    dataset = DATASETS[name]
    points, labels = dataset.make(size, noise, seed)
    return {
        **NEW_PROBLEM,
        **points_patch(points, labels),
        **scaling_patch(points, dataset.standardise),
        **machine_patch(dataset.kernel, dataset.C),
        "axes": list(dataset.axes),
        "classes": list(dataset.classes),
        "credit": dataset.credit,
    }


def loaded_patch(found: Selection, test_set: Selection | None = None) -> Json:
    """The numbers stay as they are. Real data seldom separates, so the margin starts soft."""
    points, test_set = (
        on_plane(found.X),
        test_set or replace(found, X=found.X[:0], labels=found.labels[:0]),
    )
    everywhere = np.vstack([points, on_plane(test_set.X)])
    check_coordinates(everywhere)
    names = [name[:MAX_NAME] for name in found.classes]
    return {
        **NEW_PROBLEM,
        **points_patch(points, found.labels),
        **held_out_patch(on_plane(test_set.X), test_set.labels),
        **scaling_patch(everywhere, False),
        **machine_patch(Linear(), 10),
        "dimensions": found.X.shape[1],
        "axes": [name[:MAX_NAME] for name in (*found.axes, "x₂")[:2]],
        "classes": [] if names == ["1", "-1"] else names,
        "credit": "",
    }


NO_TEST_SET = {key: DEFAULTS[key] for key in TEST_SET}
# What new points put back as it usually is, since it was set for the old ones.
NEW_PROBLEM = {key: DEFAULTS[key] for key in ("bias", *WEIGHTS, "dimensions")} | NO_TEST_SET

# No points, and nothing that was measured or named for the old ones.
_OF_POINTS = ("x", "y", "labels", "axes", "classes", "credit", "view", "home", "scaling")
CLEARED = {key: DEFAULTS[key] for key in _OF_POINTS} | NO_TEST_SET

# In this sample no two points touch, and each support vector has its ring to itself.
OPENING = DEFAULTS | dataset_patch("blobs", 30, 0.8, seed=17206)
