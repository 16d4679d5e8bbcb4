"""Eleven problems that courses set. The answers are from plain cvxpy or from libsvm."""

import math
from functools import partial

import numpy as np
import pytest

from svm_core import (
    FeatureMap,
    Gaussian,
    KernelFormula,
    Linear,
    Polynomial,
    compare,
    fit,
    read_points,
)
from svm_core.files.writing.exact import exact
from svm_core.theory.real_data import Task
from svm_core.theory.search import typed_grid
from tests.support import SHARED, needs_public_data

DATA = SHARED / "data"
SEVEN = "−: (1, 0), (0, 1), (0, −1). +: (−1, 0), (0, 2), (0, −2), (−2, 0)."
XOR = "+: (1, 1), (−1, −1). −: (1, −1), (−1, 1)."
UNBALANCED = "−: (0, 0), (1, 0), (2, 0), (4, 0). +: (3, 0)."

# The points, the kernel, other settings, and the answer as the worked solution prints it.
BY_HAND = {
    "1": (
        "+: (3, 4), (2, 2), (4, 4), (1, 4). −: (2, 1), (4, 3), (4, 1).",
        Linear(),
        {},
        {"w": "−2 2", "b": "1", "norm_squared": "8"},
    ),
    "2": (SEVEN, FeatureMap("x₂² − 2x₁ − 1, x₁² − 2x₂ + 1"), {}, {"w": "2 0", "b": "−1"}),
    "3": (SEVEN, Polynomial(2), {}, {"b": "−5/3", "objective": "38/27"}),
    "3, typed": (SEVEN, KernelFormula("(x·z + 1)²"), {}, {"b": "−5/3", "objective": "38/27"}),
    "4": ("0, −\n√2, +", FeatureMap("1, √2·x, x²"), {}, {"w": "0 1/2 1/2", "b": "−1"}),
    "4, as a kernel": ("0, −\n√2, +", Polynomial(2), {}, {"w": "0 1/2 1/2", "b": "−1"}),
    "5": (
        "+: (0, 0), (2, 2). −: (0, 2), (3, 0).",
        FeatureMap("|x₁ − x₂|"),
        {},
        {"w": "−1", "b": "1"},
    ),
    "6": ("(1, 1) is +, (1, 0) is −", Linear(), {"bias": False}, {"w": "−1 2", "alpha": "2 3"}),
    "7": (XOR, Polynomial(2, constant=0), {}, {"objective": "1/4", "alpha": "1/8 1/8 1/8 1/8"}),
    "7, typed": (XOR, KernelFormula("(x·z)^2"), {}, {"alpha": "1/8 1/8 1/8 1/8"}),
    "8": (UNBALANCED, Linear(), {"C": 1}, {"w": "0 0", "b": "−1"}),
    "8, weighted": (
        UNBALANCED,
        Linear(),
        {"C": [1, 1, 1, 1, 10]},
        {"w": "1 0", "b": "−2", "objective": "9/2"},
    ),
}


@pytest.mark.parametrize(("text", "kernel", "settings", "answer"), BY_HAND.values(), ids=BY_HAND)
def test_by_hand(text, kernel, settings, answer):
    points = read_points(text.encode())
    both = compare(points.X, points.t, kernel, **settings)
    assert both.agree
    for solution in (both.primal, both.dual, fit(points.X, points.t, kernel, **settings)):
        found = exact(solution)
        printed = {name: " ".join(map(str, np.ravel(getattr(found, name)))) for name in answer}
        assert printed == answer
        assert solution.b == pytest.approx(float(found.b), abs=1e-9)


def test_what_the_first_problems_ask_besides():
    def solved(name):
        points = read_points(BY_HAND[name][0].encode())
        return fit(points.X, points.t, BY_HAND[name][1])

    assert (solved("1").margin, solved("1").alpha_unique) == (pytest.approx(2**0.5 / 4), False)
    assert len(solved("3").support) == len(solved("3, typed").support) == 5
    assert solved("4").margin == pytest.approx(math.sqrt(2))


def wrong(solution, points):
    return int((solution.predict(points.X) != points.t).sum())


@needs_public_data
def test_9_digits():
    train = read_points(DATA / "digits.train", label=0, positive=1, negative=5)
    test = read_points(DATA / "digits.test", like=train)
    found = fit(train.X, train.t, Polynomial(2), C=0.001)
    assert (len(found.support), len(found.errors), len(train.t)) == (76, 7, 1561)
    assert (wrong(found, test), len(test.t)) == (7, 424)


@needs_public_data
def test_10_a_search_on_a_validation_set():
    train = read_points(DATA / "ex6data3.mat")
    test = read_points(DATA / "ex6data3.mat", like=train)
    grid = typed_grid("0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30")
    task = Task(train.X, train.t, test.X, test.t, train.axes)
    search = task.search(list(map(Gaussian, grid)), grid, standardise=False, on_test_set=True)
    outcome = partial(search.outcome, lambda kernel, C, X, t: fit(X, t, kernel, C))
    tally = search.tally(list(map(outcome, range(search.fits))))
    assert (tally.least, search.tested) == (7, 200)
    assert {(C, kernel.sigma) for kernel, C in tally.best} == {(1, 0.1), (1, 0.3), (3, 0.1)}


@pytest.mark.slow
@needs_public_data
def test_11_spam():
    train = read_points(DATA / "spamTrain.mat", features="all")
    found = fit(train.X, train.t, Linear(), C=0.1)
    assert len(found.errors) == 7
    assert wrong(found, read_points(DATA / "spamTest.mat", like=train)) == 11
    assert (np.argsort(-found.w)[:3] + 1).tolist() == [1191, 298, 1398]
