"""A page and its steps. Each step joins a section of the page's Markdown to a function."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from svm_ui.drawing.markup import Section, read
from svm_ui.drawing.notation import NOTATIONS
from svm_ui.drawing.picture import Layout, Picture, Tool
from svm_ui.drawing.solving import Solver
from svm_ui.state.knobs import Knobs
from svm_ui.state.messages import Patch
from svm_ui.state.scene import Json, Scene

# It fills in the picture. If it returns a patch, the browser applies that unasked.
Draw = Callable[[Picture, Knobs, Solver], Patch | None]

NOTHING_TO_HIDE = frozenset({Tool.MOVE})
DRAGGING = NOTHING_TO_HIDE | {Tool.HIDE}
EDITING = DRAGGING | {Tool.FLIP, Tool.ADD}
EVERY_TOOL = frozenset(Tool)


@dataclass(frozen=True)
class Step:
    chapter: Chapter = field(repr=False)
    section: Section
    draw: Draw
    example: Json  # the scene that it opens on
    layout: Layout
    tools: frozenset[Tool]
    assumes: Json = field(default_factory=dict)  # a kernel, a kind of margin, or both

    @property
    def slug(self) -> str:
        return self.section.slug

    @property
    def view(self) -> str:
        """The name by which the browser asks for its picture."""
        return f"{self.chapter.name}/{self.slug}"

    @property
    def address(self) -> str:
        key = "exercise" if self.chapter.kind == "exercises" else "step"
        return f"{self.chapter.path}?{key}={self.slug}"

    @property
    def titles(self) -> dict[str, str]:
        return {name: each.text(self.section.title) for name, each in NOTATIONS.items()}


@dataclass(eq=False)
class Chapter:
    name: str  # of its Markdown file, its Python file and its Streamlit page
    # Whose points it shows: the playground's, each step's example, an exercise's or a problem's.
    kind: Literal["playground", "lesson", "exercises", "homework"] = "lesson"
    is_first: bool = False
    many_classes: bool = False  # so a file is loaded there with all its classes, not as two sides
    main: str = ""  # the step for a link that has points but names none, if not the first
    by_slug: dict[str, Step] = field(default_factory=dict)

    @property
    def title(self) -> str:
        return read(self.name).title

    @property
    def file(self) -> str:
        return f"pages/{self.name}.py"

    @property
    def path(self) -> str:
        return "" if self.is_first else "-".join(self.name.split("_"))

    @cached_property
    def steps(self) -> list[Step]:
        """In the Markdown's order."""
        slugs = [section.slug for section in read(self.name).sections]
        return [self.by_slug[slug] for slug in slugs or self.by_slug]

    @property
    def number(self) -> int:
        """A lesson's title begins with it."""
        return int(self.title.partition(".")[0])

    def step_at(self, view: str) -> Step | None:
        return next((step for step in self.steps if step.view == view), None)

    def step(
        self,
        slug: str,
        example: Json,
        layout: Layout = Layout.SCENE,
        tools: frozenset[Tool] = EDITING,
        assumes: Json | None = None,
    ) -> Callable[[Draw], Draw]:
        """Make a function draw the step whose heading in the Markdown ends in {#slug}."""
        (section,) = (each for each in read(self.name).sections if each.slug == slug)
        scene = Scene().to_json() | example

        def join(draw: Draw) -> Draw:
            self.by_slug[slug] = Step(self, section, draw, scene, layout, tools, assumes or {})
            return draw

        return join


A_LINE: Json = {"kernel": "linear", "hard": True}
