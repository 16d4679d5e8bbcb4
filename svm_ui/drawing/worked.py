"""The worked solution, as the canvas shows it."""

import html
import re

from svm_core import Solution
from svm_core.files.writing.worked import SYMBOLS, worked_steps
from svm_core.repair import unrepaired
from svm_ui.drawing.markup import maths_html
from svm_ui.drawing.picture import Picture
from svm_ui.drawing.settings import kernel_latex

MARKS = {symbol: f"@{symbol}" for symbol in SYMBOLS}


def write_worked_solution(picture: Picture, solution: Solution) -> None:
    notation = picture.notation
    kernel = kernel_latex(notation, unrepaired(solution.kernel))
    for step in worked_steps(solution, kernel, MARKS):
        words = "".join(
            maths_html(part, notation) if k % 2 else html.escape(part)
            for k, part in enumerate(re.split(r"\\[()]", step.words))
        )
        formulas = "".join(maths_html(each, notation, display=True) for each in step.formulas)
        picture.words.worked.append(f"<h3>{step.title}</h3><p>{words}</p>{formulas}")
