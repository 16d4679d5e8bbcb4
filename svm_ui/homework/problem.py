"""A problem that is set for homework: parts about one scene, or several built-in exercises."""

import hashlib
import unicodedata
from functools import cached_property, lru_cache
from string import ascii_lowercase
from typing import Annotated

import msgspec
from msgspec import Meta

from svm_core import BadData, NotSeparable
from svm_core.repair import Repaired
from svm_ui.drawing.solving import Solver
from svm_ui.exercises import EXERCISES
from svm_ui.exercises.task import Task
from svm_ui.exercises.view import posed
from svm_ui.homework.documents import PROBLEM, one_line
from svm_ui.homework.parts import PARTS, Prediction
from svm_ui.state import stored
from svm_ui.state.scene import MAX_COORDINATE, Json, Scene

MAX_TITLE, MAX_QUESTION = 80, 2000  # characters
MAX_POINTS = 300

Coordinate = Annotated[float, Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]


class Problem(msgspec.Struct, frozen=True, omit_defaults=True, dict=True):
    title: Annotated[str, Meta(max_length=MAX_TITLE)]
    question: Annotated[str, Meta(max_length=MAX_QUESTION)] = ""
    notation: str = ""
    scene: Json | None = None  # as a scene file has it
    asks: tuple[str, ...] = ()
    point: tuple[Coordinate, ...] = ()  # for a prediction
    exercises: tuple[str, ...] = ()

    @cached_property
    def id(self) -> str:
        """From its content, so an answer to any other problem is told apart."""
        return _digest(msgspec.json.encode(self, order="sorted")).hex()[:16]

    @cached_property
    def shown(self) -> Scene:
        """A problem of exercises has no points of its own."""
        if self.scene is None:
            return Scene()
        return Scene.from_json(stored.from_file(msgspec.json.encode(self.scene)).scene)

    @property
    def titles(self) -> list[str]:
        kinds = [*map(PARTS.__getitem__, self.asks), *map(EXERCISES.__getitem__, self.exercises)]
        return [f"({a}) {kind.title}" for a, kind in zip(ascii_lowercase, kinds, strict=False)]

    def tasks(self, name: str) -> dict[str, Task]:
        """This student's parts, each by a key that stands for its numbers."""
        tasks: dict[str, Task] = {
            key: PARTS[key](self.shown, list(self.point)) for key in self.asks
        }
        for slug in self.exercises:
            # A seed this long is past those that the exercises' own page takes.
            seed = _digest(f"{self.id} {slug} {same_student(name)}".encode())[:8]
            task = posed(slug, int.from_bytes(seed))
            tasks[f"{slug} {_digest(seed + task.start.digest.encode()).hex()[:12]}"] = task
        return tasks

    def to_file(self) -> bytes:
        return PROBLEM.to_file(self)

    def to_token(self) -> str:
        token = stored.packed(PROBLEM.written(self))
        if len(token) > stored.MAX_LINK:
            raise BadData("This problem is too large for a link. Shorten it, or use fewer points.")
        return token


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()


def same_student(name: str) -> str:
    """Capitals, spacing and the way that an accent is stored make no difference to a name."""
    return unicodedata.normalize("NFKC", one_line(name).casefold())


def from_file(data: bytes) -> Problem:
    problem = PROBLEM.read(data, Problem)
    for given, known in ((problem.asks, PARTS), (problem.exercises, EXERCISES)):
        if unknown := [name for name in given if name not in known]:
            raise BadData(f"This problem asks for “{unknown[0][:40]}”. Update SVM Lab to open it.")
        if len(set(given)) < len(given):
            raise BadData("This problem is damaged: it asks for the same part twice.")
    if bool(problem.asks) == bool(problem.exercises):
        raise BadData("A problem needs either parts about its scene or exercises. Choose some.")
    if problem.asks:
        check_scene(problem.shown)
        problem.tasks("")  # each part refuses a scene that it does not suit
    return problem


@lru_cache(maxsize=100)
def from_token(token: str) -> Problem:
    return from_file(stored.unpacked(token))


def check_scene(scene: Scene) -> None:
    if len(scene.t) > MAX_POINTS:
        raise BadData(
            f"A problem can have at most {MAX_POINTS} points, and this scene has "
            f"{len(scene.t):,}. Use fewer."
        )
    if len(set(scene.t)) < 1 + scene.bias:
        raise BadData("A problem needs points of both classes. Add some.")


def check_solvable(scene: Scene) -> None:
    """So that nobody is set, or marked on, a problem that has no answer."""
    try:
        solution = Solver(scene).solve()
    except NotSeparable:
        raise BadData(
            "This machine cannot separate these points, so the problem has no answer. Use a soft "
            "margin, another kernel or other points."
        ) from None
    if isinstance(solution.kernel, Repaired):
        raise BadData(
            "This kernel is not valid on these points, and a student could not know how SVM Lab "
            "repairs it. Use another kernel."
        )
    if solution.flat:
        raise BadData("Here w = 0, so there is no boundary to ask about. Change C or the points.")


def check_answerable(problem: Problem) -> None:
    if problem.asks:
        check_solvable(problem.shown)
    for task in problem.tasks("").values():
        if isinstance(task, Prediction):
            task.scores()  # a typed formula may have no value at the new point


def letter_of(title: str) -> str:
    """Such as “(a)”, from one of a problem's titles."""
    return title.split()[0]
