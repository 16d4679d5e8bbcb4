"""Text files: comments, brackets, odd rows, and the spelling of numbers."""

import bz2
import gzip
import io

import numpy as np
import pandas as pd
import pytest

from svm_core.files.reading import limits
from tests.core.reading.files import SIX, SIX_ROWS, assert_refused, assert_six, read, six

CLEAN = six("{x},{y},{t}", "a,b,label")
FRAME = pd.DataFrame(SIX_ROWS, columns=["a", "b", "label"])


def savetxt(**options):
    file = io.StringIO()
    np.savetxt(file, SIX_ROWS, **options)
    return file.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        savetxt(header="made up\na b label"),
        savetxt(header="a,b,label", delimiter=",", footer="the end, at 12, 30"),
        '# 6" nails, 2 kinds\n' + CLEAN.replace("\n0.5", "\n# 9,9,1\n#note\n0.5"),
        six("{x} {y} {t}  # point {n}, checked", "a b label"),
        six("{x},{y},{t} # point {n}", "a,b,label"),
        six("{n},{x},{y},{t}", "#,a,b,label"),
        six("#{n},{x},{y},{t}", "who,a,b,label"),
        six("item #{n},{x},{y},{t}", "who,a,b,label"),
        six("{x} {y} {t}", "% a b label"),
        six("{x} {y} {t}", "a b label\n--- --- ---"),
        six("| {x} | {y} | {t} |", "+---+---+---+\n| a | b | label |\n+===+===+===+"),
        six('{x}, {y}, "{t}"', "a, b, label"),
        six('{x},{y},{t},"two\n#lines, {n}"', "a,b,label,note"),
        six("{x},{y},{t}{note}", "a,b,label,note", note=["", ",why", "", "", ",,", ""]),
        FRAME.to_string(),
    ],
)
def test_it_reads_like_the_clean_file_with_its_names(text):
    points = assert_six(text)
    assert (points.axes, points.left_out) == (("a", "b"), {})


@pytest.mark.parametrize(
    "text",
    [
        six("({x},{y}),{t}"),
        six("(({x}, {y}), {t}),"),
        six("[{x}, {y}, {t}],"),
        six('"({x}, {y})",{tree}', "point,label"),
        six("({x}; {y}): {t}").replace(".", ","),
        six("{t} ({x}, {y})"),
        repr(np.array(SIX_ROWS, dtype=np.float32)),
        repr(SIX_ROWS),
        np.array2string(np.array(SIX_ROWS), max_line_width=14),
        repr([((x, y), t) for x, y, t in SIX_ROWS]),
        six("{x}\t{y}\t'{tree}'"),
    ],
)
def test_brackets_and_quotes_are_punctuation(text):
    assert assert_six(text).left_out == {}


def test_a_space_before_the_comma_makes_no_decimal_comma():
    assert read("1 ,2 ,oak\n3 ,4 ,elm\n2 ,5 ,oak\n").X.tolist() == [[1, 2], [3, 4], [2, 5]]


def test_an_accountants_brackets_are_a_minus_and_a_pairs_are_not():
    assert read("(1,5);2,5;a\n3,5;(4,5);b\n").X.tolist() == [[-1.5, 2.5], [3.5, -4.5]]
    assert_refused("(1,2);0,5;a\n(3,4);1,5;b\n", r"holds '\(1,2\)'")


@pytest.mark.parametrize("text", [str(np.ones((999, 3))), repr(pd.concat([FRAME] * 20))])
def test_a_print_that_leaves_rows_out_is_refused(text):
    assert_refused(text, "printed with dots")


@pytest.mark.parametrize("error", ["#DIV/0!", "#N/A", "#NAME?", "#WERT!", "#NV", "Err:502"])
def test_a_spreadsheets_error_is_missing_and_no_comment(error):
    points = assert_six(f"{CLEAN}{error},1,1\n1,1,{error}\n")
    assert points.left_out == {"no a": 1, "no label": 1}


def test_a_row_that_lacks_a_cell_does_not_slip_sideways():
    points = assert_six(six("{t},{x},{y},0.{n}") + "1,7,0.5\n", x=1, y=2)
    assert points.left_out == {"too few or too many cells": 1}


@pytest.mark.parametrize("rows", [3, 3_000, 150_000])
def test_an_open_quote_is_named_wherever_it_is(rows):
    many = "1.5,2.5,elm\n" * rows
    assert_refused(f'{many}1,2,"oak\n{many}', "quotation mark")


