"""One question to the room, from its opening to its solution. Its answers are held in memory."""

import secrets
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, Literal

from svm_core import BadData
from svm_ui.drawing.notation import Notation
from svm_ui.drawing.payload import dumps
from svm_ui.drawing.picture import Layout, Picture
from svm_ui.room.figure import figure
from svm_ui.state.scene import Json, Scene

MAX_ANSWERS = 500

Phase = Literal["open", "closed", "revealed"]
PHASES: tuple[Phase, ...] = ("open", "closed", "revealed")
Place = tuple[float, float]


@dataclass(frozen=True)
class Answer:
    """A line's two ends, in the axes' own units; or the chosen points, or the chosen option."""

    ends: tuple[Place, Place] | None = None
    chosen: tuple[int, ...] = ()


class TooLate(BadData):
    """The question takes no more answers."""


@dataclass(eq=False)
class Poll(ABC):
    kind: ClassVar[str]
    instruction: ClassVar[str]  # how to answer on a phone

    scene: Scene
    notation: Notation
    text: str
    setting: str = ""  # the machine that the question is about

    id: str = field(default_factory=lambda: secrets.token_hex(6), init=False)
    phase: Phase = field(default="open", init=False)
    answers: dict[str, Answer] = field(default_factory=dict, init=False)  # by each browser's token
    chart: str | None = field(default=None, init=False)  # as JSON, for the projector alone
    _shown: Json | None = field(default=None, init=False)

    @abstractmethod
    def accepted(self, answer: Answer) -> Answer | None:
        """The part of it that answers this question. With None, the browser has no answer."""

    @abstractmethod
    def draw(self, picture: Picture) -> Json:
        """Draw what may be seen in this phase. Returns what else the screens need."""

    @abstractmethod
    def verdict(self, answer: Answer) -> str:
        """How close it came. This is told only once the solution is revealed."""

    def take(self, token: str, answer: Answer) -> None:
        if self.phase != "open":
            raise TooLate("The question closed before this answer arrived.")
        if (accepted := self.accepted(answer)) is None:
            self.answers.pop(token, None)
        elif token in self.answers or len(self.answers) < MAX_ANSWERS:
            self.answers[token] = accepted
        else:
            raise TooLate(f"This question has {MAX_ANSWERS} answers, and can take no more.")

    def move_to(self, phase: Phase, right: int | None = None) -> None:
        """It only ever goes forward, so a repeated or a late order does no harm."""
        if PHASES.index(phase) > PHASES.index(self.phase):
            self.phase, self._shown = phase, None

    @property
    def version(self) -> str:
        return f"{self.id}-{self.phase}"

    @property
    def shown(self) -> Json:
        """What the projector and every phone show. It is drawn once for each phase."""
        if self._shown is None:
            picture = Picture(self.scene, self.notation, Layout.SCENE, frozenset())
            extras = self.draw(picture)
            self._shown = {
                "id": self.id,
                "kind": self.kind,
                "phase": self.phase,
                "text": self.text,
                "setting": self.setting,
                "instruction": self.instruction,
                "figure": figure(picture) if len(picture.scene.t) else None,
                "hasChart": picture.chart is not None,
                **extras,
            }
            self.chart = self.notation.text(dumps(picture.chart)) if picture.chart else None
        return self._shown

    def own_part(self, token: str) -> Json:
        """What only this browser is told."""
        verdict = self._verdicts.get(token, "") if self.phase == "revealed" else ""
        return {"answer": self.answers.get(token), "verdict": verdict}

    @cached_property
    def _verdicts(self) -> dict[str, str]:
        """Worked out once, since every phone goes on asking each second."""
        return {token: self.notation.text(self.verdict(a)) for token, a in self.answers.items()}


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
