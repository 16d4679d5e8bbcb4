"""The library as a notebook uses it, and beside scikit-learn."""

import subprocess
import sys

import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.utils.estimator_checks import parametrize_with_checks

import svm_ui
from svm_core import BadData, FeatureMap, Gaussian, Linear, SVMClassifier, Tanh, fit, repair
from svm_core.files.writing import scikit
from svm_core.theory.real_data import breast_cancer
from svm_core.theory.recipe import Recipe
from tests.support import ROOT, data, solved


@pytest.mark.slow
@parametrize_with_checks([SVMClassifier(), SVMClassifier(Gaussian(3.0), C=10)])
def test_scikit_learns_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("class_weight", [None, "balanced"])
def test_it_predicts_as_svc_does_for_named_classes_in_a_search(class_weight):
    X, y = load_iris(return_X_y=True)
    X, names = X[:130], np.array(["setosa", "versicolor", "virginica"])[y[:130]]
    ours = make_pipeline(
        StandardScaler(), SVMClassifier(Gaussian(gamma=0.5), class_weight=class_weight)
    )
    theirs = make_pipeline(StandardScaler(), SVC(gamma=0.5, tol=1e-9, class_weight=class_weight))
    ours = GridSearchCV(ours, {"svmclassifier__C": [0.5, 10]}).fit(X, names)
    theirs = GridSearchCV(theirs, {"svc__C": [0.5, 10]}).fit(X, names)
    scores = [each.cv_results_["mean_test_score"] for each in (ours, theirs)]
    np.testing.assert_array_equal(*scores)
    np.testing.assert_allclose(ours.decision_function(X), theirs.decision_function(X), atol=1e-4)


def test_a_solution_displays_what_a_problem_asks_for():
    found = solved("three-points")
    for shown in (repr(found), found._repr_html_()):
        assert all(each in shown for each in ("(2/5, 4/5)", "−11/5", "1.11803", "(2/5, 0, 2/5)"))
    assert len(repr(solved("moons", size=2000, noise=0.5, C=1))) < 700
    assert "<lambda>" not in fit(*data("blobs"), lambda A, B: A @ B.T)._repr_html_()
    assert found.predict([[0, 0], [5, 5]]).tolist() == [-1, 1]


def test_plot_draws_any_machine_in_one_or_two_dimensions():
    X, t = data("rings", 30)
    machines = [
        fit(*data("blobs"), Linear(), bias=False),
        fit(X, t, FeatureMap("x1, x2, x·x"), np.arange(1, 31)),
        fit(X, t, repair(Tanh(), X), 10),
        fit(X, t, lambda A, B: Gaussian(1)(A, B)),
        fit([[100], [101], [105]], [1, 1, -1], Linear()),
    ]
    for found in machines:
        traces = {
            each.name: np.array([each.x, each.y], float).T for each in svm_ui.plot(found).data
        }
        boundary = traces["boundary"][np.isfinite(traces["boundary"][:, 0])]
        assert np.abs(found.decision(boundary[:, : found.X.shape[1]])).max() < 0.05
        assert len(traces["support vectors"]) == len(found.support)
    with pytest.raises(BadData, match="two features, not 3"):
        svm_ui.plot(fit(np.eye(3), [1, 1, -1], Linear()))


@pytest.mark.slow
def test_plot_imports_no_streamlit():
    script = """
import sys, svm_core, svm_ui
svm_ui.plot(svm_core.fit([[0, 0], [1, 1]], [1, -1], svm_core.Linear()))
print("streamlit" in sys.modules)"""
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True) == "False\n"


@pytest.mark.parametrize(
    ("kernels", "costs", "on_test_set", "loading"),
    [
        ([Gaussian(4.0), Gaussian(8.0)], [1, 10], False, scikit.BREAST_CANCER),
        ([Linear()], [0.01, 1], True, scikit.FROM_ARRAYS),
        ([Linear()], [0.1], True, scikit.FROM_ARRAYS),
    ],
)
def test_the_scikit_learn_code_does_the_same(
    kernels, costs, on_test_set, loading, tmp_path, monkeypatch
):
    def fit_with(kernel, C, X, t):
        return fit(X, t, kernel, C)

    task = breast_cancer()
    search = task.search(kernels, costs, True, on_test_set)
    tally = search.tally([search.outcome(fit_with, job) for job in range(search.fits)])
    ours = task.tested(lambda X, t: fit_with(*tally.best[0], X, t), standardise=True)
    (tmp_path / scikit.ARRAYS_FILE).write_bytes(scikit.arrays_file(task))
    monkeypatch.chdir(tmp_path)
    exec(scikit.scikit_code(tally, loading), theirs := {})
    np.testing.assert_allclose(
        theirs["model"].decision_function(theirs["X_test"]), ours.test_y, atol=1e-3
    )
    if len(costs) > 1:
        shares = 1 - theirs["search"].cv_results_["mean_test_score"]
        np.testing.assert_allclose(shares, tally.errors.ravel() / search.tested, atol=5e-4)


def test_an_interrupted_recipe_carries_on_where_it_stopped():
    task, told = breast_cancer(), []
    search = task.search([Linear()], [0.01, 0.1], standardise=True)

    def interrupt(share, text):
        told.append(text)
        if len(told) == 4:
            raise KeyboardInterrupt

    resumed, whole = Recipe(), Recipe()
    with pytest.raises(KeyboardInterrupt):
        resumed.run(task, search, interrupt)
    resumed.run(task, search, interrupt)
    whole.run(task, search, lambda *_: None)
    assert (told[3:5], len(told)) == (["Fit 4 of 11"] * 2, 12)
    assert resumed.done == whole.done
    np.testing.assert_allclose(resumed.result.test_y, whole.result.test_y, atol=1e-8)
