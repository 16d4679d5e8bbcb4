"""The exercises: set one up, take an answer, and give feedback, a hint, then the solution."""

import hashlib
import re
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

import numpy as np

from svm_core import SVMError
from svm_core.files.reading.cells import readings
from svm_ui.drawing import marks
from svm_ui.drawing.controls import buttons, margin_controls, parameter_sliders
from svm_ui.drawing.lines import across_view, line_of, own_ends, own_line
from svm_ui.drawing.machine import draw_boundary, draw_machine
from svm_ui.drawing.payload import dumps
from svm_ui.drawing.picture import Picture, button
from svm_ui.drawing.render import view
from svm_ui.exercises import EXERCISES, Attempt, Exercise
from svm_ui.exercises.beyond import CountTheVotes
from svm_ui.state.knobs import Knobs
from svm_ui.state.scene import Json, Scene, machine_patch, points_patch
from svm_ui.views.many_classes import machine_name

HINT_AFTER, SOLUTION_AFTER = 2, 3  # wrong answers
GESTURES = {"add": ("add", "move", "delete"), "move": ("move",)}


@lru_cache(maxsize=200)
def posed(slug: str, seed: int) -> Exercise:
    return EXERCISES[slug](seed)


def chosen(knobs: Knobs) -> tuple[str, int]:
    return knobs.choice("exercise", EXERCISES), knobs.whole("seed", 0, 0, 2**32 - 1)


def solved_slugs(knobs: Knobs) -> list[str]:
    return [slug for slug in EXERCISES if knobs.flag(f"solved {slug}")]


def typed_number(text: str) -> float | None:
    """A decimal, with a point or a comma, or a fraction such as 2/5."""
    parts = [readings(part.replace(",", "."))[0] for part in re.sub(r"\s", "", text).split("/")]
    value = (
        parts[0]
        if len(parts) == 1
        else parts[0] / parts[1]
        if len(parts) == 2 and parts[1]
        else np.nan
    )
    return value if abs(value) < 1e100 else None


def patch_for(picture: Picture, attempt: Attempt) -> Json:
    """The change that puts this attempt on the canvas."""
    scene = Scene().to_json() | points_patch(attempt.X, attempt.labels)
    typed = {
        f"answer.{name}": f"{round(value, 9) + 0:.6g}" for name, value in attempt.numbers.items()
    }
    ends = Picture(Scene(), picture.knobs).places(
        dict(zip(("start", "end"), attempt.line, strict=True))
    )
    knobs = {**typed, **ends, "picks.answer": sorted(attempt.picked)}
    return {"exercise": scene | machine_patch(attempt.kernel, attempt.C), "knobs": knobs}


@view
def exercise(picture: Picture) -> None:
    slug, seed = chosen(picture.knobs)
    task = posed(slug, seed)
    fresh: Json = patch_for(picture, task.start) | {"fresh": True, "forget": ["answer."]}
    fresh["knobs"] |= {"posed": f"{slug} {seed}", "tool": "place"}
    picture.task, picture.gestures = task.prompt, GESTURES.get(task.by, ())
    picture.question, picture.snap = task.title, task.by == "add"
    picture.many_classes = task.shows == "committee"
    if picture.knobs.text("posed") != f"{slug} {seed}":
        picture.scene, picture.patch = Scene.from_json(fresh["exercise"]), fresh
        return

    attempt = _take_answer(picture, task)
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
    checks = picture.knobs.whole("answer.checks", 0, 0, 1000)
    is_checked = picture.knobs.text("answer.checked") == digest
    fault = task.check(attempt) if is_checked else None
    is_right = is_checked and fault is None
    picture.controls.append(
        buttons(
            button("Check", knobs={"answer.checked": digest, "answer.checks": checks + 1}),
            button("Start again", **fresh),
            button("New numbers", knobs={"seed": (seed + 1) % 2**32}),
        )
    )
    _draw(picture, task, attempt, is_right)
    if is_right:
        _congratulate(picture, slug, earned=checks <= SOLUTION_AFTER)
        return
    if fault:
        picture.notice("Not yet", fault, kind="dead-end")
    if checks >= HINT_AFTER:
        picture.notice("Hint", task.hint)
    if checks >= SOLUTION_AFTER:
        answer, how = task.worked()
        picture.notice("Worked solution", how, button("Put it in", **patch_for(picture, answer)))


def _take_answer(picture: Picture, task: Exercise) -> Attempt:
    scene = picture.scene
    attempt = replace(task.start, X=scene.X, labels=scene.labels, kernel=scene.kernel, C=scene.C)
    if task.by == "pick":
        picked = picture.pick("answer")
        picture.over.append(marks.rings("your choice", scene.X[picked], marks.ACCENT, 34, 3))
        return replace(attempt, picked=frozenset(picked))
    if task.by == "line":
        own_line(picture, task.start.line)
        return replace(attempt, line=own_ends(picture, task.start.line))
    if task.by == "kernel":
        picture.controls += parameter_sliders(picture, scene.kernel)
    if task.by == "C":
        picture.controls.append(margin_controls(picture)[-1])
    numbers = {}
    for name in task.entries:
        text = picture.knobs.text(f"answer.{name}")
        picture.controls.append(
            {"kind": "entry", "label": name, "knob": f"answer.{name}", "text": text}
        )
        if (value := typed_number(text)) is not None:
            numbers[name] = value
    return replace(attempt, numbers=numbers)


def _draw(picture: Picture, task: Exercise, attempt: Attempt, is_right: bool) -> None:
    if isinstance(task, CountTheVotes):
        for machine, dash in zip(task.committee.machines, ("solid", "dash", "dot"), strict=True):
            path = across_view(picture, line_of(machine.solution), 0)
            picture.under.append(marks.line(machine_name(machine), path, dash=dash, legend=True))
        picture.over.append(marks.dots("the cross", task.probe, marks.ACCENT, 15, "cross"))
        return
    picture.number_points(range(min(len(attempt.labels), 40)))
    with suppress(SVMError):  # the check says what has gone wrong
        if task.shows == "machine" or is_right:
            picture.badge = "No solution"
            solution, picture.badge = picture.solve(), ""
            draw_machine(picture, solution)
        elif task.shows == "boundary":
            draw_boundary(picture, picture.solve())


def _congratulate(picture: Picture, slug: str, earned: bool) -> None:
    order = list(EXERCISES)
    following = order[(order.index(slug) + 1) % len(order)]
    text = "The solver agrees." + " Try new numbers, to do one unaided." * (not earned)
    picture.notice(
        "Right", text, button("Next exercise", knobs={"exercise": following}), kind="success"
    )
    if earned and not picture.knobs.flag(f"solved {slug}"):
        picture.patch = {"knobs": {f"solved {slug}": True}}
