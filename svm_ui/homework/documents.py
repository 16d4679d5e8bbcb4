"""What the problem's file and the answer file share: one versioned JSON object."""

import json
import unicodedata
from dataclasses import dataclass

import msgspec

from svm_core import BadData
from svm_ui.state import stored

MAX_BYTES = 200_000


@dataclass(frozen=True)
class Format:
    name: str
    version: int
    noun: str

    def written(self, content: msgspec.Struct) -> bytes:
        head = {"format": self.name, "version": self.version}
        return msgspec.json.encode(head | msgspec.to_builtins(content))

    def to_file(self, content: msgspec.Struct) -> bytes:
        return msgspec.json.format(self.written(content), indent=0) + b"\n"

    def read[Content: msgspec.Struct](self, data: bytes, kind: type[Content]) -> Content:
        if len(data) > MAX_BYTES:
            raise BadData(f"This is not {self.noun}: it is larger than {MAX_BYTES // 1000} KB.")
        try:
            document = json.loads(data)
        except ValueError, RecursionError:
            raise BadData(f"This is not {self.noun}, or it is damaged: it is not JSON.") from None
        name = document.get("format") if isinstance(document, dict) else None
        if name != self.name:
            other = _NOUNS.get(str(name))
            raise BadData(f"This is {f'{other}, and ' * bool(other)}not {self.noun}.")
        if document.get("version") not in range(1, self.version + 1):
            raise BadData(f"This is {self.noun} of an unknown version. Update SVM Lab to open it.")
        try:
            content = msgspec.convert(document, kind)
            self.written(content)  # JSON can hold half of a character, which no file of ours can
        except (msgspec.ValidationError, UnicodeError, RecursionError) as error:
            raise BadData(f"This is {self.noun}, but it is damaged. {error}.") from None
        return content


PROBLEM = Format("svm-lab-problem", 1, "a problem")
ANSWERS = Format("svm-lab-answers", 1, "an answer file")
_NOUNS = {PROBLEM.name: PROBLEM.noun, ANSWERS.name: ANSWERS.noun, stored.FORMAT: "a scene"}


def one_line(text: str) -> str:
    """Without control characters, which a terminal or a spreadsheet might obey."""
    kept = (" " if unicodedata.category(each) in ("Cc", "Cs") else each for each in text)
    return " ".join("".join(kept).split())


def file_name(*words: str, suffix: str) -> str:
    kept = (each if unicodedata.category(each)[0] in "LMN" else " " for each in " ".join(words))
    return "-".join("".join(kept).lower().split())[:80] + suffix
