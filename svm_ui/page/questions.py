"""Menus that show what was taken where that is clear, and stay empty and marked where it is not."""

from collections.abc import Sequence
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

ANSWERS = "answers"
MARK = " :orange-badge[choose]"


class Questions:
    """The visitor's answers about one file. They are kept here, not in the menus, so that an
    answer outlives a change to its menu's options.

    Answers on one `topic` exclude each other: a column cannot be both x and y.
    """

    def __init__(self, source: str) -> None:
        self.answers: dict[tuple[str, str], Any] = st.session_state.setdefault(
            ANSWERS, {}
        ).setdefault(source, {})
        self.open: list[str] = []

    @staticmethod
    def forget() -> None:
        st.session_state.pop(ANSWERS, None)

    def answer(self, topic: str, title: str, options: Sequence[str]) -> str | None:
        given = self.answers.get((topic, title))
        return given if given in options else None

    def one(
        self,
        place: DeltaGenerator,
        topic: str,
        title: str,
        options: Sequence[str],
        taken: str | None,
        question: str,
    ) -> str | None:
        """The answer, or else what was `taken`. With neither, the question is open."""
        value = self.answer(topic, title, options) or taken
        menu = self._menu(topic, title, value, question, value is None)
        place.selectbox(options=options, index=None if value is None else 0, **menu)
        return value

    def several(
        self, topic: str, title: str, options: Sequence[str], most: int, question: str
    ) -> list[str]:
        """Two or more of the options: at first all, if there is room for all."""
        given = self.answers.get((topic, title), options if len(options) <= most else [])
        values = [each for each in given if each in options]
        menu = self._menu(topic, title, values, question, len(values) < 2)
        st.multiselect(options=options, max_selections=most, **menu)
        return values if len(values) >= 2 else []

    def _menu(
        self, topic: str, title: str, value: object, question: str, is_open: bool
    ) -> dict[str, Any]:
        key = f"question {title}"
        st.session_state[key] = value
        if is_open:
            self.open.append(question)

        def remember() -> None:
            chosen = st.session_state[key]
            for place, given in list(self.answers.items()):
                if place[0] == topic and given == chosen:
                    del self.answers[place]
            self.answers[topic, title] = chosen

        return {
            "label": title + MARK * is_open,
            "key": key,
            "on_change": remember,
            "placeholder": "Not chosen",
        }
