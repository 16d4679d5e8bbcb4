"""The exercises: set one up, take an answer, and give feedback, a hint, then the solution."""

from functools import lru_cache, partial

from svm_ui.drawing.controls import Button, actions
from svm_ui.drawing.markup import Kind, Section
from svm_ui.drawing.picture import Layout, Picture
from svm_ui.drawing.solving import Solver
from svm_ui.drawing.step import Chapter, Step
from svm_ui.exercises import EXERCISES, Exercise
from svm_ui.exercises.answering import (
    TOOLS,
    draw_given,
    draw_solved,
    patch_for,
    posing,
    take_answer,
)
from svm_ui.state.knobs import Knobs, Values
from svm_ui.state.messages import Patch
from svm_ui.state.scene import Scene

HINT_AFTER, SOLUTION_AFTER = 2, 3  # different wrong answers
WRONG = "wrong answers to seed "  # with a seed, the knob that lists their digests
SEEDS_KEPT = 200

# It names no answer, since the picture that holds the button may be older than the typing.
CHECK = Patch(values={"check": True})


@lru_cache(maxsize=1000)
def posed(slug: str, seed: int) -> Exercise:
    return EXERCISES[slug](seed)


def seed_in(knobs: Knobs) -> int:
    return knobs.whole("seed", 0, 0, 2**32 - 1)


def exercise(slug: str, picture: Picture, knobs: Knobs, solver: Solver) -> Patch | None:
    seed = seed_in(knobs)
    task = posed(slug, seed)
    picture.words.prompt = picture.notation.html(task.question)
    if knobs.text("posed") != str(seed):
        fresh = _fresh(task, seed, knobs)
        picture.scene = Scene.from_json(fresh.scene)
        return fresh

    attempt, picture.enter = take_answer(picture, knobs, task), CHECK
    picture.controls.append(
        actions(
            Button("Check", CHECK),
            Button("Start again", Patch(values={"posed": ""}, holds=True)),
            Button("New numbers", Patch(values={"seed": (seed + 1) % 2**32}, holds=True)),
        )
    )
    is_checked = knobs.flag("check") or knobs.text("checked") == attempt.digest
    fault = task.check(attempt) if is_checked else None
    is_right, is_complete = is_checked and fault is None, not task.unfinished(attempt)
    wrong = knobs.text(f"{WRONG}{seed}").split()
    if fault and is_complete:
        wrong = [*dict.fromkeys([*wrong, attempt.digest])][:SOLUTION_AFTER]

    is_earned = is_right and len(wrong) < SOLUTION_AFTER
    if is_right:
        onward = "Press Next to go on." if is_earned else "Try new numbers, to do one without help."
        picture.notice("Right", f"The solver agrees. {onward}", kind=Kind.SUCCESS)
    elif fault and is_complete:
        picture.notice("Not yet", fault, kind=Kind.FAILURE)
    elif fault:
        picture.notice("Nothing to check yet", f"{fault} This did not count as a try.")
    if not is_right:
        _help(picture, task, len(wrong))
    shows_solution = is_right and task.shows != "committee"
    (draw_solved if shows_solution else draw_given)(picture, solver, task)

    if knobs.flag("check"):
        record = {"checked": attempt.digest, f"{WRONG}{seed}": " ".join(wrong)}
        return Patch(values={"check": False, **record})
    return Patch(solved=slug) if is_earned else None


def _fresh(task: Exercise, seed: int, knobs: Knobs) -> Patch:
    """The exercise as it began. Wrong answers stay counted, so a solution once seen stays seen."""
    records = [(name, value) for name, value in knobs.values.items() if name.startswith(WRONG)]
    values: Values = {"seed": seed, "posed": str(seed), **dict(records[-SEEDS_KEPT:])}
    return posing(task.start, values)


def _help(picture: Picture, task: Exercise, wrong: int) -> None:
    if wrong >= HINT_AFTER:
        picture.notice("Hint", task.hint)
    if wrong >= SOLUTION_AFTER:
        answer, how = task.worked()
        picture.notice("Worked solution", how, Button("Put it in", patch_for(answer)))


def _step(kind: type[Exercise]) -> Step:
    question = f"Lesson {kind.lesson}: {kind.title}"
    section, draw = Section(kind.slug, kind.title, question, ()), partial(exercise, kind.slug)
    return Step(
        PAGE, section, draw, Scene().to_json(), Layout.SCENE, TOOLS.get(kind.by, frozenset())
    )


PAGE = Chapter("exercises", "exercises")
PAGE.by_slug = {slug: _step(kind) for slug, kind in EXERCISES.items()}
