"""The steps that every lesson has: one to open it, and a recap that leads to its exercises."""

from svm_ui.drawing.controls import Button, actions
from svm_ui.drawing.dead_ends import best_line, need_two_classes, solved
from svm_ui.drawing.machine import draw_machine
from svm_ui.drawing.picture import Layout, Picture
from svm_ui.drawing.solving import Solver
from svm_ui.drawing.step import DRAGGING, NOTHING_TO_HIDE, Chapter, Draw, Step
from svm_ui.exercises import EXERCISES
from svm_ui.exercises.view import PAGE
from svm_ui.state.knobs import Knobs
from svm_ui.state.messages import Patch
from svm_ui.state.scene import Json


def exercises_of(lesson: Chapter) -> list[Step]:
    return [step for step in PAGE.steps if EXERCISES[step.slug].lesson == lesson.number]


def the_points(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    need_two_classes(picture)
    if len(picture.scene.t) == 3:
        picture.number_points(range(3))


def the_machine(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    draw_machine(picture, solved(picture, solver))


def the_line(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    draw_machine(picture, best_line(picture, solver))


def add_start(lesson: Chapter, example: Json, draw: Draw = the_points) -> None:
    tools = DRAGGING if draw is the_machine else NOTHING_TO_HIDE
    lesson.step("start", example, tools=tools)(draw)


def add_recap(
    lesson: Chapter,
    example: Json,
    draw: Draw = the_machine,
    assumes: Json | None = None,
    layout: Layout = Layout.SCENE,
) -> None:
    @lesson.step("recap", example, layout, DRAGGING if example else frozenset(), assumes)
    def recap(picture: Picture, knobs: Knobs, solver: Solver) -> None:
        buttons = [
            Button(f"Exercise: {step.section.title}", Patch(visit=step.view))
            for step in exercises_of(lesson)
        ]
        picture.controls.append(actions(*buttons))
        draw(picture, knobs, solver)
