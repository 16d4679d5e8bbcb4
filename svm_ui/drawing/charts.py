"""Layouts for the main plot and for the chart that a lesson shows beside it."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from svm_core.arrays import Array, Indices
from svm_ui.drawing.marks import COLOURS, GRID, INK, MUTED, PAPER, SHAPES, SYMBOLS, Symbol, dots, of
from svm_ui.state.knobs import Knobs
from svm_ui.state.messages import Patch
from svm_ui.state.scene import Json

CLEAR = "rgba(0,0,0,0)"
FONT = '"Source Sans", "Source Sans Pro", system-ui, sans-serif'
TWO_SIDED = [[0, COLOURS[1]], [0.5, PAPER], [1, COLOURS[0]]]
ONE_SIDED = [[0, PAPER], [1, COLOURS[0]]]


EYE = {"x": 0.6, "y": -1.75, "z": 0.45}


@dataclass(frozen=True)
class Target:
    at: tuple[float, float]
    patch: Patch


@dataclass
class Chart:
    """A plotly figure. The stage gives it its size."""

    description: str  # what a screen reader says of it
    data: list[Json]
    layout: Json
    targets: list[Target] = field(default_factory=list)  # a click applies the nearest


def pairs(x: ArrayLike, y: ArrayLike) -> Array:
    return np.column_stack(np.broadcast_arrays(np.atleast_1d(x), np.atleast_1d(y))).astype(float)


def axis(title: str = "", symbol: Symbol | None = None, /, **more: object) -> Json:
    """The title of an axis that measures a symbol has that symbol's colour."""
    return {
        "title": {"text": title, "standoff": 6, "font": {"color": SYMBOLS[symbol or "y"]}},
        "gridcolor": GRID,
        "linecolor": MUTED,
        "zeroline": False,
        "fixedrange": True,
        "automargin": True,
        "exponentformat": "power",
        **more,
    }


def layout(**more: object) -> Json:
    return {
        "paper_bgcolor": CLEAR,
        "plot_bgcolor": CLEAR,
        "font": {"color": INK, "size": 13, "family": FONT},
        "hoverlabel": {"bgcolor": PAPER, "bordercolor": MUTED, "font": {"color": INK}},
        "hovermode": "closest",
        "dragmode": False,
        "showlegend": False,
        **more,
    }


def chart(description: str, traces: list[Json], x: Json, y: Json, **more: object) -> Chart:
    has_legend = any(trace.get("showlegend") for trace in traces)
    settings = layout(
        xaxis=x,
        yaxis=y,
        margin={"l": 10, "r": 12, "t": 28 if has_legend else 8, "b": 10},
        showlegend=has_legend,
        legend={"orientation": "h", "y": 1, "yanchor": "bottom", "itemclick": False},
    )
    return Chart(description, traces, settings | more)


def chart_3d(
    description: str, traces: list[Json], titles: tuple[str, str, str], knobs: Knobs
) -> Chart:
    """The browser keeps the way that the learner has turned it in three knobs."""
    eye = {name: knobs.number(f"eye {name}", start, -50, 50) for name, start in EYE.items()}
    axes = {
        f"{name}axis": {
            "title": {"text": title},
            "gridcolor": MUTED,
            "zeroline": False,
            "showticklabels": False,
            "showspikes": False,
            "nticks": 4,
        }
        for name, title in zip("xyz", titles, strict=True)
    }
    scene = {
        **axes,
        "aspectmode": "manual",
        "aspectratio": {"x": 1.04, "y": 0.78, "z": 0.85},
        "camera": {"eye": eye, "center": {"z": -0.1}},
        "dragmode": "turntable",
        "hovermode": False,
    }
    margin = dict.fromkeys("lrtb", 0)
    settings = layout(scene=scene, margin=margin, uirevision="kept", dragmode="turntable")
    return Chart(description, traces, settings)


def in_3d(trace: Json, z: Array) -> Json:
    """A line or dots, raised to these heights."""
    raised = trace | {"type": "scatter3d", "z": np.ascontiguousarray(z)}
    if "line" in trace:
        raised["line"] = {"color": trace["line"]["color"], "width": 2.5 * trace["line"]["width"]}
    return raised


def bars(name: str, x: ArrayLike, y: ArrayLike, colour: str, **more: object) -> Json:
    across, up = pairs(x, y).T.copy()
    trace = {"type": "bar", "name": name, "x": across, "y": up, "marker": {"color": colour}}
    return trace | {"hoverinfo": "y", "showlegend": False, **more}


def heatmap(values: ArrayLike, **more: object) -> Json:
    trace = {"type": "heatmap", "z": np.ascontiguousarray(values), "colorscale": ONE_SIDED}
    return trace | {"showscale": False, "hoverinfo": "skip", **more}


def class_dots(points: Array, t: Array, size: float = 8) -> list[Json]:
    """Points in a chart, in the colours and shapes that they have on the plot."""
    return [
        of("t", dots(name, points[t == label], COLOURS[k], size, SHAPES[k], (PAPER, 0.5)))
        for k, (label, name) in enumerate(((1, "+1"), (-1, "−1")))
    ]


def thinned(count: int, most: int = 300) -> Indices:
    """Rows spread evenly through a list that is too long for a small chart."""
    return np.unique(np.linspace(0, count - 1, min(count, most)).astype(int))
