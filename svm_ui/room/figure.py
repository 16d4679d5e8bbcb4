"""A picture's plot for the room. Phones paint it without plotly, so it brings its own ticks."""

import numpy as np

from svm_ui.drawing import marks
from svm_ui.drawing.names import class_names
from svm_ui.drawing.payload import spacings
from svm_ui.drawing.picture import Picture
from svm_ui.drawing.plot import painted_axes, plot
from svm_ui.state.messages import PlotSize
from svm_ui.state.scene import Json

SIZE = PlotSize(420)  # every screen scales the whole figure from this
NOWHERE = np.empty((0, 2))


def figure(picture: Picture) -> Json:
    scene = picture.scene
    drawn, unwritten = plot(picture, SIZE, hover=False)
    x, y = scene.plotted.T.tolist()
    left_out = f"Numbers left out for lack of room: {unwritten}." * bool(unwritten)
    return {
        "data": drawn["data"],
        "width": SIZE.width,
        "axes": painted_axes(scene),
        "note": f"{left_out} {scene.credit}".strip(),
        "scene": {"x": x, "y": y, "labels": scene.labels, "view": scene.view},
        "classes": class_names(scene, picture.many_classes),
        **spacings(scene),
        # The looks of what a phone draws for itself, as the finger moves.
        "pens": {
            "line": marks.line("your line", NOWHERE, marks.ACCENT, 3.5, legend=True),
            "handles": marks.dots(
                "handles", NOWHERE, marks.ACCENT, 22, "diamond", (marks.PAPER, 2)
            ),
            "rings": marks.rings("your choice", NOWHERE, marks.ACCENT, 36, 3),
            "grid": marks.line("grid", NOWHERE, marks.GRID, 1),
            "ticks": marks.texts("ticks", NOWHERE, [], marks.MUTED, 13),
        },
    }
