"""A stand-alone script, on numpy and cvxpy alone, that solves both problems and compares them."""

import inspect
import textwrap
from collections.abc import Sequence

from svm_core.dual import dual_problem
from svm_core.primal import primal_problem
from svm_core.repair import Repaired, unrepaired
from svm_core.solution import Solution

TEMPLATE = '''\
"""A support vector machine's primal and dual. Needs: pip install numpy cvxpy"""

import math

import cvxpy as cp
import numpy as np

Array = np.ndarray
Cost = float | np.ndarray

axes = {axes}
classes = {classes}  # +1, then -1
X = np.array(
{points}
)
t = np.array(
{labels}
)
C = {C}
bias = {bias}


{primal}

{dual}

{prepare}{kernel}

# Features with Phi @ Phi.T = K. Centring changes only b, and dropping negative eigenvalues
# changes only a kernel that is not valid.
if bias:
    K = K - K.mean(axis=0) - K.mean(axis=1)[:, None] + K.mean()
values, vectors = np.linalg.eigh(K)
kept = values > {cutoff} * abs(values).max()
Phi = vectors * np.sqrt(values * kept)
Phi = Phi[:, kept] if kept.any() else Phi

# Solvers do best when the multipliers are near 1, so count them in this unit.
unit = {unit}
primal = unit * primal_problem(Phi * math.sqrt(unit), t, C / unit, bias).solve(cp.CLARABEL)
dual = unit * dual_problem(Phi @ Phi.T * unit, t, C / unit, bias).solve(cp.CLARABEL)

print(f"primal = {{primal:.8g}}")
print(f"dual   = {{dual:.8g}}")
expected = {objective!r}  # as certified by SVM Lab
if all(math.isclose(value, expected, rel_tol=1e-5) for value in (primal, dual)):
    print("The primal and the dual agree.")
else:
    print(f"Both should be {{expected:.8g}}: this problem needs more digits than cvxpy kept.")
'''

MAX_POINTS = 2000  # the script keeps the whole Gram matrix


def python_script(solution: Solution, axes: Sequence[str], classes: Sequence[str]) -> str:
    repaired = isinstance(solution.kernel, Repaired)
    kernel = unrepaired(solution.kernel)

    def wrapped(values: object) -> str:
        return textwrap.fill(repr(values), 96, initial_indent="    ", subsequent_indent="     ")

    C = "math.inf  # the hard margin" if solution.is_hard else repr(solution.C)
    if not isinstance(solution.C, float):
        C = f"np.array(  # a cost for each point\n{wrapped(solution.C.tolist())}\n)"
    is_movable = solution.bias and kernel.origin(solution.X).any()
    return TEMPLATE.format(
        axes=ascii(list(axes)),
        classes=ascii(list(classes)),
        points=wrapped(solution.X.tolist()),
        labels=wrapped(solution.t.astype(int).tolist()),
        C=C,
        bias=solution.bias,
        primal=inspect.getsource(primal_problem),
        dual=inspect.getsource(dual_problem),
        prepare="X = X - X.mean(axis=0)\n" if is_movable else "",
        kernel=kernel.code(solution.X.shape[1]),
        cutoff="1e-10" if repaired else "1e-15",
        unit=f"{solution.alpha[solution.support].mean():.3g}",
        objective=solution.objective,
    )
