"""The pages, in the order of the menu. Each is a Markdown file beside a Python file."""

from svm_ui.course import (
    duality,
    kernels,
    many_classes,
    margin,
    playground,
    primal_vs_dual,
    real_data,
    soft_margin,
    solver,
    support_vectors,
)
from svm_ui.drawing.step import Chapter
from svm_ui.exercises import view as exercises
from svm_ui.homework import view as homework

COURSE = [
    playground.PAGE,
    primal_vs_dual.PAGE,
    margin.LESSON,
    duality.LESSON,
    support_vectors.LESSON,
    kernels.LESSON,
    soft_margin.LESSON,
    solver.LESSON,
    many_classes.LESSON,
    real_data.LESSON,
    exercises.PAGE,
]
SYLLABUS, DERIVATION = Chapter("course"), Chapter("derivation")  # pages to read, with no steps
HOMEWORK, SET_PROBLEM = homework.PAGE, Chapter("set_problem", "homework")
CHAPTERS = {chapter.name: chapter for chapter in COURSE}
STEPS = {step.view: step for chapter in [*COURSE, HOMEWORK] for step in chapter.steps}
