"""Text with a row on each line, and commas, semicolons, tabs, bars or spaces between its cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from svm_core.errors import BadData
from svm_core.files.reading.brackets import without_brackets
from svm_core.files.reading.cells import is_number
from svm_core.files.reading.comments import Uncommented, uncommented
from svm_core.files.reading.layout import (
    MISFIT,
    SAMPLE_CELLS,
    Layout,
    Row,
    is_point,
    is_point_on_line,
    lay_out,
)
from svm_core.files.reading.limits import LINES_PER_ROW, check_size, parsing
from svm_core.files.reading.roots import ROOT
from svm_core.files.reading.spelling import spelled_table
from svm_core.files.reading.strings import first_lines, joined, letters_of, lines_of, matches
from svm_core.files.reading.table import File, Table

SEPARATORS = "\t;,| "
ENOUGH_OF_A_LINE = 20_000  # to tell the separator by
OPEN_QUOTE = 'A quotation mark (") is left open, and swallows the rows after it. Close it.'
COMMONLY_MISSING = ["", "NA", "N/A", "n/a", "NaN", "nan", "null", "NULL", "?", "#N/A"]


def open_separated(text: str) -> File:
    source = uncommented(text)
    text = without_brackets(source.text)
    with parsing("table"):
        separator = _separator([line[:ENOUGH_OF_A_LINE] for line in first_lines(text)])
    source = replace(source, text=_singly_spaced(text) if separator == " " else text)
    return File(lambda _, header, decimal: _table(source, separator, header, decimal))


def _singly_spaced(text: str) -> str:
    words = pc.utf8_split_whitespace(pc.utf8_trim_whitespace(lines_of(text)))
    return joined(pc.binary_join(words, " "))


def _split(lines: Iterable[str], separator: str) -> Iterator[tuple[list[str], int]]:
    """Each row's cells, and how many lines it has taken to get there."""
    if separator == " ":
        lines = (" ".join(line.split()) for line in lines)
    reader = csv.reader((line + "\n" for line in lines), delimiter=separator, skipinitialspace=True)
    for row in reader:
        yield [cell.strip() for cell in row], reader.line_num


def _trimmed(cells: list[str]) -> Row:
    return [*cells[: max((k + 1 for k, cell in enumerate(cells) if cell), default=0)]]


def _separator(lines: list[str]) -> str:
    def numbers_found(separator: str) -> int:
        """Counted in digits, so that splitting at a decimal comma finds less, not more."""
        rows = [row for row, _ in _split(lines, separator) if len(row) > 1]
        width = Counter(map(len, rows)).most_common(1)[0][0] if rows else 0
        cells = [cell for row in rows if abs(len(row) - width) <= 1 for cell in row]
        some = cells[-SAMPLE_CELLS:]
        digits = len(re.findall(rf"\d|{ROOT}", "".join(filter(is_number, some))))
        return digits * len(cells) // max(len(some), 1)

    sample = "".join(lines)
    present = [each for each in SEPARATORS if each in sample or each == " "]
    return max(present, key=numbers_found)


def _table(source: Uncommented, separator: str, header: bool | None, decimal: str | None) -> Table:
    text = source.text
    with parsing("table"):
        first = [(cells, end) for cells, end in _split(first_lines(text), separator) if any(cells)]
        named = _trimmed(next(_split([source.heading], separator))[0])
    check_size(0, max((len(cells) for cells, _ in first), default=0))
    rows = [_trimmed(cells) for cells, _ in first]
    _refuse_open_quote(
        pa.array([cell for cells, _ in first for cell in cells], pa.string()), separator
    )
    has_no_header = rows and (is_point(rows[0]) or is_point_on_line(rows[0]))
    if has_no_header and len(named) == len(rows[0]) and not is_point(named):
        first, rows = [([], 0), *first], [named, *rows]
    layout = lay_out(rows, header, separator)

    lines_above = first[layout.start - 1][1] if layout.start else 0
    body = text.split("\n", lines_above)[lines_above:]
    usual_width = Counter(len(cells) for cells, _ in first[layout.start :]).most_common(1)
    if not usual_width:
        return Table([])
    with parsing("table"):
        cells, ragged = _body(body[0].encode(), separator, usual_width[0][0], layout)
    left_out = {MISFIT: ragged + layout.skipped, "starts with #": source.rows_dropped}
    table = spelled_table(layout, cells, decimal, left_out, separator=separator)
    check_size(len(table), len(table.columns))
    return table


