"""The agreement of primal and dual is cvxpy's own, and it can fail."""

import gc
import inspect
import math
import re
import time
from contextlib import suppress
from dataclasses import replace

import cvxpy as cp
import numpy as np
import pytest

from svm_core import (
    Comparison,
    Gaussian,
    Linear,
    Neural,
    Polynomial,
    ResourceLimit,
    compare,
    dual,
    fit,
    primal,
    solve_dual,
    solve_primal,
)
from svm_core.agreement import optimal_shifts
from svm_core.comparison import compare_again
from svm_core.numerics.budget import Deadline, checkpoint
from tests.support import data, random_problem

pytestmark = pytest.mark.filterwarnings("error")
SIZES = [12, 250, 1500]

# Each is an edit to the source of a textbook problem.
MISTAKES = {
    "no half": (primal, "cp.sum_squares(w) / 2", "cp.sum_squares(w)"),
    "nonsense objective": (primal, "cp.sum_squares(w) / 2", "cp.sum_squares(w - 3)"),
    "no b": (primal, "Phi @ w + b", "Phi @ w"),
    "b is penalised": (primal, "cp.sum_squares(w) / 2", "(cp.sum_squares(w) + b**2) / 2"),
    "margin of 1.001": (primal, "ty >= 1 - xi", "ty >= 1.001 - xi"),
    "negative slack": (primal, ", xi >= 0", ""),
    "value shifted": (primal, "cp.Minimize(cost)", "cp.Minimize(cost + 1)"),
    "identity Gram matrix": (dual, "np.outer(t, t) * K", "np.eye(len(t))"),
    "no labels": (dual, "np.outer(t, t) * K", "K"),
    "no balance": (dual, "[t @ a == 0]", "[]"),
    "no sign": (dual, "[a >= 0]", "[]"),
    "no cap": (dual, "[a <= C]", "[]"),
    "value doubled": (dual, "cp.Maximize(value)", "cp.Maximize(2 * value)"),
}


def make_mistake(monkeypatch, name):
    module, right, wrong = MISTAKES[name]
    side = module.__name__.rpartition(".")[2]
    source, names = inspect.getsource(module), {}
    assert source.count(right) == 1
    exec(source.replace(right, wrong), names)
    monkeypatch.setattr(module, f"{side}_problem", names[f"{side}_problem"])
    return side


def lopsided(size, kernel):
    """Points for which every line matters: b is not 0, and the cap holds some multipliers."""
    X, t = data("blobs", size, 0.5)
    t[:: 6 if size < 100 else 40] *= -1
    t[1] = -1
    return X + np.array([1.5, 1]), t, kernel, 2.0


@pytest.mark.slow
@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("kernel", [Linear(), Gaussian(2)], ids=lambda kernel: kernel.name)
@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_in_either_problem_ends_the_agreement(monkeypatch, mistake, kernel, size):
    problem = lopsided(size, kernel)
    side = make_mistake(monkeypatch, mistake)
    both, optimum = compare(*problem), fit(*problem)
    other = "dual" if side == "primal" else "primal"
    assert not both.agree
    assert (getattr(both, side).solved_by, getattr(both, other).solved_by) == ("fit", "cvxpy")
    assert re.findall(r"\b(primal|dual)\b", both.verdict) == [side]
    assert "still stands" in both.verdict
    assert math.isnan(both.gap) == (getattr(both, side).run is None)
    np.testing.assert_allclose(getattr(both, side).y, optimum.y, atol=1e-8)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("kernel", [Linear(), Gaussian(2)], ids=lambda kernel: kernel.name)
def test_with_no_mistake_those_same_problems_agree(kernel, size):
    both = compare(*lopsided(size, kernel))
    assert both.agree
    for side in (both.primal, both.dual):
        assert side.solved_by == "cvxpy"
        assert set(side.support) <= set(side.run.rows)
        assert (len(side.run.rows) == size) == (size <= 300)


