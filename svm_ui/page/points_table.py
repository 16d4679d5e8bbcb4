"""The points as a table that can be edited."""

import numpy as np
import pandas as pd
import streamlit as st

from svm_core import BadData
from svm_ui.page import words
from svm_ui.page.menus import opened
from svm_ui.state.messages import Patch
from svm_ui.state.scene import Json, Scene, fitted_view, points_patch
from svm_ui.state.session import Session

CLASSES = ["+1", "−1", "C", "D", "E", "F"]


def edited(scene: Scene, frame: pd.DataFrame) -> Json:
    """The patch that makes the scene match the table. Rows still being typed are left out."""
    rows = frame[["x", "y", "label"]].dropna()
    points = rows[["x", "y"]].to_numpy(float)
    patch = points_patch(
        points, np.array([CLASSES.index(name) for name in rows["label"]], dtype=int)
    )
    left, right, bottom, top = scene.view
    if ((points < [left, bottom]) | (points > [right, top])).any():
        patch["view"] = patch["home"] = list(fitted_view(points, scene.scaling))
    Scene.from_json(scene.to_json() | patch)
    return patch


def points_table(session: Session) -> None:
    if not (found := opened(session, "Table", "table-menu")):
        st.session_state.pop("table", None)
        return
    menu, report = found
    scene = session.scene_after_orders(report)
    now = points_patch(scene.points, scene.labels)
    # The editor holds changes against the rows it began with. It begins anew only when the points
    # change by another hand, so that typing is never interrupted.
    table = st.session_state.setdefault("table", {"shows": None})
    if table["shows"] != now:
        names = [CLASSES[k] for k in scene.labels]
        rows = pd.DataFrame({"x": now["x"], "y": now["y"], "label": pd.Series(names, dtype=object)})
        st.session_state["tables"] = st.session_state.get("tables", 0) + 1
        table.update(shows=now, rows=rows.astype({"x": float, "y": float}))
    with menu.container(width=380):
        frame = st.data_editor(
            table["rows"],
            key=f"table-{st.session_state['tables']}",
            num_rows="dynamic",
            hide_index=True,
            column_config={
                "x": st.column_config.NumberColumn(scene.axes[0], format="plain"),
                "y": st.column_config.NumberColumn(scene.axes[1], format="plain"),
                "label": st.column_config.SelectboxColumn(
                    "Class",
                    options=CLASSES[: max(2, scene.labels.max(initial=0) + 1)],
                    default="+1",
                ),
            },
        )
        try:
            patch = edited(scene, frame)
        except BadData as error:
            words.refuse(error)
            return
    if (typed := {key: patch[key] for key in now}) != now:
        table["shows"] = typed
        session.send(Patch("renumber", patch))
