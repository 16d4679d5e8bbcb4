"""What has been typed into the table of points, and is not yet part of the scene.

The browser keeps each cell's text in a knob. Whatever can be read moves from there into the scene.
The rest stays, so that nothing typed is lost, and the table says what is wrong with it.
"""

import re
from contextlib import suppress
from dataclasses import dataclass, field

import msgspec
import numpy as np

from svm_core import BadData, BadFormula
from svm_core.contours import on_plane
from svm_core.formulas.evaluating import typed_number
from svm_ui.state.knobs import OF_POINTS, Knobs
from svm_ui.state.messages import Patch
from svm_ui.state.patches import fitted_view
from svm_ui.state.scene import MAX_POINTS, Scene, check_coordinates, points_patch

KNOB = f"{OF_POINTS}typed"
CLASSES = ("+1", "−1", "C", "D", "E", "F")
_SPELLINGS = {"1": 0, "+": 0, "+1": 0, "a": 0, "-": 1, "-1": 1, "0": 1, "b": 1}

Cells = list[str | None]  # the coordinates and then the class; None where nothing was typed


@dataclass
class Row:
    cells: Cells
    point: int | None = None  # the one that it changes; a new row has none
    was: tuple[float, float] = (0, 0)  # that point's place, by which it is found if renumbered


@dataclass
class Typed:
    edits: list[Row] = field(default_factory=list)
    new: list[Row] = field(default_factory=list)


def typed_in(knobs: Knobs) -> Typed:
    with suppress(msgspec.DecodeError):
        return msgspec.json.decode(str(knobs.values.get(KNOB)), type=Typed)
    return Typed()


def point_of(row: Row, scene: Scene) -> int | None:
    if row.point in range(len(scene.t)) and tuple(scene.points[row.point]) == row.was:
        return row.point
    return next(map(int, np.flatnonzero((scene.points == row.was).all(axis=1))), None)


def read_cell(text: str, column: int, scene: Scene) -> float:
    """A coordinate, or in the last column the number of a class."""
    if column < scene.dimensions:
        if not text.strip():
            raise BadData("A coordinate is missing. Type a number, or delete the row.")
        try:
            value = typed_number(text)
        except BadFormula:
            raise BadData(
                f"“{text[:40]}” is no number. Type one such as 2/3, or delete the row."
            ) from None
        check_coordinates(value)
        return value
    names = {name.lower(): k for k, name in enumerate(CLASSES)}
    names |= {name.lower(): k for k, name in enumerate(scene.classes)} | _SPELLINGS
    spelled = re.sub(r"[.,]0*$", "", text.strip().lower().replace("−", "-").replace("–", "-"))
    if spelled and spelled not in names:
        raise BadData(f"“{text[:40]}” is no class. Type +1 or -1.")
    return names[spelled] if spelled else 0


def cells_of(row: Row, scene: Scene) -> Cells:
    return [*row.cells, None, None, None][: scene.dimensions + 1]


def typed_patch(scene: Scene, knobs: Knobs) -> Patch | None:
    """The change that takes in all that can be read, if anything can."""
    typed, left = typed_in(knobs), Typed()
    if not (typed.edits or typed.new):
        return None
    rows = np.column_stack([scene.points, scene.labels])
    columns = [*range(scene.dimensions), 2]  # of those rows, for each column of the table
    for edit in typed.edits:
        if (n := point_of(edit, scene)) is None:
            continue
        unread = cells_of(edit, scene)
        for k, text in enumerate(unread):
            with suppress(BadData):
                if text is not None:
                    rows[n, columns[k]], unread[k] = read_cell(text, k, scene), None
        if any(text is not None for text in unread):
            x, y, _ = rows[n].tolist()
            left.edits.append(Row(unread, n, (x, y)))

    added: list[list[float]] = []
    for row in typed.new:  # in order, so that no point changes its number later
        with suppress(BadData):
            if not left.new and len(rows) + len(added) < MAX_POINTS:
                cells = enumerate(cells_of(row, scene))
                *place, label = (read_cell(text or "", k, scene) for k, text in cells)
                added.append([*[*place, 0][:2], label])
                continue
        if left.new or any(row.cells):
            left.new.append(row)
    if left == typed:
        return None

    rows = np.vstack([rows, *added])
    points, plotted = rows[:, :2], on_plane(rows[:, : scene.dimensions])
    patch = points_patch(points, rows[:, 2].astype(int))
    unmoved = np.flatnonzero((points[: len(scene.t)] == scene.points).all(axis=1))
    moved = np.delete(plotted, unmoved, axis=0)
    if ((moved < scene.view[::2]) | (moved > scene.view[1::2])).any():
        patch["view"] = patch["home"] = list(fitted_view(plotted, scene.scaling))
    return Patch(scene=patch, values={KNOB: msgspec.json.encode(left).decode()})
