"""Writing beside points, where it touches no ring, no handle and no other writing."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from svm_core.arrays import Array, Mask
from svm_core.contours import Box
from svm_ui.drawing import marks
from svm_ui.state.messages import PlotSize
from svm_ui.state.scene import ASPECT, Json, corners

MOST = 40  # labels on one plot
FONT = 13
LETTER = np.array([0.56, 0.9])  # a digit's width and height, in units of the font's size
GAPS = (2, 13, 26)  # pixels from the point's ring; at all but the first, a line leads to it
LARGE = 15  # a mark of this size, like any ring, may not be written over
FORBIDDEN = 1000  # the cost of a place that may not be taken

_ANGLES = np.radians([45, 135, -45, -135, 0, 90, 180, -90])  # the most usual place first
_DIRECTIONS = np.tile(np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)]), (len(GAPS), 1))
_GAPS = np.repeat(GAPS, len(_ANGLES))


@dataclass(frozen=True)
class Label:
    group: str  # the name of its trace
    at: Array
    text: str
    colour: str = marks.INK
    symbol: marks.Symbol | None = None


def placed(
    labels: Sequence[Label], traces: Sequence[Json], box: Box, size: PlotSize
) -> tuple[list[Json], int]:
    """The labels as traces, and the count of those in view for which there was no room."""
    if not labels:
        return [], 0
    low, high = corners(box)
    area = np.clip(size.width, 50, 5000) * np.array([1, 1 / ASPECT])
    per_unit = area / (high - low)
    centres, radii, is_large = _discs(traces)
    centres, radii = (centres - low) * per_unit, radii * np.clip(size.marks, 0.1, 10)
    in_view = [label for label in labels if ((label.at >= low) & (label.at <= high)).all()]

    taken, written, leaders = np.empty((0, 2, 2)), [], []
    for label in in_view[:MOST]:
        at = (label.at - low) * per_unit
        half = FONT * np.clip(size.text, 0.1, 10) * LETTER * [len(label.text), 1] / 2
        away = np.hypot(*(centres - at).T)
        ring = radii[away < 0.5].max(initial=2)
        corner = at + _DIRECTIONS * (ring + _GAPS[:, None])
        options = corner + half * np.sign(_DIRECTIONS.round(6))

        near = away < ring + GAPS[-1] + 2 * np.hypot(*half) + radii
        clear = np.maximum(np.abs(options[:, None] - centres[near]) - half, 0)
        covers = radii[near] + 1 > np.hypot(*clear.T).T
        meets = (np.abs(options[:, None] - taken[:, 0]) < half + taken[:, 1] + 2).all(axis=2)
        outside = ((options < half) | (options > area - half)).any(axis=1)
        faults = covers[:, is_large[near]].any(axis=1) | meets.any(axis=1) | outside
        cost = FORBIDDEN * faults + 3 * covers.sum(axis=1).clip(max=20) + _GAPS / 10
        best = int(cost.argmin())
        if cost[best] >= FORBIDDEN:
            continue
        taken = np.vstack([taken, [[options[best], half]]])
        written.append((label, low + options[best] / per_unit))
        if _GAPS[best] > GAPS[0]:
            leaders.append(low + np.array([at + _DIRECTIONS[best] * ring, corner[best]]) / per_unit)

    drawn = [marks.line("leaders", marks.joined(leaders), marks.MUTED, 1)]
    for name, group in groupby(written, lambda pair: pair[0].group):
        members, places = zip(*group, strict=True)
        words = [label.text for label in members]
        trace = marks.texts(name, np.array(places), words, members[0].colour, FONT)
        drawn.append(trace | {"symbol": members[0].symbol})
    return drawn, len(in_view) - len(written)


def _discs(traces: Sequence[Json]) -> tuple[Array, Array, Mask]:
    """Each marker's centre and radius, and whether it is a ring or a large mark."""
    rows = [np.empty((0, 4))]
    for trace in traces:
        if marker := trace.get("marker"):
            sizes = np.broadcast_to(marker["size"], len(trace["x"]))
            is_large = (sizes >= LARGE) | (marker["symbol"] == "circle-open")
            reach = 0.65 if marker["symbol"] == "diamond" else 0.5
            radii = reach * sizes + marker["line"]["width"] / 2
            rows.append(np.column_stack([trace["x"], trace["y"], radii, is_large]))
    discs = np.vstack(rows)
    return discs[:, :2], discs[:, 2], discs[:, 3] > 0
