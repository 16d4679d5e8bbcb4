"""One set of invariants, over every kernel."""

import numpy as np
import pytest

from svm_core import Gaussian, Linear, Neural, Polynomial
from svm_core.kernels import KERNELS

X = np.random.default_rng(0).uniform(-3, 3, (600, 2))
c = np.random.default_rng(1).normal(size=600)
kernels = pytest.mark.parametrize("kernel", [*(kind() for kind in KERNELS.values()), Gaussian(0.2)])


def test_the_formulas_are_the_textbooks():
    x, z = [[1, 2]], [[3, -1]]
    values = [
        kernel(x, z)[0, 0] for kernel in (Linear(), Polynomial(3), Gaussian(2), Neural(0.5, 1))
    ]
    assert values == pytest.approx([1, 8, np.exp(-13 / 8), 1 / (1 + np.exp(1.5))])


@kernels
def test_every_route_gives_the_same_gram_matrix(kernel):
    K = kernel(X, X)
    np.testing.assert_allclose(K, K.T, atol=1e-12)
    np.testing.assert_allclose(eval(kernel.code.format(**kernel.parameters)), K, atol=1e-12)
    np.testing.assert_allclose(kernel.sums_at(X, X)(c), K @ c, atol=1e-12 * np.abs(K).max())
    if np.isfinite(kernel.feature_count(2)):
        np.testing.assert_allclose(kernel.features(X) @ kernel.features(X).T, K, atol=1e-10)


@kernels
def test_kernels_that_claim_to_be_valid_are(kernel):
    values = np.linalg.eigvalsh(kernel(X, X))
    assert (values[0] > -1e-12 * values[-1]) == kernel.always_valid
