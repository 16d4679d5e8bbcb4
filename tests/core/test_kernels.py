"""One set of invariants, over every kernel."""

import numpy as np
import pytest

from svm_core import FeatureMap, Gaussian, KernelFormula, Linear, Neural, Polynomial
from svm_core.kernels import KERNELS

X = np.random.default_rng(0).uniform(-3, 3, (600, 2))
c = np.random.default_rng(1).normal(size=600)
OTHERS = [
    Gaussian(0.2),
    Polynomial(2, constant=0),
    Polynomial(3, constant=2, scale=0.5),
    Polynomial(2, constant=-1),
    FeatureMap("1, √2 x1, |x1 − x2|, exp(−x·x)"),
    KernelFormula("tanh(x·z) − ‖x − z‖²/2 + min(x1, z1)"),
]
kernels = pytest.mark.parametrize("kernel", [*(kind() for kind in KERNELS.values()), *OTHERS])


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
    exec(kernel.code(2), script := {"X": X, "np": np})
    np.testing.assert_allclose(script["K"], K, atol=1e-12 * np.abs(K).max())
    np.testing.assert_allclose(kernel.sums_at(X, X)(c), K @ c, atol=1e-12 * np.abs(K).max())
    if np.isfinite(kernel.feature_count(2)):
        np.testing.assert_allclose(kernel.features(X) @ kernel.features(X).T, K, atol=1e-10)


@kernels
def test_kernels_that_claim_to_be_valid_are(kernel):
    values = np.linalg.eigvalsh(kernel(X, X))
    assert (values[0] > -1e-12 * values[-1]) == kernel.always_valid
