"""Properties of every solution, on seeded problems."""

import math
import pickle
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from sklearn.svm import SVC

from benchmarks import checker, sweep
from svm_core import (
    BadData,
    Gaussian,
    Linear,
    Neural,
    NotPositiveDefinite,
    NotSeparable,
    Polynomial,
    PrecisionLimit,
    ResourceLimit,
    compare,
    fit,
    repair,
    solve_dual,
    solve_primal,
)
from svm_core.numerics import overlap
from svm_core.theory.duality import dual_value, feasible
from tests.support import ROOT, data, random_problem, solved

pytestmark = pytest.mark.filterwarnings("error")
seeds = pytest.mark.parametrize("seed", range(16))
solvers = pytest.mark.parametrize("solve", [fit, solve_primal, solve_dual])
SOLVERS = ("fit", "solve_primal", "solve_dual")
# How many of the sweep's five costs may be refused. All else must be answered.
BEYOND_FLOAT64 = {
    ("lattice", ("polynomial", 9)): 1,
    ("random", ("gaussian", 3)): 1,
}
PROBES = np.random.default_rng(0).uniform(-3, 3, (30, 2))


def same_machine(first, second, sign=1, moved=PROBES):
    np.testing.assert_allclose(first.decision(PROBES), sign * second.decision(moved), atol=1e-6)


@seeds
@solvers
def test_each_kkt_condition_holds(solve, seed):
    X, t, kernel, C = random_problem(seed)
    found = solve(X, t, kernel, C)
    a, ty = found.alpha, t * found.decision(X)
    np.testing.assert_allclose(kernel(X, X) @ (a * t) + found.b, t * ty, atol=1e-6)
    assert abs(a @ t) < 1e-11 * a.sum()
    assert 0 <= a.min() <= a.max() <= C
    assert (ty[a < C] >= 1 - 1e-8).all()
    assert (ty[a > 0] <= 1 + 1e-8).all()
    assert found.margin == pytest.approx(1 / np.linalg.norm(found.w))


@seeds
def test_no_feasible_multipliers_beat_the_primal(seed):
    X, t, kernel, C = random_problem(seed)
    best, random = solve_primal(X, t, kernel, C), np.random.default_rng(seed)
    for spread in (0.01, 0.3, 3):
        a = feasible(np.clip(best.alpha * random.normal(1, spread, len(t)), 0, C), t)
        assert dual_value(kernel, X, t, a) <= best.objective * (1 + 1e-12)


@seeds
def test_deleting_non_support_vectors_changes_nothing(seed):
    X, t, kernel, C = random_problem(seed)
    whole = fit(X, t, kernel, C)
    part = fit(X[whole.support], t[whole.support], kernel, C)
    np.testing.assert_allclose(
        whole.decision(PROBES) - whole.b, part.decision(PROBES) - part.b, atol=1e-6
    )
    assert not whole.b_unique or part.b == pytest.approx(whole.b, abs=1e-6)


@seeds
def test_order_and_label_swap_and_rotation_change_nothing(seed):
    X, t, kernel, C = random_problem(seed)
    order = np.random.default_rng(seed).permutation(len(t))
    turn = np.array([[math.cos(seed), math.sin(seed)], [-math.sin(seed), math.cos(seed)]])
    first, second = fit(X, t, kernel, C), fit(X[order] @ turn, -t[order], kernel, C)
    same_machine(first, second, -1, PROBES @ turn)
    np.testing.assert_array_equal(first.alpha[order] > 0, second.alpha > 0)


@pytest.mark.slow
@solvers
@pytest.mark.parametrize("scale", [1e-9, 1e-3, 1e5, 1e11])
@pytest.mark.parametrize("size", [50, 300])
def test_translation_and_scaling_keep_the_support_set(solve, scale, size):
    X, t = data("overlap", size)
    for kernel, scaled, C in ((Linear(), Linear(), scale**-2), (Gaussian(1), Gaussian(scale), 1)):
        first, second = solve(X, t, kernel, 1), solve((X + 1000) * scale, t, scaled, C)
        np.testing.assert_array_equal(first.support, second.support)
        np.testing.assert_array_equal(first.free, second.free)
        same_machine(first, second, moved=(PROBES + 1000) * scale)


