"""The way through the course: each lesson's steps, then its exercises, and the syllabus of it."""

from svm_ui.course import COURSE, SYLLABUS
from svm_ui.course.bookends import exercises_of
from svm_ui.drawing.markup import Kind, filled_html, glossary
from svm_ui.drawing.notation import NOTATIONS
from svm_ui.drawing.step import Chapter, Step
from svm_ui.state.scene import Json

LESSONS = [chapter for chapter in COURSE if chapter.kind == "lesson"]
PATH = [step for lesson in LESSONS for step in [*lesson.steps, *exercises_of(lesson)]]


def _stop(step: Step) -> Json:
    return {"view": step.view, "slug": step.slug, "titles": step.titles, "address": step.address}


_HOME = {"view": f"{SYLLABUS.name}/", "titles": {"": SYLLABUS.title}}
_STOPS = [_HOME, *map(_stop, PATH), _HOME]
_NEIGHBOURS = {
    step.view: {"back": back, "next": onward}
    for step, back, onward in zip(PATH, _STOPS[:-2], _STOPS[2:], strict=True)
}


def neighbours(step: Step) -> Json:
    """Where Back and Next lead, if this step is on the path. It starts and ends at the syllabus."""
    return _NEIGHBOURS.get(step.view, {})


def _aims(lesson: Chapter) -> dict[str, str]:
    (block,) = lesson.steps[0].section.blocks_of(Kind.AIMS)
    return {name: "".join(filled_html(block.source, each)) for name, each in NOTATIONS.items()}


def syllabus() -> Json:
    lessons = [
        {
            "title": lesson.title,
            "aims": _aims(lesson),
            "steps": list(map(_stop, lesson.steps)),
            "exercises": list(map(_stop, exercises_of(lesson))),
        }
        for lesson in LESSONS
    ]
    entries = {name: "".join(sorted(glossary(each).values())) for name, each in NOTATIONS.items()}
    return {"lessons": lessons, "glossary": entries}
