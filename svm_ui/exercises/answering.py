"""A task on the canvas: what it shows, and the tools and boxes that take its answer."""

from contextlib import suppress
from dataclasses import replace

from svm_core import SVMError
from svm_core.numerals import decimal
from svm_ui.drawing import marks
from svm_ui.drawing.controls import Entry
from svm_ui.drawing.lines import across_view, draw_sides, draw_street, line_of, own_ends, own_line
from svm_ui.drawing.machine import draw_boundary, draw_machine, machine_facts
from svm_ui.drawing.names import machine_name
from svm_ui.drawing.picture import Picture, Tool
from svm_ui.drawing.settings import cost_slider, parameter_sliders
from svm_ui.drawing.solving import Solver
from svm_ui.exercises.beyond import CountTheVotes
from svm_ui.exercises.exercise import Exercise
from svm_ui.exercises.lines import CanonicalScale
from svm_ui.exercises.task import Attempt, Task, numbers_in
from svm_ui.state.knobs import Knobs, Values, places_at
from svm_ui.state.messages import Patch
from svm_ui.state.patches import machine_patch
from svm_ui.state.scene import Scene, points_patch

TOOLS = {"add": frozenset({Tool.ADD, Tool.MOVE}), "move": frozenset({Tool.MOVE})}


def patch_for(attempt: Attempt) -> Patch:
    """The change that puts this attempt on the canvas."""
    scene = Scene().to_json() | points_patch(attempt.X, attempt.labels)
    return Patch(
        scene=scene | machine_patch(attempt.kernel, attempt.C),
        values={name: f"{round(value, 9) + 0:.6g}" for name, value in attempt.numbers.items()},
        picks={"answer": sorted(attempt.picked)},
        places=places_at(Scene(), start=attempt.line[0], end=attempt.line[1]),
    )


def posing(attempt: Attempt, values: Values) -> Patch:
    """The change that starts a task from this attempt, with these knobs and no others."""
    return replace(patch_for(attempt), change="pose", values=values, choices={"tool": "place"})


def typed_in(knobs: Knobs, task: Task) -> dict[str, str]:
    return {name: knobs.text(name) for name in task.entries}


def attempt_in(scene: Scene, knobs: Knobs, task: Task) -> Attempt:
    return Attempt(
        scene.X,
        scene.labels,
        scene.kernel,
        scene.C,
        frozenset(knobs.picked("answer", len(scene.t)) if task.by == "pick" else ()),
        numbers_in(typed_in(knobs, task)),
        own_ends(scene, knobs, task.start.line) if task.by == "line" else task.start.line,
    )


def take_answer(picture: Picture, knobs: Knobs, task: Task) -> Attempt:
    """Add the task's tools and controls."""
    scene, attempt = picture.scene, attempt_in(picture.scene, knobs, task)
    picture.tools, picture.snap = TOOLS.get(task.by, frozenset()), task.by == "add"
    if task.by == "pick":
        picked = picture.pick(knobs, "answer")
        picture.over.append(marks.rings("your choice", scene.X[picked], marks.ACCENT, 34, 3))
    if task.by == "line":
        own_line(picture, attempt.line)
    if task.by == "kernel":
        picture.controls += parameter_sliders(picture.notation, scene.kernel)
    if task.by == "C":
        picture.controls.append(cost_slider(scene))
    for name, text in typed_in(knobs, task).items():
        reading = _reading(text, attempt.numbers.get(name))
        picture.controls.append(Entry(name, name, text, reading))
    return attempt


def _reading(text: str, value: float | None) -> str:
    """How a box's text was read, unless that is plain."""
    if value is None:
        return "not a number" * bool(text.strip())
    with suppress(ValueError):
        float(text)
        return ""
    return f"= {decimal(value, 4)}"


def draw_given(picture: Picture, solver: Solver, task: Exercise) -> None:
    """What the exercise shows before it is answered."""
    if isinstance(task, CountTheVotes):
        picture.many_classes = True
        for machine, dash in zip(task.committee.machines, ("solid", "dash", "dot"), strict=True):
            path = across_view(picture, line_of(machine.solution), 0)
            picture.under.append(marks.line(machine_name(machine), path, dash=dash, legend=True))
        picture.over.append(
            marks.dots("the test point", task.probe, marks.ACCENT, 15, "cross", legend=True)
        )
        return
    picture.number_points(range(len(picture.scene.t)))
    if task.shows == "machine":
        draw_solved(picture, solver, task)
    elif isinstance(task, CanonicalScale):
        draw_sides(picture, task.given, "the given line")
        draw_street(picture, task.given)
    elif task.shows == "boundary":
        with suppress(SVMError):
            draw_boundary(picture, solver.solve())


def draw_solved(picture: Picture, solver: Solver, task: Exercise) -> None:
    picture.number_points(range(len(picture.scene.t)))
    try:
        solution = solver.solve()
    except SVMError:  # the check says what has gone wrong
        picture.badge = "No solution"
        return
    draw_machine(picture, solution, caveats=task.lesson >= 3)  # they speak of multipliers
    machine_facts(picture, solution)
