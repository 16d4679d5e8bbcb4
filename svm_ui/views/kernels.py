"""Lesson 4: kernels."""

import math

import numpy as np

from svm_core import Gaussian, Kernel, Linear, NotSeparable, Polynomial, SVMError
from svm_core.arrays import Array
from svm_core.contours import Field, field_of, grid_over
from svm_core.numerals import coordinates, decimal
from svm_core.numerics.batches import on_grid
from svm_core.repair import eigenvalues
from svm_core.theory import features
from svm_ui.drawing import charts, marks
from svm_ui.drawing.charts import axis, in_3d, pairs
from svm_ui.drawing.controls import (
    buttons,
    kernel_controls,
    kernel_latex,
    knob_choice,
    machine_controls,
    margin_controls,
    parameter_sliders,
)
from svm_ui.drawing.dead_ends import UNDO, draw_if_solvable, example, need_two_classes
from svm_ui.drawing.machine import draw_field, draw_machine, draw_rings, spectrum_bars
from svm_ui.drawing.marks import ACCENT, COLOURS, INK, MUTED
from svm_ui.drawing.picture import DeadEnd, Picture, button
from svm_ui.drawing.render import view
from svm_ui.state.scene import Json, corners

GRAM_POINTS = 120


@view
def lift(picture: Picture) -> None:
    scene = picture.scene
    height = knob_choice(picture, "Height", "height", list(features.HEIGHTS))
    examples = []
    for name, fitting in zip(("rings", "xor"), features.HEIGHTS, strict=True):
        load = example(name)
        examples.append(button(load["label"], **load["patch"], knobs={"height": fitting}))
    picture.controls.append(buttons(*examples))
    need_two_classes(picture, "rings")
    lifted, rows = features.lift(scene.X, height), charts.thinned(len(scene.t), 600)
    traces = [
        in_3d(trace, lifted[rows][scene.t[rows] == label, 2])
        for trace, label in zip(
            charts.class_dots(scene.X[rows], scene.t[rows], 4), (1, -1), strict=True
        )
    ]
    description = "The points lifted into three dimensions, and the plane that separates them."
    picture.chart = charts.chart_3d(description, traces, ("x₁", "x₂", height))
    try:
        plane = picture.solve(Linear(), X=lifted, purpose="lift")
    except NotSeparable:
        soften = button("Use a soft margin", scene={"hard": False})
        raise DeadEnd("No plane separates these", "Try the other height." + UNDO, soften) from None
    picture.settings = margin_controls(picture)
    draw_rings(picture, scene.X, plane.alpha)
    if plane.flat:
        raise DeadEnd("No boundary: @w = 0", "This height does not help. Try the other.")
    xs, ys = grid_over(scene.box, plane.kernel)
    field = Field(xs, ys, on_grid(lambda Z: plane.decision(features.lift(Z, height)), xs, ys))
    draw_field(picture, field)

    low, high = lifted.min(axis=0), lifted.max(axis=0)
    room = 0.1 * (high - low) + 1e-9 * (np.abs(high) + picture.width)
    low, high = low - room, high + room
    x, y, z = features.plane_section(plane, low, high).T.copy()
    fan = np.arange(1, len(x) - 1)
    mesh = {"type": "mesh3d", "x": x, "y": y, "z": z, "i": 0 * fan, "j": fan, "k": fan + 1}
    cut = features.lift(field.line(0), height)
    cut[((cut < low) | (cut > high)).any(axis=1)] = np.nan
    traces += [
        mesh | {"color": ACCENT, "opacity": 0.3, "hoverinfo": "skip", "flatshading": True},
        in_3d(marks.line("on the plane", cut[:, :2], ACCENT), cut[:, 2]),
        in_3d(marks.line("its shadow", cut[:, :2], INK), np.full(len(cut), low[2])),
    ]
    picture.fact("Margin in three dimensions", plane.margin)
    picture.fill(
        w=plane.w,
        b=plane.b,
        height=height.translate(str.maketrans({"₁": "_1", "₂": "_2", "²": "^2"})),
    )


