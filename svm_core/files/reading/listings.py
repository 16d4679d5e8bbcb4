"""Points as books list them, several to a line: +: (3, 4), (2, 2). −: (2, 1).

This finds the points and their classes in the text. What could as well be a table is left alone.
"""

import re
from collections import Counter

from svm_core.errors import BadData
from svm_core.files.reading import names
from svm_core.files.reading.brackets import START
from svm_core.files.reading.cells import is_number, key, tidy_name
from svm_core.files.reading.listed_points import Listed, listed_table
from svm_core.files.reading.roots import with_roots_whole
from svm_core.files.reading.table import File

MAX_LETTERS = 200_000  # books list few points, and a big table is spared the search
MAX_TITLE_LINES = 3

POINT = re.compile(rf"[(\[] *({START}[^\s()\[\],;]*[,;\s][^()\[\]]*)[)\]](?:ᵀ|\^T|['′])?")
AFTER_CLASS = re.compile(r"=|(?<!\d):|:(?!\d)|(?<=[-+−]1):")  # not the colon of 12:30
PUNCTUATION = " \t\n,;.{}()[]&"
WORD = re.compile(r"(?:[^\s,;{}()\[\]&]|(?<=\d),(?=[-+−]?\d))+")  # 0,5 stays whole for now
AROUND_NAME = re.compile(
    r"(?i)[:=→↦]|->|\b(is|are|in|of|has|have|with|the|class|label(l?ed)?|points?|examples?"
    r"|samples?|instances?)\b|\b[yt] *=|(?<=positive)s|(?<=negative)s"
)
TYPESET = str.maketrans("–\u00a0\u2009\u202f", "−   ")  # as they are copied from a PDF
SIDES = {"+", "-", "1", "-1", "positive", "negative"}


def open_listing(text: str) -> File | None:
    if len(text) > MAX_LETTERS or not re.search(r"[:=(\[]", text):
        return None
    text = with_roots_whole(re.sub(r"(?m)(^|[ \t])#.*", "", text.translate(TYPESET)))
    text = text.strip().strip('"')
    points = _by_class(text) or _point_by_point(text)
    if not points:
        return None
    return File(lambda _, __, decimal: listed_table(points, decimal))


def _name(text: str) -> str:
    """The class in "Class +1", "is +," or "positive examples"."""
    bare = _trimmed(AROUND_NAME.sub(" ", text))
    return tidy_name(bare or _trimmed(text))


def _trimmed(text: str) -> str:
    """Without the punctuation, or the "and", that joins it to its neighbours."""
    return re.sub(r"(?<!\S)and(?!\S)", " ", text).strip(PUNCTUATION)


def _is_name(name: str) -> bool:
    """Not if it has swallowed a piece of the list before it, as "… +" has."""
    return 0 < len(name) <= 40 and not re.search(r"[,;|()\[\]]|[\d….] [-+−]1?$", name)


def _by_class(text: str) -> list[Listed]:
    """Each class is named once, before its points."""
    first, *parts = AFTER_CLASS.split(text)
    *title, head = [line for line in first.split("\n") if line.strip()] or [""]
    if len(title) > MAX_TITLE_LINES or not all(line.strip()[0].isalpha() for line in title):
        return []
    lists: list[tuple[str, str]] = []
    for n, part in enumerate(parts, 1):
        items, next_head = (part, "") if n == len(parts) else _list_and_head(part)
        is_title = not lists and not POINT.search(items) and not _are_numbers(items)
        if is_title and key(_name(head)) not in SIDES:  # as "Exercise 3:" is
            title.append(head)
        elif _trimmed(items) or not names.names_labels(_trimmed(head)):  # not the y of "y = +1:"
            lists.append((_name(head), items))
        head = next_head
    if not lists or not all(_is_name(name) for name, _ in lists):
        return []
    if _could_be_rows(lists, bool(title)):
        return []
    return [point for name, items in lists for point in _points_of(name, items)]


def _list_and_head(part: str) -> tuple[str, str]:
    """What stands between two colons: one class's points, and then the next one's name."""
    part = part.rstrip()
    if "\n" in part and not any(map(is_number, WORD.findall(part.rpartition("\n")[2])[:-1])):
        items, _, head = part.rpartition("\n")
        if not POINT.search(head):
            return items, head
    if points := list(POINT.finditer(part)):
        return part[: points[-1].end()], part[points[-1].end() :]
    words = list(WORD.finditer(part))
    names_at = (each.start() for each in words if each[0] != "and" and not _are_numbers(each[0]))
    at = next(names_at, words[-1].start() if words else 0)
    return part[:at], part[at:]


