"""Files as people save them read like clean ones, or get a message that names the cause."""

import io
import zipfile

import numpy as np
import pytest

from svm_core import BadData, Points, read_points
from svm_core.files.reading import limits
from tests.core.reading.files import matlab, read, workbook

ROWS = [(1.5, -2.25, "café"), (3, 4.5, "tea"), (-0.5, 1250.75, "tea"), (7.25, 8, "café")]
CLEAN = "width,height,drink\n" + "".join(f"{x},{y},{name}\n" for x, y, name in ROWS)
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
BODY = CLEAN.split("\n", 1)[1]


def each_line(change):
    return "\n".join(change(n, line) for n, line in enumerate(CLEAN.splitlines()))


SAVED = {
    "clean": CLEAN,
    "no header": BODY,
    "tabs": CLEAN.replace(",", "\t"),
    "aligned with spaces": each_line(lambda n, line: "  " + line.replace(",", "    ")),
    "spaces and decimal commas": EUROPEAN.replace(";", " "),
    "semicolons and decimal commas": EUROPEAN,
    "thousands": EUROPEAN.replace("1250", "1.250"),
    "quoted decimal commas": each_line(
        lambda n, line: '"' + line.replace(",", '","').replace(".", ",") + '"'
    ),
    "title": "Drinks, spring 2026\n\n" + CLEAN,
    "title from a spreadsheet": "Drinks;;\n;;\n" + EUROPEAN + ";;\nSource: us;;\n",
    "Excel's hint": "sep=;\n" + EUROPEAN,
    "empty rows": CLEAN.replace("\n", "\n\n"),
    "stray spaces and case": CLEAN.replace(",", " , ").replace("tea", "TEA ", 1),
    "decomposed accent": CLEAN.replace("é", "e\u0301", 1),
    "typeset minus": CLEAN.replace("-", "−"),
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "label first": each_line(lambda n, line: "{2},{0},{1}".format(*line.split(","))),
    "row numbers": each_line(lambda n, line: f"{n or ''},{line}"),
    "R's row names": each_line(lambda n, line: f"{n}," * bool(n) + line),
    "an ID column": each_line(lambda n, line: f"{n * 37 % 11 or 'sample_id'},{line}"),
    "pandas' header": "0,1,2\n" + BODY,
    "header repeated": CLEAN.replace("\n3,", "\nwidth,height,drink\n3,"),
    "Windows": EUROPEAN.replace("\n", "\r\n").encode("cp1252"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "UTF-16 without a mark": CLEAN.encode("utf-16-le"),
    "byte order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "xlsx": workbook(
        [["Notes"]], [["Drinks"], [], [None, "w", "h", "drink"], *([None, *row] for row in ROWS)]
    ),
    "ARFF": "% note\n@RELATION r\n@attribute w numeric\n@attribute h real\n"
    "@attribute class {café,tea}\n@data\n" + BODY,
    "LIBSVM": "".join(f"{1 if name == 'café' else -1} 1:{x} 2:{y}\n" for x, y, name in ROWS),
    "MATLAB": matlab(X=[row[:2] for row in ROWS], y=np.array([1, 0, 0, 1], np.uint8), note="text"),
}


@pytest.mark.parametrize("name", SAVED)
def test_it_reads_like_the_clean_file(name):
    points = read(SAVED[name])
    assert points.X.tolist() == [list(row[:2]) for row in ROWS]
    assert points.t.tolist() == [1, -1, -1, 1]


def test_columns_and_classes_can_be_chosen_and_losses_are_counted():
    text = CLEAN + "1,1,milk\n,2,tea\nsoon,2,tea\n3,3,\n4,4,tea,extra\n"
    points = read(text, x="HEIGHT", y=0, positive="Tea", negative="café")
    assert (points.axes, points.classes, points.t.tolist()) == (
        ("height", "width"),
        ("tea", "café"),
        [-1, 1, 1, -1],
    )
    assert points.left_out == {
        "too few or too many cells": 1,
        "no label": 1,
        "another class": 1,
        "no width": 1,
        "width is not a number": 1,
    }
    assert read(text, positive="milk").classes == ("milk", "the rest")


def test_a_stated_decimal_mark_settles_the_doubt():
    text = "1,234;2;a\n5,678;3;b\n"
    assert read(text, decimal=",").X[0, 0] == 1.234
    assert read(text, decimal=".").X[0, 0] == 1234


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("1,234;2;a\n5,678;3;b\n", {}, "could be 1234 or 1.234"),
        ("x,y,label\n1,5,2,5,0\n3,5,4,5,1\n", {}, "decimal commas"),
        ("x,y,label\n1,5,2,0\n3,4,5,1\n2,5,4,5,1\n7,8,0\n", {}, "decimal commas"),
        (CLEAN + "1,1,milk\n", {}, "3 classes"),
        ("a,b,c,label\n.1,.2,.3,1\n.4,.5,.6,0\n", {}, "which columns"),
        (CLEAN, {"x": "depth"}, "no column 'depth'"),
        (CLEAN, {"positive": "milk"}, "no class 'milk'"),
        (CLEAN, {"x": 0, "y": 0}, "different columns"),
        (CLEAN.replace("3,4.5,", '3,4.5,"'), {}, "quotation mark"),
        ("1,2\n3,4\n", {}, "three columns"),
        ("", {}, "No row"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), {}, "picture"),
        (SAVED["xlsx"][:500], {}, "xlsx"),
        (SAVED["MATLAB"][:150], {}, "MATLAB"),
        ("1 1:1 999999999:1\n-1 1:2\n", {}, "10,000 columns"),
        (
            matlab(X=np.zeros((300_000, 2), np.uint8), y=np.zeros(300_000, np.uint8)),
            {},
            "200,000 rows",
        ),
        (b"1" * (limits.MAX_BYTES + 1), {}, "20 MB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_the_message_names_the_cause(content, options, cause):
    with pytest.raises(BadData, match=cause):
        read(content, **options)


def test_a_workbook_that_unpacks_too_large_is_refused_unopened():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", b" " * (limits.MAX_UNPACKED_BYTES + 1))
    with pytest.raises(BadData, match="unpacks to over"):
        read(file.getvalue())


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(BadData, match=r"absent\.csv"):
        read_points(tmp_path / "absent.csv")


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in SAVED if isinstance(SAVED[name], str)])
def test_damage_never_gives_a_traceback(name):
    random, whole = np.random.default_rng(0), SAVED[name].encode()
    readable = 0
    for turn in range(60):
        content = bytearray(whole[: len(whole) - turn % 3 * random.integers(len(whole) // 4)])
        for place in random.integers(len(content), size=turn % 4):
            content[place] = random.choice(list(b'\n",;. 0-e\xff:#(|'))
        try:
            assert np.isfinite(read(bytes(content)).X).all()
            readable += 1
        except BadData as error:
            assert str(error).endswith(".")
    assert 0 < readable < 60


def test_a_sample_is_seeded_and_stratified():
    points = Points(
        np.arange(2000.0).reshape(-1, 2), np.repeat([1.0, -1], [100, 900]), (), ("", ""), {}
    )
    assert (points.sample(50).t > 0).sum() == 5
    assert (
        points.sample(50, 1).X.tolist()
        == points.sample(50, 1).X.tolist()
        != points.sample(50).X.tolist()
    )


def test_a_sample_never_loses_a_class():
    points = read("1,1,a\n" + "2,3,b\n" * 20)
    assert points.sample(2).t.tolist() == [1, -1]
    for size in (1, 0, -1):
        with pytest.raises(BadData, match="cannot hold all 2 classes"):
            points.sample(size)
