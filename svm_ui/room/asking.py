"""From the lecturer's screen and their form to a question for the room."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from svm_core import BadData, NotSeparable, Solution
from svm_core.repair import Repaired
from svm_ui.course import STEPS
from svm_ui.drawing.notation import notation_named
from svm_ui.drawing.numbers import written
from svm_ui.drawing.picture import Layout, Picture
from svm_ui.drawing.posing import MOST_TO_PICK_FROM, machine_in_words, scene_on_screen
from svm_ui.drawing.prediction import prediction_of, unmarked
from svm_ui.drawing.render import render
from svm_ui.drawing.solving import Solver
from svm_ui.drawing.step import Step
from svm_ui.room.choices import LETTERS, Choice
from svm_ui.room.lines import BestLine
from svm_ui.room.picks import SupportVectors
from svm_ui.room.poll import Poll
from svm_ui.state.messages import Question
from svm_ui.state.scene import Scene

MAX_TEXT, MAX_OPTION = 300, 120  # characters


@dataclass(frozen=True)
class Asking:
    kind: Literal["line", "pick", "choice", "prediction"]
    screen: Question
    text: str = ""
    options: str = ""  # one on each line
    as_shown: bool = False  # a choice comes with the plot as it is, and not just its points


def poll_for(asking: Asking) -> Poll:
    if (step := STEPS.get(asking.screen.view)) is None or step.chapter.kind == "homework":
        raise BadData("This page has no scene to ask about. Reload it.")
    if len(asking.text) > MAX_TEXT:
        raise BadData(f"The question can have at most {MAX_TEXT} characters. Shorten it.")
    make = {"line": _line, "pick": _pick, "choice": _choice, "prediction": _prediction}
    return make[asking.kind](step, replace(asking, text=asking.text.strip()))


def _solved(scene: Scene, separator: str) -> Solution:
    if len(np.unique(scene.t)) < 2:
        raise BadData("This question needs points of both classes. Add some, and ask again.")
    try:
        solution = Solver(scene).solve()
    except NotSeparable:
        raise BadData(
            f"{separator} separates these points, so with a hard margin there is no answer. "
            "Choose a soft margin or other points, and ask again."
        ) from None
    if solution.flat:
        raise BadData("Here w = 0, so there is no boundary to find. Change C or the points.")
    return solution


def _setting(scene: Scene, solution: Solution, screen: Question) -> str:
    """Without the means and the deviations, which nobody uses by eye."""
    told = machine_in_words(replace(scene, scaling=None), notation_named(screen.notation))
    told += " The axes are standardised." * bool(scene.scaling)
    return told + " The kernel has been repaired." * isinstance(solution.kernel, Repaired)


def _line(step: Step, asking: Asking) -> Poll:
    scene = scene_on_screen(step, asking.screen)
    if scene.dimensions == 1:
        raise BadData("A number line has no room for a line. Ask for the support vectors instead.")
    scene = replace(scene, kernel_name="linear", bias=True)
    solution = _solved(scene, "No straight line")
    text = asking.text or (
        "Draw the line with the widest margin."
        if scene.hard
        else "Draw the line that best combines a wide margin with little slack."
    )
    notation = notation_named(asking.screen.notation)
    return BestLine(
        scene, notation, text, _setting(scene, solution, asking.screen), solution=solution
    )


def _pick(step: Step, asking: Asking) -> Poll:
    scene = scene_on_screen(step, asking.screen)
    if len(scene.t) > MOST_TO_PICK_FROM:
        raise BadData(
            f"A phone has room to pick among {MOST_TO_PICK_FROM} points, and this scene has "
            f"{len(scene.t):,}. Use fewer points, or ask another kind of question."
        )
    solution = _solved(scene, "No boundary of this kernel")
    text = asking.text or "Which points are the support vectors?"
    notation = notation_named(asking.screen.notation)
    return SupportVectors(
        scene, notation, text, _setting(scene, solution, asking.screen), solution=solution
    )


def _choice(step: Step, asking: Asking) -> Poll:
    options = [line.strip() for line in asking.options.splitlines() if line.strip()]
    if not asking.text:
        raise BadData("Write the question.")
    if not 2 <= len(options) <= len(LETTERS):
        raise BadData(f"Write from 2 to {len(LETTERS)} answers, with one on each line.")
    if max(map(len, options)) > MAX_OPTION:
        raise BadData(f"An answer can have at most {MAX_OPTION} characters. Shorten the longest.")
    before, after = (_screen(step, asking, hide) for hide in (asking.screen.hide, False))
    if not asking.as_shown:
        before = Picture(
            after.scene, after.notation, after.layout, frozenset(), many_classes=after.many_classes
        )
    return Choice(
        after.scene, after.notation, asking.text, options=options, before=before, after=after
    )


def _prediction(step: Step, asking: Asking) -> Poll:
    if (prediction := prediction_of(step.section)) is None:
        raise BadData("This step has no prediction. Write a question of your own.")
    before, picture = (_screen(step, asking, hide) for hide in (asking.screen.hide, False))

    def plain(source: str) -> str:
        return unmarked(
            source,
            picture.notation,
            lambda name, _: written(picture.numbers.get(name, "?"), False, False),
        )

    return Choice(
        picture.scene,
        picture.notation,
        plain(prediction.question),
        options=[*map(plain, prediction.options)],
        right=prediction.right,
        explanation=plain(prediction.explanation),
        before=before,
        after=picture,
    )


def _screen(step: Step, asking: Asking, hide: bool) -> Picture:
    picture = render(step, replace(asking.screen, pace="settled", hide=hide)).picture
    if picture.layout == Layout.CHART:
        picture.scene = Scene()
    return picture
