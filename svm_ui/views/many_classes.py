"""Lesson 7: many classes."""

from itertools import count

import numpy as np

from svm_core import Solution
from svm_core.arrays import Array
from svm_core.contours import Field, field_of, grid_over
from svm_core.solution import Fit
from svm_core.theory import multiclass
from svm_core.theory.multiclass import Committee, Machine
from svm_ui.drawing import marks
from svm_ui.drawing.controls import buttons, knob_choice, machine_controls
from svm_ui.drawing.dead_ends import example, need_two_classes
from svm_ui.drawing.machine import draw_rings, street
from svm_ui.drawing.marks import COLOURS, INK, MUTED
from svm_ui.drawing.payload import LETTERS
from svm_ui.drawing.picture import Picture
from svm_ui.drawing.render import view


def _prepared(picture: Picture) -> Fit:
    picture.many_classes = True
    picture.settings = machine_controls(picture)
    picture.controls.append(buttons(example("four-blobs"), example("penguins-all")))
    need_two_classes(picture, "four-blobs")
    turns = count()

    def fit(X: Array, t: Array) -> Solution:
        return picture.solve(X=X, t=t, purpose=next(turns))

    return fit


@view
def one_against_one(picture: Picture) -> None:
    committee = multiclass.one_against_one(
        _prepared(picture), picture.scene.X, picture.scene.labels
    )
    _draw(picture, committee, "votes tie")


@view
def one_against_the_rest(picture: Picture) -> None:
    committee = multiclass.one_against_rest(
        _prepared(picture), picture.scene.X, picture.scene.labels
    )
    _draw(picture, committee, "none or several claim it")


def machine_name(machine: Machine) -> str:
    other = "rest" if machine.negative is None else LETTERS[machine.negative]
    return f"{LETTERS[machine.positive]}–{other}"


def _draw(picture: Picture, committee: Committee, tie: str) -> None:
    scene = picture.scene
    machines = {machine_name(machine): machine for machine in committee.machines}
    shown = knob_choice(picture, "Show", "machine", ["Combined", *machines])
    if shown in machines:
        _draw_one(picture, machines[shown])
    else:
        _draw_combined(picture, committee, tie)
    predicted = committee.predict(scene.X)
    picture.fact("Binary machines", str(len(machines)))
    picture.fact(
        "Errors, when combined", str(((predicted != scene.labels) & (predicted >= 0)).sum())
    )
    picture.fact(f"Points where {tie}", str(committee.tied(committee.y(scene.X)).sum()))
    picture.fill(classes=str(len(committee.classes)), machines=str(len(machines)))


def _draw_one(picture: Picture, machine: Machine) -> None:
    solution = machine.solution
    picture.faded = np.setdiff1d(np.arange(len(picture.scene.t)), machine.rows)
    draw_rings(picture, solution.X, solution.alpha)
    if solution.flat:
        picture.badge = "No boundary: @w = 0"
        return
    field = field_of(solution, picture.scene.box)
    other = MUTED if machine.negative is None else COLOURS[machine.negative]
    picture.under += [
        marks.area("for", field.region(0, np.inf), COLOURS[machine.positive], 0.15),
        marks.area("against", field.region(-np.inf, 0), other, 0.15),
        *street(field),
    ]


def _draw_combined(picture: Picture, committee: Committee, tie: str) -> None:
    xs, ys = grid_over(picture.scene.box, committee.machines[0].solution.kernel, columns=240)
    y = np.array([machine.solution.decision_grid(xs, ys) for machine in committee.machines])
    fields = [Field(xs, ys, lead) for lead in committee.leads(y)]
    ties = Field(xs, ys, multiclass.signed_by(committee.tied(y), y))
    each = [Field(xs, ys, values).line(0) for values in y if np.ptp(values) > 0]
    picture.under += [
        *(
            marks.area(f"region {LETTERS[k]}", field.region(0, np.inf), COLOURS[k], 0.17)
            for k, field in zip(committee.classes, fields, strict=True)
        ),
        marks.area(tie, ties.region(0, np.inf), "#7d8594", 0.4, legend=True),
        marks.line("each machine", marks.joined(each), MUTED, 1, "dot", True),
        marks.line(
            "boundary", marks.joined([field.line(0) for field in fields]), INK, 2, legend=True
        ),
    ]
