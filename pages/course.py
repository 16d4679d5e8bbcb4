"""The syllabus, with the visitor's progress."""

import streamlit as st

from svm_ui.canvas.component import mount
from svm_ui.course import SYLLABUS
from svm_ui.course.path import syllabus
from svm_ui.drawing.markup import read
from svm_ui.page.navigation import link_to
from svm_ui.page.words import READING_WIDTH

st.title(SYLLABUS.title, anchor=False)
st.markdown(read(SYLLABUS.name).introduction, width=READING_WIDTH)
mount("syllabus", "syllabus", syllabus())
link_to("derivation", "The whole derivation, on one page to print")
