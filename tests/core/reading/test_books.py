"""Numbers and points as books print them."""

from math import pi, sqrt

import pytest

from svm_core import read_table
from svm_core.files.reading import limits, roots
from tests.core.reading.files import assert_refused, assert_six, read, six

ROOTS = {
    "√2": sqrt(2),
    "-√2/2": -sqrt(2) / 2,
    "1/√2": 1 / sqrt(2),
    "sqrt(2)": sqrt(2),
    "2√3": 2 * sqrt(3),
    "1+√2": 1 + sqrt(2),
    "(1+√5)/2": (1 + sqrt(5)) / 2,
    "√(1/2)": sqrt(0.5),
    "½": 0.5,
    "−1¾": -1.75,
    "−3/2": -1.5,
    "π/2": pi / 2,
    "π": pi,
}


@pytest.mark.parametrize("cell", ROOTS)
@pytest.mark.parametrize(
    "row",
    [
        "{},{},{}",
        "{}, {}, {}",
        "{};{};{}",
        "{}\t{}\t{}",
        "{} {} {}",
        "| {} | {} | {} |",
        "({}, {}) {}",
        "({},{}),{}",
        "(({}, {}), {}),",
        "[{}, {}, {}]",
    ],
)
def test_a_root_is_a_number_in_any_separator(cell, row):
    rows = [(cell, "1/2", "+1"), (3, cell, "-1"), (cell, cell, "+1")]
    points, value = read("\n".join(row.format(*each) for each in rows)), ROOTS[cell]
    assert points.X.tolist() == [[value, 0.5], [3, value], [value, value]]
    assert (points.t.tolist(), points.left_out) == ([1, -1, 1], {})


def test_roots_may_have_spaces_or_a_decimal_comma_or_no_digit():
    assert read("(1 + √2, 3) a\n(0, 1) b").X.tolist() == [[1 + sqrt(2), 3], [0, 1]]
    assert read("√2,25;1 ½;a\n0,5;1;b").X.tolist() == [[1.5, 1.5], [0.5, 1]]
    assert read("π ½ a\n¼ π b").X.tolist() == [[pi, 0.5], [0.25, pi]]


@pytest.mark.parametrize("cell", ["1-2", "e", "pi", "2020-01-02", "2*3", "π+", "√", "sqrt of 2"])
def test_other_cells_stay_text(cell):
    table = read_table(six("{x},{y},{t},{note}", note=[cell] * 6).encode())
    assert (table.columns[3].is_numeric, table.columns[3].cell(0)) == (False, cell)


def test_a_root_without_a_value_is_counted():
    points = assert_six(six("{x},{y},{t}", "a,b,label") + "√-1,1,1\n1,π/0,1\n")
    assert points.left_out == {"a is not a number": 1, "b is not a number": 1}


def test_pi_may_still_name_a_class_or_a_column():
    points = assert_six(six("{x},{y},{k}", "π,b,kind", k="Kπ" * 3))
    assert (points.classes, points.axes) == (("K", "π"), ("π", "b"))


def test_only_roots_reach_the_parser_and_not_too_many(monkeypatch):
    monkeypatch.setattr(roots, "typed_number", None)
    assert_six(six("{x},{y},{t},1-{n},é"), x=0, y=1, label=2)
    monkeypatch.undo()
    many = "".join(f"√{n},1,{n % 2}\n" for n in range(limits.MAX_ROOTS + 1))
    assert_refused(many, "20,000 different roots")


SEVEN = [[3, 4], [2, 2], [4, 4], [1, 4], [2, 1], [4, 3], [4, 1]]