@pytest.mark.parametrize(
    ("column", "options", "values"),
    [
        ("1.234 2.5", {}, [1.234, 2.5]),
        ("1.234 2.500", {}, [1.234, 2.5]),
        ("1.234 2.500", {"decimal": ","}, [1234, 2500]),
        ("1.234 2.5", {"decimal": ","}, [1.234, 2.5]),
        ("1.234 2,5", {}, [1234, 2.5]),
        ("1.234 1.000.000", {}, [1234, 1e6]),
        ("-1,234 1,234.5", {}, [-1234, 1234.5]),
        ("0,125 1,250", {}, [0.125, 1.25]),
        ("-3/4 1e-3", {}, [-0.75, 0.001]),
    ],
)
def test_a_column_is_read_with_one_decimal_mark(column, options, values):
    first, second = column.split()
    assert read(f"{first}\t1\ta\n{second}\t2\tb\n", **options).X[:, 0].tolist() == values


def test_the_evidence_for_a_decimal_mark_may_come_late():
    rows = "1,234;1;a\n2,500;2;b\n" * 500
    assert_refused(rows, "could be 1234 or 1.234")
    assert read(rows + "3,5;3;a\n").X[0, 0] == 1.234
    assert_refused(rows + "3,5;3;a\n3.5;3;a\n", "could be 1234 or 1.234")


@pytest.mark.parametrize("seed", range(12))
def test_a_long_file_keeps_every_digit_and_the_order_of_its_rows(seed):
    random = np.random.default_rng(seed)
    X = random.normal(size=(3000, 2)) * 10.0 ** random.integers(-8, 9, (3000, 2))
    separator, mark = [(",", "."), (";", ","), ("\t", ","), (" ", ".")][seed % 4]
    lines, kept = [separator.join(["a", "b", "label", "note"])], []
    for n, point in enumerate(X.tolist()):
        cells = [*(repr(value).replace(".", mark) for value in point), "ab"[n % 2], f"n{n}"]
        change = random.integers(40) if n else 9
        lines += [["", "# 1 2 3", "Note"][change]] if change < 3 else []
        cells = {3: cells[:3], 4: [*cells, "more"], 5: ["NA", *cells[1:]]}.get(change, cells)
        kept += [] if change in (4, 5) else [n]
        lines.append(separator.join(cells))
    points = read("\r\n".join(lines))
    assert points.X.tolist() == X[kept].tolist()
    assert points.t.tolist() == [1 - 2 * (n % 2) for n in kept]
    assert sum(points.left_out.values()) == 3000 - len(kept) + lines.count("Note")


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress])
def test_packed_files_open_within_the_limit(pack):
    assert_six(pack(CLEAN.encode()))
    assert_refused(pack(CLEAN.encode())[:-12], "gzip or bzip2")
    assert_refused(pack(bytes(limits.MAX_UNPACKED_BYTES + 1)), "unpacks to over 50 MB")


def test_the_most_rows_are_read_and_one_more_is_refused():
    rows = "1.5,2,a\n3,4.5,b\n" * (limits.MAX_ROWS // 2)
    assert len(read("Title\n\nx,y,label\n" + rows).t) == limits.MAX_ROWS
    assert_refused(rows + "1,1,a\n", "200,000 rows")
    assert_refused(("1," * limits.MAX_COLUMNS + "1\n") * 3, "10,000 columns")


@pytest.mark.slow
def test_the_most_columns_are_read_with_all_their_digits():
    X = np.random.default_rng(0).normal(size=(4, limits.MAX_COLUMNS - 1))
    text = pd.DataFrame(X).add_prefix("g").assign(label=[1, 0, 1, 0]).to_csv(index=False)
    np.testing.assert_array_equal(read(text, features="all").X, X)


def test_names_in_utf_8_are_never_taken_for_another_encoding():
    for names in (["σ", "x₁"], ["Höhe", "€"], ["вяз", "○"]):
        assert list(read(six("{x},{y},{t}", ",".join([*names, "label"]))).axes) == names
    assert read(six("{x};{y};{t}", "Ширина;Высота;класс").encode("cp1251")).axes[0] == "Ширина"


def test_rows_without_numbers_are_counted_and_make_no_class():
    points = read(CLEAN + "a,b,label\nsee,the,note\n")
    assert (points.X.tolist(), points.left_out) == (SIX, {"no numbers": 2})
