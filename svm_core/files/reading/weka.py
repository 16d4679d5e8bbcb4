"""ARFF, as Weka writes it and as KEEL does. liac-arff parses it, once the dialects are undone."""

import re
from dataclasses import replace

import arff
import numpy as np

from svm_core.errors import BadData
from svm_core.files.reading.limits import check_size, parsing
from svm_core.files.reading.table import Column, File, Table

ATTRIBUTE = re.compile(
    r"""@attribute\s+(?P<name>'(\\.|[^'\\])*'|"(\\.|[^"\\])*"|[^\s{]+)\s*(?P<type>\{.*\}|[a-z]+)""",
    re.IGNORECASE,
)
OUTPUT = re.compile(r"@outputs?\s+(\S+)$", re.IGNORECASE)
# liac-arff would round an "integer", which Weka does not, and it knows no dates.
TYPES = {"integer": "numeric", "date": "string"}
WEIGHT = re.compile(r",\s*\{[-+.\deE]+\}$")
COMMENT = re.compile(r"""\s+%[^'"]*$""")


def open_arff(text: str) -> File:
    head, *rest = re.split(r"(?im)^[ \t]*@data\b.*$", text, maxsplit=1)
    if not rest:
        raise BadData("This ARFF file has no @data line. Add it above the rows.")
    declared = [line.strip() for line in head.split("\n")]
    attributes = [_attribute(line) for line in declared if line.lower().startswith("@attribute")]
    check_size(rest[0].count("\n") // 3, len(attributes))  # empty lines may come between the rows
    lines = [line for line in map(str.strip, rest[0].split("\n")) if line and line[0] != "%"]
    check_size(len(lines), len(attributes))
    lines = [COMMENT.sub("", line) if "%" in line else line for line in lines]
    rows = [WEIGHT.sub("", line) if line[-1] == "}" else line for line in lines]

    with parsing("ARFF file"):
        try:
            found = arff.load(
                ["@relation r", *attributes, "@data", *(row.replace("<null>", "?") for row in rows)]
            )
        except arff.ArffException as error:
            row = error.line - len(attributes) - 2
            if row < 1:
                raise ValueError(f"the attributes cannot be read: {type(error).__name__}") from None
            raise ValueError(f"row {row} does not fit the attributes: {rows[row - 1]}") from None
        columns = [
            Column(name, np.array(values, dtype=float))
            if kind in ("NUMERIC", "REAL")
            else Column.nominal(name, values)
            for (name, kind), values in zip(
                found["attributes"], zip(*found["data"], strict=True), strict=False
            )
        ]
    weights = "The file gives its rows weights. They are not used: every point counts once."
    table = Table(columns, remark=weights if rows != lines else "")
    outputs = [
        found[1] for found in map(OUTPUT.match, declared) if found and found[1] in table.names
    ]
    table = replace(table, label=table.find(outputs[0])) if outputs else table
    return File(lambda *_: table)


def _attribute(line: str) -> str:
    found = ATTRIBUTE.match(line)
    if not found:
        raise BadData(f"The ARFF line {line[:80]!r} needs a name and a type. Add them.")
    kind = found["type"]
    if kind.lower() == "relational":
        raise BadData("This ARFF file has a relational attribute. Save one row for each point.")
    return f"@attribute {found['name']} {TYPES.get(kind.lower(), kind)}"
