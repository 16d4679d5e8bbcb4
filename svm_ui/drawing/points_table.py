"""The table of points, as the canvas shows it for typing in."""

from contextlib import suppress

from svm_core import BadData
from svm_core.surds import SHORT_DECIMAL, Inexact, as_typed
from svm_ui.drawing.controls import Button
from svm_ui.drawing.picture import Picture
from svm_ui.state.knobs import Knobs
from svm_ui.state.messages import Patch
from svm_ui.state.scene import MAX_POINTS, Json
from svm_ui.state.typed_rows import CLASSES, cells_of, point_of, read_cell, typed_in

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

    # What is wrong, cell by cell. A gap in the last new row is only not typed yet.
    written = [
        (n, k, text)
        for edit in typed.edits
        if (n := point_of(edit, scene)) is not None
        for k, text in enumerate(cells_of(edit, scene))
        if text is not None
    ]
    written += [
        (count + m, k, text or "")
        for m, row in enumerate(typed.new)
        for k, text in enumerate(cells_of(row, scene))
        if text or m < len(typed.new) - 1
    ]
    faults = []
    for n, k, text in written:
        if n in cells:
            cells[n][k] = text
        try:
            read_cell(text, k, scene)
        except BadData as error:
            waiting = " The rows below it are waiting." * (count <= n < count + len(typed.new) - 1)
            faults.append({"row": n, "column": k, "text": f"Row {n + 1}: {error}{waiting}"})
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
