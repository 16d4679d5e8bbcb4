"""Each claim that a lesson makes."""

import math
from functools import partial

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, NuSVC

from svm_core import Gaussian, Linear, Neural, NotSeparable, Polynomial, fit, solve_dual
from svm_core.datasets import DATASETS
from svm_core.repair import eigenvalues
from svm_core.theory import duality, features, generalisation, multiclass, rivals, smo, support
from svm_core.theory.margin import Line, worse_line
from svm_core.theory.search import Search
from svm_core.theory.third_opinion import third_opinion
from tests.support import data, distance_to, is_inside, random_problem, solved

seeds = pytest.mark.parametrize("seed", range(5))
PROBES = np.random.default_rng(0).uniform(-3, 3, (300, 2))


@pytest.mark.parametrize("name", [name for name, each in DATASETS.items() if not each.standardise])
def test_each_data_set_opens_solved(name):
    assert solved(name).gap < 1e-6


@seeds
def test_no_line_beats_the_solver_and_each_gives_an_upper_bound(seed):
    best = solved("blobs", seed=seed)
    X, t = best.X, best.t
    line = Line.through(*worse_line(Line(best.w, best.b), X, t, 3), X, t)
    assert 0 < line.margin(X, t) < best.margin
    assert (
        line.upper_bound(X, t)
        > best.objective
        == pytest.approx(Line(best.w, best.b).upper_bound(X, t))
    )


def test_scaling_moves_the_functional_margin_and_not_the_geometric():
    X, t = data("three-points")
    line = Line(np.array([0.0, 1]), -2.5)
    assert line.scaled(7).margin(X, t) == line.margin(X, t) == 0.5
    canonical = line.canonical(X, t)
    assert ((t * canonical(X)).min(), 1 / canonical.norm) == (1, 0.5)
    assert Line(np.array([1.0, 0]), 0).canonical(X, t) is None


@seeds
def test_the_lagrangians_lowest_value_is_the_dual_value_and_it_is_flat_in_b(seed):
    (X, t), random = data("blobs"), np.random.default_rng(seed)
    a = duality.feasible(random.random(len(t)), t)
    lowest, other = Line((a * t) @ X, random.normal()), Line(random.normal(size=2), 0)
    value = duality.lagrangian(lowest, X, t, a)
    assert value == pytest.approx(duality.dual_value(Linear(), X, t, a))
    assert value < duality.lagrangian(other, X, t, a)
    assert np.append(*duality.lagrangian_slopes(lowest, X, t, a)) == pytest.approx(0, abs=1e-12)


@seeds
def test_the_lagrangians_slopes_match_its_differences(seed):
    (X, t), random = data("blobs"), np.random.default_rng(seed)
    a, start = random.random(len(t)), random.normal(size=3)

    def L(v):
        return duality.lagrangian(Line(v[:2], v[2]), X, t, a)

    slopes = np.append(*duality.lagrangian_slopes(Line(start[:2], start[2]), X, t, a))
    assert slopes == pytest.approx([(L(start + d) - L(start - d)) / 2 for d in np.eye(3)])


@seeds
def test_perceptrons_separate_in_any_units_and_none_beats_the_solver(seed):
    X, t = data("blobs", seed=seed)
    X = X * 10.0 ** (2 * seed - 4) + 50 * seed
    best = solve_dual(X, t, Linear())
    margins = [line.margin(X, t) for line in rivals.perceptrons(X, t, 20, seed)]
    assert len(set(margins)) == 20
    assert 0 < min(margins) < max(margins) < best.margin


def test_perceptrons_give_up_on_classes_that_overlap():
    assert rivals.perceptrons(*data("overlap"), 5, 0) == []


def test_no_shaken_copy_goes_farther_than_the_shake():
    X, _ = data("blobs")
    assert 0.49 < np.linalg.norm(rivals.shaken(X, 0.5, 30) - X, axis=2).max() <= 0.5


