"""The app: everything between `svm_core` and the screen."""

from __future__ import annotations  # so that a notebook can show the signature

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from svm_core import Solution


def plot(solution: Solution) -> Any:
    """The app's picture of a solution in one or two dimensions, as a plotly figure."""
    from svm_ui.drawing.notebook import figure_of

    return figure_of(solution)
