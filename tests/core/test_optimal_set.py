"""Answers that differ from the solver's and are optimal all the same."""

from itertools import combinations

import cvxpy as cp
import numpy as np
import pytest

from svm_core import Gaussian, Linear, Polynomial, SVMError, fit
from svm_core.theory.margin import Line
from svm_core.theory.optimal_set import can_be_support, has_optimum_between
from tests.support import data, solved


def supports(solution):
    points = range(len(solution.t))
    subsets = (each for size in points for each in combinations(points, size + 1))
    return {each for each in subsets if can_be_support(solution, each)}


def test_the_square_is_held_by_either_row_or_by_all_four():
    square = fit([[1, 0], [1, 1], [-1, 0], [-1, 1]], [1, 1, -1, -1], Linear())
    assert supports(square) == {(0, 2), (1, 3), (0, 1, 2, 3)}
    for a, is_optimal in (
        ([0.5, 0, 0.5, 0], True),
        ([0.1, 0.4, 0.1, 0.4], True),
        ([0.5, 0, 0, 0.5], False),  # balanced, but with another w
        ([0.6, -0.1, 0.6, -0.1], False),
    ):
        assert has_optimum_between(square, np.subtract(a, 1e-3), np.add(a, 1e-3)) == is_optimal


def test_an_idle_point_on_the_margin_is_no_support_vector():
    idle = solved("idle-point")
    assert supports(idle) == {tuple(idle.support)} and len(idle.support) == 2


def test_copies_may_share_their_multiplier_in_any_way():
    copies = fit([[0, 0], [0, 0], [2, 0]], [1, 1, -1], Gaussian(1))
    assert supports(copies) == {(0, 2), (1, 2), (0, 1, 2)}
    assert has_optimum_between(copies, copies.alpha * [1.9, 0, 0.9], copies.alpha * [2.1, 0, 1.1])


@pytest.mark.slow
def test_whichever_optimal_multipliers_cvxpy_is_pushed_to_are_accepted_and_no_others():
    tied = 0
    for seed in range(150):
        random = np.random.default_rng(seed)
        X, t = random.integers(-1, 2, (7, 2)).astype(float), np.resize([1.0, -1], 7)
        X[:, 0] += t * random.choice([1, 2])
        kernel, C, bias = [Linear(), Polynomial(2)][seed % 2], [0.3, 50][seed % 3 > 0], seed % 5 > 0
        try:
            best = fit(X, t, kernel, C, bias=bias)
        except SVMError:
            continue
        Phi, a = kernel.features(X), cp.Variable(7)
        same = [(t * Phi.T) @ (a - best.alpha) == 0, cp.sum(a) == best.alpha.sum()]
        limits = [a >= 0, a <= C, *[t @ a == 0] * bias]
        cp.Problem(cp.Minimize(random.normal(size=7) @ a), same + limits).solve(cp.HIGHS)
        other, room = a.value, 1e-6 * best.alpha.max()
        tied += not np.allclose(other, best.alpha, atol=1e-6)
        assert has_optimum_between(best, other - room, other + room), seed
        assert can_be_support(best, np.flatnonzero(other > 1e-9)), seed
        assert not has_optimum_between(best, 0.9 * other - room, 0.9 * other + room), seed
    assert tied > 30


@pytest.mark.parametrize("seed", range(20))
def test_a_lines_least_cost_is_that_of_the_best_machine_with_its_boundary(seed):
    random, (X, t) = np.random.default_rng(seed), data("overlap", 25, seed=seed)
    line, C = Line(random.normal(size=2), random.normal()), 10.0 ** random.integers(-2, 3)
    along = fit(line(X)[:, None] / line.norm, t, Linear(), C, bias=False)
    assert line.least_cost(X, t, C) == pytest.approx(along.objective, rel=1e-8)