def _body(
    body: bytes, separator: str, usual_width: int, layout: Layout
) -> tuple[list[pa.Array], int]:
    """Each column's cells, and how many rows were left out because they do not fit the columns."""
    width = len(layout.names)
    lines = int(np.count_nonzero(np.frombuffer(body, np.uint8) == ord("\n")))
    check_size(lines // LINES_PER_ROW, max(width, usual_width))
    columns, odd = _parsed(body, separator, usual_width)
    count = len(columns[0])
    columns += [pa.nulls(count, pa.string())] * (width - usual_width)
    fits = np.ones(count, dtype=bool)
    for surplus in columns[width:]:
        fits &= ~matches(surplus, r"\S")
    if not odd and fits.all():
        return columns[:width], 0

    # A row may leave off empty cells at its end, or have more of them than the others.
    mended, ragged = {}, int(np.count_nonzero(~fits))
    for place, line in odd.items():
        cells, _ = next(_split(line.split("\n"), separator))
        if len(cells) >= layout.least_width and not any(cells[width:]):
            mended[place] = [*cells, *[""] * width][:width]
        else:
            ragged += any(cells)
    check_size(len(mended), width)
    places = np.append(np.delete(np.arange(count + len(odd)), list(odd)), list(mended))
    kept = np.flatnonzero(np.append(fits, np.ones(len(mended), dtype=bool)))
    order = pa.array(kept[np.argsort(places[kept], kind="stable")])
    added = ([row[k] or None for row in mended.values()] for k in range(width))
    return [
        pa.concat_arrays([cells, pa.array(more, pa.string())]).take(order)
        for cells, more in zip(columns, added, strict=False)
    ], ragged


def _parsed(body: bytes, separator: str, width: int) -> tuple[list[pa.Array], dict[int, str]]:
    """The columns of the rows that have this many cells, and the other rows by their places."""
    odd: dict[int, str] = {}

    def set_aside(row: pyarrow.csv.InvalidRow) -> str:
        odd[row.number - 1] = row.text
        return "skip"

    names = [str(k) for k in range(width)]
    options = (
        pyarrow.csv.ReadOptions(column_names=names, use_threads=False),  # threads lose row numbers
        pyarrow.csv.ParseOptions(
            delimiter=separator, newlines_in_values=True, invalid_row_handler=set_aside
        ),
        pyarrow.csv.ConvertOptions(
            column_types=dict.fromkeys(names, pa.string()),
            null_values=COMMONLY_MISSING,
            strings_can_be_null=True,
            check_utf8=False,
        ),
    )
    try:
        table = pyarrow.csv.read_csv(pa.py_buffer(body), *options)
    except pa.ArrowInvalid:  # a row is longer than pyarrow's block of a megabyte
        raise BadData(OPEN_QUOTE if b'"' in body else "A row is over 1 MB. Shorten it.") from None
    columns = [each.combine_chunks() for each in table.columns]
    if b'"' in body:
        for cells in [*columns, pa.array(odd.values(), pa.string())]:
            _refuse_open_quote(cells, separator)
    return columns, odd


def _refuse_open_quote(cells: pa.Array, separator: str) -> None:
    """A cell may hold a line break, but not one that is followed by a row of numbers."""
    number, between = r" *[-+]?[\d.,]*\d *", f"[{separator}]"
    row = rf"\n([^\n]*{between})?{number}{between}{number}({between}|\n|$)"
    if b"\n" in letters_of(cells) and matches(cells, row).any():
        raise BadData(OPEN_QUOTE)
