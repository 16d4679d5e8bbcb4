"""The points in feature space, where that has one, two or three dimensions."""

from dataclasses import dataclass

import numpy as np

from svm_core import KernelFormula, Linear, Solution, SVMError
from svm_core.arrays import Array
from svm_core.contours import Field, on_plane
from svm_core.numerals import SUBSCRIPTS
from svm_core.numerics.spaces import pivoted_cholesky
from svm_core.repair import centred
from svm_core.theory.features import feature_names, plane_section
from svm_ui.drawing import charts, marks
from svm_ui.drawing.marks import COLOURS, INK, MUTED, SYMBOLS
from svm_ui.drawing.picture import Picture
from svm_ui.drawing.solid import View, at_height
from svm_ui.state.knobs import Knobs
from svm_ui.state.patches import STRETCH_PAST
from svm_ui.state.scene import Json, Scene, corners

MOST = 3  # dimensions
NUMBERED_UP_TO = 12  # points
MOST_FACTORED = 400  # points, for a typed kernel
RANK_TOLERANCE = 1e-11
LONG_NAME = 24


@dataclass(frozen=True, eq=False)
class Lifted:
    Phi: Array
    names: list[str]


def lifted(scene: Scene) -> Lifted | None:
    """The points' features, if there are few enough to draw and they are not just x itself."""
    try:
        kernel, X = scene.kernel, scene.inputs
        if isinstance(kernel, KernelFormula):
            return _factored(kernel, scene)
        if isinstance(kernel, Linear) or kernel.feature_count(scene.dimensions) > MOST:
            return None
        names = feature_names(kernel, scene.dimensions)
        if names is None or (kernel.polynomial_degree() == 1 and scene.dimensions == 2):
            return None
        Phi = kernel.features(X)
    except SVMError:
        return None
    numbered = [f"φ{str(k + 1).translate(SUBSCRIPTS)}" for k in range(len(names))]
    titles = [
        f"{k} = {name}" if len(name) <= LONG_NAME else k
        for k, name in zip(numbered, names, strict=True)
    ]
    return Lifted(Phi, titles) if np.abs(Phi).max(initial=0) < 1e100 else None


def _factored(kernel: KernelFormula, scene: Scene) -> Lifted | None:
    """A kernel names no features, but a factor of its Gram matrix has the same distances. Other
    places take part, since any three points would fit in three dimensions."""
    if len(scene.t) > MOST_FACTORED:
        return None
    low, high = corners(scene.home_box)[:, : scene.dimensions]
    X = np.vstack([scene.inputs, np.random.default_rng(0).uniform(low, high, (12, len(low)))])
    K = kernel.gram(X, X)
    if not np.isfinite(K).all():
        return None
    tolerance, K = RANK_TOLERANCE * np.abs(K).max(), centred(K) if scene.bias else K
    R, order = pivoted_cholesky(K, tolerance)
    Phi = R.T[np.argsort(order)]
    if not 0 < len(R) <= MOST or np.abs(Phi @ Phi.T - K).max() > 10 * tolerance:
        return None
    return Lifted(Phi[: len(scene.t)], [f"direction {k + 1}" for k in range(len(R))])


def feature_chart(
    picture: Picture, knobs: Knobs, space: Lifted, solution: Solution | None
) -> charts.Chart | None:
    """With no solution, it shows the points alone, which is often the reason."""
    t, Phi = picture.scene.t, space.Phi
    if len(t) == 0:
        return None
    alpha = solution.alpha if solution else np.zeros(len(t))
    plane = None
    if solution and not solution.flat:
        w = (alpha * t) @ Phi
        plane = w, float(np.mean(solution.y - Phi @ w))
    # A boundary with no bias passes through the origin, so that belongs in the view.
    seen = Phi if picture.scene.bias else np.vstack([Phi, np.zeros(Phi.shape[1])])
    low, high = seen.min(axis=0), seen.max(axis=0)
    pad = np.where(high > low, 0.15 * (high - low), 0.5 * ((high - low).max() or 1))
    rows = charts.with_support(alpha, 400)
    picture.aside += " Drag the feature space to turn it." * (Phi.shape[1] == MOST)
    draw = _solid if Phi.shape[1] == MOST else _flat
    return draw(
        knobs, Lifted(Phi[rows], space.names), t[rows], alpha[rows], plane, low - pad, high + pad
    )


Plane = tuple[Array, float] | None


