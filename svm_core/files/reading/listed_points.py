"""The table of points that were listed in a text, with the columns x₁, x₂, … and label."""

import re
from typing import NamedTuple

import numpy as np

from svm_core.errors import BadData
from svm_core.files.reading.cells import is_number, number
from svm_core.files.reading.limits import check_size
from svm_core.files.reading.table import Column, Table
from svm_core.numerals import SUBSCRIPTS


class Listed(NamedTuple):
    cells: list[str]
    name: str  # of its class


def listed_table(points: list[Listed], decimal: str | None) -> Table:
    points, doubt, decimal = _with_commas_settled(points, decimal)
    first = points[0].cells
    for cells, _ in points:
        if len(cells) != len(first):
            raise BadData(
                f"The points {_shown(first)} and {_shown(cells)} differ in length. Give each the "
                "same coordinates, and write decimals with a point."
            )
        if word := next((repr(cell[:40]) for cell in cells if not is_number(cell)), ""):
            raise BadData(f"In the point {_shown(cells)}, {word} is not a number. Correct it.")
    check_size(len(points), len(first) + 1)

    X = np.array([list(map(number, cells)) for cells, _ in points])
    axes = [f"x{k + 1}".translate(SUBSCRIPTS) for k in range(len(first))] if first[1:] else ["x"]
    features = [
        Column(name, numbers, doubt=doubt, made_name=name)
        for name, numbers in zip(axes, np.ascontiguousarray(X.T), strict=True)
    ]
    label = _label([name for _, name in points])
    return Table([*features, label], label, features, decimal=decimal)


def _shown(cells: list[str]) -> str:
    return f"({', '.join(cells)[:60]})".replace("⟨", "(").replace("⟩", ")")


def _with_commas_settled(
    points: list[Listed], decimal: str | None
) -> tuple[list[Listed], str, str]:
    """In a list of numbers, 0,5 may be one or two. Gives the doubt too, and the mark if taken."""
    words = [cells[0] for cells, _ in points if len(cells) == 1]
    joined = [word for word in words if "," in word]
    could_be_decimals = all(re.fullmatch(r"[-+−]?\d+,\d+", word) for word in joined)
    if not joined or not could_be_decimals or any("." in word for word in words):
        doubt, decimal = "", ""
    elif decimal:
        doubt = ""
    else:
        doubt = (
            f"{joined[0]!r} could be one number or two. Say whether the decimal mark is a point or "
            "a comma."
        )
    if joined and decimal != ",":
        grouped = [word for word in joined if re.search(r",0\d", word)]
        if grouped and not doubt:
            raise BadData(f"Write {grouped[0]!r} without a comma between its thousands.")
        points = [
            Listed(each, name)
            for cells, name in points
            for each in ([cells] if cells[1:] else [[cell] for cell in cells[0].split(",")])
        ]
    return points, doubt, decimal or ""


def _label(classes: list[str]) -> Column:
    """With names that match in any letter case, as in a text file."""
    values = {name: number(name) for name in classes}
    if not np.isnan(list(values.values())).any():
        return Column("label", np.array([values[name] for name in classes]), made_name="label")
    place = {name: k for k, name in enumerate(values)}
    places = np.array([place[name] for name in classes])
    return Column("label", np.full(len(classes), np.nan), list(place), places, made_name="label")
