"""Each file in tests/awkward is made up, after a real one that misled a reader."""

import pytest

from tests.core.reading.files import SIX, assert_refused, assert_six, read
from tests.support import ROOT

FOLDER = ROOT / "tests/awkward"

THE_SIX = {
    "row_names_gap.csv": {},
    "r_write_csv_sample.csv": {},
    "hidden_sheet.xlsx": {},
    "train_test.mat": {},
    "numpy_print.txt": {},
    "keel.dat": {},
    "svmlight_qid.dat": {},
    "libsvm.bz2": {},
    "sparse_X.mat": {},
    "pairs_label.txt": {},
    "year_header.csv": {},
    "quoted_labels.csv": {},
    "quoted_second.arff": {},
    "markdown_aligned.md": {},
    "sparse.arff": {"positive": "oak"},
    "string.arff": {"positive": "oak"},
    "cell_labels.mat": {"x": 0, "y": 1, "positive": "oak"},
    "orange.tab": {"label": "sick"},
    "pandas_csv_concat_010.csv": {"header": True},
    "id_headerless.data": {"x": 2, "y": 3, "positive": "M"},
    "constant_column.data": {"x": 2, "y": 3, "positive": "g"},
}


@pytest.mark.parametrize("name", THE_SIX)
def test_it_holds_the_six_points(name):
    assert assert_six(FOLDER / name, **THE_SIX[name]).left_out == {}


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("text_feature.csv", {"x": "Age", "y": "Salary"}, "label: 'Gender', 'Purchased'"),
        ("orange.tab", {}, "label: 'colour', 'sick'"),
        ("id_headerless.data", {}, "which columns are x and y"),
        ("id_headerless.data", {"features": "all"}, "'column 1' could be a feature, or only"),
        ("constant_column.data", {"label": 4}, "x and y: 'column 1', 'column 3', 'column 4'"),
        ("no_label_column.csv", {}, "No column looks like a label"),
        ("pandas_csv_concat_010.csv", {}, r"first row \(0, 1, 0\) could be a header"),
        ("transposed.txt", {}, "transposed"),
        ("csv.zip", {}, "zip archive. Unpack it"),
        ("octave_text.mat", {}, "Octave.*-v7"),
        ("whole_line_quoted.csv", {}, "Each line is one quoted cell"),
    ],
)
def test_it_gets_a_question_or_the_cause(name, options, cause):
    assert_refused(FOLDER / name, cause, **options)


@pytest.mark.parametrize(
    ("name", "X", "t"),
    [
        ("and_label_first.csv", [[0, 0], [0, 1], [1, 0], [1, 1]], [-1, -1, -1, 1]),
        ("typed_numbers.xlsx", [[1.234, 2], [2.125, 4], [3.375, 7.5], [4.001, 5]], [1, -1] * 2),
        ("pairs_tab_indexed.txt", [[1, 2], [3, 4], [2, 1], [4, 5], [0, 3], [5, 6]], [1, -1] * 3),
        ("fractions.txt", [[0.5, 1], [3, 4], [2, 1.5], [4, 5], [0, 3], [5, 6]], [1, -1] * 3),
        ("comment_between.txt", SIX[::2] + SIX[1::2], [1, 1, 1, -1, -1, -1]),
    ],
)
def test_it_holds_other_points(name, X, t):
    points = read(FOLDER / name)
    assert (points.X.tolist(), points.t.tolist(), points.left_out) == (X, t, {})


def test_names_and_losses():
    assert read(FOLDER / "quoted_labels.csv").classes == ("1", "-1")
    assert read(FOLDER / "markdown_aligned.md").axes == ("x1", "x2")
    assert read(FOLDER / "year_header.csv").axes == ("2019", "2020")
    assert read(FOLDER / "wide_X.mat", features="all").X.shape == (4, 6)
    short = read(FOLDER / "first_row_short.data")
    assert (len(short.t), short.left_out) == (8, {"too few or too many cells": 1})
