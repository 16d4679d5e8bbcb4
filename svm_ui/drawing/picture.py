"""A picture: all that is shown for one scene. The screen and every export are made from it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

import numpy as np
from numpy.typing import ArrayLike

from svm_core import Solution
from svm_core.arrays import Array, Indices
from svm_core.contours import COLUMNS
from svm_core.runs import Side
from svm_ui.drawing import marks
from svm_ui.drawing.charts import Chart
from svm_ui.drawing.controls import Button, Control, Switch
from svm_ui.drawing.labels import Label
from svm_ui.drawing.markup import Kind
from svm_ui.drawing.notation import Notation
from svm_ui.drawing.numbers import Value, suit_fractions, written
from svm_ui.state.knobs import Knobs, Places, places_at
from svm_ui.state.messages import Patch
from svm_ui.state.scene import Json, Scene


class Layout(StrEnum):
    SCENE = "scene"  # alone
    SCENE_FIRST = "scene-first"  # large, beside a small chart
    CHART_FIRST = "chart-first"  # the chart or the 3-D view is the large picture
    WIDE_CHART = "wide-chart"  # likewise, for a chart of several panels in a row
    SHOWPIECE = "showpiece"  # likewise, with the words made narrow to give it more room
    CHART = "chart"  # alone, for a step that has no points
    WORKING = "working"  # a derivation takes most of the room
    EQUALS = "equals"
    PROBLEMS = "problems"  # the primal's and the dual's cards take most of the room


class Tool(StrEnum):
    MOVE = "move"
    FLIP = "flip"
    ADD = "add"  # and delete
    BRUSH = "brush"  # with Clear and Snap
    HIDE = "hide"


Way = Sequence[Button]  # one kind of change, mildest first; the first that works is offered


@dataclass(frozen=True)
class Notice:
    title: str
    text: str
    buttons: Sequence[Button] = ()
    kind: Kind = Kind.NOTE
    ways: Sequence[Way] = ()  # out of a dead end, until they are tried and become its buttons


@dataclass(frozen=True)
class Handle:
    """Something to drag. It carries along the places that it `moves`, or else the `points`."""

    label: str
    at: list[float]
    moves: Places
    holds: Places
    points: list[int] | None


@dataclass(frozen=True)
class Picking:
    """A tap on a point chooses it, instead of flipping it."""

    name: str
    chosen: list[int]
    limit: int | None


@dataclass(frozen=True)
class Card:
    """The primal or the dual: its formulas, the source that runs, and cvxpy's outcome."""

    side: Side
    title: str
    gist: str
    formulas: list[tuple[str, str]]
    source: tuple[str, str, str]  # before the struck part, that part, and the rest
    switches: list[Switch]
    value: str
    detail: str


@dataclass(frozen=True)
class Machine:
    """The certified solution that is drawn, and how it stands to the scene's points."""

    solution: Solution
    rows: Indices  # the points that it was fitted to
    lifted_by: str = ""  # the name of a last feature, which follows the coordinates that it keeps
    classes: tuple[str, str] | None = None  # where it parts two of many


@dataclass
class Words:
    """Paragraphs of HTML, by where they stand."""

    question: str = ""
    prompt: str = ""  # stays on screen while presenting
    prose: list[str] = field(default_factory=list)
    formulas: list[str] = field(default_factory=list)
    worked: list[str] = field(default_factory=list)  # the steps of a worked solution
    below: list[str] = field(default_factory=list)
    code: str = ""  # plain text, to copy, after what is below


@dataclass
class Picture:
    """Traces are in the units of `scene.X`. Our own text may use the notation's marks."""

    scene: Scene
    notation: Notation
    layout: Layout
    tools: frozenset[Tool]
    columns: int = COLUMNS  # of the grid that contours are traced on, at the least

    under: list[Json] = field(default_factory=list)  # traces below the points
    over: list[Json] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    faded: Indices = field(default_factory=lambda: np.arange(0))
    many_classes: bool = False
    is_tinted: bool = False  # by the size of y(x)
    badge: str = ""  # written on the plot itself
    aside: str = ""  # written under it
    credit: str = ""  # for data that a step brings besides its scene
    handles: list[Handle] = field(default_factory=list)
    picking: Picking | None = None
    snap: bool = False
    enter: Patch | None = None  # what the Enter key does, where it has no other use

    machine: Machine | None = None
    multipliers: Array | None = None  # those that the rings show, where they are not a machine's
    why_no_machine: str = ""
    own_settings: Json = field(default_factory=dict)  # a kernel that it uses in the scene's place

    chart: Chart | None = None
    cards: list[Card] = field(default_factory=list)
    table: Mapping[str, ArrayLike] = field(default_factory=dict)
    controls: list[Control] = field(default_factory=list)
    folded: list[Control] = field(default_factory=list)

    numbers: dict[str, Value] = field(default_factory=dict)  # for the Markdown's blanks
    in_decimals: bool = False  # as a slider's values are, even those that could be fractions
    cases: set[str] = field(default_factory=set)  # which of its conditional blocks are shown
    words: Words = field(default_factory=Words)
    facts: list[tuple[str, str]] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)

    def fill(self, **values: Value) -> None:
        self.numbers |= values

    def mention(self, **cases: object) -> None:
        """Show the Markdown's blocks for those of these cases that are true."""
        self.cases |= {name for name, holds in cases.items() if holds}

    def fact(self, label: str, value: Value) -> None:
        self.facts.append((label, written(value, suit_fractions([value]), latex=False)))

    def notice(self, title: str, text: str, *buttons: Button, kind: Kind = Kind.NOTE) -> None:
        self.notices.append(Notice(title, text, buttons, kind))

    def pick(
        self, knobs: Knobs, name: str, default: Sequence[int] = (), limit: int | None = None
    ) -> list[int]:
        """Let a tap choose points. Returns those chosen."""
        chosen = knobs.picked(name, len(self.scene.t), default)[-(limit or 0) :]
        self.picking = Picking(name, chosen, limit)
        return chosen

    def pick_one(self, knobs: Knobs, name: str, default: int) -> int:
        return (self.pick(knobs, name, [default], limit=1) or [default])[0]

    def handle(
        self,
        label: str,
        at: Array,
        moves: Mapping[str, Array] | None = None,
        holds: Mapping[str, Array] | None = None,
        points: list[int] | None = None,
    ) -> None:
        scene = self.scene
        moved, held = (places_at(scene, **(each or {})) for each in (moves, holds))
        self.handles.append(Handle(label, scene.in_own_units(at).tolist(), moved, held, points))
        self.over.append(marks.dots(label, at, marks.ACCENT, 17, "diamond", (marks.PAPER, 2)))

    def number_points(self, rows: Sequence[int] | Indices) -> None:
        self.labels = [label for label in self.labels if label.group != "numbers"]
        self.labels += [Label("numbers", self.scene.X[n], str(n + 1)) for n in rows]
