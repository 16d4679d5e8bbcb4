"""Drawing a solved machine: regions, boundary, margins, rings, and the readout."""

import numpy as np

from svm_core import Solution
from svm_core.arrays import Array, Indices
from svm_core.contours import Field, field_of, field_through, on_plane
from svm_core.numerals import alike, decimal, number
from svm_core.numerics.copies import first_copies
from svm_core.repair import Repaired
from svm_core.runs import Run
from svm_ui.drawing import charts, marks
from svm_ui.drawing.labels import Label
from svm_ui.drawing.marks import COLOURS, INK, MUTED, PAPER, SYMBOLS
from svm_ui.drawing.picture import Layout, Machine, Picture
from svm_ui.state.scene import Json, corners

SIGN_UNKNOWN_BELOW = 1e-6  # for cvxpy's unpolished y(x)
TINTS = (1, 1.5, 2, 3, 5)  # the tint deepens as |y(x)| passes each
CROWD = 60  # past this many rings or crosses, they are drawn lightly so that the points show
SPECTRUM_END = 12  # eigenvalues charted at each end
NO_BOUNDARY = "No boundary: @w = 0"


def point_size(count: int) -> float:
    return 11 if count <= 150 else 8 if count <= 500 else 6 if count <= 2000 else 3.5


def draw_field(
    picture: Picture,
    field: Field,
    boundary: Json | None = None,
    colours: tuple[str, str] = (COLOURS[0], COLOURS[1]),
) -> None:
    """Each side in its class's colour, the deeper the larger |y(x)| is, and the street in grey."""
    reach = {sign: (sign * field.values)[~field.blank].max(initial=0) for sign in (1, -1)}
    for sign, name, colour in zip(reach, ("+1", "−1"), colours, strict=True):
        for level in (0, *(tint for tint in TINTS if tint < reach[sign])):
            region = field.region(*sorted([sign * level, sign * np.inf]))
            title = f"@y beyond {sign * level}" if level else f"region {name}"
            picture.under.append(marks.area(title, region, colour, 0.045 if level else 0.1))
    margins = marks.joined([field.line(1), field.line(-1)])
    picture.under += [
        marks.area("street", field.region(-1, 1), MUTED, 0.11, legend=True),
        marks.of("y", marks.line("margin", margins, MUTED, 1.5, "dash", legend=True)),
        marks.of("y", boundary or marks.line("boundary", field.line(0), INK, 2.5, legend=True)),
    ]
    picture.is_tinted = True
    if not np.isfinite(field.values).all():
        picture.aside += " Where nothing is shaded, the formula has no value."


def field_for(picture: Picture, solution: Solution) -> Field:
    return field_of(solution, picture.scene.box, picture.columns)


def draw_boundary(picture: Picture, solution: Solution) -> None:
    if not solution.flat:
        draw_field(picture, field_for(picture, solution))
        return
    picture.badge = NO_BOUNDARY
    if abs(solution.b) > 1e-9:
        whole = marks.rectangle(*corners(picture.scene.box))
        name, colour = ("region +1", COLOURS[0]) if solution.b > 0 else ("region −1", COLOURS[1])
        picture.under.append(marks.area(name, whole, colour, 0.13))


def boundary_path(picture: Picture, solution: Solution) -> Array:
    return np.empty((0, 2)) if solution.flat else field_for(picture, solution).line(0)


def ghost(picture: Picture, name: str, solution: Solution, dash: str = "dot") -> Json:
    """Another machine's boundary, to compare with."""
    return marks.line(name, boundary_path(picture, solution), marks.ACCENT, 3, dash, legend=True)


def field_of_run(picture: Picture, run: Run) -> Field:
    """y(x) as cvxpy's own answer gives it."""
    scene, function = picture.scene, run.function
    on_margin = np.abs(scene.t * run.y - 1) < SIGN_UNKNOWN_BELOW
    return field_through(function, scene.box, scene.inputs, run.y, on_margin, SIGN_UNKNOWN_BELOW)


def draw_errors(picture: Picture, wrong: Array, name: str = "misclassified") -> None:
    size = point_size(len(picture.scene.t))
    width, edge = (0.5, (INK, 0.6)) if len(wrong) > CROWD else (0.8, (INK, size / 6))
    picture.over.append(marks.dots(name, wrong, INK, width * size, "x-thin", edge, legend=True))


def draw_rings(
    picture: Picture, X: Array, alpha: Array, name: str = "support vectors", full: float = 0
) -> None:
    """A ring grows with the multiplier, as a share of `full` or else of the largest. In a crowd it
    is only a faint rim on its point."""
    size, support = point_size(len(picture.scene.t)), alpha > 0
    share = np.sqrt(alpha[support] / (full or alpha.max(initial=1e-300))).clip(max=2.5)
    colour, diameters, width = SYMBOLS["a"], size * (1.45 + 1.2 * share), 1.8
    if len(share) > CROWD:
        colour, diameters, width = marks.tint(colour, 0.45), size * (1.1 + 0.2 * share), size / 8
    elif len(share) > 15:
        diameters, width = size * (1.45 + 0.5 * share), 1.1
    rings = marks.rings(name, X[support], colour, diameters.round(1), width)
    picture.over.append(marks.of("a", rings))


