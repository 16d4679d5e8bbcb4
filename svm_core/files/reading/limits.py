"""How much a file may hold, and the words in which one is refused or asked about."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from svm_core.errors import BadData

MAX_BYTES = 20_000_000
MAX_UNPACKED_BYTES = 50_000_000
MAX_ROWS = 200_000
MAX_COLUMNS = 10_000
MAX_CELLS = 10_000_000
MAX_ROOTS = 20_000  # different ones, since each is parsed on its own
LINES_PER_ROW = 3  # for a first, quick check: empty lines and comments may come between the rows
NO_POINTS = "No row has two numbers. Each point needs a row with its x, y and label."


def check_size(rows: int, columns: int) -> None:
    if rows > MAX_ROWS or columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise BadData(
            f"A table may have {MAX_ROWS:,} rows, {MAX_COLUMNS:,} columns and {MAX_CELLS:,} cells. "
            "This one has more: save only the part you need."
        )


def check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise BadData(
            f"The file unpacks to over {MAX_UNPACKED_BYTES // 10**6} MB. "
            "Save only the part you need."
        )


@contextmanager
def parsing(kind: str) -> Iterator[None]:
    """On a damaged file, the libraries raise nearly anything."""
    try:
        yield
    except BadData:
        raise
    except Exception as error:
        cause = " ".join(str(error).split())[:120].rstrip(".") or type(error).__name__
        raise BadData(
            f"This is not a readable {kind} ({cause}). Save it again, or as CSV."
        ) from None


def question(text: str, arguments: str) -> BadData:
    """The text suits a page too. Only a traceback shows the note, which is for a programmer."""
    error = BadData(text)
    error.add_note(f"Answer with {arguments}.")
    return error


def listed(names: Sequence[str]) -> str:
    shown = names if len(names) <= 10 else names[:6]
    more = f" and {len(names) - len(shown):,} more" if len(shown) < len(names) else ""
    return ", ".join(repr(name[:40]) for name in shown) + more
