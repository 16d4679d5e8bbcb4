"""From bytes to a table. The format is told from the content, never from the file's name."""

import bz2
import gzip
import io
import os
import re
import sys
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import IO, TYPE_CHECKING

import charset_normalizer

from svm_core.errors import BadData
from svm_core.files.reading.cells import key
from svm_core.files.reading.limits import (
    MAX_BYTES,
    MAX_UNPACKED_BYTES,
    check_unpacked,
    listed,
    parsing,
    question,
)
from svm_core.files.reading.listings import open_listing
from svm_core.files.reading.own import with_own_columns
from svm_core.files.reading.table import File, Table

if TYPE_CHECKING:
    from pandas import DataFrame

type Source = str | os.PathLike[str] | bytes | IO[bytes] | DataFrame | Table

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251"]
AS_CSV = "Save the table as CSV."
UNPACK = "Unpack it, and open the table inside."
PASTE = "Copy the table's cells, and paste them."
AS_V7 = "Save it again with save -v7."
# How each format that is not read begins, what it is called, and the way out.
UNREAD = [
    (rb"\xd0\xcf\x11\xe0", "an old or a locked Excel workbook", "Save it as plain .xlsx or CSV."),
    (rb"PK\x03\x04.{26}mimetype", "an OpenDocument file", "Save it as .xlsx or CSV."),
    (rb"MATLAB 7\.3", "a MATLAB file of version 7.3", AS_V7),
    (rb"(#[^\n]*\n)?# name: \w+\r?\n# type:|Octave-1-", "in Octave's own format", AS_V7),
    (rb"\xfd7zXZ", "an xz archive", UNPACK),
    (rb"7z\xbc\xaf", "a 7z archive", UNPACK),
    (rb"Rar!\x1a", "a RAR archive", UNPACK),
    (rb"\x28\xb5\x2f\xfd", "a Zstandard archive", UNPACK),
    (rb".{257}ustar[ \0]", "a tar archive", UNPACK),
    (rb"\x93NUMPY", "a NumPy .npy array", "Save it with numpy.savetxt."),
    (rb"\x80[\x02-\x05]", "a Python pickle", AS_CSV),
    (rb"PAR1[\0-\x1f]", "a Parquet file", AS_CSV),
    (rb"ARROW1\0", "a Feather or Arrow file", AS_CSV),
    (rb"\x89HDF", "an HDF5 file", AS_CSV),
    (rb"SQLite format", "an SQLite database", AS_CSV),
    (rb"RD[AX]\d\n|X\n\0\0\0", "an R data file", "Save the table with write.csv."),
    (rb"\$FL[23]@", "an SPSS file", AS_CSV),
    (rb"<stata_dta>", "a Stata file", AS_CSV),
    (rb"%PDF-", "a PDF document", PASTE),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a", "a picture", "Type or paste the points instead."),
    (rb"\{\\rtf", "a rich text (RTF) document", "Save it as plain text."),
    (
        rb"(?i:\s*<(!doctype|html|\?xml|table))",
        "a web page or XML",
        PASTE,
    ),
    (rb"\s*(\[\s*)?\{\s*\"", "JSON", AS_CSV),
]


def read_table(
    path: Source,
    decimal: str | None = None,
    *,
    header: bool | None = None,
    sheet: str | int | None = None,
    variables: str | Sequence[str] | None = None,
) -> Table:
    """The columns of a file or a DataFrame. The other arguments answer what it leaves open."""
    return read_part(path, decimal, header, sheet, variables, is_test_set=False)


def read_part(
    source: Source,
    decimal: str | None,
    header: bool | None,
    sheet: str | int | None,
    variables: str | Sequence[str] | None,
    is_test_set: bool,
) -> Table:
    """For a test set, the likely part of a file is the one that it holds out."""
    if isinstance(source, Table):
        return source
    if decimal not in (None, ".", ","):
        raise BadData(f"The decimal mark must be '.' or ',', not {decimal!r}.")
    file = _opened(source)
    if is_test_set and file.held_out:
        doubt = f"Say which is the test set: {listed(file.held_out)}."
        file = replace(file, likely=file.held_out, doubt=doubt)
    table = table_of(file, _part(file, sheet, variables), header, decimal)
    if table.header and table.header.doubt:
        raise question(table.header.doubt, "header=True or header=False")
    return table


def table_of(file: File, part: str, header: bool | None, decimal: str | None) -> Table:
    return with_own_columns(file.read(part, header, decimal))


def _part(file: File, sheet: str | int | None, variables: str | Sequence[str] | None) -> str:
    for argument, given in (("sheet", sheet), ("variables", variables)):
        if given is not None and argument != file.kind_of_part:
            raise BadData(f"This kind of file has no {argument} to choose. Leave that out.")
    if variables is not None:
        return ", ".join(
            re.findall(r"[^\s,]+", variables) if isinstance(variables, str) else variables
        )
    if sheet is None:
        if len(file.likely) != 1:
            raise question(file.doubt, f"{file.kind_of_part}=")
        return file.likely[0]
    found = [name for k, name in enumerate(file.parts) if sheet in (k, name)]
    found += [name for name in file.parts if isinstance(sheet, str) and key(name) == key(sheet)]
    if not found:
        raise BadData(f"There is no sheet {sheet!r}. The sheets are {listed(file.parts)}.")
    return found[0]


