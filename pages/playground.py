"""The playground: place points, and watch the machine follow."""

import streamlit as st

from svm_ui.canvas.component import canvas
from svm_ui.course.playground import PAGE
from svm_ui.drawing.markup import read
from svm_ui.page.frame import heading
from svm_ui.page.navigation import link_to

session = heading(PAGE, "SVM Lab playground")
with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
    st.markdown(read(PAGE.name).introduction, width="content")
    link_to("course", ":primary[**Start the course**]")
canvas(session, PAGE)
link_to("primal_vs_dual", "Compare the primal with the dual")
