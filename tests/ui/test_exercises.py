"""For many seeds, each exercise can be solved, and only by a right answer."""

from dataclasses import replace

import numpy as np
import pytest

from svm_core import Polynomial
from svm_ui.exercises import EXERCISES


def spoiled(exercise, right):
    """An answer of the right form that is nonetheless wrong."""
    if exercise.entries:
        name = exercise.entries[-1]
        return replace(right, numbers={**right.numbers, name: right.numbers[name] + 1})
    if exercise.by == "add":
        return replace(right, labels=np.append(right.labels[:-1], 1 - right.labels[-1]))
    if exercise.by == "line":
        shift = 0.3 * right.solution.w * right.solution.margin**2
        return replace(right, line=tuple(end + shift for end in right.line))
    changes = {
        "move": {"X": (right.X[: len(exercise.start.X)] + exercise.start.X) / 2},
        "pick": {"picked": right.picked ^ {0}},
        "kernel": {"kernel": Polynomial(right.kernel.polynomial_degree() + 1)},
        "C": {"C": 1e-4},
    }
    return replace(right, **changes[exercise.by])


@pytest.mark.parametrize("slug", EXERCISES)
def test_right_answers_pass_and_wrong_ones_are_told_why(slug):
    starts = set()
    for seed in range(25):
        exercise = EXERCISES[slug](seed)
        right, explanation = exercise.worked()
        assert exercise.check(right) is None, (seed, explanation)
        assert exercise.check(exercise.start), seed
        assert exercise.check(spoiled(exercise, right)), seed
        assert exercise.check(replace(right, X=right.X + 1)), seed
        assert exercise.prompt == EXERCISES[slug](seed).prompt
        starts.add(exercise.start.X.tobytes())
    assert len(starts) > 20


def test_every_lesson_has_an_exercise():
    assert {kind.lesson for kind in EXERCISES.values()} == set(range(1, 8))
    assert len(EXERCISES) >= 12
