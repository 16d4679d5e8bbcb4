"""Menus that show what was taken where that is clear, and stay empty and marked where it is not."""

from collections.abc import Mapping
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

Options = Mapping[Any, str]  # each value, and how the menu shows it
Answers = dict[tuple[str, str], Any]  # by topic and title

MARK = " :orange-badge[choose]"


def answers_about(source: str, lines: set[str]) -> Answers:
    """They outlive an edit, which leaves half the lines or more, but not another table."""
    before, answers = st.session_state.get(f"answers to {source}", (set(), {}))
    kept: Answers = answers if 2 * len(before & lines) >= len(before) else {}
    st.session_state[f"answers to {source}"] = lines, kept
    return kept


class Questions:
    """The visitor's answers about one table, and the questions that are still open.

    The answers are kept here, not in the menus, so that they outlive a change to a menu's options
    or to their names.
    """

    def __init__(self, answers: Answers, prefix: str = "") -> None:
        self.answers = answers
        self.prefix = prefix  # of each menu's title, which tells two tables' menus apart
        self.open: list[str] = []
        self.part = ""  # the sheet or the variables that were read

    def answer(self, topic: str, title: str, options: Options) -> Any:
        given = self.answers.get((topic, title))
        return given if given in options else None

    def one(
        self,
        place: DeltaGenerator,
        topic: str,
        title: str,
        options: Options,
        taken: Any,
        question: str,
        partner: str = "",
    ) -> Any:
        """The answer, or else what was `taken`. With neither, the question is open.

        To choose what the `partner` menu was set to swaps the two, as with x and y.
        """
        value = self.answer(topic, title, options)
        value = taken if value is None else value
        menu = self._menu(title, options, value, question if value is None else None)

        def remember() -> None:
            chosen = self.answers[topic, title] = st.session_state[menu["key"]]
            if self.answers.get((topic, partner)) == chosen:
                self.answers[topic, partner] = value

        place.selectbox(index=None if value is None else 0, on_change=remember, **menu)
        return value

    def several(self, topic: str, title: str, options: Options, most: int, question: str) -> Any:
        """Two or more of the options: at first all, if there is room for all."""
        given = self.answers.get((topic, title), options if len(options) <= most else [])
        values = [each for each in given if each in options]
        menu = self._menu(title, options, values, question if len(values) < 2 else None)

        def remember() -> None:
            self.answers[topic, title] = st.session_state[menu["key"]]

        st.multiselect(max_selections=most, select_all=False, on_change=remember, **menu)
        return values

    def _menu(self, title: str, options: Options, value: Any, asked: str | None) -> dict[str, Any]:
        title = self.prefix + title
        key = f"{title} {hash(tuple(options.items()))}"  # a menu does not notice renamed options
        st.session_state[key] = value
        if asked is not None:
            self.open.append(asked)
        return {
            "label": title if asked is None else title + MARK,
            "options": list(options),
            "format_func": options.get,
            "placeholder": "Not chosen",
            "key": key,
        }
