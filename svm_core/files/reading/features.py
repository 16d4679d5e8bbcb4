"""Which columns are the features. Where there are more than needed, or one may be an ID, we ask."""

import re
from collections.abc import Sequence

import numpy as np

from svm_core.errors import BadData
from svm_core.files.reading import names
from svm_core.files.reading.identifiers import (
    could_be_identifier,
    is_identifier,
    is_likely_identifier,
)
from svm_core.files.reading.limits import listed, question
from svm_core.files.reading.table import Column, Table

AMOUNT = re.compile(r"-?[$€£¥] ?-?[\d.,]+|-?[\d.,]+ ?[%$€£¥]")


def feature_count(table: Table) -> int:
    """How many are taken unasked: one only where the table has no column for a second."""
    if table.features:
        return min(len(table.features), 2)
    return 1 if len(table.columns) == 2 and not table.empty else 2


def find_features(table: Table, label: Column, given: Sequence[Column | None]) -> list[Column]:
    """The given features, with the one plausible column in the place of each None."""
    needed = list(given).count(None)
    spare = [each for each in _possible(table, label) if each not in given] if needed else []
    if len(spare) > needed:
        varying = [each for each in spare if each.is_numeric and np.ptp(each.values()) > 0]
        if len(varying) != needed:
            options = listed([each.name for each in (varying if len(varying) > needed else spare)])
            raise question(
                f"Say which columns are x and y: {options}.", 'x= and y=, or features="all"'
            )
        spare = varying
    if len(spare) < needed or not given:
        raise _too_few(table, label)
    for column in spare:
        if not table.features and is_likely_identifier(table, column):
            raise _feature_or_id(column, "x= and y=")
    return [spare.pop(0) if each is None else each for each in given]


def all_features(table: Table, label: Column) -> list[Column]:
    found = _possible(table, label)
    if not found:
        raise _too_few(table, label)
    if table.features:
        return found
    is_suspect = could_be_identifier if len(found) > 2 else is_likely_identifier
    for column in found:
        if is_suspect(table, column):
            raise _feature_or_id(column, "features=[…]")
    for column in table.columns:
        if column is not label and not column.is_numeric and AMOUNT.fullmatch(column.some_word()):
            raise question(
                f"Column {column.name!r} holds {column.some_word()!r}, which is no plain number. "
                "Save it without the sign, or say which columns are the features.",
                "features=[…]",
            )
    return found


def _possible(table: Table, label: Column) -> list[Column]:
    if table.features:
        return [each for each in table.features if each is not label]
    numeric = [each for each in table.columns if each.is_numeric and each.is_mostly_filled]
    return [
        each
        for each in numeric
        if each is not label
        and not is_identifier(table, each)
        and not (names.ID.fullmatch(each.name) and each.is_whole)  # even one that repeats
    ]


def _feature_or_id(column: Column, arguments: str) -> BadData:
    return question(
        f"Column {column.name!r} could be a feature, or only the rows' numbers. Say which columns "
        "are the features.",
        arguments,
    )


def _too_few(table: Table, label: Column) -> BadData:
    usable = _possible(table, label)
    others = [each for each in table.columns if each is not label and each not in usable]
    needed = "two columns" if feature_count(table) == 2 else "one column"
    if words := [each for each in others if not each.is_numeric]:
        # A column with digits in it is likelier to be meant than one of names.
        column = max(words, key=lambda each: any(map(str.isdigit, each.some_word())))
        return BadData(
            f"Besides the label, {needed} must hold plain numbers. "
            f"Column {column.name!r} holds {column.some_word()!r}."
        )
    skipped = listed([each.name for each in others])
    why = f" Not counted, as row numbers or as mostly empty: {skipped}." if others else ""
    return question(f"Besides the label, {needed} must hold features.{why}", "x= and y=")
