"""Points in brackets, as books and Python print them: (1, 2) +1, or [[1. 2. 1.]."""

import re

from svm_core.files.reading.roots import ROOT, with_roots_whole
from svm_core.files.reading.strings import first_lines

START = rf"[-+−]?(?:[\d.⟨]|{ROOT})"  # of a number
FIRST = rf"{START}(?:[-+−\d./eE*^⟨⟩]|{ROOT})*"
NUMBERS = rf" *{FIRST}[,; ]+(?:{START}[^()\[\]]*|[-+−] *)"  # two and then anything, or x and ±
GROUP = re.compile(rf"\({NUMBERS}\)|\[{NUMBERS}\]")
PRINTED_LIST = re.compile(r"\s*(?:(?:np\.)?array\(|tensor\()?(?=\[\s*[\[(])")
ONE_LINE = re.compile(r"\s*(?:\w+ *= *)?\{?(\(.*\),? *\(.*\))\}?\.?\s*")  # several rows on it
LONE_X = re.compile(rf"\( *{FIRST} *\)[,: \t]+[^\s,;]+")  # (3) +1, which is no accountant's −3
THOUSANDS = re.compile(r"\([1-9]\d{0,2}([, ]\d{3})+([.,]\d+)?\)")
PUNCTUATION = '()[];:|"\t'


def without_brackets(text: str) -> str:
    """The text with spaces for its punctuation, if each row has its numbers in brackets."""
    if len(text) < 2_000 and (line := ONE_LINE.fullmatch(text)):
        text = f"[{line[1]}]"
    if start := PRINTED_LIST.match(text):  # its rows may share a line, or be wrapped over several
        text = re.sub(r", dtype=\S+", "", " ".join(with_roots_whole(text[start.end() :]).split()))
        text = re.sub(r"[\])],? ?(?:(\.\.\.),? )?(?=[\[(])", "]\n\\1\n", text)
        return _spaced(text, ",")
    top = [with_roots_whole(line).strip(" ") for line in first_lines(text) if line.strip()]
    group = _group_in_each_row(top)
    if not group and not all(map(LONE_X.fullmatch, top[1:] or top)):
        return text
    text = with_roots_whole(text)
    comma = "," * (";" not in group)  # (1,5; 2,5) has decimal commas
    head, *rest = _spaced(re.sub(r"(?<=[)\]]),", " ", text.strip()), comma).split("\n")
    # A header that gives a whole pair one name cannot name the columns.
    is_header = not GROUP.search(text.strip()[:300].split("\n")[0])
    if is_header and rest and len(head.split()) != len(rest[0].split()):
        head = ""
    return "\n".join([head, *rest])


def _spaced(text: str, comma: str) -> str:
    return text.translate(dict.fromkeys(map(ord, PUNCTUATION + comma), " "))


def _group_in_each_row(lines: list[str]) -> str:
    """The first such group, if these are the points. An accountant's (1,5) is −1.5 instead."""
    rows = [line[:300] + line[-2:] * (len(line) > 300) for line in lines]
    rows = [row for row in rows if re.search(rf"(?<![^\W\d])\d|{ROOT}", row)]  # not the 1 of x1
    if not rows or not all(map(GROUP.search, rows[1:] or rows)):
        return ""
    groups = [found[0] for found in map(GROUP.search, rows) if found]
    outside = " ".join(GROUP.sub("", row) for row in rows)
    has_other_decimals = re.search(r"\d\.0*[1-9]", outside) or (
        re.search(r"\d,\d", outside) and all(re.fullmatch(r"\(\d+,\d+\)", each) for each in groups)
    )
    return "" if has_other_decimals or all(map(THOUSANDS.fullmatch, groups)) else groups[0]
