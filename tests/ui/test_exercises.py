"""For many seeds, each exercise can be solved, and only by a right answer."""

import re
from dataclasses import replace

import numpy as np
import pytest

from svm_core import Polynomial
from svm_ui.exercises import EXERCISES
from svm_ui.exercises.answering import patch_for
from svm_ui.exercises.exercise import GRID
from svm_ui.exercises.view import posed
from tests.ui.desk import Desk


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


@pytest.mark.slow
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


@pytest.mark.slow
@pytest.mark.parametrize("slug", EXERCISES)
def test_each_worked_answer_passes_once_it_is_on_the_canvas(slug):
    for seed in range(5):
        desk = Desk(f"exercises/{slug}").type(seed=seed)
        desk.apply(patch_for(posed(slug, seed).worked()[0])).press("Check")
        assert (next(iter(desk.notices)), desk.solved) == ("Right", {slug})


@pytest.mark.slow
@pytest.mark.parametrize("slug", [slug for slug, kind in EXERCISES.items() if kind.entries])
def test_the_stated_precision_is_enough(slug):
    for seed in range(40):
        exercise = posed(slug, seed)
        rounded = [float(f"{value:.3g}") for value in exercise.worked()[0].numbers.values()]
        assert exercise.check(exercise.answered(*rounded)) is None
        assert re.search("three significant|whole number", exercise.question)


@pytest.mark.slow
@pytest.mark.parametrize("slug", EXERCISES)
def test_pressing_check_with_no_answer_or_the_same_one_brings_no_help(slug):
    desk, exercise = Desk(f"exercises/{slug}"), posed(slug, 0)
    for _ in range(4):
        assert "Nothing to check yet" in desk.press("Check").notices
    desk.apply(patch_for(spoiled(exercise, exercise.worked()[0])))
    for _ in range(4):
        assert {"Not yet", "Hint", "Worked solution"} & {*desk.press("Check").notices} == {
            "Not yet"
        }


def test_a_solution_that_was_shown_earns_nothing_however_the_exercise_is_restarted():
    desk, (box,) = Desk("exercises/kernel-value"), EXERCISES["kernel-value"].entries
    for text, count in (("1/2", 1), ("0.5", 1), ("7", 2), ("x", 2), ("0,5", 2), ("11", 3)):
        notices = desk.type(**{box: text}).press("Check").notices
        assert ("Hint" in notices, "Worked solution" in notices) == (count > 1, count > 2)
    right = patch_for(posed("kernel-value", 0).worked()[0])
    assert "without help" in desk.press("Start again").apply(right).press("Check").notices["Right"]
    desk.press("New numbers").type(seed=0).apply(right).press("Check")
    assert "Right" in desk.notices and not desk.solved
    desk.press("New numbers").apply(patch_for(posed("kernel-value", 1).worked()[0]))
    assert desk.press("Check").solved


def test_a_point_just_two_margins_away_is_never_less_than_two():
    found = 0
    for seed in range(30):
        exercise = posed("change-nothing", seed)
        y = exercise.start.solution.decision(GRID)
        for x, score in zip(GRID[abs(abs(y) - 2) < 1e-9], y[abs(abs(y) - 2) < 1e-9], strict=True):
            assert "2 margins away" in exercise.check(exercise.start.with_point(x, int(score < 0)))
            found += seed == 6
    assert found


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("−2001/4", "too small"),
        (" 0,25", "1/4 is too"),
        ("1 / 4", "1/4 is"),
        ("1 1/2", "3/2 is"),
        ("-2 1/4", "−9/4 is"),
        ("1 ½", "3/2 is"),
        ("1 2", "needs a number"),
        ("1/0", "needs a number"),
        ("two", "needs a number"),
    ],
)
def test_answers_may_be_typed_as_fractions(text, verdict):
    desk = Desk("exercises/kernel-value").type(**{EXERCISES["kernel-value"].entries[0]: text})
    assert verdict in " ".join(desk.press("Check").notices.values())