def _words(items: str) -> list[str]:
    return [word.rstrip(".") for word in WORD.findall(items) if word.strip(".") not in ("", "and")]


def _are_numbers(items: str) -> bool:
    cells = [cell for word in _words(items) for cell in word.split(",")]
    return bool(cells) and all(map(is_number, cells))


def _could_be_rows(lists: list[tuple[str, str]], has_title: bool) -> bool:
    """A table may have a colon in a title, or after each row's name or label."""
    keys = [key(name) for name, _ in lists]
    are_sides, repeat = SIDES.issuperset(keys), len(set(keys)) < len(keys)
    counts = [len(POINT.findall(items)) for _, items in lists]
    is_clean = all(
        not _words(POINT.sub(" ", items)) if count else _are_numbers(items)
        for count, (_, items) in zip(counts, lists, strict=True)
    )
    if len(lists) == 1:
        return not (are_sides and is_clean)
    if max(counts) > 1:  # if it is surely a listing, its faults are named later
        return not (is_clean or are_sides or any(map(_has_shared_line, dict(lists).values())))
    if not is_clean or min(counts) < max(counts):
        return repeat or not are_sides
    _refuse_coordinates(lists)
    if max(counts):  # one point each, so the names may be those of the points, or under a header
        return has_title if repeat else len(lists) > 2
    return _are_bare_rows([items for _, items in lists])


def _length(items: str) -> int:
    return sum(word.count(",") + 1 for word in _words(items))


def _are_bare_rows(lists: list[str]) -> bool:
    """Could these lists of numbers be the points' x and y, with one point on each line?"""
    if all("{" in items for items in lists):
        return False
    if any(re.search(r"(?<![,; ]) *\n.*\d[ \t,;()]+[-+−]?\d", items) for items in lists):
        return True
    alike = Counter(length for length in map(_length, lists) if length > 1)
    has_commas = any(re.search(r"[,;]|\band\b", items) for items in lists)
    return max(alike.values(), default=0) >= (3 if has_commas else 2)


def _refuse_coordinates(lists: list[tuple[str, str]]) -> None:
    """In x = [1, 2, 3], y = [1, −1, 1] the names are no classes."""
    lengths, keys = {_length(items) for _, items in lists}, {key(name) for name, _ in lists}
    is_table = len(lengths) == 1 < min(lengths) and len(keys) == len(lists)
    if is_table and any(map(names.names_labels, keys)):
        raise BadData(
            "This seems to be transposed, with a list for each coordinate. Write a row for each "
            "point, or a list of points for each class."
        )


def _has_shared_line(text: str) -> bool:
    return any(len(POINT.findall(line)) > 1 for line in text.split("\n"))


def _points_of(name: str, items: str) -> list[Listed]:
    inside = POINT.findall(items)
    if not inside:
        if not _words(items):
            raise BadData(f"Class {name!r} has no points. Add them after its name.")
        return [Listed([word], name) for word in _words(items)]
    if stray := _words(POINT.sub(" ", items)):
        raise BadData(
            f"In the list of class {name!r}, {stray[0][:40]!r} is no point. Write each point in "
            "brackets, as (1, 2), and a colon after each class."
        )
    return [Listed(_coordinates(each), name) for each in inside]


def _coordinates(inside: str) -> list[str]:
    """(1,5; 2,5) has decimal commas."""
    separator = ";" if ";" in inside else "," if "," in inside else None
    return [cell.strip() for cell in inside.split(separator)]


def _point_by_point(text: str) -> list[Listed]:
    """Each point has its label beside it: ((1, 1), +1), ((1, 0), −1), or (1, 1) is +."""
    if text.startswith("[") or not (_has_shared_line(text) or re.search(r"[)\]] is ", text)):
        return []
    pieces = POINT.split(text)
    inside, (before, *gaps) = pieces[1::2], pieces[::2]
    if gaps and not _trimmed(gaps[-1]):  # the labels come first
        gaps = [before.rpartition("\n")[2], *gaps[:-1]]
    elif _trimmed(re.split(r"[:=\n]", before)[-1]):
        return []
    points, shared = [], ""
    for each, gap in zip(inside[::-1], gaps[::-1], strict=True):
        name = _name(gap) or shared  # (1, 1) and (2, 2) are +
        if not _is_name(name) or (" " in name and re.search(r"\d", name)):
            return []
        shared = name if not _name(gap) or re.search(r"\b(are|have)\b", gap) else ""
        points.append(Listed(_coordinates(each), name))
    return points[::-1]
