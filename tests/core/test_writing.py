"""What is taken away works elsewhere, and names in it stay text."""

import csv
import io
import math
import shutil
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest

from svm_core import Gaussian, Linear, Neural, Polynomial, fit, read_points, repair
from svm_core.files.writing.exact import exact
from svm_core.files.writing.latex import as_text, worked_solution
from svm_core.files.writing.script import python_script
from svm_core.files.writing.table import points_csv
from svm_core.files.writing.worked import SYMBOLS
from svm_core.numerals import decimal, number, vector
from svm_ui.drawing.notation import NOTATIONS
from tests.support import AWKWARD, assert_compiles, data, solved


def letters(notation):
    return {symbol: NOTATIONS[notation].latex_letter(symbol) for symbol in SYMBOLS}


@pytest.mark.slow
@pytest.mark.parametrize("C", [1, math.inf])
@pytest.mark.parametrize("kernel", [Linear(), Polynomial(3), Gaussian(0.7), Neural()])
def test_the_script_runs_alone_and_finds_that_they_agree(kernel, C, tmp_path):
    X, t = data("blobs")
    found = fit(X, t, kernel if kernel.always_valid else repair(kernel, X), C)
    script = tmp_path / "script.py"
    script.write_text(python_script(found, AWKWARD[2:4], AWKWARD[3:]), encoding="ascii")
    printed = subprocess.check_output([sys.executable, "-I", script], cwd=tmp_path, text=True)
    assert "The primal and the dual agree." in printed
    assert float(printed.split()[2]) == pytest.approx(found.objective, rel=1e-5)


@pytest.mark.parametrize(
    "names", [AWKWARD[:2], AWKWARD[2:4], AWKWARD[3:], ["label", "2020"], ["id", "multiplier"]]
)
@pytest.mark.parametrize("dataset", ["moons", "three-points"])
def test_the_csv_opens_again_and_holds_no_formula(names, dataset):
    found = solved(dataset)
    content = points_csv(found.X, found.t, names, names, [found.alpha, found.ty])
    again = read_points(content)
    np.testing.assert_array_equal(again.X, found.X)
    np.testing.assert_array_equal(again.t, found.t)
    assert list(again.axes) == list(again.classes) == names
    header, *rows = csv.reader(io.StringIO(content.decode("utf-8-sig")))
    assert not any(cell.startswith("=") for row in [header, *rows] for cell in row)
    assert [float(row[4]) for row in rows] == found.alpha.tolist()


def test_fractions_are_given_only_where_they_verify():
    found = exact(solved("line"))
    assert (list(found.alpha), found.b) == (
        [0, Fraction(22, 3), 0, Fraction(5, 2), Fraction(29, 6)],
        9,
    )
    assert list(exact(solved("three-points")).w) == [Fraction(2, 5), Fraction(4, 5)]
    assert exact(solved("blobs", size=8)) is None
    assert exact(solved("three-points", Gaussian(1))) is None


def test_the_worked_solution_states_the_textbook_answer():
    text = worked_solution(solved("three-points"), "xy", "ab", "k", letters("bishop"))
    assert r"\left(\frac{2}{5},\ 0,\ \frac{2}{5}\right)" in text
    assert r"=-1-\frac{6}{5}=-\frac{11}{5}" in text


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="no TeX engine")
@pytest.mark.parametrize(
    ("name", "options", "notation"),
    [
        ("three-points", {}, "bishop"),
        ("xor-corners", {"kernel": Linear(), "C": 1}, "common"),
        ("moons", {"size": 12}, "psi"),
    ],
)
def test_the_worked_solution_compiles(name, options, notation, tmp_path):
    text = worked_solution(
        solved(name, **options), AWKWARD[1:3], AWKWARD[3:], "k", letters(notation)
    )
    assert_compiles(text, tmp_path)
    assert r"\input" not in text


def test_numbers_read_as_in_a_textbook():
    assert [number(0.4), number(-3.1e-17, beside=1), number(2e-8), number(math.inf)] == [
        "2/5",
        "0",
        "2×10⁻⁸",
        "∞",
    ]
    assert [decimal(-2021.4), decimal(0.30000000000000004), vector([0.5, 0.123])] == [
        "−2021",
        "0.3",
        "(0.5, 0.123)",
    ]


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("Größe", r"Gr\"{o}{\ss}e"),
        ("x₁²", r"x\textsubscript{1}\textsuperscript{2}"),
        ("σ ≥ 1½", r"\ensuremath{\sigma} \ensuremath{\geq} 1 1/2"),
        ("長", "[U+9577]"),
    ],
)
def test_text_keeps_its_meaning_in_latex(text, latex):
    assert as_text(text) == latex
