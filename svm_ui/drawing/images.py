"""Points with 64 features, drawn as the 8 × 8 images that they are."""

from dataclasses import dataclass, field

import numpy as np

from svm_core.arrays import Array
from svm_core.theory.real_data import SIDE
from svm_ui.drawing import charts, marks
from svm_ui.drawing.charts import pairs
from svm_ui.state.scene import Json

PITCH = SIDE + 1  # from one image of a sheet to the next, in pixels


@dataclass
class Sheet:
    """Images and captions, placed from the top left corner. Positive values are in class +1's
    colour and negative ones in class −1's, and ±1 is the deepest."""

    width: float
    height: float
    traces: list[Json] = field(default_factory=list)

    def images(
        self,
        name: str,
        values: Array,
        left: float,
        top: float,
        columns: int = 1,
        zoom: float = 1,
        is_signed: bool = True,
    ) -> Array:
        """Lay these out in rows. Returns the middle of each image's lower edge.

        An image that is not signed is in plain ink.
        """
        values = np.reshape(values, (-1, SIDE, SIDE))
        row, column = np.divmod(np.arange(len(values)), columns)
        mosaic = np.full((PITCH * (row.max(initial=0) + 1), PITCH * columns), np.nan)
        for image, down, across in zip(values, PITCH * row, PITCH * column, strict=True):
            mosaic[down : down + SIDE, across : across + SIDE] = image
        place = {"x0": left + zoom / 2, "dx": zoom, "y0": top + zoom / 2, "dy": zoom}
        colours = {"colorscale": charts.TWO_SIDED, "zmin": -1, "zmax": 1}
        if not is_signed:
            colours |= {"colorscale": [[0, marks.PAPER], [1, marks.INK]], "zmin": 0}
        corners = np.array([left, top]) + zoom * PITCH * pairs(column, row)
        frames = marks.joined([marks.rectangle(each, each + zoom * SIDE) for each in corners])
        self.traces += [
            charts.heatmap(mosaic.round(3), name=name, **place, **colours),
            marks.line(f"frames of {name}", frames, marks.tint(marks.MUTED, 0.4), 1),
        ]
        return np.asarray(corners + zoom * np.array([SIDE / 2, SIDE]))

    def title(self, text: str, left: float, top: float) -> None:
        trace = marks.texts("title", pairs(left, top), [text], marks.INK, 14)
        self.traces.append(trace | {"textposition": "middle right"})

    def captions(self, at: Array, texts: list[str]) -> None:
        trace = marks.texts("captions", at, texts, marks.INK, 13)
        self.traces.append(trace | {"textposition": "bottom center"})

    def chart(self, description: str) -> charts.Chart:
        x = charts.axis(visible=False, range=[-0.5, self.width], constrain="domain")
        y = charts.axis(visible=False, range=[self.height, 0], scaleanchor="x", constrain="domain")
        margin = dict.fromkeys("lrtb", 2)
        return charts.chart(description, self.traces, x, y, margin=margin, hovermode=False)