def _dots(at: Array, t: Array, alpha: Array) -> list[Json]:
    size = 11 if len(t) <= 60 else 7
    rings = marks.rings("support vectors", at[alpha > 0], SYMBOLS["a"], 1.9 * size, legend=False)
    traces = [*charts.class_dots(at, t, size), marks.of("a", rings)]
    if len(t) <= NUMBERED_UP_TO:
        places: dict[tuple[float, ...], list[str]] = {}
        for n, place in enumerate((at / (np.abs(at).max() or 1)).round(6).tolist()):
            places.setdefault(tuple(place), []).append(str(n + 1))
        first = [int(numbers[0]) - 1 for numbers in places.values()]
        words = ["\u2003" + ", ".join(numbers) for numbers in places.values()]
        traces.append(
            marks.texts("numbers", at[first], words, INK, 13) | {"textposition": "top right"}
        )
    return traces


def _flat(
    knobs: Knobs, space: Lifted, t: Array, alpha: Array, plane: Plane, low: Array, high: Array
) -> charts.Chart:
    is_line, spans = len(low) == 1, high - low
    is_to_scale = not is_line and spans.max() < STRETCH_PAST * spans.min()
    if is_to_scale:
        low, high = ((low + high) / 2 + side * spans.max() for side in (-0.5, 0.5))
    xs, ys = np.array([low[0], high[0]]), np.array([-1.0, 1] if is_line else [low[1], high[1]])
    traces = [marks.line("number line", charts.pairs(xs, 0), MUTED, 1.5)] * is_line
    if plane:
        w, b = np.append(plane[0], 0), plane[1]
        field = Field(xs, ys, np.add.outer(w[1] * ys, w[0] * xs) + b, floor=0)
        edges = marks.joined([field.line(1), field.line(-1)])
        traces += [
            marks.area("region +1", field.region(0, np.inf), COLOURS[0], 0.12),
            marks.area("region −1", field.region(-np.inf, 0), COLOURS[1], 0.14),
            marks.area("street", field.region(-1, 1), MUTED, 0.11),
            marks.of("y", marks.line("margin", edges, MUTED, 1.5, "dash")),
            marks.of("y", marks.line("boundary", field.line(0), INK, 2.5)),
        ]
    framed = {"showline": True, "mirror": True, "constrain": "domain"}
    x = charts.axis(space.names[0], range=xs.tolist(), **framed)
    y = charts.axis(space.names[-1] * (not is_line), range=ys.tolist(), **framed)
    y |= {"showticklabels": not is_line, "showgrid": not is_line}
    y |= {"scaleanchor": "x"} if is_to_scale else {}
    traces += _dots(on_plane(space.Phi), t, alpha)
    return _titled(
        charts.chart("The points in feature space, where the boundary is flat.", traces, x, y)
    )


def _solid(
    knobs: Knobs, space: Lifted, t: Array, alpha: Array, plane: Plane, low: Array, high: Array
) -> charts.Chart:
    half = (high - low)[:2].max() / 2  # the floor is a square, so that it keeps its true shape
    middle = (low + high)[:2] / 2
    low, high = np.append(middle - half, low[2]), np.append(middle + half, high[2])
    view, Phi = View.of(low, high, 0.8, knobs, tilt=72), space.Phi
    floor = at_height(marks.rectangle(low[:2], high[:2]), low[2])
    corner = floor[np.argmin(view(floor)[:, 0])]
    upright = np.array([corner, [*corner[:2], high[2]]])
    # Each floor axis is named beyond whichever of its two edges is nearer to the viewer.
    middles, centre = (floor[:4] + floor[1:]) / 2, floor[:4].mean(axis=0)
    nearer = [min(middles[k::2], key=lambda at: view(at[None])[0, 1]) for k in (0, 1)]
    beside = view(centre + 1.3 * (np.array(nearer) - centre)) - [0, 0.06]
    stalks = charts.thinned(len(t), 100)
    traces = [
        marks.area("floor", view(floor), MUTED, 0.09),
        marks.line("axes", marks.joined([view(floor), view(upright)]), marks.tint(MUTED, 0.6), 1),
        marks.texts("axes", beside, space.names[:2], MUTED, 13),
        marks.texts("axes", view(upright[1:]), space.names[2:], MUTED, 13)
        | {"textposition": "top right"},
        marks.line(
            "stalks",
            marks.segments(view(at_height(Phi[stalks, :2], low[2])), view(Phi[stalks])),
            marks.tint(MUTED, 0.3),
            1,
        ),
    ]
    if plane:
        section = plane_section(*plane, low, high)
        sheet = view(np.vstack([section, section[:1]]))
        traces += [
            marks.area("the boundary", sheet, INK, 0.13),
            marks.of("y", marks.line("boundary", sheet, INK, 1.5)),
        ]
    description = (
        "The points in a feature space of three dimensions, where the boundary is a plane."
    )
    chart = view.chart(description, traces + _dots(view(Phi), t, alpha), (1.6, 1.3))
    return _titled(chart)


def _titled(chart: charts.Chart) -> charts.Chart:
    chart.layout["title"] = {"text": "Feature space", "font": {"size": 14}, "x": 0.5}
    chart.layout["margin"] |= {"t": 28}
    return chart
