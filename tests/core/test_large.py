"""Many features, narrow Gaussians, copies with opposite labels, and searches."""

import math
import time

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, make_classification
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, scale
from sklearn.svm import SVC

from benchmarks import checker
from svm_core import BadData, Gaussian, Linear, Polynomial, ResourceLimit, cross_validate, fit
from svm_core.datasets import signs
from svm_core.fitting import Series
from svm_core.numerics import gram_rows, libsvm
from svm_core.numerics.budget import checkpoint
from svm_core.theory.generalisation import folds
from tests.support import data


def clusters(size, features, seed=0):
    X, y = make_classification(size, features, n_informative=5, flip_y=0.03, random_state=seed)
    return scale(X), signs(y)


def assert_is_optimal(found):
    """By the KKT conditions, on a Gram matrix that owes nothing to the solver."""
    X, t, a, kernel = found.X, found.t, found.alpha, found.kernel
    products = X @ X.T
    if isinstance(kernel, Gaussian):
        K = np.exp(
            kernel.gamma * (2 * products - products.diagonal() - products.diagonal()[:, None])
        )
    elif isinstance(kernel, Polynomial):
        K = (kernel.scale * products + kernel.constant) ** kernel.degree
    else:
        K = products
    ty = t * (K @ (a * t) + found.b)
    assert (a >= 0).all()
    assert (a <= found.C).all()
    assert abs(a @ t) <= 1e-10 * a.sum() if found.bias else found.b == 0
    assert (ty[a < found.C] >= 1 - 1e-7).all()
    assert (ty[a > 0] <= 1 + 1e-7).all()
    np.testing.assert_allclose(found.decision(X), t * ty, atol=1e-7)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(30))
def test_every_route_to_a_guess_ends_at_the_optimum(seed):
    random = np.random.default_rng(seed)
    size, features = random.choice([160, 500, 1400]), random.choice([8, 25, 200])
    X, t = clusters(size, features, seed)
    X[-3:], t[-3:] = X[:3], t[:3]
    kernel = [Gaussian(features**0.5 / 2), Polynomial(2, scale=1 / features), Linear()][seed % 3]
    costs = [0.05, 10, np.where(t > 0, 5, 0.5), 1 if seed % 3 else math.inf]
    assert_is_optimal(fit(X, t, kernel, costs[seed % 4], bias=seed % 5 > 0))


@pytest.mark.parametrize(("sigma", "C"), [(0.05, 10), (0.2, 1), (0.2, 1000), (0.8, 100)])
def test_a_gaussian_of_any_width_in_the_plane(sigma, C):
    assert_is_optimal(fit(*data("moons", 2000, 0.3), Gaussian(sigma), C, seconds=10))


def test_the_sample_holds_both_classes_however_the_labels_were_drawn():
    t = np.where(np.random.default_rng(0).random(3000) < 0.3, 1.0, -1.0)
    weights = libsvm._sample(t)
    assert [weights[t > 0].sum(), weights.sum()] == pytest.approx([(t > 0).sum(), 3000])


@pytest.mark.slow
@pytest.mark.parametrize("features", [10, 110])
def test_the_answer_needs_no_room_for_a_gram_matrix(monkeypatch, features):
    monkeypatch.setattr(gram_rows, "MAX_GRAM_POINTS", 300)
    monkeypatch.setattr(libsvm, "MAX_GRAM_POINTS", 300)
    assert_is_optimal(fit(*clusters(1300, features), Gaussian(features**0.5), 1))


def test_a_guess_that_libsvm_cannot_make_costs_only_time(monkeypatch):
    def refuse(*_, **__):
        raise ValueError

    monkeypatch.setattr(libsvm.QuietSVC, "fit", refuse)
    assert_is_optimal(fit(*clusters(300, 10), Gaussian(2), 1))


def test_many_listed_features_still_have_their_own_weights():
    X, t = clusters(400, 25)
    found = fit(X, t, kernel := Polynomial(2), 1)
    np.testing.assert_allclose(kernel.features(X) @ found.w + found.b, found.y, atol=1e-9)


def test_many_features_far_from_the_origin_keep_their_digits():
    X, t = clusters(300, 200)
    np.testing.assert_allclose(fit(X + 1e6, t, Linear(), 1).y, fit(X, t, Linear(), 1).y, atol=1e-7)


