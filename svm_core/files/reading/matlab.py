"""MATLAB files: which variables belong together, and which way each matrix lies."""

import io
import math
import pickle
import re
import subprocess
import sys
import zlib
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from scipy.io.matlab import varmats_from_mat, whosmat

from svm_core.errors import BadData
from svm_core.files.reading import names
from svm_core.files.reading.limits import (
    MAX_UNPACKED_BYTES,
    check_size,
    check_unpacked,
    listed,
    parsing,
)
from svm_core.files.reading.table import Column, File, Table

KIND = "MATLAB file"
NUMBERS = re.compile(r"double|single|logical|sparse|u?int\d+")
SET_NAME = re.compile(
    r"(?P<train>train(ing)?|trn|(?<=[xy_])tr$)"
    r"|(?P<test>test(ing)?|tst|(?<=[xy_])te$)"
    r"|(?P<validation>val(id(ation)?)?(?=$|[_xy]|data|label)|cv$)",
    re.IGNORECASE,
)
MAX_VARIABLES = 200
TURNED = "'"  # after a variable's name, as in MATLAB: it has a column for each point


@dataclass(frozen=True)
class Variable:
    name: str
    shape: tuple[int, ...]
    kind: str

    @property
    def is_matrix(self) -> bool:
        return bool(NUMBERS.fullmatch(self.kind)) and len(self.shape) == 2 and min(self.shape) > 1

    @property
    def length(self) -> int:
        """Of a list of numbers or names. Anything else has none."""
        is_list = NUMBERS.fullmatch(self.kind) or self.kind in ("cell", "char")
        count = math.prod(self.shape)
        return count if is_list and count == max(self.shape, default=0) > 1 else 0

    @property
    def set_name(self) -> str:
        """Whether its name says train, test or validation."""
        found = SET_NAME.search(self.name)
        return found.lastgroup or "" if found else ""

    @property
    def stem(self) -> str:
        """What Xtrain and Xtest have in common."""
        return SET_NAME.sub("", self.name).replace("__", "_").strip("_") or "X"

    @property
    def names_labels(self) -> bool:
        return names.names_labels(self.stem.strip("_0123456789"))


def open_matlab(content: bytes) -> File:
    with parsing(KIND):
        variables = [Variable(*each) for each in whosmat(io.BytesIO(content))]
    if len(variables) > MAX_VARIABLES:
        raise BadData(f"The file has over {MAX_VARIABLES} variables. Save only X and y.")
    parts = _groups(variables)
    if not parts:
        raise BadData(
            "The MATLAB file has no matrix of numbers, and a struct or a table cannot be read. "
            "Save the points as a matrix X, and the labels as y."
        )
    held_out = [
        part for part, group in parts.items() if group[0].set_name in ("test", "validation")
    ]
    likely = [part for part in parts if part not in held_out] or held_out
    labelled = [part for part in likely if parts[part][-1].names_labels]
    by_name = {each.name: each for each in variables}

    def read(part: str, *_: object) -> Table:
        return _table(content, part.split(", "), by_name)

    likely = labelled or likely
    doubt = f"Say which variables hold the points and their labels: {listed(likely)}."
    return File(read, "variables", list(parts), likely, doubt, held_out)


def _groups(variables: list[Variable]) -> dict[str, list[Variable]]:
    """Each matrix with each list that could label it, and lists that make a table together."""
    groups: dict[str, list[Variable]] = {}
    lists = [each for each in variables if each.length]
    matrices = [each for each in variables if each.is_matrix]
    matrices = [each for each in matrices if not each.names_labels] or matrices
    for matrix in matrices:
        fitting = [each for each in lists if each.length in matrix.shape]
        fitting = [each for each in fitting if each.set_name == matrix.set_name] or [
            each for each in fitting if not (each.set_name and matrix.set_name)
        ]
        fitting = [each for each in fitting if each.names_labels] or fitting
        for labels in fitting:
            groups[f"{matrix.name}, {labels.name}"] = [matrix, labels]
            if matrix.shape == (labels.length,) * 2 and labels.shape[0] == 1:
                groups[f"{matrix.name}{TURNED}, {labels.name}"] = [matrix, labels]
        if not any(each.names_labels or each.length == max(matrix.shape) for each in fitting):
            groups[matrix.name] = [matrix]
    alike = defaultdict(list)
    for each in sorted(lists, key=lambda each: each.names_labels):
        alike[each.length, each.set_name].append(each)
    for (length, _), group in alike.items():
        if len(group) > 2 and not any(length in matrix.shape for matrix in matrices):
            groups[", ".join(each.name for each in group)] = group
    pairs = (group for group in alike.values() if len(group) == 2)  # x and its labels
    return groups or {", ".join(each.name for each in group): group for group in pairs}


