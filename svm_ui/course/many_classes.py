"""Lesson 7: many classes."""

from itertools import count

import numpy as np

from svm_core import Solution
from svm_core.arrays import Array
from svm_core.contours import Field, grid_over
from svm_core.numerals import decimal
from svm_core.solution import Fit
from svm_core.theory import multiclass
from svm_core.theory.multiclass import Committee
from svm_ui.course.bookends import add_recap, add_start
from svm_ui.drawing import marks
from svm_ui.drawing.controls import actions, knob_choice
from svm_ui.drawing.dead_ends import load, need_two_classes
from svm_ui.drawing.machine import NO_BOUNDARY, draw_field, draw_rings, field_for
from svm_ui.drawing.marks import COLOURS, INK, MUTED
from svm_ui.drawing.names import LETTERS, class_names, machine_name
from svm_ui.drawing.picture import Machine, Picture
from svm_ui.drawing.settings import machine_controls
from svm_ui.drawing.solving import Solver
from svm_ui.drawing.step import Chapter
from svm_ui.state.knobs import Knobs
from svm_ui.state.patches import dataset_patch
from svm_ui.state.scene import corners

LESSON = Chapter("many_classes", many_classes=True, main="one-against-one")

FOUR = dataset_patch(
    "four-blobs", 40, seed=17
)  # with a place where the votes tie, large enough to see
EQUAL_VOTES = "equal votes"


def the_classes(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    picture.many_classes = True
    need_two_classes(picture)


def the_vote(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    fit, scene = _prepared(picture, solver), picture.scene
    _draw_combined(picture, multiclass.one_against_one(fit, scene.X, scene.labels), EQUAL_VOTES)


add_start(LESSON, FOUR, the_classes)
add_recap(LESSON, FOUR, the_vote)


@LESSON.step("one-against-one", FOUR)
def one_against_one(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    fit, scene = _prepared(picture, solver), picture.scene
    committee = multiclass.one_against_one(fit, scene.X, scene.labels)
    y = _draw(picture, knobs, committee, EQUAL_VOTES)
    picture.fill(votes=_listed(committee, committee.votes(y).astype(float)))


@LESSON.step("one-against-the-rest", FOUR)
def one_against_the_rest(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    fit, scene = _prepared(picture, solver), picture.scene
    committee = multiclass.one_against_rest(fit, scene.X, scene.labels)
    y = _draw(picture, knobs, committee, "no positive score, or several")
    picture.fill(scores=_listed(committee, y))


def _prepared(picture: Picture, solver: Solver) -> Fit:
    picture.many_classes = True
    picture.folded = machine_controls(picture)
    picture.folded.append(actions(load("penguins-all")))
    need_two_classes(picture)
    turns = count()

    def fit(X: Array, t: Array) -> Solution:
        return solver.solve(X=X, t=t, purpose=next(turns))

    return fit


def _draw(picture: Picture, knobs: Knobs, committee: Committee, tie: str) -> Array:
    """Returns each machine's score at the test point."""
    X, labels = picture.scene.X, picture.scene.labels
    machines = {f"{each.positive} {each.negative}": each for each in committee.machines}
    options = {"combined": "Combined"} | {key: machine_name(each) for key, each in machines.items()}
    if (shown := knob_choice(picture.controls, knobs, "machine", "", options)) in machines:
        _draw_one(picture, machines[shown])
    else:
        _draw_combined(picture, committee, tie)
    predicted = committee.predict(X)
    picture.fill(classes=len(committee.classes), machines=len(machines))
    picture.fill(errors=int(((predicted != labels) & (predicted >= 0)).sum()))
    x = knobs.place("probe", picture.scene, corners(picture.scene.home_box).T @ [0.2, 0.8])
    picture.handle("The test point", x, moves={"probe": x})
    return committee.y(x[None])


def _listed(committee: Committee, values: Array) -> str:
    """A number for each class."""
    each = zip(committee.classes, values[:, 0].tolist(), strict=True)
    return ", ".join(f"{LETTERS[k]}\u00a0{decimal(value, 2, beside=1)}" for k, value in each)


def _draw_one(picture: Picture, machine: multiclass.Machine) -> None:
    solution, names = machine.solution, class_names(picture.scene, many=True)
    other, colour = "the rest", MUTED
    if machine.negative is not None:
        other, colour = names[machine.negative], COLOURS[machine.negative]
    picture.machine = Machine(solution, machine.rows, classes=(names[machine.positive], other))
    picture.faded = np.setdiff1d(np.arange(len(picture.scene.t)), machine.rows)
    draw_rings(picture, solution.X, solution.alpha)
    if solution.flat:
        picture.badge = NO_BOUNDARY
    else:
        draw_field(
            picture,
            field_for(picture, solution),
            colours=(COLOURS[machine.positive], colour),
        )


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
