"""Many classes, from machines that each tell two apart."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from svm_core.arrays import Array, Indices, Mask
from svm_core.errors import BadData
from svm_core.solution import Fit, Solution


@dataclass(frozen=True)
class Machine:
    positive: int
    negative: int | None  # None stands for all the rest
    rows: Indices
    solution: Solution


@dataclass(frozen=True)
class Committee:
    """Its methods take each machine's y, stacked along the first axis, and answer by class."""

    classes: list[int]
    machines: list[Machine]

    def y(self, X: Array) -> Array:
        return np.array([machine.solution.decision(X) for machine in self.machines])

    def votes(self, y: Array) -> Indices:
        votes = np.zeros((len(self.classes), *y.shape[1:]), dtype=np.int8)
        for machine, values in zip(self.machines, y, strict=True):
            votes[self.classes.index(machine.positive)] += values > 0
            if machine.negative is not None:
                votes[self.classes.index(machine.negative)] += values <= 0
        return votes

    def tied(self, y: Array) -> Mask:
        votes = self.votes(y)
        return np.asarray((votes == votes.max(axis=0)).sum(axis=0) > 1)

    def leads(self, y: Array) -> Array:
        """Positive just where a class wins, and crossing 0 at the edge of its region.

        One against one, the most votes win outright. Against the rest, the largest y wins.
        """
        if self.machines[0].negative is None:
            return np.array([y[k] - np.delete(y, k, axis=0).max(axis=0) for k in range(len(y))])
        votes = self.votes(y)
        return signed_by((votes == votes.max(axis=0)) & ~self.tied(y), y)

    def predict(self, X: Array) -> Indices:
        """Each point's class, or −1 where none wins."""
        leads = self.leads(self.y(X))
        return np.where(leads.max(axis=0) > 0, np.array(self.classes)[leads.argmax(axis=0)], -1)


def signed_by(inside: Mask, y: Array) -> Array:
    """A field that is positive `inside`. Votes change where some y is 0, and so does its sign."""
    return np.asarray(np.where(inside, 1, -1) * (np.abs(y).min(axis=0) + 1e-100))


def _classes(labels: Indices) -> list[int]:
    classes: list[int] = np.unique(labels).tolist()
    if len(classes) < 2:
        raise BadData("There must be points of at least two classes.")
    return classes


def _machine(fit: Fit, X: Array, labels: Indices, positive: int, negative: int | None) -> Machine:
    rows = np.flatnonzero((labels == positive) | (labels == negative) | (negative is None))
    return Machine(
        positive, negative, rows, fit(X[rows], np.where(labels[rows] == positive, 1.0, -1))
    )


def one_against_one(fit: Fit, X: Array, labels: Indices) -> Committee:
    classes = _classes(labels)
    return Committee(
        classes, [_machine(fit, X, labels, *pair) for pair in combinations(classes, 2)]
    )


def one_against_rest(fit: Fit, X: Array, labels: Indices) -> Committee:
    classes = _classes(labels)
    return Committee(classes, [_machine(fit, X, labels, each, None) for each in classes])
