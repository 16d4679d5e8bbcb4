"""ARFF, as Weka writes it and as KEEL does. liac-arff parses it, once the dialects are undone."""

import re

import arff
import numpy as np

from svm_core.errors import BadData
from svm_core.files.reading.limits import LINES_PER_ROW, check_size, parsing
from svm_core.files.reading.table import Column, File, Table

QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
ATTRIBUTE = re.compile(
    rf"@attribute\s+(?P<name>{QUOTED}|[^\s{{]+)\s*(?P<type>\{{.*\}}|[a-z]+)", re.IGNORECASE
)
VALUE = re.compile(rf"{QUOTED}|[^\s,]+")
OUTPUT = re.compile(r"@outputs?\s+(\S+)$", re.IGNORECASE)
# liac-arff would round an "integer", which Weka does not, and it knows no dates.
TYPES = {"integer": "numeric", "real": "numeric", "date": "string"}
WEIGHT = re.compile(r",\s*\{[-+.\deE]+\}$")


def open_arff(text: str) -> File:
    head, *rest = re.split(r"(?im)^[ \t]*@data\b.*$", text, maxsplit=1)
    if not rest:
        raise BadData("This ARFF file has no @data line. Add it above the rows.")
    declared = [line.strip() for line in head.split("\n")]
    attributes = [_attribute(line) for line in declared if line.lower().startswith("@attribute")]
    check_size(rest[0].count("\n") // LINES_PER_ROW, len(attributes))
    lines = [line for line in map(str.strip, rest[0].split("\n")) if line and line[0] != "%"]
    check_size(len(lines), len(attributes))
    with parsing("ARFF file"):
        columns = _columns(attributes, [_row(line, len(attributes)) for line in lines])

    outputs = {found[1] for found in map(OUTPUT.match, declared) if found}  # KEEL's label
    label = next((each for each in columns if each.name in outputs), None)
    weights = "The file gives its rows weights. They are not used: every point counts once."
    has_weights = any(line[-1] == "}" and WEIGHT.search(line) for line in lines)
    table = Table(columns, label, remark=weights if has_weights else "")
    return File(lambda *_: table)


def _row(line: str, width: int) -> str:
    """With commas alone between its values, though Weka takes spaces and tabs too."""
    if (comment := line.find("%", max(line.rfind("'"), line.rfind('"'), 1))) > 0:
        line = line[:comment].rstrip()
    if line[-1] == "}":
        line = WEIGHT.sub("", line)
    if line[0] != "{" and line.count(",") != width - 1:
        line = ",".join(VALUE.findall(line))
    return line.replace("<null>", "?")


def _columns(attributes: list[str], rows: list[str]) -> list[Column]:
    head = ["@relation r", *attributes, "@data"]
    try:
        found = arff.load(head + rows)
    except arff.ArffException as error:
        row = error.line - len(head)
        if row < 1:
            raise ValueError(f"its {head[error.line - 1]} is repeated or unknown") from None
        raise ValueError(f"row {row} does not fit the attributes: {rows[row - 1]}") from None
    by_column = zip(*found["data"], strict=True)
    return [
        Column(name, np.array(values, dtype=float))
        if kind == "NUMERIC"
        else Column.nominal(name, values)
        for (name, kind), values in zip(found["attributes"], by_column, strict=False)
    ]


def _attribute(line: str) -> str:
    found = ATTRIBUTE.match(line)
    if not found:
        raise BadData(f"The ARFF line {line[:80]!r} needs a name and a type. Add them.")
    kind = found["type"]
    if kind.lower() == "relational":
        raise BadData("This ARFF file has a relational attribute. Save one row for each point.")
    return f"@attribute {found['name']} {TYPES.get(kind.lower(), kind)}"