def test_dependent_points_among_many_features_get_the_multipliers_of_least_norm():
    X = np.zeros((200, 200))
    X[:, 0], X[:, 1] = np.repeat([1, -1], 100), np.tile(np.arange(100), 2)
    found = fit(X, X[:, 0], Linear())
    assert not found.alpha_unique
    np.testing.assert_allclose(found.alpha, 1 / 200, rtol=1e-6)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("size", "features", "degree"), [(300, 20, 5), (650, 40, 3), (60, 30, 4)])
def test_points_repeated_with_the_opposite_label(size, features, degree, seed):
    random = np.random.default_rng(seed)
    X = random.normal(size=(size, features))
    t = np.sign(X[:, 0] + seed * random.normal(size=size))
    X[-10:], t[-10:] = X[:10], -t[:10]
    found = fit(X, t, Polynomial(degree), 100, seconds=10)
    # Each pair pays 2C wherever |y| ≤ 1, and all else is separable at almost no cost.
    assert found.objective == pytest.approx(2000, rel=1e-5)
    assert np.abs(found.decision(X[:10])).max() <= 1 + 1e-9
    assert (t * found.decision(X))[10:-10].min() == pytest.approx(1, abs=1e-9)
    if size < 100:
        K = checker.Gram(X, "polynomial", degree)
        assert not checker.fault(K, t, 100, found.alpha, found.b, found.y, found.objective)


@pytest.mark.parametrize(("features", "sigma"), [(2, 0.1), (2, 3), (5, 0.3), (20, 3)])
def test_one_point_in_two_hundred(features, sigma):
    X = np.random.default_rng(1).normal(size=(2700, features))
    t = np.where(np.arange(2700) < 13, 1.0, -1.0)
    assert_is_optimal(fit(X, t, Gaussian(sigma), 100, seconds=10))


@pytest.mark.parametrize("problem", [clusters(300, 12), data("moons", 1200, 0.5)])
def test_a_series_gives_the_answers_that_cold_fits_do(problem):
    series, (X, t) = Series(), problem
    for sigma, C, labels in [
        (1, 0.01, t),
        (1, 1, t),
        (1, 1e3, t),
        (1, 2, t),
        (2, 2, t),
        (2, 2, -t),
    ]:
        warm, cold = series.fit(Gaussian(sigma), C, X, labels), fit(X, labels, Gaussian(sigma), C)
        np.testing.assert_array_equal(warm.support, cold.support)
        np.testing.assert_allclose(warm.y, cold.y, atol=1e-6)


def test_a_search_counts_the_errors_that_scikit_learn_does():
    X, y = load_breast_cancer(return_X_y=True)
    t, kernels, costs = signs(y), [Gaussian(2), Gaussian(8)], [0.1, 1, 100]
    tally = cross_validate(X, t, kernels, costs, standardise=True)

    def errors(kernel, C):
        model = make_pipeline(StandardScaler(), SVC(C=C, gamma=kernel.gamma, tol=1e-8))
        return (cross_val_predict(model, X, t, cv=folds(t)) != t).sum()

    assert tally.errors.tolist() == [[errors(kernel, C) for kernel in kernels] for C in costs]
    assert errors(*tally.best[0]) == tally.errors.min()


@pytest.mark.parametrize(
    ("kernels", "costs", "cause"),
    [(Linear(), [1], "list"), ([], [1], "list"), ([Linear()], 1, "list"), ([Linear()], [0], "C ")],
)
def test_a_bad_grid_is_named(kernels, costs, cause):
    with pytest.raises(BadData, match=cause):
        cross_validate(*data("moons"), kernels, costs)


def test_waiting_is_not_charged_to_a_solve():
    def slow_neighbours(A, B):
        time.sleep(0.3)
        return A @ B.T

    assert fit(*data("blobs"), slow_neighbours, seconds=0.25).gap <= 1e-6


def test_work_is_charged_to_a_solve():
    def spin():
        until = time.thread_time() + 0.03
        while time.thread_time() < until:
            pass

    token = checkpoint.set(spin)
    with pytest.raises(ResourceLimit, match=r"within 0\.02 seconds"):
        fit(*data("moons"), Gaussian(1), 1, seconds=0.02)
    checkpoint.reset(token)
