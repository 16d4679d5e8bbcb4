"""A finished picture, as the JSON that the canvas draws. Its text is HTML, with symbols tagged."""

import math
from dataclasses import replace

import numpy as np
import orjson

from svm_core.contours import on_plane
from svm_core.numerals import alike
from svm_ui.drawing.controls import Button, Buttons, Control, TextBox
from svm_ui.drawing.names import class_names
from svm_ui.drawing.notation import Notation
from svm_ui.drawing.picture import Picture
from svm_ui.drawing.plot import painted_axes, plot
from svm_ui.drawing.points_table import points_table
from svm_ui.state.messages import Patch, Question
from svm_ui.state.patches import CLEARED, fitted_view
from svm_ui.state.scene import ASPECT, MAX_POINTS, Json, Scene, as_box, corners

SHORT_TABLE = 12  # rows, until the learner asks for them all


def dumps(value: object) -> str:
    return orjson.dumps(value, lambda array: array.tolist(), orjson.OPT_SERIALIZE_NUMPY).decode()


def payload(picture: Picture, question: Question) -> Json:
    scene, notation, is_moving = picture.scene, picture.notation, question.pace == "moving"
    say, html = notation.text, notation.html
    figure, unwritten = plot(picture, question.size, hover=not is_moving)
    names = class_names(scene, picture.many_classes)
    counts = f"Plot of {len(scene.t):,} points: {(scene.t > 0).sum():,} of class {names[0]}."
    told = [f"{label}: {value}." for label, value in picture.facts]
    told += [f"{notice.title}." for notice in picture.notices]
    notices = [
        replace(each, title=html(each.title), text=html(each.text)) for each in picture.notices
    ]
    return {
        "layout": picture.layout,
        "words": picture.words,
        "plot": figure,
        "axes": painted_axes(scene),
        "hasLabels": bool(picture.labels),
        "tint": html("deeper tint: larger |@y(x)|") * picture.is_tinted,
        "badge": say(picture.badge),
        "footnote": _footnote(picture, unwritten),
        "chart": picture.chart and orjson.Fragment(say(dumps(picture.chart))),
        "cards": picture.cards,
        "table": _table(picture, question) if picture.table and not is_moving else None,
        "pointsTable": None if is_moving else points_table(picture, question.knobs),
        "controls": [_worded(notation, each) for each in picture.controls],
        "folded": [_worded(notation, each) for each in picture.folded],
        "facts": [(html(label), html(value)) for label, value in picture.facts],
        "notices": notices,
        "summary": f"{counts} {say(' '.join(told))}",
        "tools": sorted(picture.tools),
        "classes": names,
        "handles": picture.handles,
        "picking": picture.picking,
        "snap": picture.snap,
        "enter": picture.enter,
        "isLine": scene.dimensions == 1,
        "cleared": CLEARED,
        "maxPoints": MAX_POINTS,
        **spacings(scene),
        "zoom": {
            "in": _zoomed(scene, 2 / 3),
            "out": _zoomed(scene, 3 / 2),
            "fit": {
                "view": fitted_view(
                    np.vstack([scene.plotted, on_plane(scene.test_points[:, : scene.dimensions])]),
                    scene.scaling,
                )
            },
        },
    }


def _worded(notation: Notation, control: Control) -> Control:
    if isinstance(control, Buttons):
        options = [replace(each, label=notation.text(each.label)) for each in control.options]
        control = replace(control, options=options)
    if isinstance(control, TextBox):
        control = replace(control, told=notation.html(control.told))
    label = notation.html(control.label)
    return control if label == control.label else replace(control, label=label)


def _table(picture: Picture, question: Question) -> Json:
    is_whole = question.knobs.flag("all rows")
    columns = [np.asarray(cells) for cells in picture.table.values()]
    count = len(columns[0])
    shown = [cells[: None if is_whole else SHORT_TABLE] for cells in columns]
    texts = [alike(each.tolist(), 5) if each.dtype == float else each.tolist() for each in shown]
    label = "Show fewer rows" if is_whole else f"Show all {count:,} rows"
    return {
        "headings": [picture.notation.html(name) for name in picture.table],
        "rows": list(zip(*texts, strict=True)),
        "buttons": [Button(label, Patch(values={"all rows": not is_whole}))]
        * (count > SHORT_TABLE),
    }


def spacings(scene: Scene) -> Json:
    """Placed points are rounded to about a pixel, which keeps links short. The snap grid is a power
    of two, so that points which look in line on it are so in binary too. No zoom changes it."""
    seen, home = (np.subtract(box[1::2], box[::2]) for box in (scene.view, scene.home))
    return {
        "decimals": np.ceil(-np.log10(seen / 800)).clip(0, 99).astype(int).tolist(),
        "grid": (2 ** np.round(np.log2(home / [16, 12]))).tolist(),
    }


def _zoomed(scene: Scene, factor: float) -> Json:
    low, high = corners(scene.view)
    centre, half = (low + high) / 2, (high - low) / 2 * factor
    fits = (half > np.maximum(1e-10 * np.abs(centre), 1e-90)).all() and half.max() < 1e15
    return {"view": as_box(centre - half, centre + half) if fits else scene.view}


def _footnote(picture: Picture, unwritten: int) -> str:
    scene = picture.scene
    left, right, bottom, top = scene.box
    outside = int(scene.is_out_of_view(scene.X).sum())
    is_true_to_scale = math.isclose((right - left) / (top - bottom), ASPECT, rel_tol=0.01)
    notes = [
        picture.aside,
        f"Points outside this view: {outside:,}." * bool(outside),
        f"Labels left out for lack of room: {unwritten:,}. Zoom in, or hover." * bool(unwritten),
        picture.credit or scene.credit,
        "The axes differ in scale, so angles are distorted."
        * (not is_true_to_scale and scene.dimensions == 2),
    ]
    return " ".join(filter(None, notes))
