"""Lesson 1: the margin."""

import numpy as np

from svm_core.numerals import decimal
from svm_ui.drawing import marks
from svm_ui.drawing.controls import Button, actions, knob_slider, log_stops
from svm_ui.drawing.dead_ends import best_line
from svm_ui.drawing.lines import (
    across_view,
    draw_distances,
    draw_weights,
    ends_near,
    line_of,
    onto,
    own_line,
)
from svm_ui.drawing.machine import draw_machine
from svm_ui.drawing.numbers import Number, as_decimal, percent
from svm_ui.drawing.picture import Picture
from svm_ui.drawing.solving import Solver
from svm_ui.drawing.step import A_LINE, NOTHING_TO_HIDE, Chapter
from svm_ui.state.knobs import Knobs
from svm_ui.state.messages import Patch
from svm_ui.state.scene import OPENING

LESSON = Chapter("margin")


@LESSON.step("beat-the-solver", OPENING, tools=NOTHING_TO_HIDE, assumes=A_LINE)
def beat_the_solver(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    X, t = picture.scene.X, picture.scene.t
    best, revealed = best_line(picture, solver), knobs.flag("revealed")
    label = "Hide the best line" if revealed else "Reveal the best line"
    picture.controls.append(actions(Button(label, Patch(values={"revealed": not revealed}))))
    if revealed:
        draw_machine(picture, best)
    line = own_line(picture, ends_near(picture.scene, knobs, best))
    draw_weights(picture, line)
    nearest, least = draw_distances(picture, line), line.margin(X, t)
    picture.number_points([nearest])
    picture.mention(revealed=revealed, wrong_side=least <= 0)
    picture.fill(
        w=line.w, b=Number(line.b, beside=1), n=nearest + 1, x=as_decimal(X[nearest]), t=t[nearest]
    )
    picture.fill(least=least, best=best.margin, share=percent(max(least, 0), best.margin))
    order = np.argsort(line.distances(X, t))
    picture.table = {"Point": order + 1, "Distance to your line": line.distances(X, t)[order]}


@LESSON.step("canonical-scale", OPENING, tools=NOTHING_TO_HIDE, assumes=A_LINE)
def canonical_scale(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    scene, best = picture.scene, best_line(picture, solver)
    X, t, ends = scene.X, scene.t, ends_near(scene, knobs, best)
    unit = own_line(picture, ends)
    per_knob = 8 / scene.width  # so that the slider's range suits data in any units
    scale = knob_slider(
        picture.controls, knobs, "scale", "Scale ‖@w‖", log_stops(0.2, 20), 0.7,
        lambda scale: decimal(scale * per_knob), limits=(1e-9, 1e9),
    )  # fmt: skip
    line, canonical = unit.scaled(scale * per_knob), unit.canonical(X, t)
    dashed = marks.line(
        "@y(x) = ±1", across_view(picture, line, 1, -1), marks.MUTED, 1.5, "dash", True
    )
    picture.under.append(marks.of("y", dashed))
    draw_weights(picture, line)
    picture.over.append(marks.rings("nearest point", X[np.argmin(t * line(X))], marks.INK, 22))
    touch = Patch(values={"scale": canonical.norm / per_knob} if canonical else {})
    to_best = Patch(
        values={"scale": 1 / best.margin / per_knob}, places=onto(scene, line_of(best), ends)
    )
    picture.controls.append(
        actions(
            Button("Make them touch", touch, disabled=not canonical),
            Button("Go to the best line", to_best),
        )
    )
    picture.mention(wrong_side=not canonical)
    picture.fill(
        functional=(t * line(X)).min(), norm=as_decimal(line.norm), geometric=line.margin(X, t)
    )
    picture.fill(cost=unit.upper_bound(X, t), optimum=best.objective)