def _two_points(picture: Picture) -> tuple[Array, Array]:
    X = picture.scene.X
    chosen = picture.pick("pair", [0, min(2, len(X) - 1)], limit=2)
    picture.over += [
        marks.rings("chosen", X[chosen], ACCENT, 22, 2.5, legend=False),
        marks.labels("names", X[chosen], [" x", " z"][: len(chosen)], ACCENT),
    ]
    if len(chosen) < 2:
        raise DeadEnd(
            "Choose two points", "Tap a point to choose it.", *[example("moons")] * (len(X) < 2)
        )
    return X[chosen[0]], X[chosen[1]]


@view
def the_trick(picture: Picture) -> None:
    kernel = Polynomial(int(picture.scene.parameters["degree"]))
    picture.controls = parameter_sliders(picture, kernel)
    x, z = _two_points(picture)
    of_x, of_z = kernel.features(np.array([x, z]))
    degrees = np.arange(1, 11)
    counts = np.array([Polynomial(degree).feature_count(2) for degree in degrees.tolist()])
    traces = [
        charts.bars(
            "features",
            degrees[mine],
            counts[mine],
            colour,
            texttemplate="%{y}",
            textposition="outside",
            cliponaxis=False,
        )
        for mine, colour in ((degrees != kernel.degree, MUTED), (degrees == kernel.degree, ACCENT))
    ]
    y = axis("Features", range=[0, 76])
    picture.chart = charts.chart(
        "The number of features at each degree.",
        traces,
        axis("Degree", dtick=1),
        y,
        190,
        barmode="overlay",
    )
    picture.fact(f"The long way: φ(x)·φ(z), {len(of_x)} products", of_x @ of_z, 8)
    picture.fact("The short way: k(x, z)", kernel(x, z)[0, 0], 8)
    picture.fact("Features, if x had 100 coordinates", f"{kernel.feature_count(100):,}")
    picture.fill(
        x=coordinates(x, True),
        z=coordinates(z, True),
        dot=x @ z,
        degree=str(kernel.degree),
        k=kernel(x, z)[0, 0],
        long=of_x @ of_z,
    )
    names = features.feature_names(kernel.degree)
    picture.table = {"Feature": names, "φ(x)": of_x, "φ(z)": of_z, "Product": of_x * of_z}


@view
def infinite_features(picture: Picture) -> None:
    kernel = Gaussian(picture.scene.parameters["sigma"])
    picture.controls = parameter_sliders(picture, kernel)
    x, z = _two_points(picture)
    exact = float(kernel(x, z)[0, 0])
    last = int(np.clip(4 * abs(x @ z) / kernel.sigma**2 + 6, 10, 300))
    sums, degrees = features.gaussian_series(kernel, x, z, last), np.arange(last + 1)
    traces = [
        marks.line("k(x, z)", pairs([0, last], exact), ACCENT, 1.5, "dash", True),
        marks.line("φ(x)·φ(z) so far", pairs(degrees, sums), legend=True),
        marks.dots("sums", pairs(degrees, sums), INK, 6 if last < 50 else 2),
    ]
    description = "The partial sums of the Gaussian's series, closing in on the kernel's value."
    picture.chart = charts.chart(description, traces, axis("Features up to this degree"), axis())
    picture.fact("k(x, z)", exact, 6)
    picture.fact(f"From {math.comb(last + 2, 2):,} features, up to degree {last}", sums[-1], 6)
    if abs(sums[-1] - exact) > 0.01 * exact:
        picture.notice(
            "The series has not got there",
            "It needs more terms, or more digits, for these points. The kernel needs neither. "
            "Try a wider σ, or points nearer the origin.",
        )
    rate = r"2\gamma" if picture.notation.uses_gamma else r"\sigma^{-2}"
    picture.fill(kernel=kernel_latex(picture, kernel), k=exact, rate=rate, value=2 * kernel.gamma)


