"""No bias, a cost for each point, one dimension and the user's own kernels, against plain cvxpy."""

import math
import subprocess
import sys

import cvxpy as cp
import numpy as np
import pytest
from scipy import sparse
from scipy.spatial.distance import cdist

from svm_core import (
    BadData,
    FeatureMap,
    Gaussian,
    KernelFormula,
    Linear,
    NotPositiveDefinite,
    NotSeparable,
    Polynomial,
    ResourceLimit,
    Tanh,
    compare,
    fit,
    repair,
    solve_dual,
    solve_primal,
)
from svm_core.contours import field_of
from svm_core.files.writing.script import python_script
from svm_core.numerics.distances import squared_distances
from svm_core.theory.third_opinion import third_opinion
from tests.support import data

KERNELS = [
    Linear(),
    Polynomial(2, constant=0),
    Polynomial(3, constant=2, scale=0.3),
    Gaussian(gamma=2),
    FeatureMap("x1, |x|, √3 x·x, x1/3"),
    KernelFormula("(x·z/2 + 1)^2"),
    KernelFormula("exp(−|x − z|)"),
]


def variation(seed):
    """Points on a lattice have ties, copies and the origin among them."""
    random = np.random.default_rng(seed)
    count, dimensions = random.choice([2, 3, 5, 9, 30, 80]), random.choice([1, 2, 2, 3])
    X = random.normal(0, 1.5, (count, dimensions))
    X = X.round() if random.random() < 0.5 else X
    t = np.where(X[:, 0] + random.choice([0, 2]) * random.normal(size=count) > 0.3, 1.0, -1)
    t[:2] = 1, -1
    costs = [math.inf, 0.3, np.where(t > 0, 10, 0.1), 10 ** random.uniform(-2, 2, count)]
    return X, t, KERNELS[seed % len(KERNELS)], costs[random.integers(4)], bool(random.integers(2))


def plain_optimum(K, t, C, bias):
    a = cp.Variable(len(t))
    rules = [a >= 0] + [a <= C] * bool(np.isfinite(C).all()) + [t @ a == 0] * bias
    value = cp.sum(a) - cp.quad_form(cp.multiply(a, t), cp.psd_wrap(K)) / 2
    return cp.Problem(cp.Maximize(value), rules).solve(cp.CLARABEL)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(140))
def test_each_variation_has_the_optimum_of_plain_cvxpy_or_a_true_witness(seed):
    X, t, kernel, C, bias = variation(seed)
    K = kernel(X, X)
    try:
        both = compare(X, t, kernel, C, bias=bias)
    except NotSeparable as error:
        weights = error.witness
        assert (weights.min() >= 0, weights.sum()) == (True, pytest.approx(1 + bias))
        assert not bias or weights @ t == pytest.approx(0, abs=1e-12)
        np.testing.assert_allclose(K @ (weights * t), 0, atol=1e-9 * np.abs(K).max())
        return
    found = both.dual
    a, y = found.alpha, K @ (found.alpha * t) + found.b
    np.testing.assert_allclose(found.decision(X), y, atol=1e-6 * max(1, np.abs(y).max()))
    assert (a <= C).all()
    assert bias or found.b == 0
    if a.max() < 1e4:  # past that, cvxpy runs out of digits
        assert found.objective == pytest.approx(plain_optimum(K, t, C, bias), rel=1e-5)
        assert both.agree, both.verdict


@pytest.mark.slow
@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize("kernel", [Linear(), Polynomial(3), Gaussian(0.7)])
def test_many_points_and_any_start_give_the_same_answer(kernel, bias):
    X, t = data("moons", 900, 0.4)
    C = np.where(t > 0, 3.0, 0.5)
    cold = fit(X, t, kernel, C, bias=bias)
    assert cold.objective == pytest.approx(plain_optimum(kernel(X, X), t, C, bias), rel=1e-6)
    for start in (fit(X, t, kernel, 1, bias=not bias), fit(X[5:], t[5:], kernel, C[5:], bias=bias)):
        np.testing.assert_allclose(
            fit(X, t, kernel, C, bias=bias, start=start).y, cold.y, atol=1e-6
        )


