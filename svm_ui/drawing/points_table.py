"""The table of points, as the canvas shows it for typing in."""

from contextlib import suppress

from svm_core import BadData
from svm_core.surds import SHORT_DECIMAL, Inexact, as_typed
from svm_ui.drawing.controls import Button
from svm_ui.drawing.picture import Picture
from svm_ui.state.knobs import Knobs
from svm_ui.state.messages import Patch
from svm_ui.state.scene import MAX_POINTS, Json
from svm_ui.state.typed_rows import CLASSES, point_of, read_cell, typed_in

PAGE = 50  # rows


def as_cell(value: float) -> str:
    """Text that reads back as this number: a decimal, or a fraction or root that it came from."""
    if float(short := f"{value:.{SHORT_DECIMAL}g}") == value:
        return short.replace("-", "−")
    with suppress(Inexact):
        return str(as_typed(value))
    return repr(value).replace("-", "−")


def points_table(picture: Picture, knobs: Knobs) -> Json | None:
    if not knobs.flag("table"):
        return None
    scene, typed = picture.scene, typed_in(knobs)
    count = len(scene.t)
    last = max(count - 1, 0) // PAGE
    page = knobs.whole("table page", last, 0, last)
    rows = range(page * PAGE, min(count, (page + 1) * PAGE))
    cells = {
        n: [*map(as_cell, scene.points[n, : scene.dimensions].tolist()), CLASSES[scene.labels[n]]]
        for n in rows
    }

    faults = []
    places = [point_of(edit, scene) for edit in typed.edits] + [
        *range(count, count + len(typed.new))
    ]
    for n, row in zip(places, typed.edits + typed.new, strict=True):
        for k, text in enumerate(row.cells[: scene.dimensions + 1]):
            if n is None or text is None or (n >= count and not text):
                continue
            if n in cells:
                cells[n][k] = text
            try:
                read_cell(text, k, scene)
            except BadData as error:
                faults.append({"row": n, "column": k, "text": f"Row {n + 1}: {error}"})
    if typed.new and count == MAX_POINTS:
        faults.append({"text": f"A scene holds at most {MAX_POINTS:,} points."})

    pages = {"Earlier rows": page - 1, "Later rows": page + 1} if last else {}
    return {
        "headings": [*scene.axes[: scene.dimensions], "Class"],
        "first": rows.start,
        "rows": list(cells.values()),
        "isLast": page == last,
        "faults": faults,
        "buttons": [
            # The last page is asked for by a number past it, so that it follows new rows.
            Button(
                label,
                Patch(values={"table page": MAX_POINTS if to == last else to}),
                None,
                not 0 <= to <= last,
            )
            for label, to in pages.items()
        ],
    }
