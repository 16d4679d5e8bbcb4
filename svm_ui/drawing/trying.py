"""Trying an answer: a typed test point, a typed w and b, and a whole test set."""

from dataclasses import replace

import numpy as np

from svm_core import BadData, Solution, SVMError
from svm_core.arrays import Indices
from svm_core.contours import field_through, on_plane
from svm_core.decision import ByWeights
from svm_core.errors import Undefined
from svm_core.formulas.evaluating import typed_number, typed_numbers
from svm_core.numerals import number
from svm_core.theory.candidate import ROUNDING, Candidate
from svm_core.theory.features import feature_names
from svm_ui.drawing import marks
from svm_ui.drawing.controls import Control, Heading, TextBox
from svm_ui.drawing.machine import point_size
from svm_ui.drawing.marks import ACCENT, COLOURS, PAPER, SHAPES
from svm_ui.drawing.numbers import out_of
from svm_ui.drawing.picture import Picture
from svm_ui.state.knobs import OF_POINTS, Knobs
from svm_ui.state.scene import check_coordinates, standardised

MOST_WEIGHTS = 20
MOST_LISTED = 12  # points


def _said(value: float) -> str:
    return number(value, 4, beside=1)


def _points(rows: Indices) -> str:
    more = f" and {len(rows) - MOST_LISTED:,} more" * (len(rows) > MOST_LISTED)
    return (
        f"point{'s' * (len(rows) > 1)} " + ", ".join(str(n + 1) for n in rows[:MOST_LISTED]) + more
    )


def _box(knobs: Knobs, name: str, label: str, placeholder: str) -> TextBox:
    return TextBox(OF_POINTS + name, "values", label, knobs.text(OF_POINTS + name), placeholder)


def trying_controls(picture: Picture, knobs: Knobs, solution: Solution | None) -> list[Control]:
    """The boxes, each with what its text comes to. They draw on the plot too."""
    weights, bias, candidate = _candidate(picture, knobs, solution)
    point = _test_point(picture, knobs, solution, candidate)
    return [Heading("trying", "Try an answer"), point, weights, *[bias] * picture.scene.bias]


def _test_point(
    picture: Picture, knobs: Knobs, solution: Solution | None, candidate: Candidate | None
) -> TextBox:
    scene = picture.scene
    example = "3/2" if scene.dimensions == 1 else "1, 3/2"
    box = _box(knobs, "test point", "Test point", f"such as {example}")
    if not box.text.strip():
        return box
    try:
        place = np.array([typed_numbers(box.text)])
        if place.shape[1] != scene.dimensions:
            needed = "one number" if scene.dimensions == 1 else "two numbers, with a comma between"
            raise BadData(f"A point here is {needed}, such as {example}.")
        check_coordinates(place)
        at = standardised(on_plane(place), scene.scaling)
        x, told = at[:, : scene.dimensions], []
        picture.over.append(marks.dots("test point", at, ACCENT, 15, "diamond", (PAPER, 2), True))
        if scene.is_out_of_view(at).any():
            picture.aside += " The test point is outside this view."
        if solution:
            told.append(_verdict(float(solution.decision(x)[0]), solution.margin, picture))
        if candidate and np.isfinite(y := float(candidate.function.at(x)[0])):
            told.append(f"With your own @w, its score is {_said(y)}.")
    except Undefined:
        return box.refused(BadData("The formula has no finite value at this point."))
    except BadData as error:
        return box.refused(error)
    return replace(box, told=" ".join(told))


def _verdict(y: float, margin: float, picture: Picture) -> str:
    if not np.isfinite(y):
        return "Its score is too large for float64."
    y = float(round(y)) if abs(y - round(y)) < ROUNDING else y
    if y == 0:
        return (
            "Its score is 0, so it lies on the boundary, and breaks the constraint of either class."
        )
    own, other = ("+1", "−1") if y > 0 else ("−1", "+1")
    where = "" if picture.scene.kernel_name == "linear" else " in feature space"
    distance = f" Its distance from the boundary{where} is {_said(abs(y) * margin)}."
    constraint = (
        f"As a {own} it would meet its constraint, and as a {other} it would break it."
        if abs(y) >= 1
        else "It is inside the street, so it would break its constraint in either class."
    )
    classed = f"Its score is {_said(y)}, so it is classed as {own}."
    return f"{classed}{distance * bool(margin < np.inf)} {constraint}"


