"""What several test files share."""

import math
import subprocess
from pathlib import Path

import numpy as np
import pytest

from svm_core import Gaussian, Linear, Polynomial, fit
from svm_core.datasets import DATASETS, signs

ROOT = Path(__file__).parents[1]
SHARED = ROOT.parent / "shared"
needs_public_data = pytest.mark.skipif(
    not (SHARED / "data").exists(), reason="no public data files"
)

AWKWARD = [
    "=SUM(A1:A9)",
    "<b>x</b> <a href='/'>%{y}</a>",
    r"$\input{x}$ 100% #1 & _ ^ ~ @w",
    '"""; raise SystemExit(9) #',
    "Größe; 長さ, **m** :red[x]",
]


def data(name, size=None, noise=None, seed=0):
    X, classes = DATASETS[name].make(size, noise, seed)
    return X, signs(classes)


def solved(name, kernel=None, C=None, **options):
    dataset = DATASETS[name]
    return fit(*data(name, **options), kernel or dataset.kernel, C or dataset.C)


def random_problem(seed):
    """Noisy data and a soft margin, or clean and a hard one; small, or past a working set."""
    random = np.random.default_rng(seed)
    kernel = [Linear(), Polynomial(3), Gaussian(0.4), Gaussian(1.5)][seed % 4]
    size = int(random.choice([12, 40, 90, 400]))
    if seed % 3 == 0:
        return *data("blobs", size, seed=seed), kernel, math.inf
    return *data("moons", size, 0.5, seed), kernel, float(random.choice([0.03, 1, 50]))


def pieces(path):
    """The stretches of a path between its rows of NaN."""
    parts = np.split(path, np.flatnonzero(np.isnan(path[:, 0])))
    return [part[~np.isnan(part[:, 0])] for part in parts]


def distance_to(path, points):
    starts, along = path[:-1], np.diff(path, axis=0)
    offsets = points[:, None] - starts
    share = np.clip((offsets * along).sum(axis=2) / ((along**2).sum(axis=1) + 1e-300), 0, 1)
    return np.nanmin(np.linalg.norm(offsets - share[..., None] * along, axis=2), axis=1)


def is_inside(path, points):
    """By counting the edges that a ray from each point crosses."""
    (x1, y1), (x2, y2), (x, y) = path[:-1].T, path[1:].T, points.T[..., None]
    with np.errstate(all="ignore"):
        crossed = ((y1 > y) != (y2 > y)) & (x < x1 + (y - y1) * (x2 - x1) / (y2 - y1))
    return crossed.sum(axis=1) % 2 == 1


def assert_compiles(latex, folder):
    (folder / "worked.tex").write_text(latex, encoding="ascii")
    flags = ["-halt-on-error", "-interaction=nonstopmode", "-no-shell-escape"]
    command = ["pdflatex", *flags, "worked.tex"]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=60)
    assert result.returncode == 0, result.stdout[-800:]