def draw_machine(
    picture: Picture, solution: Solution, rows: Indices | None = None, caveats: bool = True
) -> None:
    """`rows` are the scene's points that it was fitted to, if not all."""
    X, ty, size = on_plane(solution.X), solution.ty, point_size(len(picture.scene.t))
    picture.machine = Machine(solution, np.arange(len(X)) if rows is None else rows)
    draw_boundary(picture, solution)
    draw_rings(picture, X, solution.alpha)
    inside = X[(ty > 0) & (ty < 1)]
    if len(inside) <= CROWD:  # the shaded street shows it too
        name = "inside the margin"
        picture.over.append(marks.dots(name, inside, PAPER, size / 2, edge=(INK, 0.5), legend=True))
    draw_errors(picture, X[solution.errors])
    if caveats:
        _caveats(picture, solution)


def write_multipliers(picture: Picture, solution: Solution) -> None:
    """The largest come first, so they are the ones that find room."""
    rows = solution.support[np.argsort(-solution.alpha[solution.support], kind="stable")]
    picture.labels += [
        Label("multipliers", x, text, SYMBOLS["a"], "a")
        for x, text in zip(
            on_plane(solution.X)[rows], alike(solution.alpha[rows].tolist()), strict=True
        )
    ]


def machine_facts(picture: Picture, solution: Solution) -> None:
    margin_fact(picture, solution)
    count_facts(picture, solution)


def margin_fact(picture: Picture, solution: Solution) -> None:
    where = "" if solution.kernel.name == "linear" else " in feature space"
    picture.fact(f"Margin{where}, 1/‖@w‖", solution.margin)


def count_facts(picture: Picture, solution: Solution) -> None:
    picture.fact("Support vectors", f"{len(solution.support):,} of {len(solution.t):,}")
    picture.fact("Errors", len(solution.errors))


def spectrum_bars(eigenvalues: Array) -> list[Json]:
    """The eigenvalues in descending order. Of many, the middle ones give way to a marked gap."""
    values, count = eigenvalues[::-1], len(eigenvalues)
    order, gap = np.arange(1, count + 1), []
    if count > 2 * SPECTRUM_END:
        values = np.append(values[:SPECTRUM_END], values[-SPECTRUM_END:])
        order = np.append(order[:SPECTRUM_END], order[:SPECTRUM_END] + SPECTRUM_END + 8)
        middle = charts.pairs(SPECTRUM_END + 4.5, 0.3 * np.abs(values).max())
        gap = [marks.texts("gap", middle, [f"⋯<br>{count - len(values):,}<br>more"], MUTED, 12)]
    return [
        charts.bars("positive", order[values >= 0], values[values >= 0], MUTED, width=0.8),
        charts.bars("negative", order[values < 0], values[values < 0], marks.WRONG, width=0.8),
        *gap,
    ]


def _caveats(picture: Picture, solution: Solution) -> None:
    if isinstance(solution.kernel, Repaired):
        values, matrix = solution.kernel.eigenvalues, "centred " * solution.bias + "Gram matrix"
        picture.notice(
            "Not a valid kernel",
            f"Its {matrix} has {(values < 0).sum()} negative eigenvalues, down to "
            f"{decimal(values[0])}. The boundary is the repaired kernel's, with those set to 0.",
        )
        if picture.layout in (Layout.SCENE, Layout.PROBLEMS):  # the others have their own chart
            picture.chart = charts.chart(
                f"The {matrix}'s eigenvalues, some of them negative.",
                spectrum_bars(values),
                charts.axis("Eigenvalues, largest to most negative", showticklabels=False),
                charts.axis(),
                barmode="overlay",
            )
    if solution.flat:
        advice = "Try a richer kernel."
        if _has_hidden_class(solution):
            advice = (
                "Points of opposite classes lie in one place, which no kernel can part. Move one."
            )
        picture.notice(
            NO_BOUNDARY,
            "No tilt of @w saves more slack than it costs, so @y(x) is "
            f"{number(solution.b, beside=1)} everywhere. {advice}",
        )
    if not solution.alpha_unique:
        picture.notice(
            "Other multipliers are optimal too",
            "They all give this boundary. The rings show the most even choice, of least norm.",
        )
    if not solution.b_unique:
        low, high = (number(end, beside=1) for end in solution.b_range)
        picture.notice(
            "@b is not unique",
            f"No support vector pins it, so any @b from {low} to {high} is optimal. "
            "This is the midpoint.",
        )


def _has_hidden_class(solution: Solution) -> bool:
    """Is one class outweighed by the other in each of its places? Then w = 0 with any kernel."""
    places = first_copies(solution.X)
    if places is None:
        return False
    net_cost = np.bincount(places, solution.t * solution.C)
    return bool((net_cost >= 0).all() or (net_cost <= 0).all())
