"""The points and their multipliers as CSV, which `read_points` opens again."""

import csv
import io
from collections.abc import Sequence

from svm_core.arrays import Array
from svm_core.files.reading.cells import FORMULA_STARTS
from svm_core.files.reading.guesses import OWN_COLUMNS


def inert(name: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running a name as a formula."""
    return "'" + name.lstrip() if name.lstrip().startswith(FORMULA_STARTS) else name


def points_csv(
    points: Array, t: Array, axes: Sequence[str], classes: Sequence[str], results: Sequence[Array]
) -> bytes:
    """`results` are the multipliers, and then tₙy(xₙ), as far as they are known."""
    names = [inert(classes[int(label < 0)]) or f"{label:.0f}" for label in t]
    columns = [
        *points.T.tolist(),
        names,
        t.astype(int).tolist(),
        *(each.tolist() for each in results),
    ]
    return _csv([*map(inert, axes), *OWN_COLUMNS][: len(columns)], columns)


def classes_csv(points: Array, axes: Sequence[str], classes: Sequence[str]) -> bytes:
    """Points of any number of classes, with each one's class."""
    return _csv([*map(inert, axes), "class"], [*points.T.tolist(), list(map(inert, classes))])


def _csv(header: Sequence[str], columns: Sequence[Sequence[object]]) -> bytes:
    text = io.StringIO()
    # Quoted, a name with a semicolon stays one cell where spreadsheets split at semicolons.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows([header, *zip(*columns, strict=True)])
    return text.getvalue().encode("utf-8-sig")  # Excel takes the mark to mean UTF-8
