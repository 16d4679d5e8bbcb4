"""Lesson 4: kernels."""

import math

import numpy as np

from svm_core import Gaussian, Kernel, Linear, NotSeparable, Polynomial, SVMError
from svm_core.arrays import Array
from svm_core.contours import Field, field_of
from svm_core.numerals import decimal
from svm_core.repair import eigenvalues, rounded_eigenvalues
from svm_core.theory import features, rivals
from svm_ui.course import lifts
from svm_ui.course.bookends import add_recap, add_start
from svm_ui.drawing import charts, marks
from svm_ui.drawing.charts import axis, pairs
from svm_ui.drawing.controls import knob_choice, knob_switch
from svm_ui.drawing.dead_ends import Unsuited, draw_if_solvable, need_two_classes
from svm_ui.drawing.labels import Label
from svm_ui.drawing.machine import (
    NO_BOUNDARY,
    count_facts,
    draw_machine,
    spectrum_bars,
)
from svm_ui.drawing.marks import ACCENT, COLOURS, INK, MUTED
from svm_ui.drawing.numbers import Number, as_decimal
from svm_ui.drawing.picture import Layout, Picture
from svm_ui.drawing.settings import (
    cost_slider,
    gaussian_parameter,
    kernel_controls,
    kernel_latex,
    margin_controls,
    parameter_sliders,
)
from svm_ui.drawing.solid import View, at_height
from svm_ui.drawing.solving import Solver
from svm_ui.drawing.step import DRAGGING, NOTHING_TO_HIDE, Chapter
from svm_ui.state.knobs import Knobs
from svm_ui.state.messages import Patch
from svm_ui.state.patches import dataset_patch
from svm_ui.state.scene import Json, corners

LESSON = Chapter("kernels", main="lift")

FEW = {
    "x": [1, -2, 2, -1, 0.5, 3],
    "y": [1, 1, 0.5, -1.5, -1, -2],
    "labels": [0, 0, 1, 1, 0, 1],
    "degree": 2,
}
MOONS = dataset_patch("moons", 60, 0.3, seed=3) | {"hard": False, "C": 10}
RINGS = dataset_patch("rings")
IN_A_ROW = {
    "x": [-2.7, -2.2, -1.7, -0.7, -0.2, 0.5, 1, 2, 2.4, 2.9],
    "y": [0] * 10,
    "labels": [1, 1, 1, 0, 0, 0, 0, 1, 1, 1],
}
FORMS = {"points": "1. Points", "features": "2. Features", "kernel": "3. Kernel"}
SHAKE = 0.5
LAYERS = 24  # of the score's surface
GRAM_POINTS = 120
TILES_ACROSS = 4


add_start(LESSON, RINGS)
add_recap(LESSON, dataset_patch("moons", 60))
LESSON.step("parabola", IN_A_ROW, Layout.CHART_FIRST, DRAGGING)(lifts.parabola)
LESSON.step("lift", RINGS, Layout.SHOWPIECE)(lifts.lift)


