"""Points in brackets, as books and Python print them: (1, 2) +1, or [[1. 2. 1.]."""

import re

# Brackets around two numbers or more.
GROUP = re.compile(
    r"[(\[] *[-+−]?[\d.][-+−\d./eE]*(?:[,; ]+[-+−]?[\d.][-+−\d./eE]*)+[^()\[\]]*[)\]]"
)
THOUSANDS = re.compile(r"\([1-9]\d{0,2}([, ]\d{3})+([.,]\d+)?\)")
PUNCTUATION = '()[];:|"\t'


def without_brackets(text: str, first_lines: list[str]) -> str:
    """The text with spaces for its punctuation, if each row has its numbers in brackets.

    An accountant's (1,5) is −1.5. Those are not in every row, or come with other decimal commas.
    """
    lines = [line[:300] + line[-1:] for line in first_lines if re.search(r"(?<![^\W\d])\d", line)]
    groups = [GROUP.search(line) for line in lines]
    if not groups or not all(groups[1:]) or not groups[-1]:
        return text
    found = [group[0] for group in groups if group]
    outside = " ".join(GROUP.sub("", line) for line in lines)
    could_be_negative = all(re.fullmatch(r"\(\d+,\d+\)", group) for group in found)
    if all(map(THOUSANDS.fullmatch, found)) or (could_be_negative and re.search(r"\d,\d", outside)):
        return text

    punctuation = PUNCTUATION + "," * (";" not in found[0])  # (1,5; 2,5) has decimal commas
    text = re.sub(r"(np\.)?array\(|tensor\(", "(", text, count=1)
    text = re.sub(r"(?<=[)\]]),", " ", text)
    head, *rest = text.strip().split("\n")
    is_header = not GROUP.search(head[:300])
    head, *rest = (
        line.translate(dict.fromkeys(map(ord, punctuation), " ")) for line in [head, *rest]
    )
    # A header that gives a whole pair one name cannot name the columns.
    if is_header and rest and len(head.split()) != len(rest[0].split()):
        head = ""
    return "\n".join([head, *rest])
