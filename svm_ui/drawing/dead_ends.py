"""When there is no answer: say why, show why, and offer the way out."""

from functools import cache

import numpy as np

from svm_core import Gaussian, Linear, NotSeparable, Polynomial, PrecisionLimit, Solution, SVMError
from svm_core.arrays import Array
from svm_core.datasets import DATASETS
from svm_core.errors import ResourceLimit
from svm_core.theory.duality import hull, hull_points
from svm_ui.drawing import marks
from svm_ui.drawing.controls import machine_controls
from svm_ui.drawing.machine import draw_machine
from svm_ui.drawing.picture import DeadEnd, Picture, button
from svm_ui.state.scene import Json, dataset_patch, scaling_patch

UNDO = " Your own points stay one undo away."


@cache
def example(name: str, label: str = "") -> Json:
    return button(label or f"Load: {DATASETS[name].title}", scene=dataset_patch(name))


def need_two_classes(picture: Picture, suggestion: str = "blobs") -> None:
    scene = picture.scene
    if len(scene.t) == 0:
        text = "Click or tap the plot to add a point. Then choose the other class, and add another."
        raise DeadEnd("No points yet", text, example(suggestion))
    if len(np.unique(scene.labels if picture.many_classes else scene.t)) == 1:
        other = int(scene.labels[0] == 0)
        raise DeadEnd(
            "Only one class",
            "A boundary needs two sides. Add a point of the other class.",
            button("Switch to the other class", knobs={"class": other}),
        )


def best_line(picture: Picture) -> Solution:
    """The hard-margin line, for the steps that are about one whatever the scene's kernel."""
    picture.assume("linear", hard=True)
    need_two_classes(picture)
    try:
        return picture.solve()
    except (NotSeparable, PrecisionLimit) as error:
        if isinstance(error, NotSeparable):
            draw_overlap(picture, error.witness, hulls=True)
        text = "This step needs classes that a straight line clearly separates." + UNDO
        raise DeadEnd("No line separates these", text, example("blobs")) from None


def draw_hulls(picture: Picture) -> None:
    X, t = picture.scene.X, picture.scene.t
    for label, colour in zip((1, -1), marks.COLOURS, strict=False):
        outline = hull(X[t == label])
        picture.under += [
            marks.area("hull", outline, colour, 0.18),
            marks.line("hull's edge", outline, colour, 1.5),
        ]


def draw_overlap(picture: Picture, witness: Array, hulls: bool) -> None:
    X, t = picture.scene.X, picture.scene.t
    if len(witness) != len(t):
        return
    culprits = X[witness > 0]
    picture.over.append(marks.rings("overlap", culprits, marks.ACCENT, 22, 2.5))
    if hulls:
        draw_hulls(picture)
        shared = hull_points(X, t, witness)[:1]
        spokes = marks.segments(culprits, np.repeat(shared, len(culprits), axis=0))
        picture.under.append(marks.line("spokes", spokes, marks.ACCENT, 1.5, "dot"))
        picture.over.append(
            marks.dots("in both hulls", shared, marks.ACCENT, 11, "cross", legend=True)
        )


def explained(picture: Picture, error: SVMError) -> DeadEnd:
    scene, kernel = picture.scene, picture.scene.kernel
    soften = button("Use a soft margin", scene={"hard": False, "C": min(scene.soft_C, 100)})
    ways = [
        soften if scene.hard else button("Use a smaller C", scene={"C": max(scene.C / 10, 1e-9)})
    ]
    if isinstance(error, NotSeparable):
        whole = len(error.witness) == len(scene.t) and not picture.many_classes
        twins = whole and len(np.unique(scene.X[error.witness > 0], axis=0)) == 1
        draw_overlap(
            picture, error.witness, hulls=whole and isinstance(kernel, Linear) and not twins
        )
        cause = "The classes' convex hulls overlap in feature space."
        if whole:
            cause = (
                "In feature space, one place lies between the ringed +1 points and also between "
                "the ringed −1 points: it is in both classes' convex hulls. It cannot be on both "
                "sides of a boundary. SVM Lab checked this exactly, with no rounding."
            )
        if twins:
            cause = "The ringed place holds a point of each class, which no kernel can part."
        elif any(control["label"] == "Kernel" for control in picture.controls + picture.settings):
            if isinstance(kernel, Polynomial) and kernel.degree < 10:
                ways.append(button("Raise the degree", scene={"degree": kernel.degree + 1}))
            ways.append(button("Use the Gaussian kernel", scene={"kernel": "gaussian"}))
        text = (
            " So no @w meets every constraint: the primal is infeasible and the dual is unbounded."
        )
        return DeadEnd("Not separable", cause + text, *ways)
    if not isinstance(error, PrecisionLimit):
        return DeadEnd("These points will not do", str(error), example("moons"))
    if isinstance(error, ResourceLimit):
        smoother = button("Use the linear kernel", scene={"kernel": "linear", "hard": False})
        if isinstance(kernel, Gaussian):
            smoother = button("Use a wider σ", scene={"sigma": kernel.sigma * 2})
        return DeadEnd("Too large to solve", str(error), smoother)
    if isinstance(kernel, Gaussian):
        ways.append(button("Use a smaller σ", scene={"sigma": kernel.sigma / 2}))
    if isinstance(kernel, Polynomial) and kernel.degree > 1:
        ways.append(button("Lower the degree", scene={"degree": kernel.degree - 1}))
    if (
        scene.scaling is None
        and not 0.1 < np.abs(scene.X - scene.X.mean(axis=0)).max() <= np.abs(scene.X).max() < 10
    ):
        ways.append(button("Standardise", scene=scaling_patch(scene.points, True)))
    return DeadEnd("Beyond float64's precision", str(error), *ways)


def solved(picture: Picture, suggestion: str = "blobs") -> Solution:
    """The scene's own machine, with its controls folded away under the lesson's."""
    picture.settings = machine_controls(picture)
    need_two_classes(picture, suggestion)
    return picture.solve()


def draw_if_solvable(picture: Picture, facts: bool = True) -> None:
    """For steps whose chart is worth having even when the scene's own machine has no answer."""
    try:
        draw_machine(picture, picture.solve(), facts)
    except SVMError as error:
        picture.dead_end(explained(picture, error))
