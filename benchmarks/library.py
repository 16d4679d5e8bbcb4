"""The library beside scikit-learn's SVC: time from cold, `compare`, and memory."""

import argparse
import multiprocessing
import resource
import sys
from functools import partial

import numpy as np
from sklearn.datasets import make_classification, make_gaussian_quantiles
from sklearn.svm import SVC

from benchmarks.report import heading, median_ms, row, times
from svm_core import Gaussian, Linear, Polynomial, compare, fit, read_points

SIZES = (100, 300, 1000, 3000, 10_000)
AXIS = np.linspace(-3, 3, 200)
GRID = np.stack(np.meshgrid(AXIS, AXIS), axis=-1).reshape(-1, 2)
KERNELS = {
    "linear": (Linear(), {"kernel": "linear"}),
    "cubic": (Polynomial(3), {"kernel": "poly", "degree": 3, "gamma": 1, "coef0": 1}),
    "Gaussian": (Gaussian(0.5), {"kernel": "rbf", "gamma": 2}),
}


def clusters(size):
    X, y = make_classification(size, 2, n_redundant=0, flip_y=0.05, random_state=3)
    return X, 2.0 * y - 1


def quantiles(size):
    X, y = make_gaussian_quantiles(n_samples=size, n_classes=2, random_state=0)
    return X + np.random.default_rng(0).normal(0, 0.2, X.shape), 2.0 * y - 1


def against_svc(problems):
    heading(
        "Cold fit plus a 200 × 200 grid, C = 1, in ms",
        "Data",
        "Kernel",
        "Points",
        "Ours",
        "SVC",
        "Speed-up",
        "Our fit",
        "SVC's fit",
        "Speed-up",
        "`compare`",
    )
    for name, X, t in problems:
        for title, (kernel, settings) in KERNELS.items():
            ours, theirs = partial(fit, X, t, kernel, 1), partial(SVC(**settings).fit, X, t)
            our_fit, their_fit = median_ms(ours, 0.3), median_ms(theirs, 0.3)
            whole = our_fit + median_ms(partial(ours().decision_grid, AXIS, AXIS), 0.1)
            their_whole = their_fit + median_ms(partial(theirs().decision_function, GRID), 0.1, 1)
            both = median_ms(partial(compare, X, t, kernel, 1), 0.3)
            row(
                name,
                title,
                len(t),
                whole,
                their_whole,
                times(their_whole / whole),
                our_fit,
                their_fit,
                times(their_fit / our_fit),
                both if compare(X, t, kernel, 1).agree else "not confirmed",
            )


def cost(solver, size):
    """In a fresh process: its peak memory in MB, and how much of that the fit added."""
    unit = 2**20 if sys.platform == "darwin" else 2**10
    kernel, settings = KERNELS["Gaussian"]
    train = partial(fit, kernel=kernel, C=1) if solver == "ours" else SVC(**settings).fit
    train(*clusters(20))
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    milliseconds = median_ms(partial(train, *clusters(size)), 0, 1)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return milliseconds, peak / unit, (peak - before) / unit


def memory():
    heading(
        "One Gaussian fit in a fresh process",
        "Solver",
        "Points",
        "ms",
        "Peak MB",
        "MB added by the fit",
    )
    for solver in ("ours", "SVC"):
        for size in (1000, 10_000):
            with multiprocessing.get_context("forkserver").Pool(1) as pool:
                row(solver, size, *pool.apply(cost, (solver, size)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--banana", help="the path of Rätsch's banana.dat, in KEEL's format")
    banana = parser.parse_known_args()[0].banana
    memory()
    problems = [(shape.__name__, *shape(size)) for shape in (clusters, quantiles) for size in SIZES]
    if banana:
        points = read_points(banana)
        problems.append(("banana", points.X, points.t))
    against_svc(problems)


if __name__ == "__main__":
    main()
