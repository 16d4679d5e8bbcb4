"""For many seeds, each exercise can be solved, and only by a right answer."""

from dataclasses import replace

import numpy as np
import pytest

from svm_core import Polynomial
from svm_ui.exercises import EXERCISES
from svm_ui.exercises.view import patch_for, posed
from svm_ui.state.scene import Scene
from tests.ui.scenes import drawn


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
    assert {kind.lesson for kind in EXERCISES.values()} == set(range(1, 9))
    assert len(EXERCISES) >= 12


@pytest.mark.parametrize("slug", EXERCISES)
def test_each_worked_answer_passes_once_it_is_on_the_canvas(slug):
    for seed in range(5):
        patch, view = patch_for(posed(slug, seed).worked()[0]), f"exercises/{slug}"
        scene = Scene.from_json(patch.scene)
        knobs = {
            "picks": patch.picks,
            "places": patch.places,
            "seed": seed,
            "posed": str(seed),
            **patch.values,
        }
        check = drawn(view, scene, **knobs)["controls"][-1]["options"][0]["patch"]
        picture = drawn(view, scene, **knobs | check["values"], asked={"hide": True})
        assert picture["notices"][-1]["title"] == "Right"
        assert picture["patch"]["solved"] == slug


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("{}/4", "too"),
        (" 0,25", "1/4 is too"),
        ("1 / 4", "1/4 is"),
        ("1/0", "Give"),
        ("two", "Give"),
    ],
)
def test_answers_may_be_typed_as_fractions(text, verdict):
    task, view = posed("kernel-value", 0), "exercises/kernel-value"
    scene = Scene.from_json(patch_for(task.start).scene)
    typed = {"posed": "0", task.entries[0]: text.format("−2001")}
    check = drawn(view, scene, **typed)["controls"][-1]["options"][0]["patch"]["values"]
    assert verdict in drawn(view, scene, **typed, **check)["notices"][0]["text"]