@pytest.mark.parametrize("seed", [0, 3, 6, 9])
def test_a_large_cost_reaches_the_hard_margin(seed):
    X, t, kernel, _ = random_problem(seed)
    same_machine(fit(X, t, kernel), fit(X, t, kernel, 1e12))


@seeds
def test_the_grid_equals_the_points(seed):
    found = fit(*random_problem(seed))
    xs, ys = np.linspace(-4, 4, 31), np.linspace(-3, 3, 17)
    expected = found.decision([(x, y) for y in ys for x in xs]).reshape(17, 31)
    np.testing.assert_allclose(found.decision_grid(xs, ys), expected, atol=1e-9)


@seeds
def test_libsvm_agrees(seed):
    X, t, kernel, C = random_problem(seed)
    theirs = SVC(kernel=kernel, C=min(C, 1e6), tol=1e-7).fit(X, t)
    np.testing.assert_allclose(
        fit(X, t, kernel, C).y, theirs.decision_function(X), atol=5e-3, rtol=5e-3
    )


@seeds
def test_a_warm_start_changes_only_the_time(seed):
    X, t, kernel, C = random_problem(seed)
    start = fit(X, t, kernel, C)
    for points, labels, cost in (
        (X + 0.01, t, C),
        (X[1:], t[1:], 2 * C),
        (np.vstack([X, X[:1]]), [*t, t[0]], C),
    ):
        warm, cold = (fit(points, labels, kernel, cost, start=each) for each in (start, None))
        np.testing.assert_array_equal(warm.support, cold.support)
        same_machine(warm, cold)


def test_many_threads_get_the_answers_that_one_would():
    problems = [random_problem(seed) for seed in range(24)]
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(lambda problem: compare(*problem), problems))
    for problem, both in zip(problems, together, strict=True):
        np.testing.assert_allclose(both.dual.alpha, fit(*problem).alpha, rtol=1e-9, atol=0)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("shape", "setting"),
    [
        (shape, setting)
        for shape in sweep.SHAPES
        for setting in [
            ("linear", 1),
            ("polynomial", 2 if shape == "raw-units" else 9),
            ("gaussian", 0.03),
            ("gaussian", 3),
        ]
    ],
)
def test_the_independent_checker_finds_no_fault(shape, setting):
    _, results = sweep.judge(sweep.Job(shape, 1, setting))
    verdicts = Counter(verdict for solver, _, verdict in results if solver in SOLVERS)
    refused = len(SOLVERS) * BEYOND_FLOAT64.get((shape, setting), 0)
    assert set(verdicts) <= {"right", "refused"}
    assert verdicts["right"] >= len(SOLVERS) * len(sweep.COSTS) - refused
    assert not [verdict for *_, verdict in results if verdict.startswith("wrong")]


@pytest.mark.parametrize(
    ("shape", "size", "setting", "C"),
    [
        ("moons", (200, 2), ("polynomial", 5), 1e4),
        ("rings", (1000, 10), ("gaussian", 1.5), 100),
        ("clusters", (500, 60), ("polynomial", 3), 1),
        ("moons", (3000, 3), ("gaussian", 0.7), 100),
    ],
)
def test_large_problems_are_right_and_cvxpy_agrees(shape, size, setting, C):
    _, results = sweep.judge(sweep.Job(shape, 1, setting, (C,), size))
    assert [verdict for *_, verdict in results] == ["right", "right", "right", "agreed"]


def test_the_independent_checker_can_fail():
    found = solved("blobs")
    K, a = checker.Gram(found.X, "linear", 1), found.alpha
    assert checker.fault(K, found.t, math.inf, a, found.b, found.y, found.objective) is None
    spurious = a + 1e-9 * (a == 0) * (found.ty == found.ty.max())
    assert checker.fault(K, found.t, math.inf, spurious, found.b, found.y, found.objective)
    assert checker.fault(K, found.t, math.inf, a, found.b, found.y + 1e-3, found.objective)
    assert checker.holds_as_given(K, found.t, math.inf, a, found.b, found.y, found.objective)
    assert not checker.holds_as_given(
        K, found.t, math.inf, a, found.b + 1e-4, found.y, found.objective
    )
    assert checker.witness_fault(K, found.t, 2 * a / a.sum())


