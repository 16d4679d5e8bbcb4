"""The points and the machine that a picture shows, as CSV, as a script and as LaTeX."""

from collections.abc import Callable
from dataclasses import dataclass

from svm_core.files.writing import latex, script, worked
from svm_core.files.writing.table import classes_csv, points_csv
from svm_core.repair import Repaired, unrepaired
from svm_ui.drawing.names import LETTERS, class_names, given_names
from svm_ui.drawing.picture import Machine, Picture
from svm_ui.drawing.settings import kernel_latex


@dataclass(frozen=True)
class Export:
    label: str
    file_name: str
    make: Callable[[], bytes | str]


def exports(picture: Picture) -> tuple[list[Export], list[str]]:
    """The formats that apply, and sentences on what they hold and why any other does not apply."""
    scene, machine, notation = picture.scene, picture.machine, picture.notation
    offered = [Export("CSV", "svm-points.csv", lambda: _csv(picture))]
    if machine is None:
        held = "the points" if picture.multipliers is None else "the points and their multipliers"
        why = notation.text(picture.why_no_machine)
        return offered, [f"{why} So the CSV holds only {held}, and there is no script or LaTeX."]

    solution, count, notes = machine.solution, len(machine.rows), []
    if count < len(scene.t):
        notes.append(
            f"The machine on screen was fitted to {count:,} of the points, so these files "
            "leave the others out."
        )
    if len(scene.test_t):
        notes.append("These files leave out the test set. The scene file keeps it.")
    axes = [
        name + ", standardised" * (scene.scaling is not None)
        for name in scene.axes[: scene.dimensions]
    ]
    if machine.lifted_by:
        axes[solution.X.shape[1] - 1 :] = [machine.lifted_by]
    classes = machine.classes or class_names(scene, many=False)

    if count > script.MAX_POINTS:
        notes.append(f"The Python script takes up to {script.MAX_POINTS:,} points.")
    elif isinstance(solution.kernel, Repaired) and len(solution.kernel.points) != count:
        notes.append(
            "There is no script. The kernel on screen was repaired on all the points, and a script "
            "with only some of them would solve another problem."
        )
    else:
        name = "svm_primal_dual.py"
        offered.append(
            Export("Python script", name, lambda: script.python_script(solution, axes, classes))
        )

    def document() -> str:
        formula = kernel_latex(notation, unrepaired(solution.kernel))
        letters = {symbol: notation.latex_letter(symbol) for symbol in worked.SYMBOLS}
        return latex.worked_solution(solution, axes, classes, formula, letters)

    if count > worked.MAX_POINTS:
        notes.append(f"The worked solution in LaTeX has room for {worked.MAX_POINTS} points.")
    else:
        offered.append(Export("LaTeX", "svm-worked.tex", document))
    return offered, notes


def _csv(picture: Picture) -> bytes:
    scene, names = picture.scene, given_names(picture.scene, many=False)
    points, axes = scene.points[:, : scene.dimensions], scene.axes[: scene.dimensions]
    match picture.machine:
        case Machine(solution, rows, _, classes):
            results = [solution.alpha, solution.ty]
            return points_csv(points[rows], solution.t, axes, classes or names, results)
        case _ if picture.many_classes:
            names, letters = given_names(scene, many=True), [LETTERS[k] for k in scene.labels]
            return classes_csv(points, letters, axes, [names[k] for k in scene.labels])
    shown = [] if picture.multipliers is None else [picture.multipliers]
    return points_csv(points, scene.t, axes, names, shown)
