"""Typed formulas mean what they say, point at their mistakes, and are never run as code."""

import math
import pickle
from fractions import Fraction

import numpy as np
import pytest

from svm_core import BadFormula, FeatureMap, KernelFormula, SVMError
from svm_core.formulas.evaluating import typed_number, typed_numbers
from svm_core.formulas.printing import as_text
from svm_core.surds import Inexact, Surd, as_typed

X = np.array([[2.0, 3.0], [0.5, 1.5]])


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("-x1^2", -4),
        ("2^x1^x2", 256),
        ("x1**-1 + x₂⁻¹", 5 / 6),
        ("√2x₁x₂", 6 * 2**0.5),
        ("1/2x1", 1),
        ("2(x1 + 1)(x_2 − 1)", 12),
        ("|x1||x1 − x2|", 2),
        ("||x||^2 − x^T x + ‖x‖", 13**0.5),
        ("φ(x) = (X1·X2)", 6),
        ("½x1 + 1½", 2.5),
        ("2e^x1 + 1e-1", 2 * math.e**2 + 0.1),
        ("max(0, x1 − x2) + min(x1, x2) + sign(−x1)", 1),
        ("ln(exp(x1)) cos(π)", -2),
    ],
)
def test_a_feature_is_read_as_a_book_means_it(text, value):
    assert FeatureMap(text).features(X)[0].tolist() == [pytest.approx(value)]


@pytest.mark.parametrize(
    "text", ["x·z", "x.z", "x*z", "xz", "<x, z>", "dot(x, x')", "x1z1 + x2 x2'"]
)
def test_the_dot_product_in_any_spelling(text):
    np.testing.assert_allclose(KernelFormula(text)(X, X), X @ X.T)


@pytest.mark.parametrize(
    ("text", "marked", "cause"),
    [
        ("x1 +", "", "is missing"),
        ("x1 + * x2", "*", "is missing"),
        ("(x1, x2", "(", "never closed"),
        ("x1), x2", ")", "not opened"),
        ("x1, cosh(x2)", "cosh", "not known"),
        ("x1, z1", "z", "not known"),
        ("x1, x3", "x3", "have 2 coordinates"),
        ("x0", "x0", "counted from 1"),
        ("x1, x^2", "x", "one number is needed"),
        ("x1 2", "2", "Put a comma"),
        ("exp x1", "exp", "Put brackets"),
        ("max(x1)", "max(x1)", "two values"),
        ("1 + (x1, x2)", "(x1, x2)", "A list cannot"),
        ("1e999", "1e999", "too large"),
        ("x1, 9^9^9^9", "9^9^9", "no finite value"),
        ("__import__('os').getcwd()", "_", "not known"),
        ("(" * 100 + "1" + ")" * 100, "(", "nested too deeply"),
        ("x1 + " * 10**5, "x", "at most 300 characters"),
    ],
    ids=lambda each: each[:20],
)
def test_a_mistake_is_pointed_at(text, marked, cause):
    with pytest.raises(BadFormula, match=cause) as caught:
        FeatureMap(text).check(X, X)
    error = pickle.loads(pickle.dumps(caught.value))
    assert error.text[slice(*error.span)] == marked


PIECES = [*"xz20πe½²+--*/^√(())|‖,' ", "x1", "x2", "z1", ".5", "exp(", "min(", "log(", "sign("]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_any_text_is_refused_or_else_its_code_and_its_printed_form_mean_the_same(seed):
    random, read = np.random.default_rng(seed), 0
    for _ in range(4000):
        try:
            kernel = KernelFormula("".join(random.choice(PIECES, random.integers(1, 8))))
            with np.errstate(all="ignore"):
                kernel.check(X, X)
        except SVMError:
            continue
        read += 1
        with np.errstate(all="ignore"):
            exec(kernel.code(2), script := {"X": X, "np": np})
        np.testing.assert_allclose(script["K"], kernel(X, X), rtol=1e-9, err_msg=kernel.text)
        again = KernelFormula(as_text(kernel.node))
        np.testing.assert_allclose(again(X, X), kernel(X, X), rtol=1e-9, err_msg=kernel.text)
        if (rows := kernel.exact_rows(X)) is not None:
            np.testing.assert_allclose(rows.astype(float), kernel(X, X), 1e-9, 1e-12, kernel.text)
    assert read > 100


def test_the_longest_formulas_stay_small_in_exact_numbers():
    for text in ("(((((x·z + √2 + √3)^64)^64)^64)^64)^64", "+".join(f"√{k}" for k in range(2, 70))):
        assert KernelFormula(text).exact_rows(X) is None


def test_numbers_and_lists():
    assert [typed_number(each) for each in ("−2/5", " 0,25", "√4/8")] == [-0.4, 0.25, 0.25]
    assert typed_numbers("w = (1/2, −2^3)") == typed_numbers("0,5; -8") == [0.5, -8]


def test_roots_are_exact():
    two, three = Surd.of(2).sqrt(), Surd.of(3).sqrt()
    assert (two * two, str(1 / (1 + two)), str(two * three / 4)) == (2, "−1+√2", "√6/4")
    assert two + three < Surd.of(10).sqrt() < 3 + Fraction(1, 6)
    values = [0.1, 1 / 3, -math.sqrt(2) / 2, 1 / math.sqrt(3)]
    assert [str(as_typed(each)) for each in values] == ["1/10", "1/3", "−√2/2", "√3/3"]
    for impossible in (lambda: as_typed(math.pi), two.sqrt, lambda: two / 0, lambda: two + 0.1):
        with pytest.raises(Inexact):
            impossible()
