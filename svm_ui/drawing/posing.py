"""The problem that is on screen, taken out to be set as a question for a class."""

from dataclasses import replace

import numpy as np

from svm_core import Linear
from svm_core.kernels import KERNELS
from svm_core.numerals import alike, decimal, vector
from svm_core.repair import unrepaired
from svm_ui.drawing.notation import Notation
from svm_ui.drawing.picture import Picture
from svm_ui.drawing.render import render
from svm_ui.drawing.settings import kernel_text
from svm_ui.drawing.step import Step
from svm_ui.state.messages import Question
from svm_ui.state.scene import NO_TEST_SET, Scene, fitted_view, machine_patch, points_patch

MOST_TO_PICK_FROM = 100  # points; a finger cannot tell more apart
DIGITS = 8  # of a setting, so that the stated problem is the one that is solved


def scene_on_screen(step: Step, question: Question) -> Scene:
    """A lesson may show a machine with other settings than its scene's, or with fewer points."""
    picture = render(step, replace(question, hide=False, pace="settled")).picture
    scene = picture.scene
    settings = scene.to_json() | NO_TEST_SET | _machine_on_screen(picture)
    if ((scene.box[::2] > scene.X) | (scene.box[1::2] < scene.X)).any():
        settings["view"] = list(fitted_view(scene.plotted, scene.scaling))
    return Scene.from_json(settings)


def _machine_on_screen(picture: Picture) -> dict[str, object]:
    scene, machine = picture.scene, picture.machine
    if machine is None or machine.lifted_by or machine.classes:
        return {}
    solution, kernel = machine.solution, unrepaired(machine.solution.kernel)
    patch = points_patch(scene.points[machine.rows], scene.labels[machine.rows])
    if kernel.name in KERNELS and not scene.is_weighted:
        patch |= machine_patch(kernel, float(np.max(solution.C)))
    return patch


def point_columns(scene: Scene) -> dict[str, list[str]]:
    columns = {"Point": [str(n + 1) for n in range(len(scene.t))]}
    for name, values in zip(("x₁", "x₂"), scene.points.T[: scene.dimensions], strict=False):
        columns[name] = alike(values.tolist(), DIGITS)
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
            vector(list(scene.scaling[k : k + scene.dimensions]), DIGITS) for k in (0, 2)
        )
        sentences.append(
            f"It works in standardised units: subtract {means} from each point, and then divide "
            f"by {deviations}."
        )
    return " ".join(sentences)
