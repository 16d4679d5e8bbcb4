"""Where a table starts among the first rows of a text file or a sheet, and what its header is."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from svm_core.errors import BadData
from svm_core.files.reading import names
from svm_core.files.reading.cells import Cell, is_missing, is_number, key, number, tidy_name
from svm_core.files.reading.limits import NO_POINTS
from svm_core.files.reading.table import Header

Row = list[Cell]  # not empty, and without its trailing empty cells

SAMPLE_ROWS = 200
SAMPLE_CELLS = 600  # so that a wide table costs no more to lay out than a narrow one
MAX_TRANSPOSED_ROWS = 50
MISFIT = "too few or too many cells"
YEARS = range(1900, 2101)
ELLIPSES = {"..", "...", "…", "⋮"}
DECIMAL_COMMAS = (
    "If the numbers have decimal commas, save the file with semicolons between the columns."
)


@dataclass(frozen=True)
class Layout:
    names: list[str]  # one for each column, and empty where it has none
    start: int  # the first row of the body
    header: Header
    least_width: int = 0  # a shorter row lacks a number, so its cells may have slipped sideways
    skipped: int = 0  # rows of numbers above the body, too short to belong to it
    doubt: str = ""
    margin: int = 0  # empty columns to the left of the table


def is_point(row: Row) -> bool:
    found = filter(is_number, row)
    return next(found, None) is not None and next(found, None) is not None


def is_point_on_line(row: Row) -> bool:
    """Could it be an x and its label?"""
    return len(row) - row.count("") == 2 and any(map(is_number, row))


def _points(rows: list[Row]) -> list[Row]:
    """The rows with two numbers; or those with one, if the table is made of such rows."""
    points = [row for row in rows if is_point(row)]
    if sum(not is_point_on_line(row) for row in points) >= 2:
        return points
    with_x = [row for row in rows if len(row) - row.count("") > 1 and any(map(is_number, row))]
    width = _usual_width(with_x) if with_x else 0
    with_digits = [row for row in rows if re.search(r"(?<!\w)\d", " ".join(map(str, row)))]
    is_bulk = 2 * sum(len(row) == width for row in with_x) > len(with_digits)
    return with_x if is_bulk else [row for row in points if len(row) > 2]


def _usual_width(rows: list[Row]) -> int:
    return max(Counter(map(len, rows)).items(), key=lambda pair: pair[::-1])[0]


def lay_out(rows: list[Row], header: bool | None, separator: str = "") -> Layout:
    """`header` is the reader's own word on whether there is one."""
    points = _points(rows)
    _refuse_other_things(rows, points)
    width = _usual_width(points)
    sample = [row for row in points if len(row) >= width][: max(5, SAMPLE_CELLS // width)]
    counts = Counter(k for row in sample for k, cell in enumerate(row) if is_number(cell))
    numeric = [k for k, count in counts.items() if 2 * count > len(sample)]

    first = next((n for n, row in enumerate(rows) if _is_data(row, sample, numeric, width)), 0)
    above, body = rows[:first], rows[first:]
    heading = None if header is False else _heading(above, body, width, separator)
    verdict = header if heading is None else None
    if verdict is None:
        verdict = _first_row_is_header(body[0], sample[1:], heading is not None)
    if verdict:
        heading, body = body[0], body[1:]

    given = [tidy_name(cell) for cell in heading or []]
    width = max(len(given), width)
    if separator == "," and sum(len(row) > width for row in body) > max(1, len(body) / 10):
        raise BadData(f"The rows differ in length. {DECIMAL_COMMAS}")
    spelled = ", ".join(map(tidy_name, rows[first]))[:80]
    asked = f"The first row ({spelled}) could be a header or a point. Say which."
    return Layout(
        names=given + [""] * (width - len(given)),
        start=len(rows) - len(body),
        header=Header(bool(given), asked if verdict is None else ""),
        least_width=max(numeric, default=1) + 1,
        skipped=sum(is_point(row) or is_number(row[0]) for row in above if row is not heading),
        doubt=why_transposed(rows),
        margin=min(map(_indent, [*sample, heading or sample[0]])),
    )


def _indent(row: Row) -> int:
    return next((k for k, cell in enumerate(row) if cell != ""), len(row))


def _refuse_other_things(rows: list[Row], points: list[Row]) -> None:
    if not points:
        cells = [str(row[0]) for row in rows if len(row) == 1]
        packed = sum(bool(re.search(r"[,;\t].*\d[,;\t]", cell[:200])) for cell in cells)
        if 2 * packed > max(len(rows) - 2, 0):
            raise BadData(
                "Each line is one quoted cell, with the separators inside it. Remove the quotation "
                "marks around the lines or, in a spreadsheet, use Text to Columns."
            )
        raise BadData(NO_POINTS)
    if any(ELLIPSES.issuperset(row) for row in rows) or all(ELLIPSES & {*row} for row in points):
        raise BadData(
            "This table was printed with dots in place of some of its numbers. Save it whole, as "
            "CSV."
        )


def _is_data(row: Row, sample: list[Row], numeric: list[int], width: int) -> bool:
    cells = [row[k] for k in numeric if k < len(row)]
    values = [number(cell) for cell in cells if is_number(cell)]
    if len(row) < width - 1:
        return False
    if values and 2 * (len(values) + sum(map(is_missing, cells))) > len(numeric):
        return True
    # A point with a mistyped or missing number is no header, if its label comes again below.
    has_names = not values and len({cell for cell in cells if not is_missing(cell)}) > 1
    others = (other for other in sample if other is not row and not has_names)
    return len(row) == width and any(
        cell == other[k] != "" and (k not in numeric or width == 2)
        for other in others
        for k, cell in enumerate(row)
    )


def _heading(above: list[Row], body: list[Row], width: int, separator: str) -> Row | None:
    """The row of names, among titles, units and the names of groups of columns."""
    above = [row for row in above if not all(map(is_number, row))]
    widest = max(map(len, body))
    fitting = [row for row in above if width <= len(row) <= widest + 3 and len({*row} - {""}) > 1]
    if separator == " ":  # there, a title has as many cells as words
        fitting = [row[row[0] == "%" :] for row in above if row is above[-1] or _has_label(row)]
        fitting = [row for row in fitting if len(row) == width]
    if fitting:
        return max(reversed(fitting), key=lambda row: (len({*row[:width]} - {""}), _has_label(row)))
    last = above[-1] if above else []
    if len(last) == width - 1 > 2:
        # R and pandas print row names under no heading.
        if _are_row_names(body, separator):
            return ["", *last]
        if _are_row_names([row[::-1] for row in body], ","):
            return [*last, ""]
    if separator == "," and 2 < len(last) < width:
        raise BadData(
            f"The header has {len(last)} names, but the rows have {width} cells. {DECIMAL_COMMAS}"
        )
    return None


def _has_label(row: Row) -> bool:
    return any(names.names_labels(str(cell)) for cell in row)


def _are_row_names(body: list[Row], separator: str) -> bool:
    cells = [tidy_name(row[0]) for row in body if len(row) > 1]
    if len(set(cells)) < len(cells):
        return False
    if not any(map(is_number, cells)) or cells == [str(n + 1) for n in range(len(cells))]:
        return True
    # In 1,5,2.5,oak the first two cells may be one number, with a decimal comma.
    seconds = [str(row[1]) for row in body if len(row) > 1]
    could_be_decimals = separator == "," and all(map(str.isdigit, seconds))
    return all(map(str.isdigit, cells)) and not could_be_decimals


def _first_row_is_header(row: Row, below: list[Row], has_heading: bool) -> bool | None:
    """Is a row with numbers a header, as 0, 1, 2 or Name, 2019, 2020, Class is? None if unsure."""
    columns = list(zip(row, *below, strict=False))
    series = _series(row)
    if has_heading and not series:
        return False
    for column in columns:
        if _names_its_column(*column):  # "target" may be a class too, beside "other"
            return bool(series) or _is_no_class(*column) or _is_of_another_kind(*column) or None
    if has_heading or not series or len(below) < 2:
        return False
    if len(row) < 3 and (series != "count" or len(below) < 4):  # 0, 1 is a likely point on a line
        return False
    under = [[number(cell) for cell in cells] for top, *cells in columns if is_number(top)]
    flat = [value for values in under for value in values]
    are_fractions = 3 * sum(value % 1 > 0 for value in flat) > len(flat)
    are_far_larger = len(below) > 3 and sum(min(values) >= 10 for values in under) >= 2
    is_unlike_a_point = are_fractions or are_far_larger
    signs = sum([series != "even", series in ("years", "long count"), is_unlike_a_point])
    if any(_is_of_another_kind(*column) for column in columns):
        return signs >= 1 or None
    if _is_no_class(*columns[-1]):
        return signs >= 2 or None
    return (signs == 3 or None) if signs >= 2 else False


def _series(row: Row) -> str:
    """Do its numbers run on as a header's do: in a count from 0, in years or in even steps?"""
    spelled = [
        each if isinstance(each, str) else tidy_name(each) for each in row if is_number(each)
    ]
    if len(spelled) < 2 or not all(map(str.isdecimal, spelled)):
        return ""
    values = [number(each) for each in spelled]
    # pandas numbers unnamed columns from 0, and starts again for each table that was joined on.
    if values[0] == 0 < max(values) and all(b in (0, a + 1) for a, b in pairwise(values)):
        return "long count" if max(values) >= 3 else "count"
    steps = {b - a for a, b in pairwise(values)}
    if len(steps) > 1 or min(steps) <= 0:
        return ""
    return "years" if all(each in YEARS for each in values) else "even"


def _is_of_another_kind(top: Cell, *cells: Cell) -> bool:
    """A word above numbers, or a number above words."""
    return all(is_number(cell) != is_number(top) for cell in cells)


def _names_its_column(top: Cell, *cells: Cell) -> bool:
    name = str(top)
    if not (cells and names.names_labels(name)) or top in cells:
        return False
    return not names.SYMBOL.fullmatch(name) or all(map(is_number, cells))


def _is_no_class(top: Cell, *cells: Cell) -> bool:
    """Are there a few classes below, of which this cell is none?"""
    classes = set(map(key, cells))
    return 2 <= len(classes) <= max(2, len(cells) / 2) and key(top) not in classes


def why_transposed(rows: list[Row]) -> str:
    """A few long rows, one of which looks like labels, probably have a column for each point."""
    width = max(map(len, rows))
    lines = [row for row in rows if len(row) == width]
    if not 3 <= len(lines) < min(width, MAX_TRANSPOSED_ROWS):
        return ""
    kinds = sorted((len({*row[1:]}), str(row[0])) for row in lines)
    (fewest, _), (next_fewest, _) = kinds[:2]
    is_named = any(names.names_labels(name) and count <= max(2, width / 3) for count, name in kinds)
    stands_out = width > 4 and 2 <= fewest <= max(2, width / 4) and next_fewest > max(2, width / 3)
    if not (is_named or stands_out):
        return ""
    return (
        "This table seems to be transposed, with a column for each point. Save it with a row for "
        "each point or, if it has that already, say which column is the label."
    )
