"""A second table is read with the first one's columns and classes."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from svm_core import Points, read_table
from svm_core.files.reading.file import open_file
from svm_core.files.reading.matching import select_like
from svm_core.files.reading.points import Rest, select
from svm_core.files.writing.table import points_csv
from tests.core.reading.files import (
    SIGNS,
    SIX,
    SIX_ROWS,
    assert_refused,
    assert_six,
    matlab,
    read,
    six,
    workbook,
)
from tests.support import SHARED, needs_public_data

X, Y = np.array(SIX), np.c_[SIGNS]
TREES = "a,b,kind\n1,2,oak\n3,4,elm\n5,6,ash\n7,9,oak\n"


def own(t, classes):
    return points_csv(X, np.array(t), ["a", "b"], classes, [])


@pytest.mark.parametrize(
    "content",
    [
        six("{x},{y},{tree}", "a,b,kind"),
        six("{tree};{n};{y};{x}", "KIND;other;B;A").replace("elm", "Elm"),
        six("{x} {y} {tree}"),
        pd.DataFrame({"kind": ["elm", "oak"] * 3, "b": X[:, 1], "a": X[:, 0]}),
        own(SIGNS, ["elm", "oak"]),
        own(-Y.ravel(), ["oak", "elm"]),
        matlab(X=X, y=np.array(["elm", "oak"] * 3)),
        six("{tree}: ({x}, {y})"),
    ],
)
def test_columns_go_by_name_or_else_by_position(content):
    train = read(TREES, positive="elm", negative="oak").sample(2)
    points = assert_six(content, like=train)
    assert (points.axes, points.classes) == (("a", "b"), ("elm", "oak"))
    assert_six(content, like=points)


def test_other_classes_are_left_out_unless_they_are_the_rest():
    test = "a,b,kind\n1,1,fir\n2,2,ash\n3,3,oak\n4,4,elm\n5,5,\n"
    points = read(test, like=read(TREES, positive="oak", negative="elm"))
    assert (points.X[:, 0].tolist(), points.t.tolist()) == ([3, 4], [1, -1])
    assert points.left_out == {"no label": 1, "another class": 2}
    assert read(test, like=read(TREES, positive="oak")).t.tolist() == [-1, -1, 1, -1]
    assert read(test, like=read(TREES, negative="oak")).t.tolist() == [1, 1, -1, 1]
    two = TREES.replace("ash", "elm")
    assert read(test, like=read(two, positive="oak")).t.tolist() == [-1, -1, 1, -1]
    assert read(test, like=read(two)).t.tolist() == [-1, 1]


def test_one_class_or_one_row_is_enough():
    train = read(six("{x},{y},{t}"))
    for text in ("1,2,-1", "1 2 −", "-: (1, 2)", "-1 1:1 2:2"):
        points = read(text, like=train)
        assert (points.X.tolist(), points.t.tolist()) == ([[1, 2]], [-1])
    assert read("5 -", like=read("-: 0, 1\n+: 3")).X.tolist() == [[5]]


def test_our_own_csv_goes_by_its_class_names_before_its_signs():
    train = read(own(SIGNS, ["5", "1"]))
    assert_six(six("{x},{y},{k}", "a,b,digit", k=[5, 1] * 3), like=train)
    assert_six(own(-Y.ravel(), ["1", "5"]), like=train)
    assert_six(six("{x},{y},{t}", "a,b,label"), like=read(own(SIGNS, ["elm", "oak"])))


def test_libsvm_lacks_the_features_that_are_zero():
    train = read("1 1:1 3:2\n-1 2:5 4:1\n", features="all")
    assert read("-1 2:7\n", like=train).X.tolist() == [[0, 7, 0, 0]]
    from_zero = read("1 0:1 1:2\n-1 2:5\n", features="all")
    assert read("-1 1:7\n", like=from_zero).X.tolist() == [[0, 7, 0]]
    assert_six(six("{x},{y},{t}"), like=read(six("{t} 1:{x} 2:{y}")))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("train", "test"),
    [
        (("X", "y"), ("Xval", "yval")),
        (("train_data", "train_labels"), ("test_data", "test_labels")),
    ],
)
def test_matlab_sets_correspond(train, test):
    wide = np.c_[X[:, 1], X[:, 1] * 2, X[:, 0]]
    content = matlab(**dict(zip(train + test, [-wide, -Y, wide, Y], strict=True)))
    assert open_file(content).held_out == [", ".join(test)]
    like = read(content, x=2, y=0)
    assert assert_six(content, like=like).axes == (f"{train[0]}3", f"{train[0]}1")
    assert_six(matlab(A=wide, b=Y), like=like)


@pytest.mark.parametrize(
    ("titles", "held_out"),
    [
        (["Test", "Data"], ["Test"]),
        (["validation set", "Sheet1"], ["validation set"]),
        (["iris_test", "iris_train"], ["iris_test"]),
        (["Blood test", "Latest"], []),
    ],
)
def test_a_sheet_is_held_out_by_its_name(titles, held_out):
    def rename(book):
        book["s0"].title, book["s1"].title = titles

    content = workbook(SIX_ROWS, [[9, 8, 1], [7, 5, -1]], change=rename)
    file = open_file(content)
    assert (file.held_out, file.likely) == (held_out, titles[len(held_out) :])
    assert_six(content, like=read(content, sheet=titles[1]), sheet=None if held_out else titles[0])


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("a,c,kind\n1,2,oak", {}, "no column 'b', only 'a', 'c', 'kind'"),
        ("p,q,r\n1,2,oak", {}, "no column 'a', 'b'"),
        ("a,b,sex\n1,2,m", {}, "no column 'kind'"),
        ("1,2,3,oak", {}, "has 3 columns and the test set 4"),
        ("1,2,ash", {}, r"no usable row \(another class: 1\)"),
        ("1,2,1\n3,4,0", {}, "none of the training set's"),
        ("a,b,kind,c\n1,$2,oak,3", {}, "'b' holds text"),
        *((TREES, {name: 0}, "Leave out") for name in ("x", "y", "label", "positive", "negative")),
        (TREES, {"features": "all"}, "Leave out"),
    ],
)
def test_what_does_not_match_is_named(text, options, cause):
    assert_refused(text, cause, like=read(TREES, positive="elm", negative="oak"), **options)


@pytest.mark.parametrize("like", [Points(X, Y.ravel(), ("a", "b"), ("p", "q"), {}), "train.csv"])
def test_like_must_have_come_from_a_table(like):
    assert_refused(TREES, "came from a table", like=like)


def test_a_selection_of_many_classes_can_be_sampled_and_matched():
    table = read_table(TREES.encode())
    *features, label = table.columns
    test = read_table(b"kind,b,a\nelm,1,2\nfir,3,4\noak,5,6\n")
    for last, labels in (([1], [2, 0]), (Rest([1]), [2, 2, 0])):
        like = select(table, features, label, [[2], [0], last])
        found = select_like(test, replace(like, X=like.X[:2], labels=like.labels[:2]))
        assert (found.classes, found.labels.tolist()) == (["oak", "ash", "elm"], labels)
        assert found.X[0].tolist() == [2, 1]


@pytest.mark.slow
@needs_public_data
def test_public_test_sets():
    data = SHARED / "data"
    train = read(data / "digits.train", label=0, positive=1, negative=5)
    test = read(data / "digits.test", like=train)
    assert ((test.t > 0).sum(), len(test.t), test.left_out) == (264, 424, {"another class": 1583})
    both = data / "ex6data3.mat"
    assert open_file(both.read_bytes()).held_out == ["Xval, yval"]
    assert read(both, variables="Xval, yval", like=read(both)).X.shape == (200, 2)
    spam = read(data / "spamTest.mat", like=read(data / "spamTrain.mat", features="all"))
    assert (spam.X.shape, (spam.t > 0).sum()) == ((1000, 1899), 308)
