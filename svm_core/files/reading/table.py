"""A table of named columns, whatever the format that it came in."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from svm_core.arrays import Array, Indices, Mask
from svm_core.errors import BadData
from svm_core.files.reading.cells import is_number, key, number, tidy_name
from svm_core.files.reading.limits import listed
from svm_core.files.reading.names import POSITIVE

SIGNS = {"+": "+1", "-": "−1"}  # the names of classes that are given by these alone
FEATURE = "feature "  # before its index, in a format that omits zeros
FIRST_ROWS = 200  # nearly always enough to show what a column is, so few are looked at whole


@dataclass(frozen=True, eq=False)
class Classes:
    """A column's distinct values, the likeliest +1 first: the larger number, or a word like yes."""

    keys: list[str]
    names: list[str]  # each one's commonest spelling
    of_rows: Indices  # a place in those lists, or −1 where the row has no value

    def find(self, wanted: str | float) -> int | None:
        for spelling in (str(wanted), key(str(wanted))):
            if spelling in self.keys:
                return self.keys.index(spelling)
        alike = [k for k, name in enumerate(self.names) if key(name) == key(str(wanted))]
        return alike[0] if len(alike) == 1 else None


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    numbers: Array  # NaN where a cell is no number
    words: Sequence[str] = ()  # the texts of the other cells, once each
    word_places: Indices | None = None  # each row's place among the words, or −1
    is_nominal: bool = False  # the format stores categories, so "a" and "A" are two, and "NA" one
    is_named: bool = True
    doubt: str = ""  # why its numbers cannot be trusted yet
    aliases: dict[str, str] = field(default_factory=dict)  # names for its classes, by key
    made_name: str = ""  # if its format made up its name: one that a test set would have too

    @classmethod
    def nominal(cls, name: str, values: Sequence[str | None]) -> Column:
        """Categories, with None for a missing one. If all are named by numbers, those numbers."""
        words = [each for each in dict.fromkeys(values) if each is not None]
        place = {word: k for k, word in enumerate(words)}
        places = np.array([-1 if each is None else place[each] for each in values], dtype=int)
        if all(map(is_number, words)) and len(set(map(number, words))) == len(words):
            return cls(name, np.array([*map(number, words), np.nan])[places])
        return cls(name, np.full(len(places), np.nan), words, places, is_nominal=True)

    @cached_property
    def has_number(self) -> Mask:
        return np.isfinite(self.numbers)

    @cached_property
    def has_word(self) -> Mask:
        return np.zeros_like(self.has_number) if self.word_places is None else self.word_places >= 0

    @cached_property
    def is_numeric(self) -> bool:
        return bool(np.count_nonzero(self.has_number) >= (np.count_nonzero(self.has_word) or 1))

    @cached_property
    def is_mostly_filled(self) -> bool:
        """A note or a formula beside a table makes a column that is not."""
        return bool(2 * np.count_nonzero(self.has_number | self.has_word) >= len(self.numbers))

    def values(self, first: int | None = None) -> Array:
        """The numbers alone, from all the rows or from the first so many."""
        return self.numbers[:first][self.has_number[:first]]

    @cached_property
    def distinct_values(self) -> Array:
        return np.unique(self.values())

    @cached_property
    def is_whole(self) -> bool:
        parts = map(self.values, (FIRST_ROWS, None))
        return all(np.array_equal(values, np.rint(values)) for values in parts)

    @cached_property
    def classes(self) -> Classes:
        values, places = np.unique(self.values(), return_inverse=True)
        spellings = [*self.words, *map(tidy_name, values.tolist())]
        spelled = np.full(len(self.numbers), -1)
        if self.word_places is not None:
            spelled[:] = self.word_places
        spelled[self.has_number] = len(self.words) + places

        counts = np.bincount(spelled + 1, minlength=len(spellings) + 1)[1:]
        keys = spellings if self.is_nominal else list(map(key, spellings))
        names: dict[str, str] = {}
        for k in np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]:
            names.setdefault(keys[k], spellings[k] if self.is_nominal else tidy_name(spellings[k]))
        if names.keys() == {"1", "-"}:
            order = ["1", "-"]
        elif self.has_word.any():
            order = sorted(names, key=lambda each: (key(each) not in POSITIVE, key(each), each))
        else:
            order = sorted(names, key=float, reverse=True)
        place = {each: k for k, each in enumerate(order)}
        of_rows = np.array([*(place.get(each, -1) for each in keys), -1])[spelled]
        names |= (SIGNS if names.keys() <= SIGNS.keys() else {}) | self.aliases
        return Classes(order, [names[each] for each in order], of_rows)

    def cell(self, row: int) -> str:
        """As it was read, which may not be as it was spelled."""
        if self.word_places is not None and self.word_places[row] >= 0:
            return self.words[int(self.word_places[row])]
        return tidy_name(float(self.numbers[row])) if self.has_number[row] else ""

    def some_word(self) -> str:
        return self.cell(int(np.argmax(self.has_word)))[:40]

    def only(self, rows: Mask) -> Column:
        places = None if self.word_places is None else self.word_places[rows]
        return replace(self, numbers=self.numbers[rows], word_places=places)


@dataclass(frozen=True)
class Header:
    """Only a text file or a sheet leaves it open whether a row names the columns."""

    is_taken: bool
    doubt: str = ""


@dataclass(frozen=True)
class Table:
    columns: list[Column]
    label: Column | None = None  # where the file itself says which columns are which
    features: list[Column] | None = None
    doubt: str = ""  # why the label must not be guessed
    left_out: dict[str, int] = field(default_factory=dict)  # rows that are no points, by reason
    header: Header | None = None
    decimal: str = ""  # the mark that was taken, for columns that do not show their own
    remark: str = ""  # what else the file holds
    empty: Sequence[str] = ()  # the names of columns that have a place in it, but no values
    omits_zeros: bool = False  # so a feature that it lacks is 0 in every row

    def __post_init__(self) -> None:
        if not self.columns or len(self.columns[0].numbers) == 0:
            raise BadData("The table has no rows. Add a row for each point.")

    def find(self, wanted: str | int) -> Column:
        """A column by its name, in any letter case, or by its position from 0."""
        if isinstance(wanted, str):
            found = [each for each in self.columns if each.name == wanted]
            found = found or [each for each in self.columns if key(each.name) == key(wanted)]
        else:
            found = [self.columns[wanted]] if wanted in range(len(self.columns)) else []
        if not found:
            raise BadData(f"There is no column {wanted!r}. The columns are {listed(self.names)}.")
        return found[0]

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def __len__(self) -> int:
        return len(self.columns[0].numbers)


@dataclass(frozen=True)
class File:
    """An opened file. A workbook or a MATLAB file has several parts that could be the table."""

    read: Callable[[str, bool | None, str | None], Table]  # given the part, header and decimal mark
    kind_of_part: str = ""  # the argument that chooses one: "sheet" or "variables"
    parts: Sequence[str] = ("",)
    likely: Sequence[str] = ("",)  # the parts that could be meant. If just one, it is taken.
    doubt: str = ""  # the question to ask if there is not just one
    held_out: Sequence[str] = ()  # the parts whose names say test or validation


def distinct(names: Sequence[str]) -> list[str]:
    seen: dict[str, None] = {}
    for position, given in enumerate(names):
        name = given or f"column {position + 1}"
        while name in seen:
            name += f" ({position + 1})"
        seen[name] = None
    return list(seen)
