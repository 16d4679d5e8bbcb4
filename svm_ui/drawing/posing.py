"""The problem that is on screen, taken out to be set as a question for a class."""

from dataclasses import replace

import numpy as np

from svm_core import BadData, Linear
from svm_core.kernels import KERNELS
from svm_core.numerals import decimal, number
from svm_core.repair import unrepaired
from svm_ui.drawing.notation import Notation
from svm_ui.drawing.picture import Layout, Picture
from svm_ui.drawing.render import render
from svm_ui.drawing.settings import kernel_text
from svm_ui.drawing.step import Step
from svm_ui.state.messages import Question
from svm_ui.state.patches import NO_TEST_SET, fitted_view, machine_patch
from svm_ui.state.scene import Scene, points_patch

MOST_TO_PICK_FROM = 100  # points; a finger cannot tell more apart
DIGITS = 8  # of a setting, so that the stated problem is the one that is solved


def scene_on_screen(step: Step, question: Question) -> Scene:
    """A lesson may show a machine with other settings than its scene's, or with fewer points."""
    picture = render(step, replace(question, hide=False, pace="settled")).picture
    scene = picture.scene
    if picture.layout == Layout.CHART:
        raise BadData("This step has no points to ask about. Go to a step with a plot of points.")
    if picture.many_classes:
        raise BadData(
            "This step has several classes and several machines, and this kind of question is "
            "about one machine. Open the points in the playground, which has two classes."
        )
    settings = scene.to_json() | NO_TEST_SET | _machine_on_screen(picture) | picture.own_settings
    if scene.is_out_of_view(scene.X).any():
        settings["view"] = list(fitted_view(scene.plotted, scene.scaling))
    return Scene.from_json(settings)


def _machine_on_screen(picture: Picture) -> dict[str, object]:
    scene, machine = picture.scene, picture.machine
    if machine is None:
        return {}
    solution, kernel = machine.solution, unrepaired(machine.solution.kernel)
    patch = points_patch(scene.points[machine.rows], scene.labels[machine.rows])
    if kernel.name in KERNELS and not scene.is_weighted:
        patch |= machine_patch(kernel, float(np.max(solution.C)))
    return patch


def as_given(value: float) -> str:
    """4.7 as it was measured, and a fraction only where no decimal is exact, as with 1/3."""
    return (decimal if round(value, 6) == value else number)(value, DIGITS)


def place_in_words(point: list[float]) -> str:
    text = ", ".join(map(as_given, point))
    return f"({text})" if point[1:] else text


def point_columns(scene: Scene) -> dict[str, list[str]]:
    columns = {"Point": [str(n + 1) for n in range(len(scene.t))]}
    for name, values in zip(("x₁", "x₂"), scene.points.T[: scene.dimensions], strict=False):
        columns[name] = list(map(as_given, values.tolist()))
    return columns | {"Class @tₙ": np.where(scene.t > 0, "+1", "−1").tolist()}


def machine_in_words(scene: Scene, notation: Notation) -> str:
    """All that someone with the points needs, to set up the same problem."""
    kernel = "the linear kernel"
    if not isinstance(scene.kernel, Linear):
        kernel = f"the kernel k(x, z) = {kernel_text(notation, scene.kernel, DIGITS)}"
    plus, minus = (decimal(scene.soft_C * weight, DIGITS) for weight in scene.weights)
    margin = "a hard margin" if scene.hard else f"a soft margin with C = {plus}"
    if not scene.hard and plus != minus:
        margin += f" for class +1 and C = {minus} for class −1"
    sentences = [f"The machine has {kernel} and {margin}."]
    if not scene.bias:
        sentences.append("It has no bias, so b = 0.")
    if scene.scaling:
        means, deviations = (
            place_in_words(list(scene.scaling[k : k + scene.dimensions])) for k in (0, 2)
        )
        sentences.append(
            f"It works in standardised units: subtract {means} from each point, and then divide "
            f"by {deviations}."
        )
    return " ".join(sentences)