def _table(content: bytes, wanted: list[str], variables: dict[str, Variable]) -> Table:
    """The last variable's length is the number of points."""
    for name in wanted:
        found = variables.get(name.removesuffix(TURNED))
        if found is None or not (found.is_matrix or found.length):
            usable = [each.name for each in variables.values() if each.is_matrix or each.length]
            raise BadData(f"There is no matrix or list {name!r}, only {listed(usable)}.")
    chosen = [variables[name.removesuffix(TURNED)] for name in wanted]
    last = chosen[-1]
    count = last.shape[1] if wanted[-1].endswith(TURNED) and last.is_matrix else max(last.shape)
    for each in chosen:
        if count not in each.shape:
            raise BadData(f"{each.name} and {last.name} differ in length. Choose other variables.")
    check_size(count, sum(math.prod(each.shape) // count for each in chosen))

    columns = []
    with parsing(KIND):
        _check_unpacked(content, [each.name for each in chosen if not NUMBERS.fullmatch(each.kind)])
        values = _load(content, [each.name for each in chosen])
        for name, each in zip(wanted, chosen, strict=True):
            turned = name.endswith(TURNED) or each.shape[0] != count
            columns += [
                replace(column, made_name=each.stem + column.name.removeprefix(each.name))
                for column in _columns(each, values[each.name], turned)
            ]
    if len({column.name for column in columns}) < len(columns):
        raise BadData("Two of the chosen variables give a column the same name. Rename one.")

    if len(chosen) == 2 and chosen[0].is_matrix and last.length:
        return Table(columns, columns[-1], columns[:-1])
    unread = [
        each.name
        for each in variables.values()
        if each not in chosen and not last.length and (each.names_labels or each.kind == "opaque")
    ]
    doubt = (
        f"The labels may be in {listed(unread)}, which is not a list of {count:,} numbers or "
        "names. Save it as one or, if the labels are in a column of the matrix, say which."
    )
    return Table(columns, doubt=doubt if unread else "")


def _load(content: bytes, wanted: list[str]) -> dict[str, Any]:
    command: list[str | Path] = [
        sys.executable,
        "-P",
        Path(__file__).with_name("matlab_loader.py"),
        *wanted,
    ]
    loader = subprocess.run(command, input=content, capture_output=True, timeout=60, check=False)
    if loader.returncode:
        raise ValueError("its data is damaged")
    values: dict[str, Any] = pickle.loads(loader.stdout)
    return values


def _check_unpacked(content: bytes, wanted: list[str]) -> None:
    """The shape of a list of names does not bound its size, as that of a matrix does."""
    for name, file in varmats_from_mat(io.BytesIO(content)) if wanted else []:
        element = file.getvalue()[128:]  # after the file's header: a type, a size, and the data
        if name in wanted and 15 in (element[0], element[3]):  # type 15 is compressed
            check_unpacked(
                len(zlib.decompressobj().decompress(element[8:], MAX_UNPACKED_BYTES + 1))
            )


def _columns(variable: Variable, value: Any, turned: bool) -> list[Column]:
    name = variable.name
    if variable.kind == "char":
        return [Column.nominal(name, [each.strip() or None for each in value.ravel().tolist()])]
    if variable.kind == "cell":
        return [
            Column.nominal(name, [str(each.item()) if each.size else None for each in value.flat])
        ]
    if np.iscomplexobj(value):
        raise BadData(f"{name} has complex numbers. Save its real and imaginary parts as columns.")
    by_column = np.ascontiguousarray(value if turned else value.T, dtype=float)
    if len(by_column) == 1:
        return [Column(name, by_column[0])]
    return [Column(f"{name}{k + 1}", numbers) for k, numbers in enumerate(by_column)]
