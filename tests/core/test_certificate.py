"""The certificate holds for the optimum, and for nothing else."""

import math

import numpy as np
import pytest

from svm_core import Gaussian, Linear, Polynomial, fit
from svm_core.certificate import certify
from svm_core.numerics.budget import Deadline
from svm_core.numerics.problem import Candidate, Problem
from svm_core.numerics.spaces import space_of
from tests.support import data

PROBLEMS = {
    "linear, hard": ("blobs", Linear(), math.inf),
    "quadratic, soft": ("overlap", Polynomial(2), 1),
    "Gaussian, hard": ("moons", Gaussian(1), math.inf),
    "Gaussian, soft": ("overlap", Gaussian(1), 3),
}


def certificate_of(best, a, shift=0.0):
    """For the machine that these multipliers give, with the optimum's mean y(x) plus `shift`."""
    space = space_of(best.kernel, best.X)
    w = space.combine(a * best.t)
    b = float(np.mean(best.y - space.values(w))) + shift
    problem = Problem(space, best.t, np.full(len(best.t), best.C), Deadline(60))
    return certify(problem, Candidate(a, w, b, space.values(w) + b))


def with_stray_pair(best):
    """A tiny multiplier on each class's farthest point: the gap is small, but a ring is wrong."""
    a = best.alpha.copy()
    a[[np.argmax(best.ty * (best.t == label)) for label in (1, -1)]] = 1e-12
    return a


def unbalanced(best):
    a = best.alpha.copy()
    a[best.free[0]] *= 1 - 1e-7
    return a


WRONG = {
    "b moved": lambda best: certificate_of(best, best.alpha, 1e-4),
    "shrunk": lambda best: certificate_of(best, best.alpha * 0.999),
    "grown": lambda best: certificate_of(best, best.alpha * 1.001),
    "all zero": lambda best: certificate_of(best, best.alpha * 0),
    "negated": lambda best: certificate_of(best, -best.alpha),
    "stray multipliers": lambda best: certificate_of(best, with_stray_pair(best)),
    "unbalanced": lambda best: certificate_of(best, unbalanced(best)),
    "optimal for another C": lambda best: certificate_of(
        best, fit(best.X, best.t, best.kernel, best.alpha.max() / 2).alpha
    ),
}


@pytest.fixture(params=PROBLEMS)
def best(request):
    name, kernel, C = PROBLEMS[request.param]
    return fit(*data(name), kernel, C)


def test_the_optimum_is_accepted(best):
    assert certificate_of(best, best.alpha).holds


@pytest.mark.parametrize("fault", WRONG)
def test_a_wrong_candidate_is_rejected(best, fault):
    assert not WRONG[fault](best).holds


def test_weights_that_do_not_follow_from_the_multipliers_are_rejected():
    best = fit(*data("square"), Linear())
    space = space_of(best.kernel, best.X)
    b = float(np.mean(best.y - space.values(best.w)))
    problem = Problem(space, best.t, np.full(len(best.t), best.C), Deadline(60))
    assert certify(problem, Candidate(best.alpha, best.w, b, best.y)).holds
    assert not certify(problem, Candidate(2 * best.alpha, best.w, b, best.y)).holds


def test_copies_that_cancel_do_not_hide_an_imbalance():
    X, t = np.array([[0.0], [0], [-1e5], [1e5]]), np.array([1.0, -1, -1, 1])
    problem = Problem(space_of(Linear(), X), t, np.full(4, 1e4), Deadline(60))

    def holds(left, right):
        a = np.array([1e4, 1e4, left, right])
        return certify(problem, Candidate(a, w := np.array([1e-5]), 0, X @ w)).holds

    assert holds(5e-11, 5e-11)
    assert not holds(2e-11, 8e-11)