def test_every_figure_is_from_cvxpys_own_answers(monkeypatch):
    make_mistake(monkeypatch, "identity Gram matrix")
    X, t, kernel, C = lopsided(12, Linear())
    both = compare(X, t, kernel, C)
    one, other = both.primal.run, both.dual.run
    assert both.gap == pytest.approx(abs(1 - other.objective / one.objective))
    assert both.gap > 0.01
    w, from_dual = both.weights()
    np.testing.assert_array_equal(w, one.w)
    np.testing.assert_allclose(from_dual, (other.alpha * t) @ X)
    assert both.y_difference == pytest.approx(np.abs(X @ (w - from_dual) + one.b - other.b).max())
    assert both.y_difference > 0.1


def test_the_polished_answers_have_no_say():
    both = compare(*lopsided(12, Linear()))
    spoilt = Comparison(replace(both.primal, objective=9, y=-both.primal.y), both.dual)
    assert (spoilt.agree, spoilt.gap, spoilt.y_difference) == (True, both.gap, both.y_difference)


def test_without_the_half_a_hard_margin_reports_cvxpys_doubled_value(monkeypatch):
    make_mistake(monkeypatch, "no half")
    found = solve_primal(*data("three-points"), Linear())
    assert (found.run.objective, found.objective) == pytest.approx((0.8, 0.4))
    assert found.solved_by == "fit"


def test_the_same_mistake_on_both_sides_is_no_agreement(monkeypatch):
    make_mistake(monkeypatch, "no b")
    make_mistake(monkeypatch, "no balance")
    both = compare(*lopsided(12, Linear()))
    assert both.gap < 1e-8
    assert not both.agree


@pytest.mark.parametrize("seed", range(16))
def test_cvxpys_raw_answers_are_the_certified_one(seed):
    X, t, kernel, C = random_problem(seed)
    both = compare(X, t, kernel, C)
    assert both.agree
    assert 0 < both.gap < 1e-7
    np.testing.assert_array_equal(both.primal.support, both.dual.support)
    np.testing.assert_allclose(*both.weights(), atol=1e-4)
    np.testing.assert_allclose(both.primal.run.w, both.primal.w, atol=1e-4)
    for each in (both.primal, both.dual):
        assert each.run.objective == pytest.approx(each.objective, rel=1e-6)
        np.testing.assert_allclose(each.run.alpha, each.alpha, atol=0.02 * each.alpha.max())
        low, high = each.b_range
        assert low - 1e-4 < each.run.b < high + 1e-4


def test_a_free_b_need_only_be_optimal():
    both = compare([[0, 0], [1, 0], [2, 0]], [-1, 1, 1], Linear(), 1)
    assert both.dual.b_range == pytest.approx((-1, 0))

    def with_b(b):
        run = both.dual.run
        moved = replace(run, b=b, y=run.y + b - run.b)
        return Comparison(both.primal, replace(both.dual, run=moved))

    assert [with_b(b).agree for b in (-1.01, -0.99, -0.01, 0.01)] == [False, True, True, False]
    assert with_b(-0.99).y_difference < 1e-4


@pytest.mark.parametrize("seed", range(8))
def test_the_optimal_shifts_minimise_the_slack(seed):
    random = np.random.default_rng(seed)
    y, t = random.normal(0, 2, 9), random.permutation([1, -1, *random.choice([1, -1], 7)])
    low, high = optimal_shifts(y, t)
    slack = [np.maximum(0, 1 - t * (y + b)).sum() for b in (low - 0.01, low, high, high + 0.01)]
    assert slack[0] > slack[1] == pytest.approx(slack[2])
    assert slack[3] > slack[2]


def test_a_subset_keeps_the_points_that_bound_a_free_b():
    both = compare(*data("blobs", 800), Linear(), 0.01)
    assert not both.dual.b_unique
    assert len(both.dual.run.rows) < 800
    assert both.agree


def test_an_answer_on_a_wrong_subset_fails_on_the_other_points():
    optimum = fit(*data("blobs", 500), Linear())
    optimum.__dict__["deciding_rows"] = np.setdiff1d(optimum.deciding_rows, optimum.support)
    both = compare_again(optimum, 60)
    assert both.gap < 1e-8
    assert not both.agree


