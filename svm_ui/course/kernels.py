"""Lesson 4: kernels."""

import math
from dataclasses import replace

import numpy as np

from svm_core import Gaussian, Kernel, Linear, NotSeparable, Polynomial, SVMError
from svm_core.arrays import Array
from svm_core.contours import Box, Field, field_of, grid_over
from svm_core.numerals import decimal
from svm_core.numerics.batches import on_grid
from svm_core.repair import eigenvalues
from svm_core.theory import features
from svm_ui.drawing import charts, marks
from svm_ui.drawing.charts import axis, in_3d, pairs
from svm_ui.drawing.controls import Button, actions, knob_choice
from svm_ui.drawing.dead_ends import Unsuited, draw_if_solvable, load, need_two_classes
from svm_ui.drawing.labels import Label
from svm_ui.drawing.machine import count_facts, draw_field, draw_machine, draw_rings, spectrum_bars
from svm_ui.drawing.marks import ACCENT, COLOURS, INK, MUTED
from svm_ui.drawing.numbers import Number, as_decimal
from svm_ui.drawing.picture import Layout, Machine, Picture
from svm_ui.drawing.settings import (
    SOFTEN,
    kernel_controls,
    kernel_latex,
    machine_controls,
    margin_controls,
    parameter_sliders,
)
from svm_ui.drawing.solving import Solver
from svm_ui.drawing.step import NOTHING_TO_HIDE, Chapter
from svm_ui.state.knobs import Knobs
from svm_ui.state.messages import Patch
from svm_ui.state.scene import Json, as_box, corners, dataset_patch

LESSON = Chapter("kernels")

FEW = {
    "x": [1, -2, 2, -1, 0.5, 3],
    "y": [1, 1, 0.5, -1.5, -1, -2],
    "labels": [0, 0, 1, 1, 0, 1],
    "degree": 2,
}
MOONS = dataset_patch("moons", 60, 0.3, seed=3) | {"hard": False, "C": 10}
HEIGHTS = {"bowl": "x₁² + x₂²", "saddle": "x₁x₂"}
HEIGHTS_LATEX = {"bowl": "x_1^2+x_2^2", "saddle": "x_1x_2"}
GRAM_POINTS = 120
TILES_ACROSS = 4


