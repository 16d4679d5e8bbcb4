"""When there is no answer: say why, show why, and offer the way out."""

from functools import cache

import numpy as np

from svm_core import Linear, NotSeparable, PrecisionLimit, Solution, SVMError
from svm_core.arrays import Array
from svm_core.datasets import DATASETS
from svm_core.errors import BadFormula, ResourceLimit, Undefined
from svm_core.theory.duality import hull, hull_points
from svm_ui.drawing import marks, ways_out
from svm_ui.drawing.controls import Button
from svm_ui.drawing.machine import draw_machine
from svm_ui.drawing.markup import Kind
from svm_ui.drawing.picture import Notice, Picture, Tool, Way
from svm_ui.drawing.settings import KERNEL, machine_controls
from svm_ui.drawing.solving import Solver
from svm_ui.drawing.ways_out import edit, linear_kernel
from svm_ui.state.messages import Patch
from svm_ui.state.patches import dataset_patch
from svm_ui.state.scene import TYPED


class DeadEnd(Exception):
    """No step could go on from here. The points are drawn, with this notice and nothing stale."""

    def __init__(self, title: str, text: str, *ways: Way) -> None:
        self.notice = Notice(title, text, kind=Kind.DEAD_END, ways=ways)


class Unsuited(Exception):
    """This step cannot go on. Its Markdown says why, in a dead-end block for this case."""

    def __init__(self, case: str, *ways: Way) -> None:
        self.case, self.ways = case, ways


@cache
def load(name: str, label: str = "") -> Button:
    return Button(label or f"Load: {DATASETS[name].title}", Patch("load", dataset_patch(name)))


def need_two_classes(picture: Picture) -> None:
    scene = picture.scene
    count = len(np.unique(scene.labels if picture.many_classes else scene.t))
    if count > 1 or (count and not scene.bias):  # with b = 0, the origin is the other side
        return
    title = "Only one class" if count else "No points yet"
    if Tool.ADD not in picture.tools:
        raise DeadEnd(
            title, "This step needs points of both classes. Place some in the playground."
        )
    if count == 0:
        raise DeadEnd(
            title,
            "With the Place tool, click or tap the plot to add a point. Then choose the other "
            "class, and add another.",
        )
    text = "A boundary needs two sides. Choose the other class above the plot, and place a point."
    raise DeadEnd(title, text, ways_out.other_class(scene))


def solved(picture: Picture, solver: Solver) -> Solution:
    """The scene's own machine, with its controls folded away under the lesson's."""
    picture.folded = machine_controls(picture)
    need_two_classes(picture)
    return solver.solve()


def best_line(picture: Picture, solver: Solver) -> Solution:
    """The solution, for a step that assumes the linear kernel and a hard margin."""
    need_two_classes(picture)
    try:
        return solver.solve()
    except (NotSeparable, PrecisionLimit) as error:
        if isinstance(error, NotSeparable):
            draw_overlap(picture, error.witness, hulls=True)
        text = "This step needs classes that a straight line clearly separates."
        raise DeadEnd("No line separates these", text) from None


def draw_if_solvable(picture: Picture, solver: Solver, caveats: bool = True) -> Solution | None:
    """For steps whose chart is worth having even when the scene's own machine has no answer."""
    try:
        solution = solver.solve()
    except SVMError as error:
        picture.notices.append(explained(picture, error).notice)
        return None
    draw_machine(picture, solution, caveats=caveats)
    return solution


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
    scene = picture.scene
    if isinstance(error, BadFormula):
        return _bad_formula(picture, error)
    if isinstance(error, NotSeparable):
        return _not_separable(picture, error.witness)
    if not isinstance(error, PrecisionLimit):
        subject = "This kernel" if scene.kernel_name in TYPED else "These points"
        return DeadEnd(f"{subject} will not do", str(error), linear_kernel())
    # The error's own advice is a guess, so the buttons take its place.
    is_slow = isinstance(error, ResourceLimit)
    ways = [ways_out.another_cost(scene), ways_out.easier_kernel(scene, is_slow)]
    if is_slow:
        return DeadEnd("Too large to solve", error.cause, linear_kernel(), *ways)
    return DeadEnd("Beyond float64's precision", error.cause, *ways, ways_out.standardising(scene))


def _bad_formula(picture: Picture, error: BadFormula) -> DeadEnd:
    if not isinstance(error, Undefined):
        return DeadEnd(
            "The formula has a mistake", "It is marked under the formula's box.", linear_kernel()
        )
    culprits = picture.scene.X[[n for n in error.rows if n < len(picture.scene.t)]]
    picture.over.append(marks.rings("undefined here", culprits, marks.WRONG, 24, 3))
    return DeadEnd("The formula is undefined at a point", str(error), linear_kernel())


def _not_separable(picture: Picture, witness: Array) -> DeadEnd:
    scene, kernel = picture.scene, picture.scene.kernel
    ways = [ways_out.another_cost(scene)]
    whole = len(witness) == len(scene.t) and not picture.many_classes
    twins = whole and (witness > 0).sum() == 2 and not np.ptp(scene.X[witness > 0], axis=0).any()
    has_hulls = isinstance(kernel, Linear) and scene.bias and scene.dimensions == 2
    draw_overlap(picture, witness, hulls=whole and has_hulls and not twins)
    cause = "The classes' convex hulls overlap in feature space."
    if whole:
        cause = (
            "In feature space, one place lies between the ringed +1 points and also between "
            "the ringed −1 points: it is in both classes' convex hulls. It cannot be on both "
            "sides of a boundary. SVM Lab checked this in exact arithmetic."
        )
    if not scene.bias:
        cause = (
            "With no bias, the boundary must pass through the origin of feature space. A weighted "
            "average of @tₙφ(xₙ) over the ringed points is exactly that origin, so their values of "
            "@tₙ@y(xₙ) average to 0, and cannot all be 1 or more."
        )
        ways.append([edit("Allow a bias", bias=True)])
    if twins:
        cause = "The ringed place holds a point of each class, which no kernel can part."
    elif any(control.name == KERNEL for control in picture.controls + picture.folded):
        ways += ways_out.richer_kernels(scene)
    text = " So no @w meets every constraint: the primal is infeasible and the dual is unbounded."
    return DeadEnd("Not separable", cause + text, *ways)
