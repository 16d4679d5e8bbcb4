"""A solution's picture for a notebook, with no Streamlit and no browser code."""

import numpy as np
import plotly.graph_objects as go

from svm_core import BadData, Linear, Solution
from svm_core.contours import on_plane
from svm_core.numerics.budget import quiet_arithmetic
from svm_ui.drawing.lines import draw_weights, line_of
from svm_ui.drawing.machine import draw_machine
from svm_ui.drawing.notation import notation_named
from svm_ui.drawing.picture import Layout, Picture
from svm_ui.drawing.standalone import plot_figure
from svm_ui.state.patches import fitted_view
from svm_ui.state.scene import Scene


def figure_of(solution: Solution) -> go.Figure:
    if not isinstance(solution, Solution):
        raise BadData("plot takes a Solution, such as fit's, or an SVMClassifier's solution_.")
    dimensions = solution.X.shape[1]
    if dimensions > 2:
        raise BadData(f"A plot has room for two features, not {dimensions}. Fit on two of them.")
    points = on_plane(solution.X)
    view, axes = fitted_view(points, None), ("x" if dimensions == 1 else "x₁", "x₂")
    scene = Scene(
        points, np.where(solution.t > 0, 0, 1), axes, view=view, home=view, dimensions=dimensions
    )
    picture = Picture(scene, notation_named(""), Layout.SCENE, frozenset())
    with quiet_arithmetic():
        draw_machine(picture, solution)
        if isinstance(solution.kernel, Linear) and dimensions == 2 and not solution.flat:
            draw_weights(picture, line_of(solution))
    figure = plot_figure(picture)
    # "symbol" ties a trace to the canvas's formulas, and is none of plotly's properties.
    traces = [
        {key: value for key, value in trace.items() if key != "symbol"} for trace in figure["data"]
    ]
    return go.Figure(traces, figure["layout"])
