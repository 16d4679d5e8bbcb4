"""The CSV that Share saves: one or two axes of any names, and then columns that it names itself."""

from dataclasses import replace

from svm_core.files.reading.cells import tidy_name
from svm_core.files.reading.table import Table

OWN_COLUMNS = ("class name", "label", "multiplier", "functional margin")


def with_own_columns(table: Table) -> Table:
    """Such a table with its features and its label marked, and each class under its name."""
    count = next((k for k in (2, 1) if _are_own(table.names[k : k + 2])), 0)
    if not count:
        return table
    axes, (names, label, *results) = table.columns[:count], table.columns[count:]
    spellings: dict[int, set[str]] = {}
    for row, place in enumerate(label.classes.of_rows.tolist()):
        spellings.setdefault(place, set()).add(tidy_name(names.cell(row)))
    aliases = {
        label.classes.keys[place]: min(each)
        for place, each in spellings.items()
        if place >= 0 and len(each) == 1 and all(each)
    }
    label = replace(label, aliases=aliases)
    return replace(table, columns=[*axes, names, label, *results], label=label, features=axes)


def _are_own(names: list[str]) -> bool:
    """An axis that is itself called "label" leaves ours as "label (4)"."""
    return len(names) == 2 and all(map(str.startswith, names, OWN_COLUMNS, strict=False))
