"""The points and their multipliers as CSV, which `read_points` opens again."""

import csv
import io
from collections.abc import Iterable, Sequence

from svm_core.arrays import Array
from svm_core.files.reading.cells import FORMULA_STARTS
from svm_core.files.reading.own import OWN_COLUMNS


def inert(name: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running a name as a formula."""
    return "'" + name.lstrip() if name.lstrip().startswith(FORMULA_STARTS) else name


def points_csv(
    points: Array, t: Array, axes: Sequence[str], classes: Sequence[str], results: Sequence[Array]
) -> bytes:
    """`results` are the multipliers, and then tₙy(xₙ), as far as they are known."""
    names = [classes[int(label < 0)] for label in t]
    return classes_csv(points, t.astype(int).tolist(), axes, names, results)


def classes_csv(
    points: Array,
    labels: Sequence[int | str],
    axes: Sequence[str],
    names: Sequence[str],
    results: Sequence[Array] = (),
) -> bytes:
    """Points of any number of classes, each with its label and the name of its class."""
    names = [inert(name) or str(label) for name, label in zip(names, labels, strict=True)]
    columns = [*points.T.tolist(), names, labels, *(each.tolist() for each in results)]
    header = [*map(inert, axes), *OWN_COLUMNS][: len(columns)]
    return csv_file([header, *zip(*columns, strict=True)])


def csv_file(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    # Quoted, a name with a semicolon stays one cell where spreadsheets split at semicolons.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue().encode("utf-8-sig")  # Excel takes the mark to mean UTF-8
