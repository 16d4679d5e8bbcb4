"""Two columns are x and a label, but never a table that has lost its label or its y."""

from math import sqrt

import numpy as np
import pytest

from svm_core import read_table
from svm_core.files.reading.features import feature_count
from svm_core.files.writing.table import points_csv
from tests.core.reading.files import SIGNS, SIX, assert_refused, matlab, read, six, workbook

XS = [[x] for x, _ in SIX]
ROWS = [[x, t] for (x,), t in zip(XS, SIGNS, strict=True)]
BITS = [1, 0] * 3
ARFF = "@relation r\n@attribute a numeric\n@attribute k {elm,oak}\n@data"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("content", "axis"),
    [
        (six("{x},{t}"), "column 1"),
        (six("{t} {x}"), "column 2"),
        (six("{x} {sign}", sign="+-" * 3), "column 1"),
        (six("({x}, {sign})", sign="+−" * 3), "column 1"),
        (six("({x}) {t}"), "column 1"),
        (six("{x}\t{bit}", bit=BITS), "column 1"),
        (six("{x},{k}", k=[2, 1] * 3), "column 1"),
        (six("{x},{tree}", "height,kind"), "height"),
        (six("{x},{tree}", "Trees, 2020, 3\n\nheight,kind"), "height"),
        (six("{tree};{x}", "kind;height").replace(".", ","), "height"),
        (six("{x} {tree}", "# height kind"), "height"),
        (six("| {x} | {tree} |", "| height | kind |\n|---|---|"), "height"),
        (six("{x},{t}", "x,y"), "x"),
        (six("{x},{k}", "x,label", k=[40, 7] * 3), "x"),
        (six("{t} 1:{x}"), "feature 1"),
        (six("{x},{tree}", ARFF), "a"),
        (matlab(X=XS, y=np.c_[BITS]), "X"),
        (matlab(y=SIGNS, x=np.ravel(XS), note="text"), "x"),
        (workbook([["Notes"]], [["height", "label"], *ROWS]), "height"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_two_columns_are_x_and_label(content, axis):
    points = read(content)
    assert (points.X.tolist(), points.t.tolist(), points.axes) == (XS, SIGNS, (axis,))
    assert points.left_out.keys() <= {"too few or too many cells"}
    assert read(content, features="all").X.tolist() == XS


@pytest.mark.parametrize(
    ("text", "xs"),
    [
        ("0, -1\n√2, 1", [0, sqrt(2)]),
        ("0 -\n1.5 +", [0, 1.5]),
        ("-1,-1\n1,1", [-1, 1]),
        ("0,-1\n1,1", [0, 1]),
    ],
)
def test_two_points_are_enough(text, xs):
    points = read(text)
    assert (points.X.tolist(), points.t.tolist()) == ([[x] for x in xs], [-1, 1])


@pytest.mark.parametrize(
    "content",
    [
        six("{x},{y}"),
        six("{x},{y}", "x,y"),
        six("({x}, {y})"),
        six("{x},{bit}", "x,y", bit=BITS),
        six("p{n},{x}", "name,height"),
        "1,2\n3,4",
        "0,5\n1,7",
        "0,0\n1,1",
        "0,0\n0,1\n1,0\n1,1",
        "1,1\n1,-1\n-1,1\n-1,-1",
        "1,1\n2,1\n3,1\n1,2\n2,2\n3,2",
        "1 2,oak\n3 4,elm",
        "1.5,$12\n2.5,$13",
        matlab(x=np.ravel(XS), y=np.array(SIX)[:, 1]),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_coordinates_without_a_label_are_refused(content):
    assert_refused(content, "No column looks like a label.*three columns")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("{x},${n}2,{t}", "two columns must hold plain numbers. Column 'pay' holds '.12'"),
        ("{x},${n}2,{tree}", "No row has two numbers"),
        ("{x},,{t}", "needs three columns.*no values in 'pay'"),
        ("{x},NA,{tree}", "needs three columns.*no values in 'pay'"),
    ],
)
def test_a_broken_second_feature_makes_no_line_unasked(row, cause):
    text = six(row, "height,pay,label")
    assert_refused(text, cause)
    assert feature_count(read_table(text.encode())) == 2
    points = read(text, features=["height"])
    assert (points.X.tolist(), points.t.tolist()) == (XS, SIGNS)


def test_an_empty_column_counts_even_without_a_name():
    assert_refused(six("{x},,{t}"), "no values in 'column 2'")
    assert_refused(six("{x},{t},", "a,b,label"), "no values in 'label'")


def test_the_columns_can_be_named_and_losses_are_counted():
    text = six("{x},{bit}", "x,y", bit=BITS) + "NA,1\n2,\n"
    assert feature_count(read_table(text.encode())) == 1
    points = read(text, x="x", label="y")
    assert (points.X.tolist(), points.left_out) == (XS, {"no label": 1, "no x": 1})


def test_a_mistyped_first_point_is_no_header():
    points = read("about 1,-1\n" + six("{x},{t}"))
    assert (points.X.tolist(), points.left_out) == (XS, {"column 1 is not a number": 1})


def test_notes_beside_unreadable_rows_are_no_table():
    assert_refused(six("{x}/{y}:{tree}") + "n,6\nk,2", "No row has two numbers")


def test_pandas_header_is_asked_about():
    text = six("{x},{bit}", "0,1", bit=BITS)
    assert_refused(text, "could be a header")
    assert read(text, header=True).X.tolist() == XS


@pytest.mark.parametrize("axis", ["height", "label", "class name"])
@pytest.mark.parametrize("results", [0, 1, 2])
def test_our_own_csv_reads_back(axis, results):
    saved = points_csv(
        np.array(XS), np.array(SIGNS), [axis], ["oak", "elm"], [np.ones(6)] * results
    )
    points = read(saved)
    assert (points.X.tolist(), points.t.tolist()) == (XS, SIGNS)
    assert (points.axes, points.classes) == ((axis,), ("oak", "elm"))
