"""Small files made in memory, and the six points that most of them hold."""

import io

import openpyxl
import pytest
from scipy.io import savemat

from svm_core import BadData, read_points

SIX = [[1.5, 2.25], [3.25, 4.5], [-2.75, 1.5], [4.5, -0.25], [0.5, 3.75], [2.5, 6.5]]
SIGNS = [1, -1] * 3
SIX_ROWS = [[*point, t] for point, t in zip(SIX, SIGNS, strict=True)]


def six(row, head="", **columns):
    """A line for each point. `row` may use x, y, t, tree, n and any of the `columns`."""
    columns = {"t": SIGNS, "tree": ["elm", "oak"] * 3, "n": range(1, 7), **columns}
    cells = ({name: values[k] for name, values in columns.items()} for k in range(6))
    lines = [row.format(x=x, y=y, **more) for (x, y), more in zip(SIX, cells, strict=True)]
    return "\n".join([head] * bool(head) + lines) + "\n"


def workbook(*sheets, change=lambda book: None):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for k, rows in enumerate(sheets):
        sheet = book.create_sheet(f"s{k}")
        for row in rows:
            sheet.append(row)
    change(book)
    book.save(file)
    return file.getvalue()


def matlab(**arrays):
    file = io.BytesIO()
    savemat(file, arrays, do_compression=True)
    return file.getvalue()


def read(content, **options):
    return read_points(content.encode() if isinstance(content, str) else content, **options)


def assert_six(content, **options):
    points = read(content, **options)
    assert (points.X.tolist(), points.t.tolist()) == (SIX, SIGNS)
    return points


def assert_refused(content, cause, **options):
    with pytest.raises(BadData, match=cause):
        read(content, **options)
