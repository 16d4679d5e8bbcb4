"""Layouts for the main plot and for the chart that a lesson shows beside it."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from svm_core.arrays import Array, Indices
from svm_core.numerals import decimal
from svm_ui.drawing.marks import (
    ACCENT,
    COLOURS,
    GRID,
    INK,
    MUTED,
    PAPER,
    SHAPES,
    SYMBOLS,
    Symbol,
    dots,
    of,
)
from svm_ui.state.messages import Patch
from svm_ui.state.scene import Json

CLEAR = "rgba(0,0,0,0)"
FONT = '"Source Sans", "Source Sans Pro", system-ui, sans-serif'
TWO_SIDED = [[0, COLOURS[1]], [0.5, PAPER], [1, COLOURS[0]]]
ONE_SIDED = [[0, PAPER], [1, COLOURS[0]]]
RULED = {"zeroline": True, "zerolinecolor": MUTED}  # for an axis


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
    angles: dict[str, float] | None = None  # of a 3-D view, which a drag turns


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


def bars(name: str, x: ArrayLike, y: ArrayLike, colour: str, **more: object) -> Json:
    across, up = pairs(x, y).T.copy()
    trace = {"type": "bar", "name": name, "x": across, "y": up, "marker": {"color": colour}}
    return trace | {"hoverinfo": "y", "showlegend": False, **more}


def waterfall(
    description: str,
    names: list[str],
    terms: Array,
    looks: list[tuple[Symbol | None, str]],
    title: str,
) -> Chart:
    """Each term's bar starts where the last one ended, and a final bar is their total."""
    sums, size = np.cumsum(terms), float(np.abs(terms).sum())
    heights, bases = np.append(terms, sums[-1]), np.append(sums - terms, 0)
    texts = np.array([decimal(height, 3, size) for height in heights.tolist()])
    looks, order, traces = [*looks, ("y", INK)], np.arange(len(heights)), []
    for symbol, colour in dict.fromkeys(looks):
        mine = [look == (symbol, colour) for look in looks]
        written = {"text": texts[mine].tolist(), "textposition": "outside", "cliponaxis": False}
        trace = bars("term", order[mine], heights[mine], colour, base=bases[mine], **written)
        traces.append(trace | {"width": 0.8, "symbol": symbol, "hoverinfo": "skip"})
    low, high = min(0, sums.min()), max(0, sums.max())
    reach = np.array([low, high]) + (high - low or 1) * np.array([-0.13, 0.13])
    across = axis(title, tickvals=order, ticktext=names, tickangle=0)
    up = axis("Running total", range=reach.tolist(), **RULED)
    return chart(description, traces, across, up, barmode="overlay")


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


def upright(x: float) -> Json:
    """A line from the top of a chart to its foot, which marks the present setting."""
    place = {"x0": x, "x1": x, "y0": 0, "y1": 1, "yref": "paper"}
    return {"type": "line", "line": {"color": ACCENT, "width": 1.5}, **place}


def with_support(alpha: Array, most: int = 300) -> Indices:
    """Every support vector, and the other points thinned out."""
    others = np.flatnonzero(alpha == 0)
    return np.union1d(np.flatnonzero(alpha), others[thinned(len(others), most)])