def test_a_cost_of_two_is_the_same_as_two_copies():
    X, t = data("overlap", 30)
    counts = np.arange(30) % 3 + 1
    weighted, repeated = (
        fit(X, t, Linear(), counts),
        fit(*map(np.repeat, (X, t), [counts] * 2, [0, 0], strict=True), Linear(), 1),
    )
    np.testing.assert_allclose(weighted.decision(X), repeated.decision(X), atol=1e-9)
    assert third_opinion(weighted).cause is None


def test_copies_share_their_multiplier_as_far_as_their_caps_allow():
    found = fit([[0], [0], [0], [9]], [1, 1, 1, -1], Gaussian(1), [0.1, 5, 5, 5])
    assert (found.alpha.tolist(), found.alpha_unique) == (
        pytest.approx([0.1, 0.45, 0.45, 1]),
        False,
    )


def test_with_no_bias_one_class_is_a_fair_problem_and_the_origin_has_no_side():
    for solve in (fit, solve_primal, solve_dual):
        assert solve([[2, 0], [3, 1]], [1, 1], Linear(), bias=False).w == pytest.approx([0.5, 0])
    with pytest.raises(NotSeparable) as caught:
        fit([[1, 1], [0, 0]], [1, -1], Linear(), bias=False)
    assert caught.value.witness.tolist() == [0, 1]


def test_with_no_bias_the_gram_matrix_itself_must_be_valid():
    X, t = data("blobs")
    shifted = KernelFormula("x·z − 5")
    assert fit(X, t, shifted).objective == pytest.approx(fit(X, t, Linear()).objective)
    with pytest.raises(NotPositiveDefinite):
        fit(X, t, shifted, 1, bias=False)
    values, vectors = np.linalg.eigh(Tanh()(X, X))
    clipped = vectors * values.clip(min=0) @ vectors.T
    np.testing.assert_allclose(repair(Tanh(), X, bias=False)(X, X), clipped, atol=1e-7)


def test_functions_serve_as_maps_and_as_kernels():
    X, t = data("rings", 40)
    typed = fit(X, t, FeatureMap("x1, x2, x1^2 + x2^2"))
    mapped = FeatureMap(lambda X: np.column_stack([X, (X**2).sum(axis=1)]))
    assert fit(X, t, mapped).w == pytest.approx(typed.w)
    both = compare(X, t, lambda A, B: mapped(A, B))
    assert both.agree
    np.testing.assert_allclose(both.dual.decision(X / 2), typed.decision(X / 2), atol=1e-7)


def test_a_function_whose_values_are_exact_has_a_witness():
    with pytest.raises(NotSeparable) as caught:
        fit(*data("xor-corners"), lambda A, B: A @ B.T)
    assert caught.value.witness.tolist() == [0.5] * 4


