"""Colours, and plotly traces as plain dictionaries, which are far quicker to make than objects."""

import html
from collections.abc import Sequence
from typing import Literal

import numpy as np

from svm_core.arrays import Array
from svm_ui.state.scene import Json

INK, MUTED, GRID, PAPER, ACCENT = "#1c2330", "#5d6675", "#e6e9ee", "#ffffff", "#8a3fc4"
WRONG = "#c4271c"
# Adapted from Okabe and Ito's palette. The first two also differ in lightness, for grey print.
COLOURS = ("#0b66b2", "#e8890c", "#009e73", "#cc79a7", "#56b4e9", "#8c6d31")
SHAPES = ("circle", "square", "triangle-up", "diamond", "triangle-down", "cross")

# A symbol has one colour in prose, formulas and pictures. The score y and the class t are drawn in
# the colours of both classes, so their letters stay plain.
Symbol = Literal["w", "b", "a", "ξ", "y", "t"]
SYMBOLS: dict[Symbol, str] = {
    "w": "#08783e",
    "b": "#007489",
    "a": "#c0176f",
    "ξ": "#8a5a00",
    "y": INK,
    "t": INK,
}

IN_THE_DARK = {
    SYMBOLS["w"]: "#56d68c",
    SYMBOLS["b"]: "#45cfe0",
    SYMBOLS["a"]: "#ff86bd",
    SYMBOLS["ξ"]: "#dccb6e",
    INK: "#eef1f6",
    MUTED: "#a3adbd",
    GRID: "#2a313d",
    PAPER: "#11151c",
    ACCENT: "#cf9bf5",
    WRONG: "#ff8f85",
    COLOURS[0]: "#4aa3f0",
    COLOURS[1]: "#f5ab40",
    COLOURS[5]: "#c2a05a",
}


def literal(text: str) -> str:
    """Text that plotly shows as it is: no tags, no templates and no TeX."""
    return html.escape(text, quote=False).replace("%", "&#37;").replace("$", "&#36;")


def tint(colour: str, opacity: float) -> str:
    return f"{colour}{round(255 * opacity):02x}"


def of(symbol: Symbol, trace: Json) -> Json:
    """The trace stands for this symbol: pointing at either lights both."""
    return trace | {"symbol": symbol}


def _trace(name: str, points: Array, legend: bool, **style: object) -> Json:
    x, y = np.array(np.reshape(points, (-1, 2)).T, dtype=float, order="C")
    return {"name": name, "x": x, "y": y, "showlegend": legend, "hoverinfo": "skip", **style}


def line(
    name: str,
    path: Array,
    colour: str = INK,
    width: float = 2,
    dash: str = "solid",
    legend: bool = False,
) -> Json:
    style = {"color": colour, "width": width, "dash": dash, "simplify": False}
    return _trace(name, path, legend, mode="lines", line=style)


def area(name: str, path: Array, colour: str, opacity: float, legend: bool = False) -> Json:
    fill = {"fill": "toself", "fillcolor": tint(colour, opacity)}
    return line(name, path, colour, width=0, legend=legend) | fill


def dots(
    name: str,
    points: Array,
    colour: str,
    size: Array | float = 10,
    symbol: str = "circle",
    edge: tuple[str, float] = (PAPER, 1),
    legend: bool = False,
) -> Json:
    outline = {"color": edge[0], "width": edge[1]}
    marker = {"color": colour, "size": size, "symbol": symbol, "line": outline, "opacity": 1}
    return _trace(name, points, legend, mode="markers", marker=marker)


def rings(
    name: str,
    points: Array,
    colour: str,
    size: Array | float,
    width: float = 1.5,
    legend: bool = True,
) -> Json:
    return dots(name, points, colour, size, "circle-open", (colour, width), legend)


def texts(name: str, centres: Array, words: Sequence[str], colour: str, size: float) -> Json:
    font = {"color": colour, "size": size}
    return _trace(name, centres, False, mode="text", text=list(words), textfont=font)


def joined(paths: Sequence[Array]) -> Array:
    gap = np.full((1, 2), np.nan)
    return np.vstack([part for path in paths for part in (path, gap)])[:-1] if paths else gap[:0]


def rectangle(low: Array, high: Array) -> Array:
    return np.array([low, [high[0], low[1]], high, [low[0], high[1]], low])


def segments(starts: Array, ends: Array) -> Array:
    return np.stack([starts, ends, np.full(np.shape(starts), np.nan)], axis=1).reshape(-1, 2)


def arrows(starts: Array, ends: Array, head: float) -> Array:
    along = ends - starts
    lengths = np.linalg.norm(along, axis=1, keepdims=True)
    back = along / np.maximum(lengths, 2 * head) * head
    side = back[:, ::-1] * [0.45, -0.45]
    gap = np.full(starts.shape, np.nan)
    parts = [starts, ends, gap, ends - back + side, ends, ends - back - side, gap]
    return np.stack(parts, axis=1).reshape(-1, 2)
