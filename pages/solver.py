"""Lesson 6: inside a solver."""

import inspect

import streamlit as st

from svm_core.theory.smo import smo
from svm_ui.canvas.component import Step
from svm_ui.page.course import link_to
from svm_ui.page.frame import lesson
from svm_ui.page.words import READING_WIDTH
from svm_ui.views import solver

STEP = Step(
    solver.smo,
    question="How is the dual really solved?",
    task="Two multipliers at a time. They slide along a line to the top of a parabola (the small "
    "ring), unless their grey box stops them first. Step through it, or press Play.",
    notice=r"This is **sequential minimal optimisation** (SMO). One multiplier cannot move alone, "
    r"because $\sum_@n @a_@n @t_@n$ must stay 0, but two can. Every step raises the dual. The "
    r"primal "
    "bound jumps about, and is infinite while a hard margin is broken, so the chart keeps the "
    "best so far. When the two meet, the answer is proved. Below are this step, and the whole "
    "method.",
    formulas=[
        r"(@a_{«i»},\ @a_{«j»}):\ «start»\to«end» \qquad \text{step wanted } «wanted» \qquad "
        r"\text{taken } «taken»"
    ],
)

lesson("solver", [STEP])
st.code(inspect.getsource(smo), width=READING_WIDTH, wrap_lines=True)
link_to("many_classes")
