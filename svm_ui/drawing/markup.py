"""A page's Markdown file: its steps, their blocks, and the marks in them. See docs/lessons.md."""

import html
import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin

from svm_ui.drawing.notation import Notation

FOLDER = Path(__file__).parents[1] / "course"

_HEADING = re.compile(r"^## (.+) \{#([\w-]+)\}$", re.MULTILINE)
_QUESTION = re.compile(r"^### (.+)$", re.MULTILINE)
_FENCED = re.compile(r"^::: ([\w-]+)(?: if ([\w-]+))?\n(.*?)^:::$", re.MULTILINE | re.DOTALL)
_BLANK = re.compile(r"«(\w+)»")
_HTML_BLANK = re.compile(r"«(\w+)(:latex)?»")
_PUNCTUATED = re.compile(
    r'(<span class="maths" [^>]*></span>|<button [^>]*>[^<]*</button>)[,.:;?)]+'
)
_CELL = re.compile(r"\s\|\s")
_PARSER = MarkdownIt("commonmark", {"html": False}).use(dollarmath_plugin)

Write = Callable[[str, bool], str]  # a blank's value, from its name and whether it is in LaTeX


class Kind(StrEnum):
    TEXT = "text"
    AIMS = "aims"
    PREDICT = "predict"
    TRY = "try"
    FORMULAS = "formulas"
    WORKING = "working"
    READOUT = "readout"
    BELOW = "below"
    NO_MACHINE = "no-machine"
    NOTE = "note"
    SUCCESS = "success"
    FAILURE = "failure"
    DEAD_END = "dead-end"


@dataclass(frozen=True)
class Block:
    kind: Kind
    case: str  # if it has one, it is shown only when the step says that this is the case
    source: str

    @property
    def blanks(self) -> set[str]:
        return set(_BLANK.findall(self.source))


@dataclass(frozen=True)
class Section:
    slug: str
    title: str
    question: str
    blocks: tuple[Block, ...]

    def blocks_of(self, kind: Kind) -> list[Block]:
        return [block for block in self.blocks if block.kind == kind]


@dataclass(frozen=True)
class Document:
    title: str
    introduction: str
    sections: tuple[Section, ...]


@cache
def read(name: str) -> Document:
    opening, *parts = _HEADING.split((FOLDER / f"{name}.md").read_text(encoding="utf-8"))
    title, _, introduction = opening.partition("\n")
    sections = map(_section, parts[::3], parts[1::3], parts[2::3], strict=True)
    return Document(title.removeprefix("# "), introduction.strip(), tuple(sections))


def _section(title: str, slug: str, source: str) -> Section:
    question = _QUESTION.search(source)
    text, *rest = _FENCED.split(_QUESTION.sub("", source, count=1))
    blocks = [Block(Kind.TEXT, "", text.strip())]
    for kind, case, body, text in zip(*(rest[k::4] for k in range(4)), strict=True):
        blocks += [Block(Kind(kind), case or "", body.strip()), Block(Kind.TEXT, "", text.strip())]
    kept = tuple(block for block in blocks if block.source)
    return Section(slug, title, question[1] if question else "", kept)


def filled_text(template: str, write: Write) -> str:
    return _BLANK.sub(lambda blank: write(blank[1], False), template)


def _no_blanks(name: str, latex: bool) -> str:
    raise KeyError(name)


def filled_html(source: str, notation: Notation, write: Write = _no_blanks) -> list[str]:
    """Each paragraph, heading or list, with its numbers put in."""
    return [
        _HTML_BLANK.sub(lambda blank: html.escape(write(blank[1], bool(blank[2]))), paragraph)
        for paragraph in _paragraphs(source, notation)
    ]


def working_html(source: str, notation: Notation, write: Write, values: bool = True) -> list[str]:
    """The lines of a derivation. Each is a paragraph: `formula | reason`, or with `| value`."""
    lines = []
    for line in source.split("\n\n"):
        cells = zip(("step", "reason", "worth")[: 2 + values], _CELL.split(line), strict=False)
        inner = "".join(
            f'<div class="{name}">{inline_html(cell, notation, write)}</div>'
            for name, cell in cells
        )
        lines.append(f'<div class="line">{inner}</div>')
    return lines


def inline_html(source: str, notation: Notation, write: Write) -> str:
    (paragraph,) = filled_html(source, notation, write)
    return paragraph.removeprefix("<p>").removesuffix("</p>")


def maths_html(latex: str, notation: Notation, display: bool = False) -> str:
    """An empty element, which the browser typesets."""
    source = html.escape(_BLANK.sub(r"«\1:latex»", notation.latex(latex, tagged=True)))
    return f'<span class="maths{" display" * display}" data-latex="{source}"></span>'


@cache
def _paragraphs(source: str, notation: Notation) -> list[str]:
    nodes = SyntaxTreeNode(_PARSER.parse(source)).children
    # A browser would otherwise start a new line with the comma that follows a formula or a term.
    return [
        _PUNCTUATED.sub(r'<span class="unbroken">\g<0></span>', _html(node, notation))
        for node in nodes
    ]


def _html(node: SyntaxTreeNode, notation: Notation) -> str:
    inner = "".join(_html(child, notation) for child in node.children)
    match node.type:
        case "text":
            return notation.html(node.content)
        case "softbreak":
            return " "
        case "code_inline":
            return f"<code>{html.escape(node.content)}</code>"
        case "math_inline" | "math_block":
            return maths_html(node.content, notation, display=node.type == "math_block")
        case "link":
            entry = html.escape(glossary(notation)[str(node.attrs["href"])])
            return f'<button type="button" class="term" data-entry="{entry}">{inner}</button>'
    return inner if node.type == "inline" or node.hidden else f"<{node.tag}>{inner}</{node.tag}>"


@cache
def glossary(notation: Notation) -> dict[str, str]:
    """Each entry's HTML, by the address that links to it."""
    return {
        f"glossary.md#{each.slug}": "".join(
            _paragraphs(f"**{each.title}.** {each.blocks[0].source}", notation)
        )
        for each in read("glossary").sections
    }
