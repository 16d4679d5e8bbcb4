"""The whole derivation, to read or to print."""

import streamlit as st

from svm_ui.canvas.component import mount
from svm_ui.course import DERIVATION
from svm_ui.course.derivation import sheets

st.title(DERIVATION.title, anchor=False)
mount("sheet", "sheet", {"sheets": sheets(), "asked": st.query_params.get("notation", "")[:40]})
