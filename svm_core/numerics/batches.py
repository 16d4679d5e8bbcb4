"""Evaluating a function of many points in bounded memory, a block of rows at a time."""

from collections.abc import Callable

import numpy as np

from svm_core.arrays import Array

NUMBERS_PER_BATCH = 100_000  # small enough to stay in the processor's cache


def batches(count: int, width: int) -> list[slice]:
    """For so many rows, where each needs `width` numbers of scratch space."""
    size = max(1, NUMBERS_PER_BATCH // max(width, 1))
    return [slice(start, start + size) for start in range(0, max(count, 1), size)]


def in_batches(function: Callable[[Array], Array], Z: Array, width: int) -> Array:
    return np.concatenate([function(Z[batch]) for batch in batches(len(Z), width)])


def on_grid(function: Callable[[Array], Array], xs: Array, ys: Array) -> Array:
    nodes = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
    return function(nodes).reshape(len(ys), len(xs))
