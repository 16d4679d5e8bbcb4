"""A picture's main plot as a plotly figure, in the axes' own units."""

import math
from functools import lru_cache

import numpy as np

from svm_core.arrays import Array
from svm_core.numerals import decimal
from svm_ui.drawing import charts, labels, marks
from svm_ui.drawing.machine import point_size
from svm_ui.drawing.names import class_names
from svm_ui.drawing.picture import Picture
from svm_ui.state.messages import PlotSize
from svm_ui.state.scene import Json, Scene

MOST_TICKS = 8
SEE_THROUGH_FROM = 500  # points; so that the class drawn last does not bury the other


@lru_cache(256)
def ticks(low: float, high: float) -> list[tuple[float, str]]:
    """Round values and their text."""
    power = 10.0 ** math.floor(math.log10((high - low) / MOST_TICKS))
    step = next(k * power for k in (1, 2, 5, 10) if (high - low) / (k * power) <= MOST_TICKS)
    values = (k * step for k in range(math.ceil(low / step), math.floor(high / step) + 1))
    return [(value, decimal(value, 12, beside=step)) for value in values]


def painted_axes(scene: Scene) -> Json:
    """For a browser that has no plotly to draw them, or none yet."""
    is_line = scene.dimensions == 1
    return {
        "ticks": [ticks(*scene.view[:2]), [] if is_line else ticks(*scene.view[2:])],
        "titles": [scene.axes[0], "" if is_line else scene.axes[1]],
    }


def _point_traces(picture: Picture, hover: bool) -> list[Json]:
    scene, machine = picture.scene, picture.machine
    classes = scene.labels if picture.many_classes else np.minimum(scene.labels, 1)
    present = np.ones(len(classes), dtype=bool)
    present[picture.faded] = False
    size, grey = point_size(len(classes)), marks.tint(marks.MUTED, 0.8)
    traces = [marks.dots("left out", scene.X[~present], grey, 0.7 * size, legend=True)]
    place = "%{x:.6~g}" if scene.dimensions == 1 else "(%{x:.6~g}, %{y:.6~g})"
    told, columns = "Point %{customdata[0]} at " + place, [np.arange(len(classes)) + 1.0]
    if machine and len(machine.rows) == present.sum():
        told += "<br>@a = %{customdata[1]:.4~g}<br>@t·@y(x) = %{customdata[2]:.4~g}"
        columns += [np.zeros(len(classes)), np.zeros(len(classes))]
        columns[1][machine.rows], columns[2][machine.rows] = (
            machine.solution.alpha,
            machine.solution.ty,
        )
    for k, name in enumerate(class_names(scene, picture.many_classes)):
        rows = present & (classes == k)
        key = f"class {k + 1}" if picture.many_classes else ("class +1", "class −1")[k]
        colour, edge = marks.COLOURS[k], (marks.PAPER, 1)
        if len(classes) > SEE_THROUGH_FROM:
            colour, edge = marks.tint(colour, 0.75), (marks.PAPER, 0)
        width = size * (1, 0.9, 1.2, 0.9, 1.2, 1.1)[k]  # so that the shapes weigh the same
        trace = marks.of(
            "t", marks.dots(key, scene.X[rows], colour, width, marks.SHAPES[k], edge, True)
        )
        trace["meta"] = {"label": name}
        if hover:
            del trace["hoverinfo"]
            trace["customdata"] = np.column_stack(columns)[rows]
            trace["hovertemplate"] = picture.notation.text(told) + "<extra></extra>"
        traces.append(trace)
    return traces


def plot(picture: Picture, size: PlotSize, hover: bool = True) -> tuple[Json, int]:
    """The figure, and the count of labels for which it has no room at this size."""
    scene, say = picture.scene, picture.notation.text
    spans = np.subtract(scene.view[1::2], scene.view[::2])
    means, scales = np.reshape(scene.scaling or (0, 0, 1, 1), (2, 2))

    def own(trace: Json, k: int) -> Array:
        """Shading has many corners and needs few digits: a tenth of a pixel will do."""
        digits = (4 if "fill" in trace else 6) - math.floor(math.log10(spans[k]))
        return np.asarray(trace["xy"[k]] * scales[k] + means[k]).round(digits)

    across = charts.pairs(scene.box[:2], 0)
    number_line = [marks.line("number line", across, marks.MUTED, 1.5)] * (scene.dimensions == 1)
    traces = [*picture.under, *number_line, *_point_traces(picture, hover), *picture.over]
    written, unwritten = labels.placed(picture.labels, traces, scene.box, size)
    axes = {
        f"{letter}axis": charts.axis(
            marks.literal(name),
            range=scene.view[2 * k : 2 * k + 2],
            showline=True,
            mirror=True,
            automargin=False,
        )
        for k, (letter, name) in enumerate(zip("xy", scene.axes, strict=True))
    }
    values, texts = zip(*ticks(*scene.view[2:]), strict=True)
    # The margin is made for these labels.
    axes["yaxis"] |= {"tickvals": values, "ticktext": texts, "ticklabeloverflow": "allow"}
    if scene.dimensions == 1:
        axes["yaxis"] |= {"title": {"text": ""}, "showticklabels": False, "showgrid": False}
    data = [
        each | {"name": say(each["name"]), "x": own(each, 0), "y": own(each, 1)}
        for each in traces + written
    ]
    return {"data": data, "layout": charts.layout(**axes)}, unwritten