@LESSON.step("lift", dataset_patch("rings"), Layout.CHART_FIRST)
def lift(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    scene, height = picture.scene, knob_choice(picture.controls, knobs, "height", "Height", HEIGHTS)
    examples = [
        replace(load(name), patch=replace(load(name).patch, values={"height": fitting}))
        for name, fitting in (("rings", "bowl"), ("xor", "saddle"))
    ]
    picture.controls.append(actions(*examples))
    picture.folded = margin_controls(scene)
    picture.fill(height=HEIGHTS_LATEX[height])
    need_two_classes(picture)
    lifted, rows = features.lift(scene.X, height), charts.thinned(len(scene.t), 600)
    traces = [
        in_3d(trace, lifted[rows][scene.t[rows] == label, 2])
        for trace, label in zip(
            charts.class_dots(scene.X[rows], scene.t[rows], 4), (1, -1), strict=True
        )
    ]
    description = "The points lifted into three dimensions, and the plane that separates them."
    picture.chart = charts.chart_3d(description, traces, ("x₁", "x₂", HEIGHTS[height]), knobs)
    try:
        plane = solver.solve(Linear(), X=lifted, purpose="lift")
    except NotSeparable:
        raise Unsuited("no_plane", Button("Use a soft margin", SOFTEN)) from None
    if plane.flat:
        raise Unsuited("flat")

    def field_over(box: Box) -> Field:
        xs, ys = grid_over(box, plane.kernel)
        return Field(xs, ys, on_grid(lambda Z: plane.decision(features.lift(Z, height)), xs, ys))

    picture.machine = Machine(plane, np.arange(len(lifted)), lifted_by=HEIGHTS[height])
    draw_field(picture, field_over(scene.box))
    draw_rings(picture, scene.X, plane.alpha)

    low, high = lifted.min(axis=0), lifted.max(axis=0)
    room = 0.1 * (high - low) + 1e-9 * (np.abs(high) + scene.width)
    low, high = low - room, high + room
    x, y, z = features.plane_section(plane, low, high).T.copy()
    fan = np.arange(1, len(x) - 1)
    mesh = {"type": "mesh3d", "x": x, "y": y, "z": z, "i": 0 * fan, "j": fan, "k": fan + 1}
    cut = features.lift(field_over(as_box(low, high)).line(0), height)
    cut[((cut < low) | (cut > high)).any(axis=1)] = np.nan
    traces += [
        mesh | {"color": ACCENT, "opacity": 0.3, "hoverinfo": "skip", "flatshading": True},
        in_3d(marks.line("on the plane", cut[:, :2], ACCENT), cut[:, 2]),
        in_3d(marks.line("its shadow", cut[:, :2], INK), np.full(len(cut), low[2])),
    ]
    picture.fill(w=plane.w, b=Number(plane.b, beside=1), margin=plane.margin)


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


@LESSON.step("the-trick", FEW, Layout.EQUALS, NOTHING_TO_HIDE)
def the_trick(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    kernel = picture.scene.kernel_of("polynomial")
    picture.controls = parameter_sliders(picture.notation, kernel)
    x, z = _two_points(picture, knobs)
    degree = int(kernel.parameters["degree"])
    of_x, of_z = kernel.features(np.array([x, z]))
    degrees = np.arange(1, 11)
    counts = np.array([Polynomial(each).feature_count(2) for each in degrees.tolist()])
    written = {"texttemplate": "%{y}", "textposition": "outside", "cliponaxis": False}
    traces = [
        charts.bars("features", degrees[mine], counts[mine], colour, **written)
        for mine, colour in ((degrees != degree, MUTED), (degrees == degree, ACCENT))
    ]
    across, up = axis("Degree", dtick=1), axis("Features", range=[0, 76])
    picture.chart = charts.chart(
        "The number of features at each degree.", traces, across, up, barmode="overlay"
    )
    picture.fill(x=as_decimal(x), z=as_decimal(z), dot=as_decimal(x @ z), degree=degree)
    picture.fill(k=Number(kernel(x, z)[0, 0], 6, may_be_fraction=False), count=len(of_x))
    picture.fill(
        long=Number(of_x @ of_z, 6, np.abs(of_x * of_z).sum() / 1e4, may_be_fraction=False)
    )
    picture.fill(many=int(kernel.feature_count(100)))
    names = features.feature_names(degree)
    picture.table = {"Feature": names, "φ(x)": of_x, "φ(z)": of_z, "Product": of_x * of_z}


@LESSON.step("infinite-features", FEW, Layout.CHART_FIRST, NOTHING_TO_HIDE)
def infinite_features(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    kernel, notation = Gaussian(picture.scene.parameters["sigma"]), picture.notation
    picture.controls = parameter_sliders(notation, kernel)
    rate = r"2\gamma" if notation.uses_gamma else r"\sigma^{-2}"
    picture.fill(kernel=kernel_latex(notation, kernel), rate=rate, r=as_decimal(2 * kernel.gamma))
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
    picture.fill(kernel=kernel_latex(picture.notation, kernel))
    need_two_classes(picture)
    solution = solver.solve()
    draw_machine(picture, solution)
    field = field_of(solution, picture.scene.box, columns=48)
    across, up = charts.thinned(len(field.xs), 120), charts.thinned(len(field.ys), 90)
    heights = np.ascontiguousarray(field.values[np.ix_(up, across)])
    surface = charts.heatmap(heights, x=field.xs[across], y=field.ys[up], cmid=0)
    surface |= {"type": "surface", "colorscale": charts.TWO_SIDED, "lighting": {"ambient": 0.9}}
    shore = field.line(0)
    traces = [surface, in_3d(marks.line("boundary", shore), np.zeros(len(shore)))]
    description = "The decision function as a surface."
    picture.chart = charts.chart_3d(description, traces, ("x₁", "x₂", "@y(x)"), knobs)
    signs = solution.t[solution.support]
    picture.fill(
        up=int((signs > 0).sum()), down=int((signs < 0).sum()), b=Number(solution.b, beside=1)
    )


@LESSON.step("stiff-to-memorising", MOONS, Layout.WIDE_CHART)
def stiff_to_memorising(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    scene = picture.scene
    picture.folded = machine_controls(picture)
    picture.fill(kernel=kernel_latex(picture.notation, scene.kernel))
    need_two_classes(picture)
    kernels: list[Kernel] = [Gaussian(scene.unit * sigma) for sigma in (4, 1, 0.3, 0.1)]
    kernels += [Polynomial(degree) for degree in (1, 2, 4, 8)]
    low, high = corners(scene.home_box)

    def in_tile(k: int, points: Array) -> Array:
        row, column = divmod(k, TILES_ACROSS)
        return np.asarray((points - low) / (high - low) * [4, 3] + [4.25 * column, -4.9 * row])

    def tile(k: int) -> tuple[Array, str]:
        try:
            solution = solver.trial(kernels[k])
        except SVMError as error:
            verdict = "not separable" if isinstance(error, NotSeparable) else "no answer"
            return np.empty((0, 2)), verdict
        region = field_of(solution, scene.home_box, columns=48).region(0, np.inf)
        verdict = f"{len(solution.support)} SV, {len(solution.errors)} wrong"
        return in_tile(k, region).round(3), verdict

    tiles = solver.gradually(("tiles", scene.C, scene.home_box), len(kernels), tile, size=5000)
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
        axis(visible=False, range=[-6.7, 3.05], scaleanchor="x"),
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
        return f"@σ = {decimal(kernel.gamma if picture.notation.uses_gamma else kernel.sigma)}"
    return f"degree {kernel.polynomial_degree()}"


@LESSON.step("gram-matrix", MOONS, Layout.WIDE_CHART)
def gram_matrix(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    scene = picture.scene
    picture.controls = kernel_controls(picture)
    need_two_classes(picture)
    rows = np.lexsort([scene.X[:, 0], -scene.t])[charts.thinned(len(scene.t), GRAM_POINTS)]
    K, spectrum = (
        scene.kernel(scene.X[rows], scene.X[rows]),
        eigenvalues(scene.kernel, scene.X[rows]),
    )
    split, end = (scene.t[rows] > 0).sum() - 0.5, len(rows) - 0.5
    cross = marks.segments(
        np.array([[split, -0.5], [-0.5, split]]), np.array([[split, end], [end, split]])
    )
    signed = {"colorscale": charts.TWO_SIDED, "zmid": 0} if K.min() < 0 else {}
    ticks = {
        "tickvals": [split / 2, (split + end) / 2],
        "ticktext": ["+1", "−1"],
        "showgrid": False,
    }
    beside = [bars | {"xaxis": "x2", "yaxis": "y2"} for bars in spectrum_bars(spectrum)]
    picture.chart = charts.chart(
        "The Gram matrix sorted by class, and the eigenvalues of its centred form.",
        [
            charts.heatmap(K.astype(np.float32), **signed),
            marks.line("classes", cross, INK, 1),
            *beside,
        ],
        axis("Gram matrix", domain=[0, 0.54], range=[-0.5, end], constrain="domain", **ticks),
        axis(range=[end, -0.5], scaleanchor="x", constrain="domain", **ticks),
        xaxis2=axis("Eigenvalues", domain=[0.66, 1], anchor="y2", showticklabels=False),
        yaxis2=axis(anchor="x2"),
    )
    picture.fill(
        count=len(rows), positive=int((spectrum > 0).sum()), negative=int((spectrum < 0).sum())
    )
    picture.fill(least=spectrum[0])
    draw_if_solvable(picture, solver)
