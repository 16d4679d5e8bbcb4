"""A student's homework on the canvas: one part at a time, with no word on what is right.

The canvas holds the part that is being answered. The others wait in knobs, as their answer file
would have them. Buttons only name what is wanted, and the move is made here, from the newest state.
"""

import hashlib
import html
from contextlib import suppress
from dataclasses import replace

import msgspec

from svm_core import BadData
from svm_ui.drawing import marks
from svm_ui.drawing.controls import Button, Buttons, Paragraph, TextBox, actions
from svm_ui.drawing.markup import Kind, Section
from svm_ui.drawing.notation import notation_named
from svm_ui.drawing.picture import Layout, Picture
from svm_ui.drawing.posing import machine_in_words, place_in_words, point_columns
from svm_ui.drawing.solving import Solver
from svm_ui.drawing.step import Chapter, Step
from svm_ui.exercises import Exercise
from svm_ui.exercises.answering import (
    TOOLS,
    attempt_in,
    draw_given,
    posing,
    take_answer,
    typed_in,
)
from svm_ui.exercises.exercise import listed
from svm_ui.exercises.task import Task
from svm_ui.homework.answers import Answer, AnswerFile, answer_of, attempt_of
from svm_ui.homework.documents import file_name, one_line
from svm_ui.homework.parts import Part, Prediction
from svm_ui.homework.problem import Problem, from_token, letter_of
from svm_ui.state.knobs import Knobs, Values
from svm_ui.state.messages import Patch
from svm_ui.state.scene import FEW_POINTS, MAX_NAME, Scene

KEPT = "answer to "  # with a part's key, the knob that holds its answer
MOST_KEPT = 200
NAME_MATTERS = "Your numbers come from your name, so another spelling gives other questions."


def homework(picture: Picture, knobs: Knobs, solver: Solver) -> Patch | None:
    problem = from_token(str(knobs.values.get("problem", "")))
    picture.notation, name = notation_named(problem.notation), one_line(knobs.text("name"))
    _state_the_problem(picture, problem)
    tasks, answers = _tasks(problem, name), _answers(picture.scene, knobs, problem)
    box = TextBox("name", "values", "Your name", knobs.text("name"), longest=MAX_NAME)
    told = NAME_MATTERS if tasks else "Type it as your lecturer knows it, and press Enter."
    picture.controls.append(replace(box, told=told * bool(problem.exercises)))
    if not tasks:
        picture.scene, picture.badge = Scene(), "Type your name to begin"
        return None

    number = knobs.whole("part", 0, 0, len(tasks) - 1)
    key, task = list(tasks.items())[number]
    done = _done(tasks, answers)
    tabs = [
        Button(
            f"{letter_of(title)}{' ●' * is_done}",
            Patch(values={"part": k}, holds=True),
            k == number,
        )
        for k, (title, is_done) in enumerate(zip(problem.titles, done, strict=True))
    ]
    picture.controls += [Buttons("part", tabs, "Part")] * (len(tasks) > 1)
    title, question = map(picture.notation.html, (problem.titles[number], task.question))
    picture.controls.append(Paragraph("question", f"<strong>{title}.</strong> {question}"))
    if knobs.text("posed") != key or knobs.flag("afresh"):
        if knobs.flag("afresh"):
            answers.pop(key, None)
        patch = _pose(task, key, answers, knobs)
        if _count_done(problem, before := knobs.text("posed for"), answers) > sum(done):
            patch.values["other name"] = before
        picture.scene = Scene.from_json(patch.scene)
        return patch

    attempt = take_answer(picture, knobs, task)
    _draw(picture, solver, task)
    buttons = [Button("Save my answers", Patch(values={"save": True}))]
    if len(tasks) > 1:
        onward = Patch(values={"part": number + 1}, holds=True)
        buttons.insert(0, Button("Next part", onward, disabled=number + 1 == len(tasks)))
    if task.by in TOOLS:
        buttons.append(Button("Start again", Patch(values={"afresh": True}, holds=True)))
    picture.controls.append(actions(*buttons))
    if not task.entries and (lacking := task.unfinished(attempt)):
        picture.notice("To answer this part", lacking)
    if (count := _count_done(problem, other := knobs.text("other name"), answers)) > sum(done):
        picture.notice(
            "You have more answers under another name",
            f"The name that you typed before has {count} of {len(done)} parts answered. Each "
            "spelling has its own numbers, so go back to that name to hand those answers in.",
            Button(f"Go back to “{one_line(other)}”", Patch(values={"name": other}, holds=True)),
            kind=Kind.FAILURE,
        )
        if not knobs.flag("save"):
            return None
    given = {each: answers[each] for each in tasks if each in answers}
    return _save(picture, knobs, problem, AnswerFile(problem.id, name[:MAX_NAME], given), done)


def _tasks(problem: Problem, name: str) -> dict[str, Task]:
    return {} if problem.exercises and not name else problem.tasks(name[:MAX_NAME])


def _done(tasks: dict[str, Task], answers: dict[str, Answer]) -> list[bool]:
    attempts = ((task, attempt_of(task, answers.get(key, Answer()))) for key, task in tasks.items())
    return [not task.unfinished(attempt) for task, attempt in attempts]


