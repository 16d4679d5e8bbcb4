"""From a question to its picture: the one path that the socket, Streamlit and the exports take."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from svm_core import BadData, BadFormula, SVMError
from svm_core.contours import QUICK_COLUMNS
from svm_core.formulas.evaluating import typed_number
from svm_core.numerics.budget import Deadline, quiet_arithmetic
from svm_ui.drawing.controls import Button
from svm_ui.drawing.dead_ends import DeadEnd, Unsuited, explained
from svm_ui.drawing.machine import NO_BOUNDARY
from svm_ui.drawing.markup import Kind, filled_html, filled_text, working_html
from svm_ui.drawing.notation import notation_named, standing_formulas
from svm_ui.drawing.numbers import suit_fractions, written
from svm_ui.drawing.payload import dumps, payload
from svm_ui.drawing.picture import Layout, Notice, Picture, Tool, Way
from svm_ui.drawing.prediction import prediction_in
from svm_ui.drawing.solving import Solver, Starts, no_starts
from svm_ui.drawing.step import Step
from svm_ui.drawing.ways_out import that_work
from svm_ui.state.knobs import Knobs
from svm_ui.state.messages import Patch, Question
from svm_ui.state.patches import OPENING
from svm_ui.state.scene import TYPED, WEIGHTS, Json, Scene
from svm_ui.state.typed_rows import typed_patch

BACK_TO_EXAMPLE = Button("Go back to the example", Patch("restore"))
LOAD_EXAMPLE = Button("Load an example", Patch("load", OPENING))
RARE = {  # the settings that lessons do without, and what they use instead
    "bias": "a bias",
    "dimensions": "two coordinates",
    **dict.fromkeys(WEIGHTS, "equal class weights"),
    **dict.fromkeys(("constant", "scale"), "1 as the polynomial's constant and scale"),
}


@dataclass(frozen=True)
class Frame:
    """A picture, and what the browser should do once it has drawn it."""

    picture: Picture
    progress: float | None
    idle_work: bool
    patch: Patch | None

    def reply(self, question: Question) -> Json:
        then: Json = {"progress": self.progress, "idleWork": self.idle_work, "patch": self.patch}
        if question.number:
            then["number"] = _value_or_fault(question.number)
        return {"id": question.id, "picture": payload(self.picture, question), **then}


def _value_or_fault(text: str) -> float | str:
    try:
        return typed_number(text)
    except BadFormula:
        return "Type a number, such as 0.5, 1/3, 10^3 or sqrt(2)."


def render(step: Step, question: Question, starts: Starts | None = None) -> Frame:
    scene = _scene_for(step, question.scene)
    if typed := typed_patch(scene, question.knobs):
        knobs = replace(question.knobs, values=question.knobs.values | typed.values)
        frame = render(
            step, replace(question, scene=question.scene | typed.scene, knobs=knobs), starts
        )
        return replace(frame, patch=typed)
    picture = Picture(scene, notation_named(question.notation), step.layout, step.tools)
    if question.pace == "moving":
        picture.columns = QUICK_COLUMNS
    picture.aside = " ".join(_asides(step, question.scene))
    is_hidden = question.hide and Tool.HIDE in step.tools and len(scene.t) > 0
    solver = Solver(scene, question.pace, is_hidden, no_starts() if starts is None else starts)
    with quiet_arithmetic():
        patch, stop = _draw(picture, step, question.knobs, solver)
        if is_hidden:
            picture = _hidden(picture, step)
        if stop:
            solver.progress, solver.idle_work = None, False
        ways = stop.ways if isinstance(stop, Unsuited) else ()
        _put_in_words(picture, step, question.knobs, ways, has_numbers=not (stop or is_hidden))
        _mark_dead_ends(picture, step, question, solver)
    if is_hidden:
        return Frame(picture, None, False, None)
    if solver.repaired:
        picture.badge = " · ".join(filter(None, ["Repaired kernel", picture.badge]))
    return Frame(picture, solver.progress, solver.idle_work, patch)


def _scene_for(step: Step, scene: Json) -> Scene:
    return Scene.from_json(scene | _left_out(step, scene) | step.assumes)


def _draw(
    picture: Picture, step: Step, knobs: Knobs, solver: Solver
) -> tuple[Patch | None, DeadEnd | Unsuited | None]:
    """The change that the step asks for, or else what stopped it."""
    try:
        return step.draw(picture, knobs, solver), None
    except SVMError as error:
        picture.under, picture.over, picture.labels, picture.machine = [], [], [], None
        end = explained(picture, error)
    except DeadEnd as raised:
        end = raised
    except Unsuited as unsuited:
        picture.cases.add(unsuited.case)
        return None, unsuited.with_traceback(None)
    picture.notices.append(end.notice)
    return None, end.with_traceback(None)


def _leads_out(step: Step, question: Question, patch: Patch, seconds: float) -> bool:
    """Does the step have a boundary to show after this change? It is drawn as in a drag, which is
    the least work."""
    try:
        scene = _scene_for(step, question.scene | patch.scene)
    except BadData:
        return False
    picture = Picture(scene, notation_named(""), step.layout, step.tools, QUICK_COLUMNS)
    solver = Solver(scene, "moving", deadline=Deadline(seconds))
    _, stop = _draw(picture, step, question.knobs, solver)
    is_stuck = stop or any(notice.kind == Kind.DEAD_END for notice in picture.notices)
    return not is_stuck and picture.badge != NO_BOUNDARY


def _left_out(step: Step, scene: Json) -> Json:
    """A lesson's words and formulas are for the usual machine, so rare settings are put back."""
    if step.chapter.kind != "lesson":
        return {}
    changed = {key: OPENING[key] for key in RARE if scene.get(key, OPENING[key]) != OPENING[key]}
    is_typed = scene.get("kernel") in tuple(TYPED) and "kernel" not in step.assumes
    return changed | ({"kernel": "linear"} if is_typed else {})


