"""Lesson 6: inside a solver."""

import inspect

import streamlit as st

from svm_core.theory.smo import smo
from svm_ui.canvas.component import copyable
from svm_ui.page.frame import lesson
from svm_ui.page.words import READING_WIDTH

lesson("solver")
source = inspect.getsource(smo)
copyable("smo", source, "the code", is_shown=False)
st.code(source, width=READING_WIDTH, wrap_lines=True)
