"""A lecturer makes a problem, from a scene or from the exercises."""

import streamlit as st

from svm_core import SVMError
from svm_ui.course import SET_PROBLEM
from svm_ui.drawing.markup import read
from svm_ui.homework.problem import from_token
from svm_ui.page import words
from svm_ui.page.setting import hand_out, problem_form

st.title(SET_PROBLEM.title, anchor=False)
with st.container(width=words.READING_WIDTH):
    st.markdown(read(SET_PROBLEM.name).introduction)
    try:
        if token := st.query_params.get("problem"):
            hand_out(from_token(token))
        else:
            problem_form()
    except SVMError as error:
        words.refuse(error)
