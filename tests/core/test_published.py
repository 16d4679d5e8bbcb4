"""Results that others have published for public files."""

import numpy as np
import pytest
from scipy.io import loadmat

from svm_core import Gaussian, Linear, compare, read_points
from tests.support import SHARED, needs_public_data

pytestmark = needs_public_data


def fitted(name, kernel, C, **options):
    points = read_points(SHARED / "data" / name, **options)
    both = compare(points.X, points.t, kernel, C)
    assert both.agree
    return both.primal


def with_gamma(gamma):
    return Gaussian((2 * gamma) ** -0.5)


def test_heart_scale():
    found = fitted("heart_scale", with_gamma(1 / 13), 1, features="all")
    assert found.objective == pytest.approx(100.8773, abs=1e-4)
    assert (len(found.support), (found.alpha == 1).sum(), 270 - len(found.errors)) == (
        132,
        107,
        234,
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "kernel", "C", "errors"),
    [
        ("esl_mixture.txt", Linear(), 1e4, 54),
        ("esl_mixture.txt", Linear(), 0.01, 52),
        ("esl_mixture.txt", with_gamma(1), 1, 32),
        ("ex6data1.mat", Linear(), 1, 1),
        ("ex6data1.mat", Linear(), 100, 0),
        ("ex6data2.mat", Gaussian(0.1), 1, 9),
    ],
)
def test_training_errors(name, kernel, C, errors):
    assert len(fitted(name, kernel, C).errors) == errors


def test_ripleys_test_error():
    test = read_points(SHARED / "data/synth.te")
    assert (np.sign(fitted("synth.tr", with_gamma(4), 1).decision(test.X)) != test.t).sum() == 96


def test_ngs_weights():
    found = fitted("ex6data1.mat", Linear(), 1)
    assert [*found.w, found.b] == pytest.approx([1.40667, 2.13320, -10.3450], abs=1e-4)


def test_harringtons_support_vectors():
    assert fitted("mlia_testset.txt", Linear(), np.inf).support.tolist() == [17, 29, 55]


@pytest.mark.parametrize(
    ("name", "options", "count", "first"),
    [
        ("penguins.csv", {"x": "bill_length_mm", "y": 3, "positive": "Adelie"}, 342, [39.1, 18.7]),
        ("iris.2D.arff", {"positive": "Iris-setosa"}, 150, [1.4, 0.2]),
        (
            "iris_semicolon.csv",
            {"features": "all", "positive": "setosa"},
            150,
            [5.1, 3.5, 1.4, 0.2],
        ),
        ("iris.xlsx", {"features": "all", "positive": "setosa"}, 150, [5.1, 3.5, 1.4, 0.2]),
        ("banana.dat", {}, 5300, [1.14, -0.114]),
        ("digits.test", {"positive": 1}, 2007, [0.27217773, -4.8479375]),
        ("ex6data3.mat", {}, 211, [-0.158986, 0.423977]),
        ("prml_classification.txt", {}, 200, [1.208985, 0.421448]),
    ],
)
def test_files_open_unedited(name, options, count, first):
    points = read_points(SHARED / "data" / name, **options)
    assert (len(points.t), points.X[0].tolist()) == (count, first)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "count"), [("spamTrain.mat", 4000), ("spamTest.mat", 1000)])
def test_the_spam_exercise_is_read_whole_and_the_right_way_up(name, count):
    points = read_points(SHARED / "data" / name, features="all")
    X, y = (value for key, value in loadmat(SHARED / "data" / name).items() if key[0] != "_")
    assert points.X.shape == (count, 1899)
    np.testing.assert_array_equal(points.X, X)
    np.testing.assert_array_equal(points.t > 0, y.ravel())