@pytest.mark.parametrize("C", [0.01, 1, 1e4])
@pytest.mark.parametrize("name", ["overlap", "blobs", "iris", "penguins"])
def test_logistic_regression_agrees_with_scikit_learns(name, C):
    X, t = data(name)
    ours = rivals.logistic_regression(X, t, C)
    theirs = LogisticRegression(alpha=1 / C, solver="newton-cholesky", tol=1e-12).fit(X, t)
    np.testing.assert_allclose(ours(X), theirs.decision_function(X), rtol=1e-4, atol=1e-5)


@pytest.mark.parametrize("seed", range(40))
def test_the_kkt_conditions_hold_at_the_optimum_and_fail_beside_it(seed):
    best = fit(*random_problem(seed))

    def failing(*candidate):
        checks = support.kkt_checks(best, *candidate)
        return {name for name, check in checks.items() if not check.holds}

    assert failing(best.alpha) == set()
    assert {"dual"} <= failing(-best.alpha)
    assert {"weights"} <= failing(best.alpha / 2) or best.flat
    assert {"balance"} <= failing(best.alpha * (best.t > 0))
    assert {"primal", "slackness"} == failing(best.alpha, 1, 0.5)


def test_of_equal_errors_the_best_cell_has_the_fewest_support_vectors():
    search = Search(None, None, [None], ["narrow", "wide"], [1, 10], standardise=False)
    outcomes = [(np.nan, np.nan), (0, 80), (0, 9), (1, 2)]
    assert search.tally(outcomes).best == [("wide", 1), ("narrow", 10)]
    assert search.tally(outcomes[:3]).best == []


def test_the_summit_of_three_points_stands_against_a_wall():
    pair, axis, values = duality.landscape(Linear(), *data("three-points"), math.inf, 0, 0.6)
    row, column = np.unravel_index(values.argmax(), values.shape)
    assert (pair.tolist(), axis[column], axis[row], values.max()) == (
        [0, 1],
        pytest.approx(0.4),
        0,
        pytest.approx(0.4),
    )


@seeds
def test_the_boundary_bisects_the_hulls_nearest_points(seed):
    best = solved("blobs", seed=seed)
    p, q = duality.hull_points(best.X, best.t, best.alpha)
    positive, negative = (duality.hull(best.X[best.t == label]) for label in (1, -1))
    nearest = min(distance_to(positive, negative).min(), distance_to(negative, positive).min())
    assert np.linalg.norm(p - q) == pytest.approx(nearest) == 2 * best.margin
    assert best.decision([(p + q) / 2]) == pytest.approx(0, abs=1e-9)


def test_when_the_hulls_overlap_the_dual_climbs_for_ever():
    X, t = data("overlap")
    with pytest.raises(NotSeparable) as caught:
        solve_dual(X, t, Linear())
    witness = caught.value.witness
    assert duality.dual_value(Linear(), X, t, 1e6 * witness) == pytest.approx(2e6)
    shared = duality.hull_points(X, t, witness)[:1]
    assert all(is_inside(duality.hull(X[t == label]), shared) for label in (1, -1))


@pytest.mark.parametrize("seed", range(8))
def test_every_point_lies_on_an_axis_and_violators_are_at_the_cap(seed):
    best = solve_dual(*random_problem(seed))
    table = support.kkt_table(best)
    assert not table["a·room"].any()
    assert not np.any(table.get("(C − a)·xi", 0))
    assert (best.alpha[best.slack > 0] == best.C).all()


def test_a_point_can_idle_on_the_margin():
    assert support.idle_on_margin(solved("idle-point")).tolist() == [2]


@seeds
def test_the_forces_neither_slide_nor_turn_the_street(seed):
    best = solved("blobs", seed=seed)
    (x, y), (right, up) = best.X.T, support.forces(best).T
    assert (right.sum(), up.sum(), x @ up - y @ right) == pytest.approx((0, 0, 0), abs=1e-10)
    np.testing.assert_allclose(np.linalg.norm(support.forces(best), axis=1), best.alpha)
    assert (best.alpha * best.t) @ support.positions(best) == pytest.approx(0, abs=1e-10)