def _count_done(problem: Problem, name: str, answers: dict[str, Answer]) -> int:
    return sum(_done(_tasks(problem, one_line(name)), answers))


def resuming(problem: Problem, file: AnswerFile) -> Patch:
    """The change that puts a saved file's answers back, in place of those to the same parts."""
    if file.problem != problem.id:
        raise BadData("This file answers another problem, so it was not opened.")
    tasks = _tasks(problem, one_line(file.name))
    given = {key: answer for key, answer in file.answers.items() if key in tasks}
    _done(tasks, given)  # which refuses a damaged one
    return Patch(values={"name": file.name, "posed": "", **_kept(given)}, holds=True)


def _kept(answers: dict[str, Answer]) -> Values:
    newest = list(answers.items())[-MOST_KEPT:]
    return {KEPT + key: msgspec.json.encode(answer).decode() for key, answer in newest}


def _state_the_problem(picture: Picture, problem: Problem) -> None:
    words, scene = picture.words, problem.shown
    words.question = html.escape(problem.title) * (problem.title != PAGE.title)
    words.prompt = html.escape(problem.question)
    if problem.asks:
        told = picture.notation.html(
            f"{machine_in_words(scene, picture.notation)} {_points(scene)}"
        )
        picture.controls.append(Paragraph("machine", told))


def _points(scene: Scene) -> str:
    if len(scene.t) > FEW_POINTS:
        return "The table under the plot lists the points."
    places = map(place_in_words, scene.points[:, : scene.dimensions].tolist())
    return listed(list(places), scene.t)


def _answers(scene: Scene, knobs: Knobs, problem: Problem) -> dict[str, Answer]:
    """All that this desk holds, including any for another spelling of the name."""
    answers = {}
    for knob, value in knobs.values.items():
        if knob.startswith(KEPT):
            with suppress(msgspec.DecodeError):
                answers[knob.removeprefix(KEPT)] = msgspec.json.decode(str(value), type=Answer)
    key = knobs.text("posed")
    if task := _tasks(problem, one_line(knobs.text("posed for"))).get(key):
        typed = list(typed_in(knobs, task).values())
        answers[key] = answer_of(task, attempt_in(scene, knobs, task), typed)
    return answers


def _pose(task: Task, key: str, answers: dict[str, Answer], knobs: Knobs) -> Patch:
    """The change that puts this part on the canvas, as it was left."""
    answer = answers.get(key, Answer())
    values: Values = {
        name: knobs.values[name]
        for name in ("name", "part", "save", "saved", "other name")
        if name in knobs.values
    }
    values |= {"posed": key, "posed for": knobs.text("name")}
    values |= _kept(answers)
    values |= dict(zip(task.entries, answer.typed, strict=False))
    patch = posing(attempt_of(task, answer), values)
    return replace(patch, scene=task.scene.to_json()) if isinstance(task, Part) else patch


def _draw(picture: Picture, solver: Solver, task: Task) -> None:
    scene = picture.scene
    if isinstance(task, Exercise):
        draw_given(picture, solver, task)
        return
    picture.number_points(range(len(scene.t)))
    picture.table = point_columns(scene)
    if isinstance(task, Prediction):
        picture.over.append(
            marks.dots("the new point x", task.at, marks.ACCENT, 15, "cross", legend=True)
        )


def _save(
    picture: Picture, knobs: Knobs, problem: Problem, file: AnswerFile, done: list[bool]
) -> Patch | None:
    content, wants_file = file.to_file(), knobs.flag("save")
    digest, saved = hashlib.sha256(content).hexdigest()[:12], knobs.text("saved")
    left = [
        letter_of(title) for title, is_done in zip(problem.titles, done, strict=True) if not is_done
    ]
    progress = f"Not yet answered: {', '.join(left)}." if left else "Every part has an answer."
    if not file.name and (wants_file or saved):
        picture.notice("Your name is missing", "Type it above, and save again.", kind=Kind.FAILURE)
        return Patch(values={"save": False, "saved": "refused"}) if wants_file else None
    if wants_file or saved == digest:
        text = f"The file is among your downloads. Hand it in as your lecturer asked. {progress}"
        picture.notice("Saved", text, kind=Kind.NOTE if left else Kind.SUCCESS)
    elif saved and saved != "refused":
        picture.notice("Changed since you saved", f"Save again before you hand it in. {progress}")
    else:
        text = f"{progress} This page gives no grade. Save your answers, and hand in the file."
        picture.notice(f"{sum(done)} of {len(done)} answered", text)
    if not wants_file:
        return None
    download = file_name(problem.title[:30], file.name, suffix=".json"), content.decode()
    return Patch(values={"save": False, "saved": digest}, file=download)


PAGE = Chapter("homework", "homework")
STEP = Step(
    PAGE,
    Section("homework", "Homework", "", ()),
    homework,
    Scene().to_json(),
    Layout.SCENE,
    frozenset(),
)
PAGE.by_slug = {STEP.slug: STEP}
