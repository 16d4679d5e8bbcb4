"""Exercises, each made from a seed and checked by the solver. A new one is one subclass."""

from svm_ui.exercises import beyond, lines, multipliers  # noqa: F401  (they register themselves)
from svm_ui.exercises.exercise import REGISTERED, Exercise

EXERCISES = {kind.slug: kind for kind in sorted(REGISTERED, key=lambda kind: kind.lesson)}

__all__ = ["EXERCISES", "Exercise"]