@view
def bumps(picture: Picture) -> None:
    picture.assume("gaussian")
    kernel = picture.scene.kernel
    picture.controls, picture.settings = (
        parameter_sliders(picture, kernel),
        margin_controls(picture),
    )
    need_two_classes(picture, "moons")
    solution = picture.solve()
    draw_machine(picture, solution, facts=False)
    field = field_of(solution, picture.scene.box, columns=48)
    across, up = charts.thinned(len(field.xs), 120), charts.thinned(len(field.ys), 90)
    heights = np.ascontiguousarray(field.values[np.ix_(up, across)])
    surface = charts.heatmap(heights, x=field.xs[across], y=field.ys[up], cmid=0)
    surface |= {"type": "surface", "colorscale": charts.TWO_SIDED, "lighting": {"ambient": 0.9}}
    shore = field.line(0)
    traces = [surface, in_3d(marks.line("boundary", shore), np.zeros(len(shore)))]
    picture.chart = charts.chart_3d(
        "The decision function as a surface.", traces, ("x₁", "x₂", "@y(x)")
    )
    signs = solution.t[solution.support]
    picture.fact("Bumps up, and down", f"{(signs > 0).sum()} and {(signs < 0).sum()}")
    picture.fill(
        count=str(len(signs)),
        kernel=kernel_latex(picture, kernel).replace(r"\mathbf z", r"\mathbf x_@m"),
    )


@view
def stiff_to_memorising(picture: Picture) -> None:
    scene = picture.scene
    picture.settings = machine_controls(picture)
    need_two_classes(picture, "moons")
    kernels: list[Kernel] = [Gaussian(picture.unit * sigma) for sigma in (4, 1, 0.3, 0.1)]
    kernels += [Polynomial(degree) for degree in (1, 2, 4, 8)]
    low, high = corners(scene.box)

    def in_tile(k: int, points: Array) -> Array:
        return np.asarray(
            (points - low) / (high - low) * [4, 3] + [4.25 * (k % 4), -4.7 * (k // 4)]
        )

    def tile(k: int) -> tuple[Array, str]:
        try:
            solution = picture.solve(kernels[k], purpose="trial")
        except SVMError as error:
            verdict = "not separable" if isinstance(error, NotSeparable) else "no answer"
            return np.empty((0, 2)), verdict
        region = field_of(solution, scene.box, columns=48).region(0, np.inf)
        verdict = f"{len(solution.support)} SV, {len(solution.errors)} wrong"
        return in_tile(k, region).round(3), verdict

    tiles = picture.gradually(("tiles", scene.C, scene.box), len(kernels), tile, size=5000)
    rows = charts.thinned(len(scene.t), 60)
    rows = rows[((scene.X[rows] > low) & (scene.X[rows] < high)).all(axis=1)]
    frame = marks.rectangle(low, high)
    everywhere = range(len(kernels))
    middles = np.array([in_tile(k, (low + high) / 2) for k in everywhere])
    traces = [
        marks.line("frames", marks.joined([in_tile(k, frame) for k in everywhere]), MUTED, 1),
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
        axis(visible=False, range=[-6.4, 3.05], scaleanchor="x"),
        230,
        annotations=notes,
        margin=dict.fromkeys("lrtb", 0),
    )
    picture.chart["targets"] = [
        {"at": at, "patch": {"scene": {"kernel": each.name, **each.parameters}}}
        for at, each in zip(middles.tolist(), kernels, strict=True)
    ]
    draw_if_solvable(picture)


def _setting(picture: Picture, kernel: Kernel) -> str:
    if isinstance(kernel, Gaussian):
        return f"@σ = {decimal(kernel.gamma if picture.notation.uses_gamma else kernel.sigma)}"
    return f"degree {kernel.polynomial_degree()}"


@view
def gram_matrix(picture: Picture) -> None:
    scene = picture.scene
    picture.controls = kernel_controls(picture)
    need_two_classes(picture, "moons")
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
        axis("Gram matrix", domain=[0, 0.44], range=[-0.5, end], constrain="domain", **ticks),
        axis(range=[end, -0.5], scaleanchor="x", constrain="domain", **ticks),
        xaxis2=axis("Eigenvalues", domain=[0.58, 1], anchor="y2", showticklabels=False),
        yaxis2=axis(anchor="x2"),
    )
    of = "" if len(rows) == len(scene.t) else f", on {len(rows)} of the points"
    picture.fact(f"Positive eigenvalues{of}", str((spectrum > 0).sum()))
    picture.fact(
        "Negative eigenvalues",
        f"{(spectrum < 0).sum()}" + ": not a valid kernel" * bool(spectrum[0] < 0),
    )
    picture.fill(least=spectrum[0])
    draw_if_solvable(picture, facts=False)
