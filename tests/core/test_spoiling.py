"""What really happens when a line is dropped, what each problem costs, and why libsvm differs."""

import math
from dataclasses import replace

import cvxpy as cp
import numpy as np
import pytest

from svm_core import Gaussian, Linear, NotSeparable, Polynomial, fit
from svm_core.runs import SIDES
from svm_core.theory import cost
from svm_core.theory.spoiling import SPOILERS, has_no_optimum, solve_overlapping, solve_spoilt
from svm_core.theory.third_opinion import third_opinion
from tests.support import data, random_problem, solved

seeds = pytest.mark.parametrize("seed", [0, 1, 2, 4, 5, 6, 7, 9])


def without(name, optimum):
    return solve_spoilt(SPOILERS[name], optimum, 60)


@seeds
def test_dropping_the_half_is_halving_c_and_doubling_the_value(seed):
    X, t, kernel, C = random_problem(seed)
    run, expected = without("half", fit(X, t, kernel, C)), fit(X, t, kernel, C / 2)
    assert run.objective == pytest.approx(2 * expected.objective, rel=1e-6)
    assert np.ptp(run.y - expected.y) < 1e-3


@seeds
def test_dropping_b_and_dropping_the_balance_give_one_machine(seed):
    optimum = fit(*random_problem(seed))
    primal, dual = without("bias", optimum), without("balance", optimum)
    assert primal.b == dual.b == 0
    assert primal.objective == pytest.approx(dual.objective, rel=1e-6)
    assert primal.objective >= optimum.objective * (1 - 1e-8)
    np.testing.assert_allclose(primal.y, dual.y, atol=1e-3)


def test_three_points_give_the_answers_worked_by_hand():
    optimum = solved("three-points")
    np.testing.assert_allclose(without("bias", optimum).w, [-4, 3], atol=1e-6)
    # All three points are forced onto their margins, so w = (2/3, 2/3).
    run = without("sign", optimum)
    assert run.objective == pytest.approx(4 / 9)
    assert run.alpha[1] < -0.1


def test_dropping_the_cap_gives_the_hard_margin():
    soft, hard = solved("outlier", C=0.1), solved("outlier")
    assert without("cap", soft).objective == pytest.approx(hard.objective)
    assert without("cap", solved("overlap")).status == "unbounded"


def test_with_no_sign_a_hard_margin_is_unbounded_and_with_no_b_it_can_be_infeasible():
    assert without("sign", solved("blobs")).status == "unbounded"
    on_one_ray = fit([[1, 1], [2, 2]], [1, -1], Linear())
    assert without("bias", on_one_ray).status == "infeasible"
    assert without("balance", on_one_ray).status == "unbounded"


def test_a_gaussian_dual_is_never_called_unbounded_for_want_of_digits():
    assert without("cap", solved("overlap", Gaussian(10), 1)).status not in ("unbounded", "optimal")


@pytest.mark.parametrize("name", ["sign", "bias", "balance"])
def test_nor_is_a_polynomial_with_more_features_than_points(name):
    assert not has_no_optimum(without(name, solved("blobs", Polynomial(10))))


def test_an_answer_that_misses_the_spoilt_problems_own_conditions_is_withheld():
    def a_different_mistake(stated):
        return cp.Problem(stated.objective, [*stated.constraints, stated.var_dict["b"] == 1])

    spoiler = replace(SPOILERS["half"], alter=a_different_mistake)
    assert solve_spoilt(spoiler, solved("overlap"), 60).status == "inaccurate"


@pytest.mark.parametrize("size", [4, 100, 5000])
def test_on_overlapping_classes_cvxpy_says_infeasible_and_unbounded(size):
    X, t = data("xor", size)
    with pytest.raises(NotSeparable) as caught:
        fit(X, t, Linear())
    outcomes = [
        solve_overlapping(side, X, t, Linear(), True, caught.value.witness, 60) for side in SIDES
    ]
    assert [each.status for each in outcomes] == ["infeasible", "unbounded"]
    assert outcomes[0].points == min(size, 300)


def test_the_timed_problems_are_really_solved_and_have_the_textbook_sizes():
    primal, dual = (cost.cost_of(side, 40, 3) for side in SIDES)
    optimum = fit(*cost.separable_points(40), Polynomial(3)).objective
    assert (primal.objective, dual.objective) == pytest.approx((optimum, optimum))
    assert (primal.variables, dual.variables) == (math.comb(cost.DIMENSIONS + 3, 3) + 1, 40)
    assert min(primal.seconds, dual.seconds) > 0


@pytest.mark.parametrize(
    ("name", "settings", "cause"),
    [
        ("overlap", {}, None),
        ("overlap", {"kernel": Gaussian(1), "C": math.inf}, "float32"),
        ("overlap", {"kernel": Polynomial(6), "C": 1e4, "noise": 1.5}, "iterations"),
    ],
)
@pytest.mark.filterwarnings("ignore:Solver terminated early")
def test_the_reason_that_scikit_learn_differs_is_found(name, settings, cause):
    opinion = third_opinion(solved(name, **settings))
    assert opinion.cause == cause
    assert (opinion.difference > 0.1) == (cause is not None)