def _candidate(
    picture: Picture, knobs: Knobs, solution: Solution | None
) -> tuple[TextBox, TextBox, Candidate | None]:
    scene = picture.scene
    weights = _box(knobs, "own w", "Your @w", "a number for each feature")
    bias = _box(knobs, "own b", "Your @b", "0")
    try:
        b = typed_number(bias.text) if bias.text.strip() and scene.bias else 0.0
    except BadData as error:
        return weights, bias.refused(error), None
    if not weights.text.strip():
        return weights, bias, None
    try:
        w, kernel = np.array(typed_numbers(weights.text)), scene.kernel
        is_short = kernel.feature_count(scene.dimensions) <= MOST_WEIGHTS
        if not is_short or not (names := feature_names(kernel, scene.dimensions)):
            raise BadData(f"This needs a kernel that lists at most {MOST_WEIGHTS} features.")
        if len(w) != len(names):
            raise BadData(f"Give one number for each feature, in this order: {', '.join(names)}.")
        function = ByWeights(kernel, w, np.zeros(scene.dimensions), b)
        candidate = Candidate(function, scene.inputs, scene.t, scene.costs(scene.C, scene.t))
        if not np.isfinite([*candidate.ty, candidate.norm]).all():
            raise BadData("These weights give no finite score. Use smaller ones.")
    except BadData as error:
        return weights.refused(error), bias, None
    _draw_candidate(picture, candidate)
    told = _judged(candidate, solution) if len(scene.t) else ""
    if scene.bias:
        return weights, replace(bias, told=told), candidate
    return replace(weights, told=told), bias, candidate


def _draw_candidate(picture: Picture, candidate: Candidate) -> None:
    X, ty = picture.scene.X, candidate.ty
    if candidate.norm:
        field = field_through(
            candidate.function, picture.scene.box, candidate.X, ty * candidate.t, ty == 1
        )
        edges = marks.joined([field.line(1), field.line(-1)])
        picture.under += [
            marks.line("your score ±1", edges, ACCENT, 1.5, "dot", legend=True),
            marks.line("your boundary", field.line(0), ACCENT, 3, legend=True),
        ]
    size, broken = point_size(len(X)), X[candidate.broken]
    edge = (marks.WRONG, size / 5)
    picture.over.append(
        marks.dots("constraint broken", broken, marks.WRONG, 1.3 * size, "x-thin", edge, True)
    )
    if len(X) <= MOST_LISTED:
        picture.number_points(range(len(X)))
    picture.table = {
        "Point": np.arange(len(X)) + 1,
        "Your score": ty * candidate.t + 0,
        "@tₙ times it": ty,
    }


def _judged(candidate: Candidate, solution: Solution | None) -> str:
    broken, wrong = candidate.broken, np.flatnonzero(candidate.ty <= 0)
    told = ["Every constraint holds."]
    if len(broken):
        told = [f"The constraint is broken at {_points(broken)}."]
        told += (
            [f"It misclassifies {_points(wrong)}."]
            if len(wrong)
            else ["No point is misclassified."]
        )
    if candidate.norm:
        told.append(f"Your 1/‖@w‖ is {_said(1 / candidate.norm)}.")
    if candidate.norm and not len(wrong):
        nearest = candidate.ty.min() / candidate.norm
        told.append(f"The nearest point is {_said(nearest)} from your boundary.")
    if np.isfinite(candidate.objective):
        best = f", and the optimum is {_said(solution.objective)}" if solution else ""
        told.append(f"Your objective is {_said(candidate.objective)}{best}.")
    return " ".join(told)


def draw_test_set(picture: Picture, solution: Solution | None) -> None:
    """Test points are hollow. They are scaled as the training points were, and never trained on."""
    scene = picture.scene
    X, t = on_plane(scene.test_inputs), scene.test_t
    size = point_size(len(scene.t) + len(t))
    for k, (label, name) in enumerate(((1, "test +1"), (-1, "test −1"))):
        edge = (COLOURS[k], size / 6)
        picture.over.append(
            marks.dots(name, X[t == label], PAPER, 0.9 * size, SHAPES[k], edge, True)
        )
    if solution is None:
        return
    try:
        missed = X[solution.predict(scene.test_inputs) != t]
    except SVMError:
        picture.fact("Test errors", "the formula is undefined at a test point")
        return
    edge = (ACCENT, size / 4)
    picture.over.append(
        marks.dots("test point, wrong", missed, ACCENT, 1.2 * size, "x-thin", edge, True)
    )
    picture.fact("Test errors", out_of(len(missed), len(t)))
