"""The exercises: set one up, take an answer, and give feedback, a hint, then the solution."""

import hashlib
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial

from svm_core import BadFormula, SVMError
from svm_core.formulas.evaluating import typed_number
from svm_ui.drawing import marks
from svm_ui.drawing.controls import Button, Entry, actions
from svm_ui.drawing.lines import across_view, draw_sides, draw_street, line_of, own_ends, own_line
from svm_ui.drawing.machine import draw_boundary, draw_machine, machine_facts
from svm_ui.drawing.markup import Kind, Section
from svm_ui.drawing.names import machine_name
from svm_ui.drawing.payload import dumps
from svm_ui.drawing.picture import Layout, Picture, Tool
from svm_ui.drawing.settings import cost_slider, parameter_sliders
from svm_ui.drawing.solving import Solver
from svm_ui.drawing.step import Chapter, Step
from svm_ui.exercises import EXERCISES, Attempt, Exercise
from svm_ui.exercises.beyond import CountTheVotes
from svm_ui.exercises.lines import CanonicalScale
from svm_ui.state.knobs import Knobs, places_at
from svm_ui.state.messages import Patch
from svm_ui.state.scene import Scene, machine_patch, points_patch

HINT_AFTER, SOLUTION_AFTER = 2, 3  # wrong answers
TOOLS = {"add": frozenset({Tool.ADD, Tool.MOVE}), "move": frozenset({Tool.MOVE})}


@lru_cache(maxsize=200)
def posed(slug: str, seed: int) -> Exercise:
    return EXERCISES[slug](seed)


def seed_in(knobs: Knobs) -> int:
    return knobs.whole("seed", 0, 0, 2**32 - 1)


def patch_for(attempt: Attempt) -> Patch:
    """The change that puts this attempt on the canvas."""
    scene = Scene().to_json() | points_patch(attempt.X, attempt.labels)
    return Patch(
        scene=scene | machine_patch(attempt.kernel, attempt.C),
        values={name: f"{round(value, 9) + 0:.6g}" for name, value in attempt.numbers.items()},
        picks={"answer": sorted(attempt.picked)},
        places=places_at(Scene(), start=attempt.line[0], end=attempt.line[1]),
    )


def exercise(slug: str, picture: Picture, knobs: Knobs, solver: Solver) -> Patch | None:
    seed = seed_in(knobs)
    task = posed(slug, seed)
    fresh = replace(patch_for(task.start), change="pose", values={"seed": seed, "posed": str(seed)})
    picture.words.prompt = picture.notation.html(task.prompt)
    picture.snap, picture.many_classes = task.by == "add", task.shows == "committee"
    if knobs.text("posed") != str(seed):
        picture.scene = Scene.from_json(fresh.scene)
        return fresh

    attempt = _take_answer(picture, knobs, task)
    parts = [
        attempt.X,
        attempt.labels,
        repr(attempt.kernel),
        attempt.C,
        sorted(attempt.picked),
        attempt.numbers,
        attempt.line,
    ]
    digest = hashlib.sha256(dumps(parts).encode()).hexdigest()[:16]
    checks = knobs.whole("checks", 0, 0, 1000)
    is_checked = knobs.text("checked") == digest
    fault = task.check(attempt) if is_checked else None
    is_right = is_checked and fault is None
    picture.controls.append(
        actions(
            Button("Check", Patch(values={"checked": digest, "checks": checks + 1})),
            Button("Start again", fresh),
            Button("New numbers", Patch(values={"seed": (seed + 1) % 2**32})),
        )
    )
    _draw(picture, solver, task, attempt, is_right)
    if is_right:
        is_earned = checks <= SOLUTION_AFTER
        onward = "Press Next to go on." if is_earned else "Try new numbers, to do one unaided."
        picture.notice("Right", f"The solver agrees. {onward}", kind=Kind.SUCCESS)
        return Patch(solved=slug) if is_earned else None
    if fault:
        picture.notice("Not yet", fault, kind=Kind.FAILURE)
    if checks >= HINT_AFTER:
        picture.notice("Hint", task.hint)
    if checks >= SOLUTION_AFTER:
        answer, how = task.worked()
        picture.notice("Worked solution", how, Button("Put it in", patch_for(answer)))
    return None


def _take_answer(picture: Picture, knobs: Knobs, task: Exercise) -> Attempt:
    scene = picture.scene
    attempt = replace(task.start, X=scene.X, labels=scene.labels, kernel=scene.kernel, C=scene.C)
    if task.by == "pick":
        picked = picture.pick(knobs, "answer")
        picture.over.append(marks.rings("your choice", scene.X[picked], marks.ACCENT, 34, 3))
        return replace(attempt, picked=frozenset(picked))
    if task.by == "line":
        ends = own_ends(scene, knobs, task.start.line)
        own_line(picture, ends)
        return replace(attempt, line=ends)
    if task.by == "kernel":
        picture.controls += parameter_sliders(picture.notation, scene.kernel)
    if task.by == "C":
        picture.controls.append(cost_slider(scene))
    numbers = {}
    for name in task.entries:
        text = knobs.text(name)
        picture.controls.append(Entry(name, name, text))
        with suppress(BadFormula):
            if abs(value := typed_number(text)) < 1e100:
                numbers[name] = value
    return replace(attempt, numbers=numbers)


def _draw(
    picture: Picture, solver: Solver, task: Exercise, attempt: Attempt, is_right: bool
) -> None:
    if isinstance(task, CountTheVotes):
        for machine, dash in zip(task.committee.machines, ("solid", "dash", "dot"), strict=True):
            path = across_view(picture, line_of(machine.solution), 0)
            picture.under.append(marks.line(machine_name(machine), path, dash=dash, legend=True))
        picture.over.append(
            marks.dots("the test point", task.probe, marks.ACCENT, 15, "cross", legend=True)
        )
        return
    picture.number_points(range(min(len(attempt.labels), 40)))
    with suppress(SVMError):  # the check says what has gone wrong
        if task.shows == "machine" or is_right:
            picture.badge = "No solution"
            solution, picture.badge = solver.solve(), ""
            draw_machine(picture, solution, caveats=task.lesson >= 3)  # they speak of multipliers
            machine_facts(picture, solution)
        elif isinstance(task, CanonicalScale):
            draw_sides(picture, task.given, "the given line")
            draw_street(picture, task.given)
        elif task.shows == "boundary":
            draw_boundary(picture, solver.solve())


def _step(kind: type[Exercise]) -> Step:
    question = f"Lesson {kind.lesson}: {kind.title}"
    section, draw = Section(kind.slug, kind.title, question, ()), partial(exercise, kind.slug)
    return Step(
        PAGE, section, draw, Scene().to_json(), Layout.SCENE, TOOLS.get(kind.by, frozenset())
    )


PAGE = Chapter("exercises", "exercises")
PAGE.by_slug = {slug: _step(kind) for slug, kind in EXERCISES.items()}
