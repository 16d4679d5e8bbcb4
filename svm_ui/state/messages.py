"""What the browser and the server say to each other, apart from the picture itself."""

from dataclasses import dataclass, field
from typing import Literal, TypedDict

from svm_ui.state.knobs import Knobs, Picks, Places, Values
from svm_ui.state.scene import Json

# Mid-gesture; the first answer after a change; a follow-up that the last picture asked for; or
# work that it left until the learner pauses, and which gives way to everything else.
Pace = Literal["moving", "settled", "follow-up", "idle"]

Change = Literal[
    "edit",  # merges its fields in
    "renumber",  # also clears the picks
    "load",  # brings new points, so also clears the places; a lesson keeps them beside its example
    "open",  # as "load", but clears every knob
    "restore",  # goes back to the step's example, as it first was
    "pose",  # starts an exercise afresh, with nothing to undo
]


@dataclass(frozen=True)
class PlotSize:
    """The width inside the axes, in pixels, and how much the marks and the text are enlarged."""

    width: float = 640
    marks: float = 1
    text: float = 1


@dataclass(frozen=True)
class Question:
    """All that a picture depends on."""

    view: str
    scene: Json
    knobs: Knobs = field(default_factory=Knobs)
    notation: str = ""
    hide: bool = False
    size: PlotSize = field(default_factory=PlotSize)
    pace: Pace = "settled"
    id: int = 0
    number: str = ""  # text from a box, such as 1/2, which the reply gives the value of


class Choices(TypedDict, total=False):
    """What belongs to the visitor, and not to one scene."""

    notation: str
    hide: bool
    present: bool
    label: int  # the class of new points
    tool: Literal["place"]
    snap: bool


@dataclass(frozen=True)
class Patch:
    """A change, which the browser makes to whatever it holds by then."""

    change: Change = "edit"
    scene: Json = field(default_factory=dict)
    values: Values = field(default_factory=dict)
    picks: Picks = field(default_factory=dict)
    places: Places = field(default_factory=dict)
    choices: Choices = field(default_factory=Choices)
    step: str = ""  # to go to first
    visit: str = ""  # a view on any page, to go to instead of all else
    solved: str = ""  # an exercise to tick off
    file: tuple[str, str] | None = None  # a name and a text, to download
    holds: bool = False  # the boxes and the plot take no input until the next task is posed


@dataclass(frozen=True)
class Download:
    figure: Json
    format: str
    scale: int


@dataclass(frozen=True)
class Order:
    """From a Streamlit page to the browser, which answers each with a `Report`."""

    id: int
    patch: Patch | None = None
    from_link: bool = False
    download: Download | None = None


@dataclass(frozen=True)
class Report:
    """From the browser to a Streamlit page."""

    question: Question
    session: str  # whose orders `obeyed` counts
    obeyed: int
    solved: list[str]  # the exercises
    has_socket: bool
    home: str  # the app's address, as the browser reaches it