@pytest.mark.parametrize("kernel", [Linear(), Polynomial(2), Polynomial(5)])
@pytest.mark.parametrize("offset", [0, 5000])
def test_the_witness_is_a_point_in_both_hulls(kernel, offset):
    X, t = data("overlap", 200, 2)
    with pytest.raises(NotSeparable) as caught:
        solve_primal(X + offset, t, kernel)
    witness = pickle.loads(pickle.dumps(caught.value)).witness
    assert witness.min() >= 0
    assert (witness[t > 0].sum(), witness[t < 0].sum()) == pytest.approx((1, 1))
    np.testing.assert_allclose((witness * t) @ kernel.features(X), 0, atol=1e-7)


@pytest.mark.parametrize("seed", range(20))
def test_the_exact_simplex_method_decides_separability(seed):
    random = np.random.default_rng(seed)
    X, t = random.permutation(49)[:6, None] // [7, 1] % 7 * 1.0, np.resize([1.0, -1], 6)
    weights = overlap._simplex(overlap._columns(overlap._whole_monomials(X, 1), t))
    if weights is None:
        assert fit(X, t, Linear()).margin > 0
    else:
        assert sum(weights) > 0
        assert not ((weights * t) @ np.column_stack([X, np.ones(6)])).any()


def test_nearly_collinear_points_are_decided_exactly():
    x = np.linspace(-3, 3, 40)
    with pytest.raises(NotSeparable):
        fit(np.column_stack([x, 0.3 * x + 0.1]), np.resize([1, -1], 40), Linear())
    with pytest.raises(PrecisionLimit, match="soft margin"):
        fit([[0, 0], [2, 2], [1, 1 + 2**-52]], [1, 1, -1], Linear())


def test_a_wide_gaussian_on_noise_is_beyond_float64_and_not_inseparable():
    with pytest.raises(PrecisionLimit, match="narrower Gaussian"):
        solved("overlap", Gaussian(10), math.inf)


