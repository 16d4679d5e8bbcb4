"""Formats that store typed values keep them: workbooks, MATLAB, ARFF and LIBSVM."""

import datetime
import io
import pickle
import tarfile
import zipfile

import numpy as np
import pandas as pd
import pytest
from scipy.io import savemat
from scipy.sparse import csc_matrix

from svm_core import read_table
from svm_core.files.reading import limits
from svm_core.files.reading.file import open_file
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

SHEET = [["a", "b", "label"], *SIX_ROWS]
OTHER_SHEET = [["a", "b", "label"], [9, 9, 1], [8, 7, -1]]
X, Y = np.array(SIX), np.array(SIGNS, float)[:, None]
ARFF = "@relation r\n@attribute a numeric\n@attribute b numeric\n@attribute k {elm,oak}\n@data"


def hide(name, state="hidden"):
    return lambda book: setattr(book[name], "sheet_state", state)


def test_a_sheet_is_taken_only_if_it_is_the_one_visible_table():
    assert_six(workbook(OTHER_SHEET, SHEET, change=hide("s0", "veryHidden")))
    assert_refused(workbook(SHEET, change=hide("s0")), "Only hidden sheets.*'s0'")
    assert_six(workbook(SHEET, change=hide("s0")), sheet="S0")
    both = workbook(OTHER_SHEET, SHEET)
    assert_refused(both, "Say which to read: 's0', 's1'")
    assert_six(both, sheet=2)
    assert_refused(both, "no sheet 'data'", sheet="data")
    assert_refused(six("{x},{y},{t}"), "no sheet to choose", sheet=0)


def test_a_workbooks_numbers_have_no_spelling():
    rows = [[1.234, "2,5", 1], [0.1 + 0.2, "1.000,5", -1], [2.125, 1e-300, 1]]
    for decimal in (None, ","):
        found = read(workbook(rows), decimal=decimal).X
        np.testing.assert_allclose(found, [[1.234, 2.5], [0.3, 1000.5], [2.125, 1e-300]], 1e-15)
    assert_refused(workbook([[1.5, "1,234", 1], [2.5, 3, -1]]), "could be 1234 or 1.234")


def test_errors_are_missing_and_dates_and_truth_values_are_words():
    day = datetime.date(2020, 1, 1)
    rows = [[day + datetime.timedelta(k), x, y, t > 0] for k, (x, y, t) in enumerate(SIX_ROWS)]
    points = assert_six(workbook([*rows, [None, 1, 1, "#DIV/0!"], [None, "#REF!", 1, True]]))
    assert points.left_out == {"no label": 1, "no column 2": 1}


@pytest.mark.parametrize("place", ["E1", "E3", "AMZ5", "XFD2", "XFD1048576"])
@pytest.mark.parametrize("note", ["a note", 3.5])
def test_a_cell_beside_the_table_changes_nothing(place, note):
    content = workbook(SHEET, change=lambda book: book["s0"].__setitem__(place, note))
    assert assert_six(content, features="all").axes == ("a", "b")


def test_other_sheets_are_not_read_to_their_ends():
    def add_sheets(book):
        for _ in range(100):  # passing over all their rows would spend the budget of cells
            book.create_sheet().cell(1_048_576, 1, "note")

    assert_six(workbook(SHEET, change=add_sheets))


@pytest.mark.slow
@pytest.mark.parametrize(
    "arrays",
    [
        {"X": X.T, "y": Y.T},
        {"X": X.T, "y": Y},
        {"X": csc_matrix(X), "y": csc_matrix(Y)},
        {"X": X, "y": Y > 0, "ids": np.arange(6), "w": [1.0, 2.0], "note": "text"},
        {"Xtest": -X, "ytest": -Y, "ytrain": Y, "Xtrain": X},
        {"train_data": X, "test_data": -X, "test_labels": -Y, "train_labels": Y},
        {"X": X, "yval": -Y, "Xval": -X, "y": Y},
        {"Xtest": X, "ytest": Y},
        {"A": X, "b": Y},
        {"meas": X, "kind": np.array(["elm", "oak"] * 3, object)},
        {"meas": X, "kind": np.array(["elm", "oak tree"] * 3)},
        {"data": SIX_ROWS},
        {"data": np.transpose(SIX_ROWS)},
        {"y": Y, "x1": X[:, 0], "x2": X[:, 1]},
    ],
    ids=" ".join,
)
def test_matlab_variables_are_paired_and_turned(arrays):
    assert_six(matlab(**arrays))


def test_the_labels_length_settles_which_way_x_lies():
    wide = np.arange(24.0).reshape(4, 6)
    for y, rows in (([1, 0, 1, 0], wide), (SIGNS, wide.T)):
        assert read(matlab(X=wide, y=y), features="all").X.tolist() == rows.tolist()
    square = matlab(X=wide[:, :4], y=[[1, 0, 1, 0]])
    assert_refused(square, "Say which variables")
    assert read(square, features="all", variables="X', y").X.tolist() == wide.T[:4].tolist()


def test_a_test_set_is_offered_and_can_be_chosen():
    content = matlab(Xtrain=-X, ytrain=-Y, Xtest=X, ytest=Y)
    assert open_file(content).held_out == ["Xtest, ytest"]
    assert_six(content, variables=("Xtest", "ytest"))
    assert_refused(content, "no matrix or list 'y'", variables=("Xtest", "y"))


