"""The whole derivation on one page. A section named after a step takes that step's working."""

from functools import cache

from svm_ui.course.path import PATH
from svm_ui.drawing.markup import Kind, Section, filled_html, read, working_html
from svm_ui.drawing.notation import NOTATIONS, Notation, standing_formulas
from svm_ui.state.scene import Json

_SECTIONS = {step.slug: step.section for step in PATH if step.chapter.kind == "lesson"}


def _html(section: Section, notation: Notation) -> str:
    def write(name: str, _: bool) -> str:
        return standing_formulas(notation, is_linear=True)[name]

    borrowed = _SECTIONS[section.slug].blocks_of(Kind.WORKING) if section.slug in _SECTIONS else []
    parts = [f"<h2>{notation.html(section.title)}</h2>"]
    for block in [*section.blocks, *(block for block in borrowed if block.case != "soft")]:
        if block.kind == Kind.WORKING:
            parts += working_html(block.source, notation, write, values=False)
        else:
            parts += filled_html(block.source, notation, write)
    return "".join(parts)


@cache
def sheets() -> Json:
    sections = read("derivation").sections
    return {
        name: {"title": each.title, "html": "".join(_html(section, each) for section in sections)}
        for name, each in NOTATIONS.items()
    }