@pytest.mark.parametrize("minus", "−-")
@pytest.mark.parametrize("between", [". ", "\n", ".\n", "; ", ", ", " and ", " ", "\n\n"])
@pytest.mark.parametrize("braces", ["{}", "{{{}}}"])
@pytest.mark.parametrize("end", ["", "."])
@pytest.mark.parametrize("head", ["{}: ", "Class {}1: "])
def test_a_class_is_given_once_for_its_list(minus, between, braces, end, head):
    def listing(plus_points, minus_points):
        first = head.format("+") + braces.format(plus_points)
        return read(first + between + head.format(minus) + braces.format(minus_points) + end)

    points = listing("(3, 4), (2, 2), (4, 4), (1, 4)", "(2, 1), (4, 3) and (4, 1)")
    assert (points.X.tolist(), points.t.tolist()) == (SEVEN, [1] * 4 + [-1] * 3)
    assert (points.axes, points.left_out) == (("x₁", "x₂"), {})
    points = listing("3, 3.5", f"0, {minus}1, 2 and 4")
    assert points.X.tolist() == [[3], [3.5], [0], [-1], [2], [4]]
    assert (points.t.tolist(), points.axes) == ([1, 1, -1, -1, -1, -1], ("x",))


THREE = [[1, 2], [3, 4], [0, 0]]


@pytest.mark.parametrize(
    ("text", "X", "t"),
    [
        ("Class +1: (1,2), (3,4)\nClass -1: (0,0)", THREE, [1, 1, -1]),
        ("positive: (1, 2) (3, 4)\nnegative: (0, √2)", [*THREE[:2], [0, sqrt(2)]], [1, 1, -1]),
        ("red = {(1,2), (3,4)}\nblue = {(0,0)}", THREE, [-1, -1, 1]),
        ("red = [(1,2), (3,4)]\nblue = [(0,0)]", THREE, [-1, -1, 1]),
        ("Negative examples: (1,2), (3,4). Positive examples: (0,0).", THREE, [-1, -1, 1]),
        ("Exercise 3: two classes\n+: (1,2),\n (3,4)\n-: (0,0)", THREE, [1, 1, -1]),
        ("Our data\n+:\n(1,2)\n(3,4)\n-:\n(0,0)  # the origin", THREE, [1, 1, -1]),
        ("y = +1: (1,2)ᵀ, (3,4)ᵀ\ny = −1: (0,0)ᵀ", THREE, [1, 1, -1]),
        ("+: (1,2)\n-: (3,4)\n+: (0,0)", THREE, [1, -1, 1]),
        ("+: (1,5; 2), (sqrt(4); 1)\n-: (0; 0)", [[1.5, 2], [2, 1], [0, 0]], [1, 1, -1]),
        ("−: 0, 1, 2, 4\n+: 3", [[0], [1], [2], [4], [3]], [-1, -1, -1, -1, 1]),
        ("−: 0,1,2\n+: √4", [[0], [1], [2], [2]], [-1, -1, -1, 1]),
        ("+: (1), (2)\n-: (3)", [[1], [2], [3]], [1, 1, -1]),
        ("+1: 1, 2; -1: 3, 4", [[1], [2], [3], [4]], [1, 1, -1, -1]),
        ("((1, 1), +1), ((1, 0), −1)", [[1, 1], [1, 0]], [1, -1]),
        ("D = {((1, 1), +1), ((1, 0), -1)}.", [[1, 1], [1, 0]], [1, -1]),
        ("(1, 1) is +, (1, 0) is −", [[1, 1], [1, 0]], [1, -1]),
        ("(1, 1) is − and (1, 0) is +.", [[1, 1], [1, 0]], [-1, 1]),
        ("(1, 1) is +\n(1, 0) is -", [[1, 1], [1, 0]], [1, -1]),
        ("(1,2) and (3,4) are negative, (0,0) is positive", THREE, [-1, -1, 1]),
        ("(1,2): +1, (3,4): -1\n(0,0): +1", THREE, [1, -1, 1]),
        ("+1 (1,2), -1 (3,4), +1 (0,0)", THREE, [1, -1, 1]),
        ("{(1, 2, +1), (3, 4, -1), (0, 0, +1)}", THREE, [1, -1, 1]),
        ("(0, -1), (√2, +1)", [[0], [sqrt(2)]], [-1, 1]),
        ("+: (1, 1) −: (0, 0)", [[1, 1], [0, 0]], [1, -1]),
        ("–: (–1,\u20092), (3, 4). +1: (0, 0)", [[-1, 2], *THREE[1:]], [-1, -1, 1]),
        ("minus: 0, 1\nplus: 3", [[0], [1], [3]], [-1, -1, 1]),
        ("−: 0\n+: 3", [[0], [3]], [-1, 1]),
    ],
)
def test_listed_points_keep_their_order(text, X, t):
    points = read(text)
    assert (points.X.tolist(), points.t.tolist(), points.left_out) == (X, t, {})


