"""Lesson 1: the margin."""

import math

import numpy as np

from svm_core import Solution
from svm_core.arrays import Array
from svm_core.contours import Field
from svm_core.numerals import decimal
from svm_core.theory import rivals
from svm_core.theory.duality import hull
from svm_core.theory.margin import Line
from svm_ui.course.bookends import add_recap, add_start, the_line
from svm_ui.drawing import charts, marks
from svm_ui.drawing.charts import RULED, axis, pairs
from svm_ui.drawing.controls import Button, actions, even_stops, knob_slider
from svm_ui.drawing.dead_ends import Unsuited, best_line, need_two_classes
from svm_ui.drawing.labels import Label
from svm_ui.drawing.lines import (
    across_view,
    draw_broken,
    draw_distances,
    draw_sides,
    draw_street,
    draw_weights,
    ends_near,
    line_of,
    line_values,
    onto,
    own_line,
    sliding_line,
)
from svm_ui.drawing.machine import draw_errors, draw_machine
from svm_ui.drawing.marks import ACCENT, COLOURS, INK, MUTED, SYMBOLS, WRONG
from svm_ui.drawing.numbers import Number, as_decimal
from svm_ui.drawing.picture import Layout, Picture
from svm_ui.drawing.solving import Solver
from svm_ui.drawing.step import A_LINE, NOTHING_TO_HIDE, Chapter
from svm_ui.state.knobs import Knobs
from svm_ui.state.messages import Patch
from svm_ui.state.patches import OPENING

LESSON = Chapter("margin", main="beat-the-solver")

SIX = {
    "x": [2, 3, 0.5, -2, -3, 0],
    "y": [2, -0.5, 2.5, -1, 0.5, -2.5],
    "labels": [0, 0, 0, 1, 1, 1],
}
AROUND_THE_ORIGIN = {"x": [-3, 1, 1], "y": [2, -2, 0], "labels": [1, 1, 0]}  # so the best b is 0
PERCEPTRONS = 20
SHAKEN_COPIES = 900  # of all the points together, but at least one of each
MOST_WALLS = 6

add_start(LESSON, OPENING)
add_recap(LESSON, OPENING, the_line, A_LINE)


