"""Rows of text cells from each file format. Libraries parse; the limits are checked first."""

import csv
import html
import io
import math
import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice

import charset_normalizer
import numpy as np

from svm_core.errors import BadData
from svm_core.files.reading.cells import is_number

MAX_BYTES = 20_000_000
MAX_UNPACKED_BYTES = 50_000_000
MAX_ROWS = 200_000
MAX_COLUMNS = 1_000
MAX_CELLS = 2_000_000

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251"]
SEPARATORS = "\t;,| "
LIBSVM_ROW = re.compile(r"^[ \t]*[-+.\d]+([ \t]+\d+:[-+.\deE]+)+[ \t]*(#.*)?$", re.MULTILINE)


@dataclass(frozen=True)
class Cells:
    rows: list[list[str]]
    names: list[str] | None = None  # where the format itself names the columns
    separator: str = ""  # of a text table, whose numbers people may have spelled in their own way


def read_cells(content: bytes) -> Cells:
    if len(content) > MAX_BYTES:
        raise BadData(f"The file is over {MAX_BYTES // 10**6} MB. Save only the columns you need.")
    if content.startswith(b"PK\x03\x04"):
        return _workbook(content)
    if content.startswith(b"MATLAB "):
        return _matlab(content)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadData("This is an old or a locked Excel workbook. Save it as plain .xlsx or CSV.")
    fitting = charset_normalizer.from_bytes(content, cp_isolation=ENCODINGS, threshold=1)
    # Bytes are not valid UTF-8 by chance, however unlike prose a table of symbols may look.
    decoded = min(fitting, key=lambda match: match.encoding != "utf_8", default=None)
    if decoded is None or "\0" in str(decoded):
        raise BadData("This is no table that can be read. Save it as CSV in UTF-8, or as .xlsx.")
    text = io.StringIO(str(decoded), newline=None).read().lstrip("\ufeff")
    _check_size(text.count("\n") // 2, 1)  # empty lines may come between the rows
    if re.search(r"^[ \t]*@relation\b", text, re.IGNORECASE | re.MULTILINE):
        return _arff(text)
    if LIBSVM_ROW.search(text[:20_000]):
        return _libsvm(text)
    return _separated(text)


def _check_size(rows: int, columns: int) -> None:
    if rows > MAX_ROWS or columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise BadData(
            f"A table may have {MAX_ROWS:,} rows, {MAX_COLUMNS:,} columns and {MAX_CELLS:,} cells. "
            "This one has more: save only the part you need."
        )


@contextmanager
def _parsing(kind: str) -> Iterator[None]:
    """On a damaged file, these readers raise nearly anything."""
    try:
        yield
    except BadData:
        raise
    except Exception as error:
        cause = " ".join(str(error).split())[:120] or type(error).__name__
        raise BadData(
            f"This is not a readable {kind} ({cause}). Save it again, or as CSV."
        ) from None


def _as_text(rows: Iterable[Iterable[object]]) -> list[list[str]]:
    """The rows that hold anything, less their trailing empty cells."""
    kept, width = [], 0
    for row in rows:
        cells = ["" if cell is None else str(cell).strip() for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            kept.append(cells)
            width = max(width, len(cells))
            _check_size(len(kept) - 1, width)
    return kept


def _split(text: str, separator: str) -> Iterator[list[str]]:
    lines = io.StringIO(re.sub(r"[\t\u00a0]", " ", text) if separator == " " else text)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=False)


def _separated(text: str) -> Cells:
    sample = text[:100_000]

    def numbers_found(separator: str) -> int:
        """Counted in characters, so that splitting at a decimal comma finds less, not more."""
        rows = [row for row in islice(_split(sample, separator), 300) if len(row) > 1]
        width = Counter(map(len, rows)).most_common(1)[0][0] if rows else 0
        cells = (cell.strip() for row in rows if abs(len(row) - width) <= 1 for cell in row)
        return sum(len(cell) for cell in cells if is_number(cell))

    with _parsing("table"):
        separator = max(SEPARATORS, key=numbers_found)
        rows = _as_text(_split(text, separator))
    if any(cell.count("\n") > 1 and separator in cell for row in rows for cell in row):
        raise BadData(
            'A quotation mark (") is left open, and swallows the rows after it. Close it.'
        )
    return Cells(rows, separator=separator)


def _workbook(content: bytes) -> Cells:
    import openpyxl

    with _parsing(".xlsx workbook"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
        if unpacked > MAX_UNPACKED_BYTES:
            raise BadData(
                f"The workbook unpacks to over {MAX_UNPACKED_BYTES // 10**6} MB. "
                "Save only the sheet and columns you need."
            )
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # what a sheet says of its own size is often wrong
            rows = _as_text(_within_limits(sheet.iter_rows(values_only=True)))
            if sum(sum(map(is_number, row)) >= 2 for row in rows[:300]) >= 2:
                return Cells(rows)
    raise BadData("No sheet of the workbook has two columns of numbers. Add the points' table.")


def _within_limits(rows: Iterable[tuple[object, ...]]) -> Iterator[tuple[object, ...]]:
    """A sheet's empty cells cost nothing to store, but they do cost time to read."""
    cells = 0
    for row in rows:
        cells += len(row) + 1
        _check_size(cells // MAX_COLUMNS // 3, MAX_COLUMNS)
        yield row


def _matlab(content: bytes) -> Cells:
    from scipy.io import loadmat, whosmat

    with _parsing("MATLAB file of version 5 to 7"):
        shapes = {
            name: shape
            for name, shape, kind in whosmat(io.BytesIO(content))
            if re.fullmatch(r"double|single|logical|u?int\d+", kind) and len(shape) == 2
        }
        if not shapes:
            raise BadData("The MATLAB file holds no matrix of numbers. Save the points as X and y.")
        main = max(shapes, key=lambda name: (name.lower() == "x", math.prod(shapes[name])))
        count = max(shapes[main])
        wanted = [name for name in shapes if count in shapes[name]]
        _check_size(count, sum(math.prod(shapes[name]) // max(count, 1) for name in wanted))
        if {"x", "y"} <= {name.lower() for name in wanted} and min(shapes[main]) > 1:
            wanted = [name for name in wanted if name.lower() in ("x", "y")]
        arrays = loadmat(io.BytesIO(content), variable_names=wanted)
        names, columns = [], []
        for name in sorted(wanted, key=lambda name: name != main):
            block = arrays[name].T if len(arrays[name]) == count else arrays[name]
            names += [name + str(k + 1) * (len(block) > 1) for k in range(len(block))]
            columns += block.tolist()
    return Cells(_as_text(zip(*columns, strict=True)), names)


def _arff(text: str) -> Cells:
    from scipy.io import arff

    _check_size(text.count("\n"), len(re.findall("@attribute", text, re.IGNORECASE)))
    escaped = text.encode("ascii", "xmlcharrefreplace").decode()  # scipy reads only ASCII
    with _parsing("ARFF file"):
        data, meta = arff.loadarff(io.StringIO("\n".join(map(str.strip, escaped.split("\n")))))
    rows = (
        [html.unescape(c.decode()) if isinstance(c, bytes) else c for c in row]
        for row in data.tolist()
    )
    return Cells(_as_text(rows), [html.unescape(name) for name in meta.names()])


def _libsvm(text: str) -> Cells:
    from sklearn.datasets import load_svmlight_file

    with _parsing("LIBSVM file"):
        X, labels = load_svmlight_file(io.BytesIO(text.encode()))
    _check_size(X.shape[0], X.shape[1] + 1)
    names = ["label", *(f"feature {k + 1}" for k in range(X.shape[1]))]
    return Cells(_as_text(np.column_stack([labels, X.toarray()]).tolist()), names)
