"""A picture's plot or chart for a paper or a slide: on white, with its legend and settings."""

from collections.abc import Iterable
from textwrap import wrap

import numpy as np
import orjson
import plotly.io

from svm_core.numerals import decimal
from svm_core.repair import unrepaired
from svm_ui.drawing import marks
from svm_ui.drawing.charts import Chart
from svm_ui.drawing.notation import Notation
from svm_ui.drawing.payload import dumps
from svm_ui.drawing.picture import Picture
from svm_ui.drawing.plot import plot
from svm_ui.drawing.settings import kernel_text
from svm_ui.state.messages import PlotSize
from svm_ui.state.scene import Json

AREA = (720, 540)
MARGIN = {"l": 70, "r": 210, "t": 44, "b": 80}  # at the least
FONT_SIZE = 16
NARROW = set("abcdefghijklnopqrstuvxyz0123456789 .,:;()+−-")
LEGEND_LETTERS, CAPTION_LETTERS = 30, 90  # to a line
ON_PAPER = {
    "width": AREA[0] + MARGIN["l"] + MARGIN["r"],
    "height": AREA[1] + MARGIN["t"] + MARGIN["b"],
    "paper_bgcolor": marks.PAPER,
    "plot_bgcolor": marks.PAPER,
    "font": {"color": marks.INK, "size": FONT_SIZE, "family": "Helvetica, Arial, sans-serif"},
}


def _caption(picture: Picture) -> str:
    badge, machine = picture.notation.text(picture.badge), picture.machine
    if machine is None:
        return badge
    solution = machine.solution
    kernel, costs = unrepaired(solution.kernel), np.unique(solution.C).tolist()
    cost = " or ".join(map(decimal, costs)) if len(costs) < 3 else "a cost for each point"
    coordinates = ", ".join(["x₁", "x₂"][: machine.solution.X.shape[1] - 1])
    parts = [
        f"φ(x) = ({coordinates}, {machine.lifted_by})"
        if machine.lifted_by
        else f"k(x, z) = {kernel_text(picture.notation, kernel)}",
        "hard margin" if solution.is_hard else f"C = {cost}",
        "no bias" * (not solution.bias),
        "on standardised axes" * (picture.scene.scaling is not None),
        badge.lower(),
    ]
    return ", ".join(filter(None, parts))


def _width(lines: Iterable[str]) -> float:
    """In pixels, and on the generous side, since the reader's font is not known."""
    ems = (sum(0.6 if letter in NARROW else 1 for letter in line) for line in lines)
    return FONT_SIZE * max(ems, default=0)


def _broken(lines: list[str]) -> str:
    return "<br>".join(map(marks.literal, lines))


def plot_figure(picture: Picture) -> Json:
    """The axes keep their size, so that angles stay true. The paper grows to hold the words."""
    drawn, _ = plot(picture, PlotSize(AREA[0]))
    listed: list[str] = []
    for trace in drawn["data"]:
        lines = wrap(trace.pop("meta", {}).get("label", trace["name"]), LEGEND_LETTERS)
        trace["name"] = _broken(lines)
        listed += lines if trace.get("showlegend") else []
    caption, credit = wrap(_caption(picture), CAPTION_LETTERS), wrap(picture.scene.credit, 130)
    margin = {
        "l": max(MARGIN["l"], 40 + _width(drawn["layout"]["yaxis"]["ticktext"])),
        "r": max(MARGIN["r"], 70 + _width(listed)),
        "t": MARGIN["t"] + 22 * len(caption[1:]),
        "b": MARGIN["b"] + 15 * len(credit[1:]),
    }

    def beside(lines: list[str], size: int, y: int, anchor: str, shift: int) -> list[Json]:
        where = {"xref": "paper", "yref": "paper", "x": 0, "y": y, "yshift": shift}
        style = {"xanchor": "left", "yanchor": anchor, "align": "left", "font": {"size": size}}
        return [{"text": _broken(lines), "showarrow": False} | where | style] * bool(lines)

    drawn["layout"] |= ON_PAPER | {
        "width": round(AREA[0] + margin["l"] + margin["r"]),
        "height": AREA[1] + margin["t"] + margin["b"],
        "margin": margin | {"autoexpand": False},
        "showlegend": True,
        "annotations": beside(caption, FONT_SIZE, 1, "bottom", 8)
        + beside(credit, 11, 0, "top", -58),
    }
    return dict(orjson.loads(dumps(drawn)))


def chart_figure(chart: Chart, notation: Notation) -> Json:
    layout = chart.layout | ON_PAPER | {"margin": dict.fromkeys("lrtb", 44)}
    return dict(orjson.loads(notation.text(dumps({"data": chart.data, "layout": layout}))))


def html(figure: Json) -> str:
    config = {"displayModeBar": False}
    return str(plotly.io.to_html(figure, config, include_plotlyjs=True, validate=False))