def test_a_multiplier_is_the_objectives_sensitivity_to_its_constraint():
    best = solved("blobs")
    for point in range(10):
        after = solve_dual(support.tightened(best, point, 1e-5), best.t, Linear())
        assert (after.objective - best.objective) / 1e-5 == pytest.approx(
            best.alpha[point], abs=1e-3
        )


def test_deleting_a_support_vector_widens_the_street():
    best = solved("blobs")
    for point in best.support:
        assert (
            solve_dual(np.delete(best.X, point, 0), np.delete(best.t, point), Linear()).margin
            > best.margin
        )


@seeds
def test_each_free_support_vector_gives_b_and_their_average_is_steadier(seed):
    best = solved("moons", C=3, seed=seed)
    by_formula = best.t - best.kernel(best.X, best.X) @ (best.alpha * best.t)
    np.testing.assert_allclose(support.biases(best)[0], by_formula[best.free])
    np.testing.assert_allclose(by_formula[best.free], best.b)
    single, averaged = support.bias_errors(best, 0.05)
    assert 0 < averaged < single


def test_a_prediction_is_the_sum_of_its_terms_and_far_away_only_b_is_left():
    best = solved("moons")
    assert support.terms(best, PROBES[0])[1].sum() + best.b == pytest.approx(
        best.decision(PROBES[:1])[0]
    )
    assert best.decision([[50, 50]])[0] == best.b


@pytest.mark.parametrize(
    ("name", "height"), list(zip(["rings", "xor"], ["bowl", "saddle"], strict=True))
)
def test_a_plane_separates_the_lifted_points_where_no_line_can(name, height):
    X, t = data(name)
    with pytest.raises(NotSeparable):
        solve_dual(X, t, Linear())
    plane = solve_dual(features.lift(X, height), t, Linear())
    corners = features.plane_section(plane.w, plane.b, plane.X.min(axis=0), plane.X.max(axis=0))
    assert len(corners) >= 3
    np.testing.assert_allclose(plane.decision(corners), 0, atol=1e-9)


def test_the_quadratic_kernel_has_these_six_features():
    assert features.feature_names(Polynomial(2), 2) == [
        "1",
        "√2 x₁",
        "√2 x₂",
        "x₁²",
        "√2 x₁x₂",
        "x₂²",
    ]
    root = math.sqrt(2)
    np.testing.assert_allclose(
        Polynomial(2).features(np.array([[2.0, 3]]))[0], [1, 2 * root, 3 * root, 4, 6 * root, 9]
    )


@pytest.mark.parametrize("z", [[0.5, 1], [-1, -0.5], [0, 0]])
def test_the_gaussians_series_converges(z):
    x, kernel = np.array([1, 0.7]), Gaussian(0.8)
    assert features.gaussian_series(kernel, x, np.array(z), 30)[-1] == pytest.approx(
        kernel(x, z)[0, 0]
    )


def test_a_narrow_gaussian_memorises():
    X, t = data("overlap")
    split = generalisation.hold_out(t, 0.3, 0)
    wide, narrow = (
        generalisation.trial(partial(solve_dual, kernel=Gaussian(s), C=100), X, t, split, False)
        for s in (5, 0.05)
    )
    assert len(narrow.solution.errors) == 0 < len(wide.solution.errors)
    assert narrow.test_errors > wide.test_errors


def test_only_the_neural_kernel_has_negative_eigenvalues():
    X, _ = data("blobs")
    assert [eigenvalues(k, X)[0] < 0 for k in (Linear(), Polynomial(9), Gaussian(9), Neural())] == [
        False
    ] * 3 + [True]


def test_one_outlier_crushes_the_hard_margin_and_not_the_soft():
    clean = solved("blobs", noise=0.6).margin
    assert solved("outlier").margin < clean / 2 < solved("outlier", C=1).margin


def test_the_margin_never_grows_with_the_cost():
    path = [solved("overlap", C=C) for C in np.geomspace(0.01, 1e4, 13)]
    assert (np.diff([each.margin for each in path]) <= 1e-9).all()
    assert len(path[0].support) > len(path[-1].support)