def _asides(step: Step, scene: Json) -> Iterator[str]:
    """Where a lesson's words and formulas may not fit the scene that it is given."""
    if step.chapter.kind != "lesson":
        return
    if step.layout == Layout.CHART:
        yield from ["This step uses no points."] * bool(scene["x"])
        return
    if any(scene.get(name) != value for name, value in step.assumes.items()):
        kernel, is_hard = step.assumes.get("kernel"), step.assumes.get("hard")
        parts = [f"the {kernel.title()} kernel"] if kernel else []
        parts += [] if is_hard is None else [f"a {'hard' if is_hard else 'soft'} margin"]
        yield f"This step uses {' and '.join(parts)}."
    if changes := dict.fromkeys(
        RARE.get(key, "the Linear kernel") for key in _left_out(step, scene)
    ):
        yield f"Unlike the scene that you brought, this step uses {' and '.join(changes)}."
    if scene.get("scaling"):
        yield "The formulas are in standardised units."
    example = set(zip(step.example["x"], step.example["y"], strict=True))
    if example.isdisjoint(zip(scene["x"], scene["y"], strict=True)):
        yield "The text describes the step's example, and these are other points."


def _put_in_words(
    picture: Picture, step: Step, knobs: Knobs, ways: Sequence[Way], has_numbers: bool
) -> None:
    """A blank that a finished step has not filled is a KeyError. An unfinished one shows "?"."""

    numbers = picture.numbers
    fractions = not picture.in_decimals and suit_fractions(numbers.values())
    standing = standing_formulas(picture.notation, picture.scene.kernel_name == "linear")

    def write(name: str, latex: bool) -> str:
        return standing.get(name) or written(
            numbers[name] if has_numbers else numbers.get(name, "{?}" if latex else "?"),
            fractions,
            latex,
        )

    words, notation, facts = picture.words, picture.notation, []
    words.question = words.question or notation.html(step.section.question)
    is_withheld = False  # the words after a prediction wait for its answer
    for block in step.section.blocks:
        if block.case and block.case not in picture.cases:
            continue
        if is_withheld and block.kind in (Kind.TEXT, Kind.TRY):
            continue
        match block.kind:
            case Kind.TEXT:
                words.prose += filled_html(block.source, notation, write)
            case Kind.AIMS:
                aims = f"**This lesson answers these questions.**\n\n{block.source}"
                text = "".join(filled_html(aims, notation, write))
                words.prose.append(f'<div class="aims">{text}</div>')
            case Kind.PREDICT:
                prediction = prediction_in(block.source, step.slug)
                is_withheld = prediction.guess(knobs) is None
                words.prose.append(prediction.html(knobs, notation, write))
            case Kind.WORKING:
                words.formulas += working_html(block.source, notation, write)
            case Kind.TRY:
                text = "".join(filled_html(f"**Try it.** {block.source}", notation, write))
                words.prose.append(f'<div class="try">{text}</div>')
            case Kind.FORMULAS:
                words.formulas += filled_html(block.source, notation, write)
            case Kind.BELOW:
                words.below += filled_html(block.source, notation, write)
            case Kind.READOUT:
                rows = [filled_text(row, write) for row in block.source.splitlines()]
                facts += [row.partition(" | ")[::2] for row in rows] * has_numbers
            case Kind.NO_MACHINE:
                picture.why_no_machine = picture.why_no_machine or " ".join(block.source.split())
            case _:
                title, *lines = filled_text(block.source, write).splitlines()
                out = ways if block.kind == Kind.DEAD_END else ()
                picture.notices.append(Notice(title, " ".join(lines), (), block.kind, out))
    picture.facts = facts + picture.facts


def _mark_dead_ends(picture: Picture, step: Step, question: Question, solver: Solver) -> None:
    """A dead end is written on the plot too, and always has a way out."""
    for k, notice in enumerate(picture.notices):
        if notice.kind != Kind.DEAD_END:
            continue
        picture.badge = notice.title
        picture.why_no_machine = f"There is no solution on screen: “{notice.title}”."
        key = step.view, dumps([question.scene, question.knobs, notice.ways])
        buttons, is_done = that_work(notice.ways, partial(_leads_out, step, question), solver, key)
        if step.chapter.kind == "lesson":
            buttons.append(BACK_TO_EXAMPLE)
        picture.notices[k] = replace(notice, buttons=buttons or [LOAD_EXAMPLE] * is_done, ways=())


def _hidden(shown: Picture, step: Step) -> Picture:
    """The points alone, while the class guesses."""
    layout = shown.layout if shown.layout in (Layout.PROBLEMS, Layout.WORKING) else Layout.SCENE
    picture = Picture(shown.scene, shown.notation, layout, shown.tools)
    picture.controls, picture.folded = shown.controls, shown.folded
    picture.many_classes = shown.many_classes
    picture.cards = shown.cards  # a step with these leaves their values out by itself
    explaining = (Kind.TEXT, Kind.FORMULAS, Kind.WORKING)
    picture.cases = shown.cases & {
        block.case for block in step.section.blocks if block.kind in explaining
    }
    picture.why_no_machine = "The solution is hidden. Reveal it first."
    picture.notice(
        "The solution is hidden",
        "Where will the boundary run? Which points will hold it up?",
        Button("Reveal it", Patch(choices={"hide": False})),
    )
    return picture
