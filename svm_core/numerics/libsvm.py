"""A first guess at the multipliers, from libsvm's SMO, for kernels that few features cannot mimic.

libsvm is handed a Gram matrix, which one matrix product makes far sooner than libsvm's own loops
would. Of many points, it sees a sample first, and then those that the last machine left near the
margin or beyond it. Its answer is loose, and nothing rests on it.

See Chang and Lin, "LIBSVM: a library for support vector machines", ACM TIST 2 (2011).
"""

import numpy as np
from sklearn import config_context
from sklearn.svm import SVC

from svm_core.arrays import Array, Indices
from svm_core.kernels import Gaussian, Kernel, Linear, Polynomial
from svm_core.numerics.budget import MAX_GRAM_POINTS, Deadline
from svm_core.numerics.problem import Candidate, Problem
from svm_core.numerics.spaces import GramSpace

WHOLE_POINTS = 1200  # up to here, libsvm sees them all at once
SAMPLE_SHARE, SAMPLE_SIZES = 0.2, (100, 1000)  # of each class
NEAR = 1.2  # a point joins the next run if its t·y(x) is below this
MISSED = 0.03  # there is a next run if a point that was left out is this far inside the margin
MANY = 0.5  # past this share of the points, a run on all of them is the quickest way
GROWTH, SPARE = 1.5, 100  # a run takes in so many points for each support vector, and so many more
MAX_RUNS = 4
SAMPLE_TOLERANCE, TOLERANCE = 0.1, 1e-3
HARD_COST = 1e9  # stands in for infinity, in units of 1/k(x, x)
STEPS_PER_POINT = 40

# libsvm can be neither paused nor stopped, so its steps are limited beforehand.
MAX_WORK = 3e8  # steps times points
OWN_KERNEL_FEATURES = 100  # with more, its own loops are too slow to be of use
OWN_KERNEL_SECONDS = 3e-9  # allowed for each step, point and feature


class QuietSVC(SVC):  # type: ignore[misc]
    def _warn_from_fit_status(self) -> None:
        """`fit_status_` tells if it ran out of steps. Muting a warning is not safe in threads."""


def settings_for(kernel: Kernel) -> dict[str, object] | None:
    """SVC's arguments for this kernel, if libsvm has it."""
    if isinstance(kernel, Gaussian):
        return {"kernel": "rbf", "gamma": kernel.gamma}
    if isinstance(kernel, Polynomial):
        shape = {"degree": kernel.degree, "gamma": kernel.scale, "coef0": kernel.constant}
        return {"kernel": "poly", **shape}
    return {"kernel": "linear"} if isinstance(kernel, Linear) else None


def loose_answer(problem: Problem, space: GramSpace, like: Candidate | None) -> Candidate:
    """A machine of the same points, if there is one, takes the place of the sample's."""
    t, n = problem.t, len(problem.t)
    costs = np.minimum(problem.C, HARD_COST / space.largest)

    def run(rows: Indices, weight: Array | float, tolerance: float) -> Candidate:
        problem.deadline.check()
        a = np.zeros(n)
        a[rows], b = _smo(space, rows, t[rows], costs[rows] * weight, tolerance, problem.deadline)
        return problem.candidate(a, b)

    support: float
    if like:
        y, support = like.y, int((like.a > 0).sum())
    elif n > WHOLE_POINTS:
        weights = _sample(t)
        found = run(rows := np.flatnonzero(weights), weights[rows], SAMPLE_TOLERANCE)
        y, support = found.y, weights[found.a > 0].sum()
    else:
        y, support = np.zeros(n), n
    is_in = np.zeros(n, dtype=bool)
    for runs_left in reversed(range(MAX_RUNS)):
        nearest = np.argsort(t * y)[: int(GROWTH * support) + SPARE]
        is_in[nearest[(t * y)[nearest] < NEAR]] = True
        is_in |= is_in.mean() > MANY or not runs_left
        rows = np.flatnonzero(is_in)
        if not _own_kernel(space):
            rows = np.sort(rows[np.argsort((t * y)[rows])[:MAX_GRAM_POINTS]])
        found = run(rows, 1, TOLERANCE)
        y, support = found.y, int((found.a > 0).sum())
        if (is_in | (t * y > 1 - MISSED)).all():
            break
    return found


def _sample(t: Array) -> Array:
    """How many points each stands for, or 0. The classes are sampled apart, as one may be rare."""
    weights, random = np.zeros(len(t)), np.random.default_rng(0)
    for rows in (np.flatnonzero(t > 0), np.flatnonzero(t < 0)):
        chosen = random.permutation(rows)[: int(np.clip(SAMPLE_SHARE * len(rows), *SAMPLE_SIZES))]
        weights[chosen] = len(rows) / max(len(chosen), 1)
    return weights


def _own_kernel(space: GramSpace) -> dict[str, object] | None:
    """For more points than a Gram matrix may hold, libsvm can compute the kernel as it goes."""
    is_suited = space.bias and space.X.shape[1] <= OWN_KERNEL_FEATURES
    return settings_for(space.kernel) if is_suited else None


def _smo(
    space: GramSpace, rows: Indices, t: Array, costs: Array, tolerance: float, deadline: Deadline
) -> tuple[Array, float]:
    n = max(len(rows), 1)
    if n > MAX_GRAM_POINTS and (settings := _own_kernel(space)):
        given = space.X[rows]
        steps = deadline.left / (OWN_KERNEL_SECONDS * n * (given.shape[1] + 8))
    else:
        given, settings, steps = space.gram_to_read(rows), {"kernel": "precomputed"}, MAX_WORK / n
    if not space.bias:
        # libsvm insists on Σ aₙtₙ = 0. Mirroring points through the origin leaves a machine with
        # no bias as it is, and gives them alternating labels, for which that nearly holds anyway.
        mirror = t * (t := np.resize([1.0, -1.0], len(t)))
        given = given * mirror
        given *= mirror[:, None]
    steps = int(np.clip(steps, 1, STEPS_PER_POINT * n))
    machine = QuietSVC(C=1, tol=tolerance, max_iter=steps, random_state=0, **settings)
    a = np.zeros(len(rows))
    try:
        with config_context(assume_finite=True, skip_parameter_validation=True):
            machine.fit(given, t, sample_weight=costs)
    except ValueError:  # the points are of one class, or too large for its single precision
        return a, 0.0
    a[machine.support_] = np.abs(machine.dual_coef_[0])
    return a, float(machine.intercept_[0]) * space.bias