def test_the_kernels_of_libsvm():
    x, z = [[1, 2]], [[3, -1]]
    kernels = [Polynomial(2, constant=3, scale=2), Gaussian(gamma=0.25), Tanh(0.5, 1)]
    assert [each(x, z)[0, 0] for each in kernels] == pytest.approx(
        [25, np.exp(-3.25), np.tanh(1.5)]
    )


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda X, t: fit(X, t, Linear(), [1, 2]), r"C must have shape \(3,\)"),
        (lambda X, t: fit(X, t, Linear(), [1, 0, 1]), "positive and finite, but C holds 0"),
        (lambda X, t: fit(X, t, Linear(), [1, math.inf, 1]), "C holds inf"),
        (lambda X, t: fit(X, t, Linear(), bias="no"), "bias must be True"),
        (lambda X, t: fit([0, 1, 2], t, Linear()), "For points on a line"),
        (lambda X, t: fit(X, t, Linear), "must be one such as"),
        (lambda X, t: fit(X, t, lambda A, B: A.sum()), "must return a Gram matrix"),
        (lambda X, t: fit(X, t, lambda x, z: np.dot(x, z)), "two arrays of points"),
        (lambda X, t: fit(X, t, FeatureMap(lambda X: X.sum())), "a row for each point"),
        (lambda X, t: fit(X, t, KernelFormula("x1 z2")), "must be symmetric"),
        (lambda X, t: fit(X, t, KernelFormula("1/|x − z|")), r"“1/\|x − z\|”.*no finite value"),
        (lambda X, t: fit(X, t, FeatureMap("x1, 2 + log(x2)")), r"“log\(x2\)”.*at \(2, 0\)"),
        (lambda X, t: fit(X, t, FeatureMap("√x1, x2")).decision([[-1, 0]]), r"at \(−1, 0\)"),
        (lambda X, t: Gaussian(1, gamma=1), "not both"),
        (lambda X, t: Gaussian(gamma=0), "gamma .* must be a positive"),
        (lambda X, t: Polynomial(2, scale=0), "scale must be positive"),
    ],
)
def test_bad_settings_are_named(call, cause):
    with pytest.raises(BadData, match=cause):
        call(*data("three-points"))


@pytest.mark.parametrize("kind", [sparse.csr_matrix, sparse.csc_array, sparse.coo_array])
def test_sparse_points_give_the_dense_answer(kind):
    X, t = data("overlap", 30)
    X = X.clip(min=0)
    both = compare(kind(X), t, Gaussian(1), 1)
    assert both.agree
    np.testing.assert_allclose(both.dual.decision(kind(X)), fit(X, t, Gaussian(1), 1).y, atol=1e-9)
    with pytest.raises(ResourceLimit, match="50,000,000 cells"):
        fit(kind((10**5, 10**5)), t, Linear())


def test_distances_in_many_dimensions_keep_their_digits_between_near_points():
    X = np.random.default_rng(0).normal(size=(60, 40))
    X = np.vstack([X, X + 1e-7, X[:20] + 1e3]) + 1e4
    np.testing.assert_allclose(squared_distances(X, X), cdist(X, X, "sqeuclidean"), rtol=1e-12)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, 2, 4, 5, 8, 13])
def test_the_script_solves_the_same_variation(seed, tmp_path):
    X, t, kernel, _, _ = variation(seed)
    found = fit(X, t, kernel, np.where(t > 0, 2, 0.5), bias=seed % 2 == 1)
    (tmp_path / "script.py").write_text(python_script(found, "xyz", "ab"), encoding="ascii")
    printed = subprocess.check_output([sys.executable, "-I", tmp_path / "script.py"], text=True)
    assert "The primal and the dual agree." in printed


def test_on_a_number_line_the_contours_cross_where_the_score_does():
    found = fit([[1], [2], [4], [5], [6]], [1, 1, -1, -1, 1], Polynomial(2))
    field = field_of(found, (0, 8, -3, 3))
    for level, places in ((0, [4 - 2.5**0.5, 4 + 2.5**0.5]), (1, [2, 6]), (-1, [3, 5])):
        across = field.line(level)[:, 0]
        assert np.unique(across[np.isfinite(across)].round(3)) == pytest.approx(places, abs=1e-3)


def test_nothing_is_drawn_where_a_formula_is_undefined():
    found = fit([[1, 0], [2, 1], [1, 2]], [1, -1, -1], FeatureMap("√x1, x2"))
    field = field_of(found, (-4, 4, -3, 3))
    assert np.nanmin(np.vstack([field.region(0, np.inf), field.line(0)])[:, 0]) >= 0


def test_a_repaired_kernel_that_cannot_separate_has_a_witness():
    X, t = data("xor", 40)
    repaired = repair(KernelFormula("x1 z1 − x2 z2"), X)
    with pytest.raises(NotSeparable) as caught:
        fit(X, t, repaired)
    np.testing.assert_allclose((caught.value.witness * t) @ repaired.features(X), 0, atol=1e-12)
