"""The search over C and the Gaussian's width: its controls, and its map of errors."""

import math
from collections.abc import Sequence

import numpy as np

from svm_core import BadData, Gaussian, Kernel
from svm_core.numerals import decimal
from svm_core.theory.generalisation import beside, folds
from svm_core.theory.search import Cell, Search, Tally, as_typed_grid, typed_grid
from svm_ui.drawing import charts, marks
from svm_ui.drawing.charts import pairs
from svm_ui.drawing.controls import Button, Buttons, Control, TextBox, actions, knob_choice
from svm_ui.drawing.dead_ends import need_two_classes
from svm_ui.drawing.marks import ACCENT, INK
from svm_ui.drawing.notation import Notation
from svm_ui.drawing.picture import Picture
from svm_ui.drawing.settings import gaussian_parameter
from svm_ui.drawing.solving import Solver, fingerprint
from svm_ui.state.knobs import Knobs
from svm_ui.state.messages import Patch
from svm_ui.state.patches import machine_patch
from svm_ui.state.scene import Json

COSTS = (0.01, 0.1, 1, 10, 100, 1000)
SIGMAS = (0.15, 0.3, 0.6, 1, 2, 4)  # in units of the scene
# Small errors are what a search compares, so they get most of the shades.
SHADES = [
    [0, marks.tint(ACCENT, 0)],
    [0.1, marks.tint(ACCENT, 0.25)],
    [0.5, marks.tint(ACCENT, 0.55)],
    [1, marks.tint(ACCENT, 0.6)],
]
WAYS = {"test set": "The test set", "folds": "Cross-validation"}


def typed_values(
    controls: list[Control], knobs: Knobs, name: str, label: str, usual: Sequence[float]
) -> list[float]:
    """Add a box for one side of the grid. While it is empty or wrong, the usual values count."""
    box = TextBox(name, "values", label, knobs.text(name), as_typed_grid(usual))
    try:
        values = typed_grid(box.text) if box.text.strip() else []
    except BadData as error:
        box, values = box.refused(error), []
    controls.append(box)
    return values


def typed_gaussians(
    controls: list[Control], knobs: Knobs, notation: Notation, sigmas: Sequence[float]
) -> list[Kernel]:
    """The box takes whichever of σ and γ the notation uses. Empty, it keeps what the other had."""
    own, other = width_names(notation)
    usual = gaussians(other, typed_values([], knobs, other, "", [])) or [
        Gaussian(float(f"{sigma:.3g}")) for sigma in sigmas
    ]
    shown = [gaussian_parameter(notation, each) for each in usual]
    return [*(gaussians(own, typed_values(controls, knobs, own, "Values of @σ", shown)) or usual)]


def width_names(notation: Notation) -> tuple[str, str]:
    """What the widths are called in this notation, and in the others."""
    return ("gammas", "sigmas") if notation.uses_gamma else ("sigmas", "gammas")


def gaussians(name: str, values: Sequence[float]) -> list[Gaussian]:
    """From narrow to wide, for values in ascending order."""
    if name == "gammas":
        return [Gaussian(gamma=value) for value in reversed(values)]
    return [Gaussian(value) for value in values]


def grid_search(
    picture: Picture, knobs: Knobs, solver: Solver, controls: list[Control], kernel: Kernel
) -> Tally:
    """Search the scene's points, as far as there is time now. Only a Gaussian's width is varied."""
    scene, kernels = picture.scene, [kernel]
    costs = typed_values(controls, knobs, "costs", "Values of C", COSTS) or COSTS
    if isinstance(kernel, Gaussian):
        sigmas = [scene.unit * sigma for sigma in SIGMAS]
        kernels = typed_gaussians(controls, knobs, picture.notation, sigmas)
    way = knob_choice(controls, knobs, "way", "Judge by", WAYS) if len(scene.test_t) else "folds"
    need_two_classes(picture)
    if way == "folds":
        search = Search(scene.inputs, scene.t, folds(scene.t), kernels, costs, bool(scene.scaling))
    else:
        X, t, split = beside(scene.inputs, scene.t, scene.test_inputs, scene.test_t)
        search = Search(X, t, [split], kernels, costs, standardise=False)
    tally = searched(solver, search)
    picture.chart = error_map(picture.notation, tally, (scene.kernel, scene.C))
    picture.chart.targets = [
        charts.Target(at, Patch(scene=machine_patch(*cell))) for at, cell in cells(search).items()
    ]
    return tally


def searched(solver: Solver, search: Search) -> Tally:
    grid = (*search.kernels, *search.costs, search.standardise)
    key = ("search", fingerprint(search.X, search.t), *grid)
    done = solver.gradually(key, search.fits, lambda job: search.outcome(solver.trial, job))
    return search.tally(done)


def load_the_best(tally: Tally) -> Buttons:
    patch = Patch(scene=machine_patch(*tally.best[0])) if tally.best else Patch()
    return actions(Button("Load the best", patch, disabled=not tally.best))


def cell_name(notation: Notation, cell: Cell) -> str:
    kernel, C = cell
    if not isinstance(kernel, Gaussian):
        return f"C = {decimal(C)}"
    return f"C = {decimal(C)}, @σ = {decimal(gaussian_parameter(notation, kernel))}"


def cells(search: Search) -> dict[tuple[float, float], Cell]:
    """Each kernel and C, by its place on the map."""
    return {
        (column, row): (kernel, C)
        for row, C in enumerate(search.costs)
        for column, kernel in enumerate(search.kernels)
    }


def error_name(search: Search) -> str:
    return "error on the test set" if len(search.splits) == 1 else "cross-validated error"


def error_map(notation: Notation, tally: Tally, chosen: Cell | None) -> charts.Chart:
    search, places = tally.search, cells(tally.search)
    shares = tally.errors / search.tested
    # One more digit where whole percents would make the best cell look like its neighbours.
    digits = int(search.tested > 100 and len(search.kernels) <= 8)
    failed = "–" * tally.is_done
    texts = [
        [failed if math.isnan(share) else f"{share:.{digits}%}" for share in row]
        for row in shares.tolist()
    ]
    grid = charts.heatmap(
        shares, text=texts, texttemplate="%{text}", zmin=0, zmax=1, xgap=2, ygap=2
    )
    size = 12 if len(search.kernels) <= 6 else 10
    grid |= {
        "textfont": {"color": INK, "size": size},
        "colorscale": SHADES,
    }
    around = pairs([-0.5, 0.5, 0.5, -0.5, -0.5], [-0.5, -0.5, 0.5, 0.5, -0.5])
    loaded = [around + at for at, cell in places.items() if cell == chosen]
    inset = [1 - 0.15 * min(1, len(search.kernels) / len(search.costs) / 1.5), 0.85]
    least = [inset * around + at for at, cell in places.items() if cell in tally.best]

    def ticked(title: str, texts: Sequence[str]) -> Json:
        ticks = {"tickvals": np.arange(len(texts)), "ticktext": texts}
        return charts.axis(title, range=[-0.55, len(texts) - 0.45], showgrid=False, **ticks)

    with_width = [each for each in search.kernels if isinstance(each, Gaussian)]
    widths = [decimal(gaussian_parameter(notation, each)) for each in with_width]
    way = error_name(search)
    return charts.chart(
        f"The {way} for {'each width and ' * bool(widths)}each C.",
        [
            grid,
            marks.line("on the plot", marks.joined(loaded), legend=bool(chosen)),
            marks.line("the least error", marks.joined(least), ACCENT, 3, "dot", True),
        ],
        ticked("@σ", widths) if widths else ticked("", [way]),
        ticked("C", list(map(decimal, search.costs))),
    )
