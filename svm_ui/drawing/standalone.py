"""A picture's plot or chart for a paper or a slide: on white, with its legend and settings."""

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
MARGIN = {"l": 70, "r": 210, "t": 44, "b": 80, "autoexpand": False}
ON_PAPER = {
    "width": AREA[0] + MARGIN["l"] + MARGIN["r"],
    "height": AREA[1] + MARGIN["t"] + MARGIN["b"],
    "paper_bgcolor": marks.PAPER,
    "plot_bgcolor": marks.PAPER,
    "font": {"color": marks.INK, "size": 16, "family": "Helvetica, Arial, sans-serif"},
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


def plot_figure(picture: Picture) -> Json:
    drawn, _ = plot(picture, PlotSize(AREA[0]))
    for trace in drawn["data"]:
        trace["name"] = marks.literal(trace.pop("meta", {}).get("label", trace["name"]))
    credit = {"text": marks.literal(picture.scene.credit), "showarrow": False, "font": {"size": 11}}
    where = {"xref": "paper", "yref": "paper", "x": 0, "y": 0, "xanchor": "left", "yshift": -76}
    drawn["layout"] |= ON_PAPER | {
        "margin": MARGIN,
        "showlegend": True,
        "title": {"text": _caption(picture), "font": {"size": 16}, "x": 0, "xref": "paper"},
        "annotations": [credit | where] * bool(picture.scene.credit),
    }
    return dict(orjson.loads(dumps(drawn)))


def chart_figure(chart: Chart, notation: Notation) -> Json:
    layout = chart.layout | ON_PAPER | {"margin": dict.fromkeys("lrtb", 44)}
    return dict(orjson.loads(notation.text(dumps({"data": chart.data, "layout": layout}))))


def html(figure: Json) -> str:
    config = {"displayModeBar": False}
    return str(plotly.io.to_html(figure, config, include_plotlyjs=True, validate=False))