@seeds
def test_nu_gives_the_same_boundary_and_lies_between_its_bounds(seed):
    best = solved("overlap", Gaussian(1), seed=seed)
    nu = generalisation.nu(best)
    theirs = NuSVC(nu=nu, gamma=0.5, tol=1e-8).fit(best.X, best.t)
    np.testing.assert_allclose(theirs.decision_function(PROBES), best.decision(PROBES), atol=1e-3)
    assert np.mean(best.slack > 0) <= nu <= len(best.support) / len(best.t)


def test_scaling_is_fitted_on_the_training_part_alone():
    X, t = data("overlap")
    X = X * [1, 100] + 7
    train, test = split = generalisation.hold_out(t, 0.3, 1)
    ours = generalisation.trial(partial(solve_dual, kernel=Gaussian(1), C=1), X, t, split, True)
    theirs = make_pipeline(StandardScaler(), SVC(gamma=0.5, tol=1e-8)).fit(X[train], t[train])
    np.testing.assert_allclose(ours.test_y, theirs.decision_function(X[test]), atol=1e-4)
    assert ours.confusion().trace() == len(test) - ours.test_errors
    assert 0.5 < ours.roc()[2] <= 1


@seeds
def test_the_leave_one_out_error_is_scikit_learns_and_under_its_bound(seed):
    best, fit = solved("overlap", size=40, seed=seed), partial(solve_dual, kernel=Linear(), C=1)
    wrong = sum(
        generalisation.wrong_when_left_out(fit, best, n)
        for n in generalisation.worth_leaving_out(best)
    )
    theirs = cross_val_score(SVC(kernel="linear", tol=1e-8), best.X, best.t, cv=LeaveOneOut())
    assert wrong == (theirs == 0).sum() <= len(best.support)


@pytest.mark.parametrize(
    ("name", "C"),
    [("blobs", math.inf), ("moons", math.inf), ("line", math.inf), ("overlap", 1), ("rings", 0.05)],
)
def test_smo_climbs_until_both_bounds_meet_at_the_optimum(name, C):
    best = solved(name, C=C)
    history = smo.record(best.kernel(best.X, best.X), best.t, C)
    assert history.finished
    assert (np.diff(history.lower) >= -1e-12).all()
    assert (history.upper >= best.objective * (1 - 1e-9)).all()
    assert (history.lower[-1], history.best_upper[-1]) == pytest.approx(
        (best.objective,) * 2, rel=1e-5
    )
    rises = [step.rise(step.taken) for step in history.steps]
    np.testing.assert_allclose(np.diff(history.lower), rises, atol=1e-9)
    # Near the hill's top, the error in the multipliers is about the square root of the gap.
    np.testing.assert_allclose(history.alpha(len(history.steps)), best.alpha, atol=3e-3)


@pytest.mark.parametrize("name", ["four-blobs", "penguins-all"])
@pytest.mark.parametrize("kernel", [Linear(), Gaussian(1)])
def test_outside_ties_the_committees_agree_with_scikit_learn(name, kernel):
    X, labels = DATASETS[name].make()
    X, fit = StandardScaler().fit_transform(X), partial(solve_dual, kernel=kernel, C=1)
    theirs = SVC(kernel=kernel, tol=1e-8)
    for committee, model in (
        (multiclass.one_against_one(fit, X, labels), theirs),
        (multiclass.one_against_rest(fit, X, labels), OneVsRestClassifier(theirs)),
    ):
        clear = PROBES[~committee.tied(committee.y(PROBES))]
        assert len(clear) > 50
        np.testing.assert_array_equal(committee.predict(clear), model.fit(X, labels).predict(clear))


@pytest.mark.parametrize("kernel", [Linear(), Polynomial(2), Gaussian(1)])
def test_scikit_learns_names_translate_to_ours(kernel):
    best = solved("blobs", kernel)
    opinion = third_opinion(best)
    np.testing.assert_allclose([*opinion.alpha, opinion.b], [*best.alpha, best.b], atol=1e-3)
