"""The baseline: the app as it is usually written, with scikit-learn and a full rerun."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from sklearn.svm import SVC

from svm_core.datasets import DATASETS

X, classes = DATASETS["moons"].make(int(st.query_params["n"]), 0.4, seed=7)
st.session_state["edits"] = st.session_state.get("edits", 0) + st.button("Edit")
X[0] += 0.01 * st.session_state["edits"]

model = SVC(gamma=2, C=1).fit(X, classes)
xs, ys = np.linspace(-4, 4, 200), np.linspace(-3, 3, 200)
z = model.decision_function(np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2))
levels = {"start": -1, "end": 1, "size": 1}
figure = go.Figure(go.Contour(x=xs, y=ys, z=z.reshape(200, 200), contours=levels, showscale=False))
for points in (X[classes == 0], X[classes == 1], model.support_vectors_):
    figure.add_scatter(x=points[:, 0], y=points[:, 1], mode="markers")
st.plotly_chart(figure.update_layout(title=f"Edit {st.session_state['edits']}"), key="plot")
