"""Many lines or cells at once, as pyarrow's arrays of strings."""

import pyarrow as pa
import pyarrow.compute as pc

from svm_core.arrays import Mask
from svm_core.files.reading.limits import LINES_PER_ROW, check_size

SAMPLE_LINES = 400
SAMPLE_LETTERS = 100_000


def first_lines(text: str) -> list[str]:
    """Whole lines from the top: enough to lay the table out, however long they are."""
    end = -1
    for count in range(SAMPLE_LINES):
        end = text.find("\n", end + 1)
        if end < 0 or (end > SAMPLE_LETTERS and count > 8):
            break
    return (text if end < 0 else text[:end]).split("\n")


def lines_of(text: str) -> pa.Array:
    check_size(text.count("\n") // LINES_PER_ROW, 1)
    return pc.split_pattern(pa.array([text]), "\n").flatten()


def joined(lines: pa.Array) -> str:
    return str(pc.binary_join(pa.ListArray.from_arrays([0, len(lines)], lines), "\n")[0].as_py())


def matches(cells: pa.Array, pattern: str) -> Mask:
    found = pc.match_substring_regex(cells, pattern).fill_null(False)
    mask: Mask = found.to_numpy(zero_copy_only=False)
    return mask


def letters_of(cells: pa.Array) -> bytes:
    """All the cells' text in one piece, which is far quicker to search than each cell is."""
    return bytes(cells.buffers()[2] or b"")
