"""A text file without its # comments, and without the lines that are ruled across it."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from svm_core.arrays import Mask
from svm_core.files.reading.cells import SPREADSHEET_ERROR
from svm_core.files.reading.strings import first_lines, joined, lines_of, matches

RULE = r"^[ \t|:+=_-]*(--|==|:-|-:)[ \t|:+=_-]*$"  # as under a header in Markdown
# It has to follow two numbers, so that a name such as "item #3" is left whole.
COMMENT_AFTER_ROW = r'^([^"#]*\d[\t;,| ]+[-+]?\d[^"#]*?)[ \t]+#[ a-z][^\t"]*$'
# Such as #7,1.5,2,oak, which may be a point whose name starts so.
ROW_LIKE = r"^\s*#[^\s#].*[\t;,| ][-+]?[\d.]+[\t;,| ]"


@dataclass(frozen=True)
class Uncommented:
    text: str
    heading: str = ""  # the comment just above the table, where numpy writes the columns' names
    rows_dropped: int = 0


def uncommented(text: str) -> Uncommented:
    if "#" not in text and not any(re.match(RULE, line[:200]) for line in first_lines(text)[:20]):
        return Uncommented(text)
    lines = lines_of(text)
    is_comment = matches(lines, r"^\s*#") & ~matches(lines, rf"^\s*({SPREADSHEET_ERROR})")
    if '"' in text:
        is_comment &= ~_in_quoted_cell(lines, is_comment)
    is_row = ~is_comment & matches(lines, r"\d")
    if np.count_nonzero(is_row) < 2:  # then the rows themselves start so: #1, #2, …
        is_comment[:] = False

    first_row, places = int(np.argmax(is_row)), np.flatnonzero(is_comment)
    above = [lines[n].as_py().strip(" #") for n in places[places < first_row][-2:]]
    heading = next(filter(None, reversed(above)), "")
    if (places > first_row).any() and not re.search(r"[\t;,|]", heading):
        heading = ""  # it heads one group of rows, as "# class one" does
    dropped = int(np.count_nonzero(matches(lines.filter(is_comment), ROW_LIKE)))

    text = joined(lines.filter(~is_comment & ~matches(lines, RULE)))
    if "#" in text and re.search(r"#(?<=[ \t]#)[ a-z]", text):
        text = joined(pc.replace_substring_regex(lines_of(text), COMMENT_AFTER_ROW, r"\1"))
    return Uncommented(text, heading, dropped)


def _in_quoted_cell(lines: pa.Array, is_comment: Mask) -> Mask:
    """The lines that a quoted cell runs on over. A comment's own quotation marks open nothing."""
    inside, opened = np.zeros(len(lines), dtype=bool), None
    for n in np.flatnonzero(pc.count_substring(lines, '"').to_numpy() % 2):
        if opened is not None:
            inside[opened + 1 : n + 1], opened = True, None
        elif not is_comment[n]:
            opened = n
    return inside
