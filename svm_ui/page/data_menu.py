"""The menu of built-in data sets."""

import streamlit as st

from svm_core.datasets import DATASETS
from svm_ui.state.messages import Patch
from svm_ui.state.patches import dataset_patch
from svm_ui.state.scene import MAX_POINTS, TEST_SET
from svm_ui.state.session import Session

SIZES = [10, 20, 30, 50, 80, 100, 160, 300, 500, 1000, 3000, MAX_POINTS]


def data_menu(session: Session) -> None:
    menu = st.popover("Data sets", key="data-menu", on_change="rerun")
    if not menu.open:
        return
    chosen = st.session_state

    def load() -> None:
        chosen["loaded"] = name = chosen["dataset"] or chosen["loaded"]
        chosen["dataset"] = name  # pressing the chosen one again reloads it
        dataset = DATASETS[name]
        chosen["size"], chosen["noise"], chosen["seed"] = dataset.size, dataset.noise or 0.0, 0
        session.send(Patch("load", dataset_patch(name)))

    def resample() -> None:
        patch = dataset_patch(chosen["dataset"], chosen["size"], chosen["noise"], chosen["seed"])
        kept = (
            "x",
            "y",
            "labels",
            "view",
            "home",
            "scaling",
            "axes",
            "classes",
            "credit",
            "dimensions",
        )
        session.send(Patch("load", {key: patch[key] for key in (*kept, *TEST_SET)}))

    with menu.container(width=430):
        name = st.pills(
            "Replace the points. Undo brings yours back.",
            DATASETS,
            format_func=lambda name: DATASETS[name].title,
            key="dataset",
            on_change=load,
            persist_state="session",
        )
        if name and DATASETS[name].noise is not None:
            sizes = sorted({*SIZES, DATASETS[name].size})
            st.select_slider(
                "Points", sizes, key="size", on_change=resample, persist_state="session"
            )
            st.slider(
                "Noise",
                0.0,
                1.5,
                step=0.01,
                key="noise",
                on_change=resample,
                persist_state="session",
            )
            st.number_input(
                "Seed", 0, 10**6, key="seed", on_change=resample, persist_state="session"
            )