@pytest.mark.parametrize("size", [60, 3000])
def test_when_w_is_zero_the_majority_shares_the_load(size):
    X, t = data("rings", size)
    X, t = np.vstack([X, X[t < 0][: size // 5]]), np.append(t, -np.ones(size // 5))
    both = compare(X, t, Linear(), 1)
    assert both.dual.flat
    assert not both.dual.alpha_unique
    assert (both.dual.margin, both.dual.b) == (math.inf, pytest.approx(-1))
    np.testing.assert_allclose(both.primal.alpha, both.dual.alpha, atol=1e-8)


def test_the_repaired_kernel_is_valid_and_predicts_consistently():
    X, t = data("moons")
    with pytest.raises(NotPositiveDefinite) as caught:
        fit(X, t, Neural(), 1)
    kernel = repair(Neural(), X)
    np.testing.assert_allclose(
        np.linalg.eigvalsh(kernel(X, X)), caught.value.eigenvalues.clip(0), atol=1e-7
    )
    both = compare(X, t, kernel, 1)
    assert both.agree
    np.testing.assert_allclose(both.dual.decision(X), both.dual.y, atol=1e-7)


def test_any_number_of_dimensions_will_do():
    random = np.random.default_rng(0)
    for n, d, kernel in ((20, 1, Gaussian(1)), (200, 40, Polynomial(4)), (200, 900, Linear())):
        assert compare(random.normal(size=(n, d)), np.resize([1, -1], n), kernel, 1).agree


def test_a_solve_stops_at_its_deadline():
    with pytest.raises(ResourceLimit, match="fewer points"):
        fit(*data("moons", 2000, 0.5), Gaussian(0.2), 10, seconds=0)


@solvers
@pytest.mark.parametrize(
    ("X", "t", "C", "cause"),
    [
        ([[0, math.nan], [1, 1]], [1, -1], 1, "NaN"),
        ([[0, 0], [math.inf, 1]], [1, -1], 1, "Row 1 .* infinity"),
        ([[0, 0], [1, 1]], [1, -1, 1], 1, "shape"),
        ([0, 1], [1, -1], 1, "shape"),
        ([[0, 0], [1]], [1, -1], 1, "equal length"),
        ([["a", "b"], [1, 1]], [1, -1], 1, "numbers"),
        ([[0, 0], [1, 1]], [1, 0], 1, "holds 0"),
        (np.empty((0, 2)), [], 1, "no points"),
        ([[0, 0], [1, 1]], [1, -1], 0, "C must be positive"),
        ([[0, 0], [1, 1]], [1, -1], math.nan, "C must be positive"),
    ],
)
def test_bad_data_is_named(solve, X, t, C, cause):
    with pytest.raises(BadData, match=cause):
        solve(X, t, Linear(), C)


@pytest.mark.parametrize(
    ("kind", "value", "cause"),
    [
        (Gaussian, 0, "σ"),
        (Gaussian, math.nan, "sigma"),
        (Polynomial, 2.5, "whole"),
        (Polynomial, 0, "degree"),
        (Neural, "1", "slope"),
    ],
)
def test_bad_parameters_are_named(kind, value, cause):
    with pytest.raises(BadData, match=cause):
        kind(value)


@pytest.mark.slow
@solvers
@pytest.mark.parametrize("kernel", [Linear(), Polynomial(10), Gaussian(1), Neural()])
@pytest.mark.parametrize("scale", [1e-200, 1e200])
@pytest.mark.parametrize("size", [10, 200])
@pytest.mark.parametrize("C", [1, math.inf])
def test_extreme_magnitudes_end_in_an_answer_or_a_typed_error(solve, kernel, scale, size, C):
    X, t = data("blobs", size)
    try:
        assert solve(X * scale, t, kernel, C).gap <= 1e-6
    except (PrecisionLimit, NotPositiveDefinite) as error:
        assert "Use" in str(error) or "Choose" in str(error)
        assert not (isinstance(kernel, Gaussian) and scale > 1), "its Gram matrix is the identity"


@pytest.mark.slow
@solvers
@pytest.mark.parametrize("scale", [1e-100, 1e100])
def test_extreme_magnitudes_that_float64_can_square_are_answered(solve, scale):
    X, t = data("blobs")
    for kernel, scaled in ((Linear(), Linear()), (Gaussian(1), Gaussian(scale))):
        np.testing.assert_allclose(solve(X * scale, t, scaled).y, fit(X, t, kernel).y, atol=1e-8)


def test_the_library_imports_no_interface():
    script = "import sys, svm_core, svm_core.theory.smo; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    assert not {"streamlit", "plotly", "svm_ui"} & set(loaded)


def test_a_constant_kernel_shares_the_load_evenly():
    found = fit([[0, 0], [1, 0], [2, 1]], [1, -1, -1], Neural(slope=0), 1)
    assert (found.flat, found.alpha_unique) == (True, False)
    assert found.alpha == pytest.approx([1, 0.5, 0.5])


@pytest.mark.parametrize("kernel", [Linear(), Gaussian(1)])
def test_a_tilt_too_faint_to_see_is_refused_and_not_called_flat(kernel):
    X, t = data("blobs", 31)
    with pytest.raises(PrecisionLimit, match="larger C"):
        fit(X * 1e-8, t, kernel, 1)


def test_nystrom_features_screen_a_large_gaussian_problem_without_changing_its_answer():
    X, t = data("moons", 2500, 0.5)
    found = fit(X, t, Gaussian(0.7), 3)
    theirs = SVC(gamma=1 / 0.98, C=3, tol=1e-6).fit(X, t)
    np.testing.assert_allclose(found.y, theirs.decision_function(X), atol=1e-3)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(20))
def test_a_point_tied_by_symmetry_gets_no_ring_in_any_order(seed):
    X = np.array([[-3, 1], [-1, -3], [1, 0], [2, 0], [3, -3], [0, 1], [-2, -2], [3, 0], [-3, 1]])
    t, order = np.array([1, 1, 1, 1, -1, 1, 1, -1, -1]), np.random.default_rng(seed).permutation(9)
    assert sorted(order[solve_primal(X[order], t[order], Polynomial(10), 1e4).support]) == [
        0,
        3,
        7,
        8,
    ]
