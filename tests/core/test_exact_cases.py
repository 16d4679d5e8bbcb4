"""Small problems whose answers are known exactly, in every order and with the labels swapped."""

import itertools
import math

import numpy as np
import pytest

from svm_core import (
    BadData,
    Gaussian,
    Linear,
    Neural,
    NotPositiveDefinite,
    NotSeparable,
    Polynomial,
    fit,
    solve_dual,
    solve_primal,
)

CASES = {
    "xor-quadratic": (
        [[-1, -1], [1, 1], [-1, 1], [1, -1]],
        [-1, -1, 1, 1],
        Polynomial(2),
        math.inf,
        {
            "alpha": [0.125, 0.125, 0.125, 0.125],
            "b": 0,
            "objective": 0.25,
            "decision": [[2, 3, -6]],
        },
    ),
    "three-points": (
        [[1, 1], [2, 0], [2, 3]],
        [-1, -1, 1],
        Linear(),
        math.inf,
        {"alpha": [0.4, 0, 0.4], "w": [0.4, 0.8], "b": -2.2, "objective": 0.4},
    ),
    "three-points-diagonal": (
        [[1, 1], [3, 3], [4, 3]],
        [-1, 1, 1],
        Linear(),
        math.inf,
        {"alpha": [0.25, 0.25, 0], "w": [0.5, 0.5], "b": -2, "objective": 0.25},
    ),
    "line-quadratic": (
        [[4, 0], [5, 0], [1, 0], [2, 0], [6, 0]],
        [-1, -1, 1, 1, 1],
        Polynomial(2),
        math.inf,
        {
            "alpha": [0, 22 / 3, 0, 2.5, 29 / 6],
            "b": 9,
            "objective": 22 / 3,
            "decision": [[3, 0, -1]],
        },
    ),
    "on-margin-alpha-zero": (
        [[0, 0], [2, 0], [2, 1]],
        [-1, 1, 1],
        Linear(),
        math.inf,
        {"alpha": [0.5, 0.5, 0], "w": [1, 0], "b": -1, "objective": 0.5},
    ),
    "alpha-not-unique": (
        [[0, 0], [0, 1], [2, 0], [2, 1]],
        [-1, -1, 1, 1],
        Linear(),
        math.inf,
        {"alpha": [0.25, 0.25, 0.25, 0.25], "w": [1, 0], "b": -1, "objective": 0.5},
    ),
    "duplicate-points": (
        [[0, 0], [0, 0], [2, 0]],
        [-1, -1, 1],
        Linear(),
        math.inf,
        {"alpha": [0.25, 0.25, 0.5], "w": [1, 0], "b": -1, "objective": 0.5},
    ),
    "b-from-free-only": (
        [[0, 0], [3, 0], [2, 0], [6, 0]],
        [-1, -1, 1, 1],
        Linear(),
        10,
        {"w": [1 / 3, 0], "b": -1, "objective": 421 / 18},
    ),
    "no-free-support-vector": (
        [[0, 0], [1, 0], [2, 0]],
        [-1, 1, 1],
        Linear(),
        1,
        {"alpha": [1, 1, 0], "w": [1, 0], "b": -0.5, "objective": 1.5},
    ),
    "b-bounded-by-other-point": (
        [[0, 0], [1, 0], [1.2, 0]],
        [-1, 1, 1],
        Linear(),
        1,
        {"alpha": [1, 1, 0], "w": [1, 0], "b": -0.1, "objective": 1.5},
    ),
    "large-units": (
        [[0, 0], [10000.0, 0], [20000.0, 0]],
        [-1, 1, 1],
        Linear(),
        math.inf,
        {"alpha": [2e-08, 2e-08, 0], "w": [0.0002, 0], "b": -1, "objective": 2e-08},
    ),
    "far-from-origin": (
        [[2020, 50000], [2019, 50001], [2022, 50000], [2023, 49999]],
        [-1, -1, 1, 1],
        Linear(),
        math.inf,
        {"alpha": [0.5, 0, 0.5, 0], "w": [1, 0], "b": -2021, "objective": 0.5},
    ),
    "mixed-units": (
        [[20, 18000], [36, 21000], [46, 26000], [31, 140000]],
        [-1, -1, 1, 1],
        Linear(),
        1,
        {},
    ),
    "xor-linear-hard": (
        [[-1, -1], [1, 1], [-1, 1], [1, -1]],
        [-1, -1, 1, 1],
        Linear(),
        math.inf,
        {"error": NotSeparable},
    ),
    "xor-linear-soft": (
        [[-1, -1], [1, 1], [-1, 1], [1, -1]],
        [-1, -1, 1, 1],
        Linear(),
        1,
        {"alpha": [1, 1, 1, 1], "w": [0, 0], "b": 0, "objective": 4},
    ),
    "same-place-both-labels": (
        [[0, 0], [1, 1], [1, 1], [2, 0]],
        [-1, -1, 1, 1],
        Gaussian(1.0),
        math.inf,
        {"error": NotSeparable},
    ),
    "neural-indefinite": (
        [[-2, 0], [1, 1], [0, -3], [2, 1], [-1, 2], [3, -2]],
        [-1, -1, -1, 1, 1, 1],
        Neural(-1.0, 0.0),
        1,
        {"error": NotPositiveDefinite},
    ),
    "one-class": ([[0, 0], [1, 1]], [1, 1], Linear(), math.inf, {"error": BadData}),
}
MANY_ALPHAS = {"alpha-not-unique", "duplicate-points"}
MANY_BIASES = {"no-free-support-vector", "b-bounded-by-other-point", "xor-linear-soft"}


@pytest.mark.slow
@pytest.mark.parametrize("solve", [fit, solve_primal, solve_dual])
@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("name", CASES)
def test_the_exact_answer_is_found(name, sign, solve):
    X, t, kernel, C, expected = CASES[name]
    for order in itertools.islice(
        map(list, itertools.permutations(range(len(t)))), 0, 120, len(t) - 1
    ):
        problem = np.array(X)[order], sign * np.array(t)[order], kernel, C
        if "error" in expected:
            with pytest.raises(expected["error"]):
                solve(*problem)
            continue
        found = solve(*problem)
        assert found.gap <= 1e-6
        if solve is not fit:
            assert (found.solved_by, found.run.status) == ("cvxpy", "optimal")
        assert (found.alpha_unique, found.b_unique) == (
            name not in MANY_ALPHAS,
            name not in MANY_BIASES,
        )
        if "alpha" in expected:
            np.testing.assert_allclose(
                found.alpha, np.array(expected["alpha"])[order], rtol=1e-9, atol=0
            )
        if "w" in expected:
            np.testing.assert_allclose(sign * found.w, expected["w"], atol=1e-11)
        if "b" in expected:
            assert (sign * found.b, found.objective) == pytest.approx(
                (expected["b"], expected["objective"]), rel=1e-9
            )
        for *x, y in expected.get("decision", []):
            assert sign * found.decision([x]) == pytest.approx(y)
