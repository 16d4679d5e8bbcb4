"""A problem as a LaTeX sheet to print. It holds the questions, and nothing that was solved."""

from collections.abc import Iterator

import numpy as np

from svm_core.files.writing.latex import as_text
from svm_ui.drawing.names import class_names
from svm_ui.drawing.notation import notation_named
from svm_ui.drawing.plot import ticks
from svm_ui.drawing.posing import machine_in_words, point_columns
from svm_ui.exercises import EXERCISES
from svm_ui.exercises.task import Task
from svm_ui.homework.problem import Problem
from svm_ui.state.scene import Scene, corners

OPENING = r"""\documentclass{article}
\usepackage[margin=25mm]{geometry}
\setlength{\parindent}{0pt}
\setlength{\parskip}{1.5ex}
\begin{document}"""
HAND_IN = (
    "To hand it in, open the link that came with this sheet, or open the problem's file under "
    "Homework in SVM Lab. Enter your answers, and save your answer file."
)
OWN_NUMBERS = "The numbers are different for each student. You get yours when you type your name."
PLOT = np.array([100, 75])  # millimetres
MOST_NUMBERED = 30
ROWS = 12  # in each block of the table


def sheet(problem: Problem) -> str:
    notation = notation_named(problem.notation)
    blocks = [OPENING, rf"\section*{{{as_text(problem.title)}}}", r"Name: \hrulefill"]
    blocks += [as_text(line) for line in problem.question.splitlines() if line.strip()]
    if problem.asks:
        scene = problem.shown
        questions = [task.prompt for task in problem.tasks("").values()]
        blocks += [as_text(notation.text(machine_in_words(scene, notation))), *_plot(scene)]
        blocks.append(
            _table({notation.text(k): cells for k, cells in point_columns(scene).items()})
        )
    else:
        kinds = map(EXERCISES.__getitem__, problem.exercises)
        questions = [kind.outline or str(kind.prompt) for kind in kinds]
        blocks.append(OWN_NUMBERS)
    for title, question in zip(problem.titles, questions, strict=True):
        title, question = (as_text(notation.text(each)) for each in (title, question))
        blocks.append(rf"\textbf{{{title}.}} {question}")
    blocks += [as_text(Task.precision)] * any(task.entries for task in problem.tasks("").values())
    return "\n\n".join([*blocks, HAND_IN, "\\end{document}\n"])


def _table(columns: dict[str, list[str]]) -> str:
    head, *rows = (
        " & ".join(f"{{{as_text(cell)}}}" for cell in row)
        for row in (columns, *zip(*columns.values(), strict=True))
    )
    blocks = (
        rf"\begin{{tabular}}[t]{{{'r' * len(columns)}}} {head} \\ \hline"
        + "".join(f"\n{row} \\\\" for row in rows[start : start + ROWS])
        + "\n\\end{tabular}"
        for start in range(0, len(rows), ROWS)
    )
    return "\\begin{center}\\small\\lineskip=2ex\n" + "\\quad\n".join(blocks) + "\n\\end{center}"


def _plot(scene: Scene) -> Iterator[str]:
    (low, high), is_line = corners(scene.view), scene.dimensions == 1
    size = PLOT * [1, 0.2 if is_line else 1]
    width, height = size

    def put(x: float, y: float, what: str, side: str = "") -> str:
        return rf"\put({x:.2f},{y:.2f}){{\makebox(0,0){f'[{side}]' * bool(side)}{{{what}}}}}"

    lines = [rf"\put(0,0){{\framebox({width:g},{height:g}){{}}}}"]
    for value, text in ticks(low[0], high[0]):
        x = (value - low[0]) / (high[0] - low[0]) * width
        lines += [put(x, 0, r"\rule{.4pt}{1.5mm}", "b"), put(x, -3, as_text(text))]
    for value, text in [] if is_line else ticks(low[1], high[1]):
        y = (value - low[1]) / (high[1] - low[1]) * height
        lines += [put(0, y, r"\rule{1.5mm}{.4pt}", "l"), put(-1.5, y, as_text(text), "r")]
    shapes = r"\(\bullet\)", r"\framebox(1.6,1.6){}"
    for n, (x, y) in enumerate((scene.plotted - low) / (high - low) * size):
        lines.append(put(x, y, shapes[int(scene.t[n] < 0)]))
        lines += [put(x + 1.3, y + 1.3, str(n + 1), "bl")] * (len(scene.t) <= MOST_NUMBERED)
    yield (
        "\\begin{center}\\footnotesize\\setlength{\\unitlength}{1mm}\n"
        f"\\begin{{picture}}({width:g},{height + 6:g})(0,-6)\n"
        + "\n".join(lines)
        + "\n\\end{picture}\n\\end{center}"
    )
    plus, minus = map(as_text, class_names(scene, many=False))
    axes = [
        f"The {way} axis is {as_text(name if name == usual else f'{usual}, {name}')}."
        for way, usual, name in zip(
            ("horizontal", "vertical"), ("x₁", "x₂"), scene.axes, strict=True
        )
    ]
    yield f"Dots are class {plus}, and squares are class {minus}. " + " ".join(
        [*axes[: scene.dimensions], as_text(scene.credit)]
    )