@pytest.mark.parametrize(
    ("arrays", "cause"),
    [
        ({"A": X, "B": -X, "y": Y}, "Say which variables.*'A, y', 'B, y'"),
        ({"values": X, "rate": -X, "B": -X, "y": Y}, "'values, y', 'rate, y', 'B, y'"),
        ({"X": X, "u": Y, "v": -Y}, "Say which variables.*'X, u', 'X, v'"),
        ({"X": SIX_ROWS, "y": Y[:5]}, "'y', which is not a list of 6"),
        ({"X": X, "Y": np.eye(2)[[0, 1] * 3]}, "'Y', which is not a list of 6"),
        ({"data": {"X": X, "y": Y}}, "struct"),
        ({"X": X * 1j, "y": Y}, "complex"),
        ({"X": csc_matrix((5000, 4000)), "y": np.ones(5000)}, "10,000,000 cells"),
    ],
)
def test_what_a_matlab_file_leaves_open_is_named(arrays, cause):
    assert_refused(matlab(**arrays), cause)


def test_a_matlab_file_that_crashes_scipy_is_only_refused():
    content = bytearray(saved(lambda file: savemat(file, {"X": X, "y": Y})))
    content[content.index(X.tobytes("F")) - 8] = 0  # the type of the numbers
    assert_refused(bytes(content), "damaged")


def test_a_list_of_names_counts_toward_the_unpacked_limit(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 10**6)
    assert_refused(matlab(X=X, y=np.array(["a" * 10**6, "b"] * 3, object)), "unpacks to over")


@pytest.mark.parametrize(
    "text",
    [
        six("{x},{y},{tree} % a comment", "% note\n" + ARFF.upper().replace("ELM,OAK", "elm,oak")),
        six("{x}, {y}, '{tree}'", ARFF.replace(" ", "\t")),
        six("{x},{y},{tree}", ARFF.replace("numeric", "integer [0, 9]").replace("k {", "k{")),
        six("{x},{y},{tree}", ARFF.replace(" a ", r" 'it\'s a, b' ").replace("c\n", "c % cm\n")),
        six(
            "{x},{y},'2020-01-0{n} 12:00',{tree}",
            ARFF.replace("@attribute k", "@attribute d date 'yyyy-MM-dd HH:mm'\n@attribute k"),
        ),
        six("{x}\t{y} '{tree}',", ARFF),
        six("{{0 {x},1 {y}{end}}}", ARFF, end=["", ",2 oak"] * 3),
        six(
            "{x},{y},{tree},{sex}",
            ARFF.replace("@data", "@attribute s {m,f}\n@inputs a, b, s\n@outputs k\n@data"),
            sex="mmmfff",
        ),
    ],
)
def test_arff_as_weka_and_keel_write_it(text):
    assert assert_six(text).left_out == {}


def test_arff_keeps_its_categories_and_says_what_it_leaves_unused():
    for names in (["NA", "EU"], ["A", "a"], ["1", "01"]):
        text = six("{x},{y},{k}", ARFF.replace("elm,oak", ",".join(names)), k=names * 3)
        points = assert_six(text + "1,1,?\n", positive=names[0])
        assert (list(points.classes), points.left_out) == (names, {"no label": 1})
    weighted = six("{x},{y},{tree},{{0.5}}", ARFF)
    assert_six(weighted)
    assert "weights" in read_table(weighted.encode()).remark
    assert_refused(six("{x},{y},{tree}", ARFF) + "1,2,ash\n", "row 7 does not fit.*1,2,ash")


@pytest.mark.slow
def test_an_arff_of_the_most_rows_is_read():
    text = ARFF + "\n" + "1.5,2,elm\n3,4.5,oak\n" * (limits.MAX_ROWS // 2)
    assert len(read(text).t) == limits.MAX_ROWS


def test_libsvm_features_are_features_whatever_they_look_like():
    points = read("# note\n1 1:1 2:1.234\n2 1:2 3:1\n1 1:3\n2 1:4 3:1 # last\n", features="all")
    assert points.X.tolist() == [[1, 1.234, 0], [2, 0, 1], [3, 0, 0], [4, 0, 1]]
    assert_six(six("{t} 12:3{n} {x} {y}"))


def saved(write):
    file = io.BytesIO()
    write(file)
    return file.getvalue()


def zipped(*names):
    def write(file):
        with zipfile.ZipFile(file, "w") as archive:
            for name in names:
                archive.writestr(name, "1,2,a")

    return saved(write)


RARE = {
    "NumPy .npy": saved(lambda file: np.save(file, X)),
    "NumPy .npz": saved(lambda file: np.savez(file, X=X)),
    "Parquet": saved(pd.DataFrame(SIX, columns=["a", "b"]).to_parquet),
    "Feather": saved(pd.DataFrame(SIX, columns=["a", "b"]).to_feather),
    "pickle": pickle.dumps(SIX),
    "tar archive": tarfile.TarInfo("points.csv").tobuf(),
    "OpenDocument": zipped("mimetype", "content.xml"),
    "Word": zipped("word/document.xml"),
    "xlsb": zipped("xl/workbook.bin"),
    "version 7.3.*-v7": b"MATLAB 7.3 MAT-file" + bytes(200),
    "JSON": pd.DataFrame(SIX).to_json(orient="records").encode(),
    "web page": pd.DataFrame(SIX).to_html().encode(),
}


@pytest.mark.parametrize("name", RARE)
def test_a_rare_format_is_named(name):
    assert_refused(RARE[name], name)