def test_the_names_of_a_listing():
    assert read_table(b"+: (1, 1), (2, 2) -: (0, 0)").names == ["x₁", "x₂", "label"]
    assert read_table(b"+: 1, 2 -: 0").names == ["x", "label"]
    assert read("Red: (1,2), (3,4) blue: (0,0) red: (1,1)").classes == ("blue", "Red")
    assert read("+: (1,2,3), (4,5,6)\n-: (0,0,0)", features="all").axes == ("x₁", "x₂", "x₃")


@pytest.mark.parametrize("text", ["1, 0, -\n1, 1, +", "1 0 −\n1 1 +", "−: (1, 0) +: (1, 1)"])
def test_bare_signs_are_minus_one_and_plus_one(text):
    points = read(text)
    assert (points.t.tolist(), points.classes) == ([-1, 1], ("+1", "−1"))
    assert read(text, positive=-1).t.tolist() == read(text, positive="-").t.tolist() == [1, -1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("+: (1, 2), (3, x)\n-: (0, 0)", "'x' is not a number"),
        ("+: (1, 2), (3, 4, 5)\n-: (0, 0)", "differ in length"),
        ("+: (1, 2), (3, 4\n-: (0, 0)", "'3' is no point"),
        ("+: (1, 2), (3, 4)\n-:", "has no points"),
        ("+: (1, 2), (3, 4)", "only one class"),
        ("+: 1, two\n-: 3", "'two' is not a number"),
        ("+: 1,000.5, 2\n-: 3", "thousands"),
        ("+: 0,5; 1,5\n-: 3", "could be one number or two"),
        ("x = [1, 2, 3]\ny = [1, -1, 1]", "transposed"),
        ("x: 1, 2, 3\nlabel: 1, -1, 1", "transposed"),
        ("Class A:\n1 2\n3 4\nClass B:\n5 6\n7 8", "No column looks like a label"),
        ("(1, 2), (3, 4), (5, 7)", "No column looks like a label"),
        ("a: (1,2), (2,2) b: (3,4) c: (5,6)", "3 classes"),
    ],
)
def test_a_faulty_listing_is_named(text, cause):
    assert_refused(text, cause)


def test_the_decimal_mark_settles_a_list():
    assert read("+: 0,5; 1,5\n-: 3", decimal=",").X.ravel().tolist() == [0.5, 1.5, 3]
    assert read("+: 0,5\n-: 3", decimal=".").X.ravel().tolist() == [0, 5, 3]


@pytest.mark.parametrize(
    "text",
    [
        six("{tree}: {x} {y}"),
        six("{n}: {x} {y} {t}"),
        six("p{n}: ({x}, {y}) {t}"),
        six("p{n} = ({x}, {y}, {t})"),
        six("({x}, {y}, {t})", "Points:"),
        six("{x},{y},{t}", "Year: 2020\nSite: 3"),
        six("{x},{y},{t}") + "n: 6\nclasses: 2",
        six("1{n}:30,{x},{y},{t}"),
    ],
)
def test_a_table_with_colons_is_still_a_table(text):
    assert_six(text)