def test_too_many_support_vectors_leave_the_certified_answer_and_no_claim():
    X, t = data("overlap", 6000, 1.5)
    both = compare(X, t, Linear(), 1)
    assert (both.agree, both.primal.run, both.dual.run) == (False, None, None)
    assert np.isnan([both.gap, both.y_difference, *np.ravel(both.weights())]).all()
    assert "neither the primal nor the dual" in both.verdict
    assert "at most 1,000" in both.verdict
    assert (both.dual.solved_by, both.dual.gap <= 1e-6) == ("fit", True)


def test_no_huge_gram_matrix_is_factored_for_the_weights():
    both = compare(*data("overlap", 6600), Gaussian(3), 1e-3)
    assert len(both.dual.support) > 6000
    assert np.isnan(both.weights()).all()
    with pytest.raises(ResourceLimit, match="6,000"):
        _ = both.dual.w


def test_when_cvxpy_runs_out_of_time_the_certified_answer_stands():
    optimum = fit(*data("moons"), Gaussian(1))
    both = compare_again(optimum, 0)
    assert (both.agree, both.dual.run, both.dual.objective) == (False, None, optimum.objective)
    assert "ran out of time" in both.verdict


def test_cvxpys_solver_can_be_stopped_between_iterations():
    optimum, callers = fit(*data("moons"), Gaussian(1)), []

    def stop_inside_clarabel():
        callers.append(inspect.stack()[2].function)
        if callers.count("should_stop") == 3:
            raise KeyError

    token = checkpoint.set(stop_inside_clarabel)
    try:
        with pytest.raises(KeyError):
            compare_again(optimum, 60)
    finally:
        checkpoint.reset(token)
    assert callers[-3:] == ["should_stop"] * 3


def test_a_stopped_solve_leaves_no_solver_behind():
    class Stop(Exception):
        pass

    def stop_inside_clarabel():
        if inspect.stack()[2].function == "should_stop":
            raise Stop

    optimum, token = fit(*data("blobs"), Linear()), checkpoint.set(stop_inside_clarabel)
    with suppress(Stop):
        compare_again(optimum, 60)
    checkpoint.reset(token)
    gc.collect()
    assert not any(type(each) is Stop for each in gc.get_objects())


def test_waiting_for_others_is_not_charged_to_a_solve():
    token = checkpoint.set(lambda: time.sleep(0.3))
    deadline = Deadline(0.2)
    deadline.check()
    checkpoint.reset(token)
    assert deadline.elapsed < 0.2


def test_a_kernel_that_is_valid_only_when_centred_agrees():
    both = compare(*data("idle-point"), Neural(), 1)
    assert both.agree
    assert (both.primal.run.b, both.dual.run.b) == pytest.approx((both.dual.b,) * 2, abs=1e-4)


def test_features_that_do_not_match_their_kernel_end_the_agreement():
    class Mismatched(Polynomial):
        def gram(self, A, B):
            return (A @ B.T + 2) ** self.degree

    assert not compare(*data("xor"), Mismatched(2)).agree


@pytest.mark.parametrize("seed", range(8))
def test_fit_calls_no_cvxpy_and_claims_none(monkeypatch, seed):
    problem = random_problem(seed)
    by_cvxpy = solve_dual(*problem)
    monkeypatch.setattr(cp, "Problem", None)
    found = fit(*problem)
    assert (found.solved_by, found.run) == ("fit", None)
    np.testing.assert_array_equal(found.support, by_cvxpy.support)
    np.testing.assert_allclose(found.y, by_cvxpy.y, atol=1e-8)


def test_a_warm_start_still_runs_cvxpy():
    problem = random_problem(1)
    assert solve_dual(*problem, start=fit(*problem)).solved_by == "cvxpy"


def test_the_textbook_problems_take_only_the_textbooks_parameters():
    assert list(inspect.signature(primal.primal_problem).parameters) == ["Phi", "t", "C", "bias"]
    assert list(inspect.signature(dual.dual_problem).parameters) == ["K", "t", "C", "bias"]