@LESSON.step("score", OPENING, tools=NOTHING_TO_HIDE, assumes=A_LINE)
def score(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    need_two_classes(picture)
    X, t, line = picture.scene.X, picture.scene.t, sliding_line(picture, knobs, (0.9, 0.6), -2)
    draw_sides(picture, line)
    draw_weights(picture, line)
    wrong = X[t * line(X) <= 0]
    draw_errors(picture, wrong, "on the wrong side")
    picture.fill(w=as_decimal(line.w), b=as_decimal(line.b), errors=len(wrong))


def _perceptrons(picture: Picture, knobs: Knobs) -> list[Line]:
    seed = knobs.whole("starts", 0, 0, 10**6)
    picture.controls.append(
        actions(Button("New random starts", Patch(values={"starts": seed + 1})))
    )
    if lines := rivals.perceptrons(picture.scene.X, picture.scene.t, PERCEPTRONS, seed):
        return lines
    raise Unsuited("none_found")


def _paths(picture: Picture, lines: list[Line]) -> Array:
    return marks.joined([across_view(picture, line, 0) for line in lines])


@LESSON.step("perceptrons", OPENING, tools=NOTHING_TO_HIDE, assumes=A_LINE)
def perceptrons(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    stops = even_stops(1, PERCEPTRONS, 1)
    count = int(knob_slider(picture.controls, knobs, "perceptrons", "Perceptrons", stops, 1))
    best_line(picture, solver)
    lines = _perceptrons(picture, knobs)[:count]
    paths = _paths(picture, lines)
    picture.under.append(marks.line("a perceptron's line", paths, MUTED, 1.5, legend=True))
    picture.fill(found=len(lines))


@LESSON.step("why-wide", OPENING, Layout.SCENE_FIRST, NOTHING_TO_HIDE, A_LINE)
def why_wide(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    X, t, unit = picture.scene.X, picture.scene.t, picture.scene.unit
    shake = unit * knob_slider(
        picture.controls, knobs, "shake", "Shake", even_stops(0, 1.5, 0.05), 0,
        lambda shake: decimal(shake * unit),
    )  # fmt: skip
    best = line_of(best_line(picture, solver))
    lines = [*_perceptrons(picture, knobs), best]
    copies = rivals.shaken(X, shake, max(SHAKEN_COPIES // len(t), 1))
    mistakes = np.array([(t * line(copies) <= 0).sum() for line in lines])
    places = pairs([line.margin(X, t) for line in lines], mistakes)
    dots = []
    for name, colour, has_failed in (("no mistakes", MUTED, False), ("mistakes", WRONG, True)):
        mine = np.flatnonzero((mistakes[:-1] > 0) == has_failed)
        paths = _paths(picture, [lines[k] for k in mine])
        picture.under.append(marks.line(name, paths, marks.tint(colour, 0.7), 1, legend=True))
        dots.append(marks.dots(name, places[mine], colour, 9))
    widest = across_view(picture, best, 0)
    picture.under.append(marks.line("the widest margin", widest, INK, 3, legend=True))
    picture.under += [
        marks.dots("copies", copies[:, t == label], marks.tint(colour, 0.6), 3, edge=(colour, 0))
        for label, colour in zip((1, -1), COLOURS, strict=False)
        if shake
    ]
    top = max(10, 1.1 * mistakes.max())
    picture.chart = charts.chart(
        "Each line's mistakes on the shaken copies, against its margin.",
        [*dots, marks.dots("the widest margin", places[-1], INK, 13, "diamond")],
        axis("The line's margin", range=[0, 1.12 * places[-1, 0]]),
        axis(f"Mistakes, on {copies[..., 0].size:,} copies", range=[-0.05 * top, top]),
    )
    picture.fill(failed=int((mistakes[:-1] > 0).sum()), found=len(lines) - 1)
    picture.fill(best=as_decimal(places[-1, 0]), mistakes=int(mistakes[-1]))


@LESSON.step("distance", SIX, Layout.WORKING, NOTHING_TO_HIDE, A_LINE)
def distance(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    need_two_classes(picture)
    scene, line = picture.scene, sliding_line(picture, knobs, (1.2, 0.9), -0.6)
    scalings = [
        Button(label, Patch(values=line_values(line.scaled(factor))))
        for label, factor in (("Double @w and @b", 2), ("Halve them", 0.5))
    ]
    picture.controls.append(actions(*scalings))
    if line.norm == 0:
        raise Unsuited("no_line")
    n = picture.pick_one(knobs, "measured", 0)
    x, t, across = scene.X[n], scene.t[n], line.w / line.norm
    p = line.feet(x[None])[0] + 0.25 * scene.width * np.array([across[1], -across[0]])
    r = float(line(x)) / line.norm
    shadow, head = p + r * across, scene.width / 40
    draw_sides(picture, line)
    picture.under += [
        marks.line("xₙ − p", marks.arrows(p[None], x[None], head), MUTED, 2, legend=True),
        marks.line(
            "right angles",
            marks.segments(np.array([x, x]), np.array([shadow, x - r * across])),
            MUTED,
            1.5,
            "dot",
            True,
        ),
        marks.line("r", np.array([p, shadow]), marks.tint(ACCENT, 0.55), 9, legend=True),
    ]
    draw_weights(picture, line, p)
    picture.over += [marks.dots("p", p, INK, 12), marks.dots("shadow's end", shadow, ACCENT, 10)]
    outwards = np.copysign(scene.width / 22, r) * across
    picture.over += [
        marks.texts("p's name", p - outwards, ["p"], INK, 15),
        marks.texts("r's name", shadow + outwards, ["r"], ACCENT, 15),
    ]
    picture.labels.append(Label("names", x, picture.notation.text("xₙ")))
    size = line.norm * scene.width
    picture.fill(n=n + 1, x=x, p=p, t=int(t), class_name="+1" if t > 0 else "−1")
    picture.fill(wx=Number(line.w @ x, beside=size), wp=Number(line.w @ p, beside=size))
    picture.fill(dot=Number(line.w @ (x - p), beside=size), y=Number(line(x), beside=size))
    picture.fill(r=Number(r, beside=scene.width), distance=Number(t * r, beside=scene.width))
    picture.fill(norm=as_decimal(line.norm))
    picture.in_decimals = True


@LESSON.step("beat-the-solver", OPENING, tools=NOTHING_TO_HIDE, assumes=A_LINE)
def beat_the_solver(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    X, t = picture.scene.X, picture.scene.t
    best, revealed = best_line(picture, solver), knobs.flag("revealed")
    label = "Hide the best line" if revealed else "Reveal the best line"
    picture.controls.append(actions(Button(label, Patch(values={"revealed": not revealed}))))
    if revealed:
        draw_machine(picture, best)
    line = own_line(picture, ends_near(picture.scene, knobs, best))
    nearest, least = draw_distances(picture, line, shows_all=not revealed), line.margin(X, t)
    picture.number_points([nearest])
    picture.mention(revealed=revealed, wrong_side=least <= 0)
    picture.fill(n=nearest + 1, least=least, best=best.margin)


def _to_the_best(picture: Picture, knobs: Knobs, best: Solution, **values: float) -> Button:
    places = onto(picture.scene, line_of(best), ends_near(picture.scene, knobs, best))
    return Button("Go to the best line", Patch(values=dict(values), places=places))


@LESSON.step("canonical-scale", OPENING, tools=NOTHING_TO_HIDE, assumes=A_LINE)
def canonical_scale(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    scene, best = picture.scene, best_line(picture, solver)
    X, t, unit = scene.X, scene.t, own_line(picture, ends_near(scene, knobs, best))
    canonical = unit.canonical(X, t)
    touching = (canonical or line_of(best)).norm
    # The stops are round functional margins, so that one of them is exactly 1.
    stops = [touching * functional for functional in even_stops(0.1, 3, 0.1)]
    scale = knob_slider(
        picture.controls, knobs, "scale", "Scale ‖@w‖", stops, stops[2], limits=(1e-99, 1e99)
    )
    line = unit.scaled(scale)
    edges = across_view(picture, line, 1, -1)
    picture.under.append(marks.of("y", marks.line("score ±1", edges, MUTED, 1.5, "dash", True)))
    draw_weights(picture, line)
    picture.over.append(marks.rings("nearest point", X[np.argmin(t * line(X))], INK, 22))
    touch = Button(
        "Use the canonical scale", Patch(values={"scale": touching}), disabled=not canonical
    )
    picture.controls.append(
        actions(touch, _to_the_best(picture, knobs, best, scale=1 / best.margin))
    )
    picture.mention(wrong_side=not canonical)
    picture.fill(functional=(t * line(X)).min(), norm=line.norm, geometric=line.margin(X, t))
    picture.in_decimals = True


@LESSON.step("primal", OPENING, Layout.WORKING, NOTHING_TO_HIDE, A_LINE)
def primal(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    scene, best = picture.scene, best_line(picture, solver)
    line = own_line(picture, ends_near(scene, knobs, best))
    if canonical := line.canonical(scene.X, scene.t):
        draw_street(picture, canonical)
    picture.controls.append(actions(_to_the_best(picture, knobs, best)))
    picture.mention(wrong_side=not canonical)
    picture.fill(margin=1 / canonical.norm if canonical else "none", optimum=best.objective)
    picture.fill(cost=line.upper_bound(scene.X, scene.t) if canonical else "none")


@LESSON.step("quadratic-program", AROUND_THE_ORIGIN, Layout.EQUALS, NOTHING_TO_HIDE, A_LINE)
def quadratic_program(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    line = sliding_line(picture, knobs, (2, 2.3), 0)
    best = best_line(picture, solver)
    draw_sides(picture, line)
    draw_street(picture, line)
    broken = draw_broken(picture, line)
    picture.chart = _weights_chart(picture, line, best.w, broken > 0)
    picture.fill(cost=line.norm**2 / 2, broken=broken, optimum=best.objective)
    picture.in_decimals = True


def _weights_chart(picture: Picture, line: Line, best: Array, is_broken: bool) -> charts.Chart:
    """The plane of all w, at the learner's b. Only a hull's corners can bound the region."""
    X, t = picture.scene.X, picture.scene.t
    corners = [(label, hull(X[t == label])[:-1]) for label in (1, -1)]
    reach = max(1.3 * float(np.linalg.norm(best)), 1.1 * float(np.abs(line.w - best).max()))
    w1, w2 = best[:, None] + np.linspace(-reach, reach, 161)
    least, walls = np.full((len(w2), len(w1)), np.inf), []
    for (label, points), colour in zip(corners, COLOURS, strict=False):
        for k, x in enumerate(points):
            spare = label * (np.add.outer(x[1] * w2, x[0] * w1) + line.b) - 1
            least = np.minimum(least, spare)
            if k < MOST_WALLS:
                wall = Field(w1[::160], w2[::160], spare[::160, ::160], 0).line(0)
                walls.append(marks.line("a point's wall", wall, colour, 1.5))
    turn = np.linspace(0, 2 * math.pi, 61)
    circle = pairs(np.cos(turn), np.sin(turn))
    levels = marks.joined([radius * circle for radius in reach * np.arange(1, 9) / 4])
    traces = [
        marks.line("levels", levels, marks.tint(MUTED, 0.35), 1),
        marks.of(
            "w",
            marks.area(
                "feasible", Field(w1, w2, least, 0).region(0, np.inf), SYMBOLS["w"], 0.22, True
            ),
        ),
        *walls,
        marks.line("your objective", line.norm * circle, INK, 1.5, "dot"),
        marks.dots("your @w", line.w, WRONG if is_broken else INK, 12, legend=True),
    ]
    x, y = (
        axis(
            f"@w{index}", "w", range=ws[::160].tolist(), constrain="domain", showgrid=False, **RULED
        )
        for index, ws in zip("₁₂", (w1, w2), strict=True)
    )
    description = "The weights that meet every constraint, among circles of equal objective."
    return charts.chart(description, traces, x, y | {"scaleanchor": "x"})
