"""A student's answer file. It holds what they entered, and nothing on whether that is right."""

from dataclasses import replace
from typing import Annotated, Literal

import msgspec
import numpy as np
from msgspec import Meta

from svm_core import BadData, Polynomial
from svm_ui.exercises.task import Attempt, Task, numbers_in
from svm_ui.homework.documents import ANSWERS, one_line
from svm_ui.homework.problem import MAX_POINTS, Coordinate
from svm_ui.state.scene import MAX_DEGREE, MAX_NAME

Place = tuple[Coordinate, Coordinate]
_Short = Meta(max_length=MAX_POINTS)


class Answer(msgspec.Struct, frozen=True, omit_defaults=True):
    """A part uses only the field for the way that it is answered."""

    typed: Annotated[list[str], _Short] = []
    picked: Annotated[list[int], _Short] = []
    line: tuple[Place, Place] | None = None
    points: Annotated[list[tuple[Coordinate, Coordinate, Literal[0, 1]]], _Short] = []
    degree: Annotated[int, Meta(ge=1, le=MAX_DEGREE)] | None = None
    C: Annotated[float, Meta(ge=1e-9, le=1e12)] | None = None


class AnswerFile(msgspec.Struct, frozen=True):
    problem: str  # its id
    name: Annotated[str, Meta(max_length=MAX_NAME)]
    answers: dict[str, Answer]  # by each part's key

    def to_file(self) -> bytes:
        return ANSWERS.to_file(self)


def from_file(data: bytes) -> AnswerFile:
    found = ANSWERS.read(data, AnswerFile)
    if not one_line(found.name):
        raise BadData("This answer file has no name in it.")
    return found


def answer_of(task: Task, attempt: Attempt, typed: list[str]) -> Answer:
    match task.by:
        case "pick":
            return Answer(picked=sorted(attempt.picked))
        case "line":
            (a, b), (c, d) = np.array(attempt.line).tolist()
            return Answer(line=((a, b), (c, d)))
        case "add" | "move":
            rows = zip(attempt.X.tolist(), attempt.labels.tolist(), strict=True)
            return Answer(points=[(x, y, 1 if label else 0) for (x, y), label in rows][:MAX_POINTS])
        case "kernel":
            return Answer(degree=attempt.kernel.polynomial_degree())
        case "C":
            return Answer(C=attempt.C)
    return Answer(typed=typed)


def attempt_of(task: Task, answer: Answer) -> Attempt:
    """The task as it was set, with no change but the one that it asks for."""
    start = task.start
    match task.by:
        case "pick":
            if not all(0 <= n < len(start.t) for n in answer.picked):
                raise BadData("It chooses a point that the problem does not have.")
            return replace(start, picked=frozenset(answer.picked))
        case "line" if answer.line:
            return replace(start, line=(np.array(answer.line[0]), np.array(answer.line[1])))
        case "add" | "move" if answer.points:
            rows = np.array(answer.points, dtype=float)
            return replace(start, X=rows[:, :2], labels=rows[:, 2].astype(int))
        case "kernel" if answer.degree:
            return replace(start, kernel=Polynomial(answer.degree))
        case "C" if answer.C:
            return replace(start, C=answer.C)
    return replace(start, numbers=numbers_in(dict(zip(task.entries, answer.typed, strict=False))))