@LESSON.step("dot-products", RINGS, tools=DRAGGING)
def dot_products(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    scene, form = picture.scene, knob_choice(picture.controls, knobs, "form", "", FORMS)
    picture.cases.add(form)
    picture.folded = margin_controls(scene)
    picture.own_settings = {"kernel": "linear"} if form == "points" else lifts.as_typed_map("bowl")
    need_two_classes(picture)
    kernel = features.Bowl() if form == "kernel" else Linear()
    using = {
        "points": "the points as they are",
        "features": "φ(x) = (x₁, x₂, x₁² + x₂²)",
        "kernel": f"k(x, z) = {features.Bowl.formula}",
    }
    picture.fill(using=using[form])
    try:
        X = features.lift(scene.X, "bowl") if form == "features" else scene.X
        solution = solver.solve(kernel, X=X, purpose=form)
    except NotSeparable:
        picture.badge = "No line separates these" if form == "points" else "Not separable"
        return
    if form != "features":
        draw_machine(picture, solution)
    elif solution.flat:
        picture.badge = NO_BOUNDARY
    else:
        lifts.draw_lifted_machine(picture, solution, "bowl")


def _two_points(picture: Picture, knobs: Knobs) -> tuple[Array, Array]:
    X = picture.scene.X
    chosen = picture.pick(knobs, "pair", [0, min(2, len(X) - 1)], limit=2)
    picture.over.append(marks.rings("chosen", X[chosen], ACCENT, 22, 2.5, legend=False))
    picture.labels += [
        Label("names", X[n], name, ACCENT) for n, name in zip(chosen, "xz", strict=False)
    ]
    if len(chosen) < 2:
        raise Unsuited("not_two")
    return X[chosen[0]], X[chosen[1]]


@LESSON.step("the-trick", FEW, Layout.WORKING, NOTHING_TO_HIDE)
def the_trick(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    kernel = picture.scene.kernel_of("polynomial")
    picture.controls = parameter_sliders(picture.notation, kernel)
    x, z = _two_points(picture, knobs)
    degree = int(kernel.parameters["degree"])
    of_x, of_z = kernel.features(np.array([x, z]))
    six = np.prod(Polynomial(2).features(np.array([x, z])), axis=0)
    picture.fill(square=Number((x @ z + 1) ** 2, 6), six=Number(six.sum(), 6, np.abs(six).sum()))
    picture.in_decimals = True
    picture.fill(x=as_decimal(x), z=as_decimal(z), dot=as_decimal(x @ z), degree=degree)
    picture.fill(k=Number(kernel(x, z)[0, 0], 6, may_be_fraction=False), count=len(of_x))
    picture.fill(
        long=Number(of_x @ of_z, 6, np.abs(of_x * of_z).sum() / 1e4, may_be_fraction=False)
    )
    picture.fill(many=int(kernel.feature_count(100)))
    names = features.feature_names(Polynomial(degree), 2) or []
    picture.table = {"Feature": names, "φ(x)": of_x, "φ(z)": of_z, "Product": of_x * of_z}


@LESSON.step("infinite-features", FEW | {"sigma": 2}, Layout.EQUALS, NOTHING_TO_HIDE)
def infinite_features(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    kernel, notation = Gaussian(picture.scene.parameters["sigma"]), picture.notation
    picture.controls = parameter_sliders(notation, kernel)
    x, z = _two_points(picture, knobs)
    exact = float(kernel(x, z)[0, 0])
    last = int(np.clip(4 * abs(x @ z) / kernel.sigma**2 + 6, 10, 300))
    sums, degrees = features.gaussian_series(kernel, x, z, last), np.arange(last + 1)
    traces = [
        marks.line("k(x, z)", pairs([0, last], exact), ACCENT, 1.5, "dash", True),
        marks.line("φ(x)·φ(z) so far", pairs(degrees, sums), legend=True),
        marks.dots("sums", pairs(degrees, sums), INK, 6 if last < 50 else 2),
    ]
    description = "The partial sums of the Gaussian's series, closing in on the kernel's value."
    picture.chart = charts.chart(
        description, traces, axis("Features up to this degree"), axis("Dot product")
    )
    picture.mention(short=abs(sums[-1] - exact) > 0.01 * exact)
    picture.fill(
        k=Number(exact, 6), sum=Number(sums[-1], 6), count=math.comb(last + 2, 2), last=last
    )


@LESSON.step(
    "bumps",
    dataset_patch("moons", 20, seed=1) | {"sigma": 0.7},
    Layout.CHART_FIRST,
    assumes={"kernel": "gaussian"},
)
def bumps(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    kernel = picture.scene.kernel
    picture.controls = parameter_sliders(picture.notation, kernel)
    picture.folded = margin_controls(picture.scene)
    need_two_classes(picture)
    solution = solver.solve()
    draw_machine(picture, solution)
    picture.chart = _layered_surface(field_of(solution, picture.scene.home_box, 64), knobs)
    signs = solution.t[solution.support]
    picture.fill(
        up=int((signs > 0).sum()), down=int((signs < 0).sum()), b=Number(solution.b, beside=1)
    )


def _layered_surface(field: Field, knobs: Knobs) -> charts.Chart:
    """A stack of sheets, each cut to where the score is above its height. Drawing them from the
    lowest up hides just what the eye could not see."""
    reach = max(float(np.abs(field.values).max()), 1)
    low, high = (np.array([field.xs[k], field.ys[k], z]) for k, z in ((0, -reach), (-1, reach)))
    view, traces = View.of(low, high, 0.5, knobs, tilt=52), []
    lowest = math.floor(field.values.min() / reach * LAYERS / 2)
    for layer in range(lowest, LAYERS // 2 + 1):
        height = layer * 2 * reach / LAYERS
        sheet = view(at_height(field.region(height, np.inf), height))
        colour, depth = COLOURS[layer < 0], 0.15 + 1.5 * abs(layer + 0.5) / LAYERS
        edge = {"line": {"color": marks.tint(INK, 0.25), "width": 0.6, "dash": "solid"}}
        traces += [
            marks.area("sheet", sheet, marks.PAPER, 1),
            marks.area("score", sheet, colour, depth) | edge,
        ]
        if layer == 0:
            shore = view(at_height(field.line(0), 0))
            traces.append(marks.line("boundary, at height 0", shore, INK, 2.5, legend=True))
    return view.chart("The score as a landscape of hills and pits.", traces, (1.25, 1))


@LESSON.step("stiff-to-memorising", MOONS, Layout.WIDE_CHART, assumes={"hard": False})
def stiff_to_memorising(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    scene = picture.scene
    picture.folded = [*kernel_controls(picture), cost_slider(scene)]
    tests_new = knob_switch(
        picture.controls, knobs, "new points", "New points", "test each machine on them"
    )
    picture.fill(kernel=kernel_latex(picture.notation, scene.kernel))
    need_two_classes(picture)
    kernels: list[Kernel] = [Gaussian(scene.unit * sigma) for sigma in (4, 1, 0.3, 0.1)]
    kernels += [Polynomial(degree) for degree in (1, 2, 4, 8)]
    low, high = corners(scene.home_box)

    def in_tile(k: int, points: Array) -> Array:
        row, column = divmod(k, TILES_ACROSS)
        return np.asarray((points - low) / (high - low) * [4, 3] + [4.25 * column, -5.6 * row])

    def tile(k: int) -> tuple[Array, str]:
        try:
            solution = solver.trial(kernels[k])
        except SVMError as error:
            verdict = "not separable" if isinstance(error, NotSeparable) else "no answer"
            return np.empty((0, 2)), verdict
        region = field_of(solution, scene.home_box, columns=48).region(0, np.inf)
        verdict = f"{len(solution.support)} SV, {len(solution.errors)} wrong"
        if tests_new:
            copies = rivals.shaken(scene.X, SHAKE * scene.unit, max(1000 // len(scene.t), 1))
            wrong = np.tile(scene.t, len(copies)) * solution.decision(np.vstack(list(copies))) <= 0
            verdict += f"<br>new: {wrong.mean():.0%} wrong"
        return in_tile(k, region).round(3), verdict

    tiles = solver.gradually(("tiles", scene.C, scene.home_box, tests_new), len(kernels), tile)
    rows = charts.thinned(len(scene.t), 60)
    rows = rows[((scene.X[rows] > low) & (scene.X[rows] < high)).all(axis=1)]
    frame = marks.rectangle(low, high)
    everywhere = range(len(kernels))
    middles = np.array([in_tile(k, (low + high) / 2) for k in everywhere])
    traces = [
        marks.line("frames", marks.joined([in_tile(k, frame) for k in everywhere]), MUTED, 1),
        marks.line(
            "on the plot",
            marks.joined([in_tile(k, frame) for k in everywhere if kernels[k] == scene.kernel]),
            ACCENT,
            3,
        ),
        marks.area("+1", marks.joined([region for region, _ in tiles]), COLOURS[0], 0.25)
        | {"line": {"color": INK, "width": 1}},
        *charts.class_dots(
            np.vstack([in_tile(k, scene.X[rows]) for k in everywhere]),
            np.tile(scene.t[rows], 8),
            3.5,
        ),
    ]
    verdicts = [verdict for _, verdict in tiles] + ["…"] * len(kernels)
    notes: list[Json] = [
        {"x": x, "y": y - 1.5, "yanchor": "top", "showarrow": False, "font": {"size": 12}}
        | {"text": f"<b>{_setting(picture, kernels[k])}</b><br>{verdicts[k]}"}
        for k, (x, y) in enumerate(middles.tolist())
    ]
    picture.chart = charts.chart(
        "The same points under four widths and four degrees. SV counts the support vectors.",
        traces,
        axis(visible=False, range=[-0.05, 16.8]),
        axis(visible=False, range=[-8.1, 3.05], scaleanchor="x"),
        annotations=notes,
        margin=dict.fromkeys("lrtb", 0),
    )
    picture.chart.targets = [
        charts.Target(at, Patch(scene={"kernel": each.name, **each.parameters}))
        for at, each in zip(middles.tolist(), kernels, strict=True)
    ]
    if solution := draw_if_solvable(picture, solver):
        count_facts(picture, solution)


def _setting(picture: Picture, kernel: Kernel) -> str:
    if isinstance(kernel, Gaussian):
        return f"@σ = {decimal(gaussian_parameter(picture.notation, kernel))}"
    return f"degree {kernel.polynomial_degree()}"


@LESSON.step("gram-matrix", MOONS, Layout.WIDE_CHART)
def gram_matrix(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    scene = picture.scene
    picture.controls = kernel_controls(picture)
    need_two_classes(picture)
    rows = np.lexsort([scene.X[:, 0], -scene.t])[charts.thinned(len(scene.t), GRAM_POINTS)]
    centred = eigenvalues(scene.kernel, scene.X[rows])
    K = scene.kernel(scene.X[rows], scene.X[rows])
    spectrum = rounded_eigenvalues(np.linalg.eigvalsh(K), K)
    if len(rows) < len(scene.t):
        picture.aside += f" The matrix is that of {len(rows)} of the points."
    split, end = (scene.t[rows] > 0).sum() - 0.5, len(rows) - 0.5
    cross = marks.segments(
        np.array([[split, -0.5], [-0.5, split]]), np.array([[split, end], [end, split]])
    )
    signed = {"colorscale": charts.TWO_SIDED, "zmid": 0} if K.min() < 0 else {}
    ticks = {
        "tickvals": [split / 2, (split + end) / 2],
        "ticktext": ["blue", "orange"],
        "showgrid": False,
    }
    scale = {"x": 0.47, "thickness": 9, "len": 0.8, "outlinewidth": 0, "xpad": 2}
    beside = [bars | {"xaxis": "x2", "yaxis": "y2"} for bars in spectrum_bars(spectrum)]
    picture.chart = charts.chart(
        "The Gram matrix sorted by class, and its eigenvalues.",
        [
            charts.heatmap(K.astype(np.float32), showscale=True, colorbar=scale, **signed),
            marks.line("classes", cross, INK, 1),
            *beside,
        ],
        axis("Gram matrix K", domain=[0, 0.46], range=[-0.5, end], constrain="domain", **ticks),
        axis(range=[end, -0.5], tickangle=-90, scaleanchor="x", constrain="domain", **ticks),
        xaxis2=axis("Its eigenvalues", domain=[0.68, 1], anchor="y2", showticklabels=False),
        yaxis2=axis(anchor="x2", **charts.RULED),
        barmode="overlay",
    )
    picture.fill(count=len(rows), negative=int((spectrum < 0).sum()), least=as_decimal(spectrum[0]))
    picture.mention(usable=spectrum[0] < 0 <= centred[0], invalid=centred[0] < 0)
    draw_if_solvable(picture, solver, caveats=False)
