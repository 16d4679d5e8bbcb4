"""Lesson 1: the margin."""

import numpy as np

from svm_core.numerals import coordinates, decimal
from svm_ui.drawing import marks
from svm_ui.drawing.controls import buttons, formula, knob_slider, log_stops
from svm_ui.drawing.dead_ends import best_line
from svm_ui.drawing.lines import across_view, draw_distances, first_guess, line_of, onto, own_line
from svm_ui.drawing.machine import draw_machine
from svm_ui.drawing.picture import Picture, button, percent
from svm_ui.drawing.render import view


@view
def beat_the_solver(picture: Picture) -> None:
    X, t = picture.scene.X, picture.scene.t
    best, revealed = best_line(picture), picture.knobs.flag("revealed")
    label = "Hide the best line" if revealed else "Reveal the best line"
    picture.controls.append(buttons(button(label, knobs={"revealed": not revealed})))
    if revealed:
        draw_machine(picture, best, facts=False)
    line = own_line(picture, first_guess(picture, best))
    nearest = draw_distances(picture, line)
    picture.number_points([nearest])
    least = line.margin(X, t)
    picture.fact(f"Your margin: the distance of point {nearest + 1}", least)
    picture.fact("The solver's margin", best.margin if revealed else "hidden")
    if revealed:
        picture.fact("Your share of it", percent(max(least, 0), best.margin))
    if least <= 0:
        picture.notice("A point is on the wrong side", "Its distance counts as negative.")
    picture.fill(
        w=line.w,
        b=line.b,
        n=str(nearest + 1),
        x=coordinates(X[nearest], True),
        t=t[nearest],
        least=least,
    )
    order = np.argsort(line.distances(X, t))
    picture.table = {"Point": order + 1, "Distance to your line": line.distances(X, t)[order]}


@view
def canonical_scale(picture: Picture) -> None:
    X, t = picture.scene.X, picture.scene.t
    best = best_line(picture)
    ends = first_guess(picture, best)
    unit = own_line(picture, ends)
    # The knob is relative to the view, so that its range suits data in any units.
    per_knob = 8 / picture.width
    stops = log_stops(0.2, 20)
    scale = knob_slider(
        picture, "Scale ‖@w‖", "scale", stops, 0.7, lambda s: decimal(s * per_knob), 1e9
    )
    line, canonical = unit.scaled(scale * per_knob), unit.canonical(X, t)
    picture.under.append(
        marks.line("@y(x) = ±1", across_view(picture, line, 1, -1), marks.MUTED, 1.5, "dash", True)
    )
    nearest = int(np.argmin(t * line(X)))
    picture.over.append(marks.rings("nearest point", X[nearest], marks.INK, 22))
    best_knobs = {**onto(picture, line_of(best), ends), "scale": 1 / best.margin / per_knob}
    touching = {"scale": canonical.norm / per_knob} if canonical else {}
    picture.controls.append(
        buttons(
            button("Make them touch", knobs=touching) | {"disabled": canonical is None},
            button("Go to the best line", knobs=best_knobs),
        )
    )
    picture.controls.append(formula(picture, "Primal: min ½‖@w‖² with every @tₙ@y(xₙ) ≥ 1"))
    picture.fact("Functional margin: least @t·@y(x)", (t * line(X)).min())
    picture.fact("Geometric margin: least distance", line.margin(X, t))
    picture.fact("½‖@w‖² when they touch", unit.upper_bound(X, t))
    picture.fact("½‖@w‖² of the best line", best.objective)
    if canonical is None:
        picture.notice("No scale will do", "Your line has a point on the wrong side. Move it.")
    picture.fill(
        functional=(t * line(X)).min(),
        norm=line.norm,
        geometric=line.margin(X, t),
        w=best.w,
        b=best.b,
        objective=best.objective,
        margin=best.margin,
    )