def _opened(source: object) -> File:
    pandas = sys.modules.get("pandas")  # whoever has a DataFrame has imported it
    if pandas and isinstance(source, pandas.DataFrame):
        from svm_core.files.reading.frame import open_frame

        return open_frame(source)
    return open_file(_content(source))


def _content(source: object) -> bytes:
    if isinstance(source, str | os.PathLike):
        try:
            with open(source, "rb") as file:
                return file.read(MAX_BYTES + 1)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", error)
            raise BadData(f"Cannot open {os.fspath(source)!r}: {cause}.") from None
    if callable(read := getattr(source, "read", None)):
        with parsing("file"):
            content = read(MAX_BYTES + 1)
            return content.encode() if isinstance(content, str) else bytes(content)
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source)
    raise BadData(
        f"A table cannot be read from an object of type {type(source).__name__}. Give a path, "
        "bytes, an open file or a pandas DataFrame."
    )


def open_file(content: bytes) -> File:
    """Each format's libraries take a while to import, so only the one that is met is loaded."""
    if len(content) > MAX_BYTES:
        raise BadData(f"The file is over {MAX_BYTES // 10**6} MB. Save only the columns you need.")
    content = _unpacked(content)
    for start, name, way_out in UNREAD:
        if re.match(start, content[:1000], re.DOTALL):
            raise BadData(f"This is {name}, which cannot be read here. {way_out}")
    if content.startswith(b"PK\x03\x04"):
        _refuse_other_archives(content)
        from svm_core.files.reading.workbook import open_workbook

        return open_workbook(content)
    if content.startswith(b"MATLAB 5"):
        from svm_core.files.reading.matlab import open_matlab

        return open_matlab(content)

    text = _text(content)
    top = text[:200_000].split("\n")[:2000]
    if _is_arff(top):
        from svm_core.files.reading.weka import open_arff

        return open_arff(text)
    if _is_libsvm(top):
        from svm_core.files.reading.libsvm import open_libsvm

        return open_libsvm(text)
    if listing := open_listing(text):
        return listing
    from svm_core.files.reading.separated import open_separated

    return open_separated(text)


def _unpacked(content: bytes) -> bytes:
    is_gzip = content.startswith(b"\x1f\x8b")
    if is_gzip or re.match(rb"BZh\d(1AY&SY|\x17rE8)", content):
        with (
            parsing("gzip or bzip2 file"),
            (gzip if is_gzip else bz2).open(io.BytesIO(content)) as file,
        ):
            content = file.read(MAX_UNPACKED_BYTES + 1)
        check_unpacked(len(content))
    return content


def _refuse_other_archives(content: bytes) -> None:
    with parsing(".xlsx workbook or zip archive"), zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = archive.namelist()
    if any(name.startswith("xl/workbook.bin") for name in members):
        raise BadData("This is a binary (.xlsb) workbook. Save it as .xlsx or CSV.")
    if any(name.startswith(("word/", "ppt/", "Index/")) for name in members):
        raise BadData(f"This is a Word, PowerPoint or Numbers document. {PASTE}")
    if members and all(name.endswith(".npy") for name in members):
        raise BadData("This is a NumPy .npz archive. Save the points with numpy.savetxt.")
    if not any(name.startswith("xl/") for name in members):
        raise BadData(f"This is a zip archive. {UNPACK}")


def _text(content: bytes) -> str:
    text = "\0"
    # Bytes are not valid UTF-8 by chance, however unlike prose a table of symbols may look.
    with suppress(UnicodeDecodeError):
        text = content.decode()
    if "\0" in text:
        fitting = charset_normalizer.from_bytes(content, cp_isolation=ENCODINGS, threshold=1)
        text = str(min(fitting, key=lambda match: match.encoding != "utf_8", default="\0"))
    if "\0" in text:
        raise BadData("This is no table that can be read. Save it as CSV in UTF-8, or as .xlsx.")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.lstrip("\ufeff")


def _is_arff(lines: list[str]) -> bool:
    return any(re.match(r"\s*@(relation|attribute)\s", line, re.IGNORECASE) for line in lines)


def _is_libsvm(lines: list[str]) -> bool:
    """Is nearly every word after the label an index:value?"""
    rows = [line[:500].split("#")[0].split() for line in lines[:200]]
    if any(re.search(r"[,;|].*[,;|]", row[0]) for row in rows if row):  # 1,2,oak,2020-01-01 12:30
        return False
    words = [word for row in rows for word in row[1:6]]
    pairs = [word for word in words if re.fullmatch(r"(qid|\d+):([-+.\deE]+|nan)", word)]
    return len(pairs) > 0.9 * len(words)
