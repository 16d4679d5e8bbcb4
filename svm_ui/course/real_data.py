"""Lesson 8: real data, with all its features."""

from functools import partial

import numpy as np

from svm_core import Gaussian, Kernel, Linear
from svm_core.files.writing.scikit import BREAST_CANCER, scikit_code
from svm_core.theory import real_data
from svm_core.theory.generalisation import Trial
from svm_core.theory.real_data import DARKEST, SIDE, WIDTHS, Task, breast_cancer
from svm_core.theory.search import Tally
from svm_ui.course.bookends import add_recap
from svm_ui.drawing import charts, marks
from svm_ui.drawing.charts import axis, pairs
from svm_ui.drawing.controls import knob_choice, knob_slider, knob_switch
from svm_ui.drawing.images import PITCH, Sheet
from svm_ui.drawing.numbers import out_of, percent
from svm_ui.drawing.picture import Layout, Picture
from svm_ui.drawing.search import cell_name, error_map, searched, typed_gaussians, typed_values
from svm_ui.drawing.solving import Solver
from svm_ui.drawing.step import Chapter
from svm_ui.state.knobs import Knobs

LESSON = Chapter("real_data")
step = partial(LESSON.step, example={}, layout=Layout.CHART, tools=frozenset())

PAIRS = {f"{a} or {b}": (a, b) for a, b in [(3, 8), (1, 8), (4, 9), (7, 9), (0, 1)]}
PIXEL_COUNTS = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64)
COSTS = [0.1, 1.0, 10.0, 100.0, 1000.0]
MOST_SHOWN = 36  # support vectors
DIGITS_CREDIT = "Data: Alpaydin and Kaynak, UCI Machine Learning Repository."
TUMOURS_CREDIT = "Data: Wolberg, Street and Mangasarian, UCI Machine Learning Repository."


def _digits(picture: Picture, knobs: Knobs) -> tuple[Task, tuple[int, int]]:
    pair = PAIRS[knob_choice(picture.controls, knobs, "pair", "Digits", {k: k for k in PAIRS})]
    picture.fill(plus=pair[0], minus=pair[1])
    picture.credit = DIGITS_CREDIT
    return real_data.digits(*pair), pair


def _tested(
    solver: Solver, task: Task, kernel: Kernel, C: float = 1, scales: bool = False
) -> Trial:
    return task.tested(partial(solver.solve, kernel, C), scales)


def _fill_errors(picture: Picture, result: Trial) -> None:
    picture.fill(training_errors=out_of(len(result.solution.errors), len(result.solution.t)))
    picture.fill(test_errors=out_of(result.test_errors, len(result.test_t)))


@step("start")
def start(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    task, sheet = real_data.digits(3, 8), Sheet(92, 50)
    first = int(np.argmax(task.t))
    sheet.title("One point: 64 features", 0, 2)
    sheet.images("one image", 0.75 * task.X[first] / DARKEST, 0, 5, zoom=5.5)
    down, across = np.divmod(np.arange(SIDE * SIDE), SIDE)
    middles = np.array([0, 5]) + 5.5 * (pairs(across, down) + 0.5)
    values = [f"{value:.0f}" for value in task.X[first]]
    sheet.traces.append(marks.texts("pixels", middles, values, marks.INK, 12))
    sheet.title("Digit 3 in blue, 8 in orange", 48, 2)
    sheet.images("examples", (task.t[:, None] * task.X)[:25] / DARKEST, 48, 5, columns=5)
    picture.chart = sheet.chart(
        "Small images of handwritten 3s and 8s, one with its pixels' values."
    )
    picture.credit = DIGITS_CREDIT


@step("all-features")
def all_features(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    count = int(knob_slider(picture.controls, knobs, "pixels", "Pixels", PIXEL_COUNTS, 2))
    task, _ = _digits(picture, knobs)
    order = real_data.most_telling_first(task)
    counts = [k for k in PIXEL_COUNTS if k < count] + [count]
    results = [_tested(solver, task.only(order[:k]), Linear()) for k in counts]
    _fill_errors(picture, results[-1])
    picture.fill(pixels=count)

    shares = pairs(counts, [each.test_errors / len(task.test_t) for each in results])
    used = np.isin(np.arange(SIDE * SIDE), order[:count]).reshape(SIDE, SIDE) * 1.0
    inset = {"xaxis": "x2", "yaxis": "y2", "zmin": 0, "zmax": 1, "xgap": 1, "ygap": 1}
    colours = [[0, marks.GRID], [1, marks.ACCENT]]
    bare = {
        "showticklabels": False,
        "showgrid": False,
        "showline": False,
        "ticks": "",
        "constrain": "domain",
    }
    picture.chart = charts.chart(
        "The test error against the number of pixels that the machine may use.",
        [
            marks.line("test error", shares, marks.INK, 2.5),
            marks.dots("tried", shares, marks.INK, 7),
            marks.dots("now", shares[-1], marks.ACCENT, 14),
            charts.heatmap(used, name="pixels used", colorscale=colours, **inset),
        ],
        axis("Pixels used", type="log", range=[-0.08, 1.88], tickvals=2 ** np.arange(7)),
        axis("Test error", tickformat=".0%", range=[-0.005, 0.21]),
        xaxis2=axis("The pixels used", domain=[0.66, 0.98], anchor="y2", **bare),
        yaxis2=axis(domain=[0.58, 1], anchor="x2", autorange="reversed", scaleanchor="x2", **bare),
    )


@step("weights")
def weights(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    task, (plus, minus) = _digits(picture, knobs)
    result = _tested(solver, task, Linear())
    w, count = result.solution.w, len(task.test_t)
    n = (
        int(knob_slider(picture.controls, knobs, "image", "Test image", [*range(1, count + 1)], 1))
        - 1
    )
    x, t, y = task.test_X[n], task.test_t[n], float(result.test_y[n])
    sheet, pitch = Sheet(29, 10), 10.4
    feet = np.vstack(
        [
            sheet.images("weights", w / np.abs(w).max(), 0, 0.5),
            sheet.images("test image", x / DARKEST, pitch, 0.5, is_signed=False),
            sheet.images("terms", w * x / np.abs(w * x).max(), 2 * pitch, 0.5),
        ]
    )
    signs = pairs((feet[:-1, 0] + feet[1:, 0]) / 2, 4.5)
    sheet.traces.append(marks.texts("signs", signs, ["×", "="], marks.INK, 26))
    truth = f"A test image, of the digit {plus if t > 0 else minus}"
    sheet.captions(feet + np.array([0, 0.25]), ["The weights @w", truth, "Each pixel's vote"])
    picture.chart = sheet.chart("The weights as an image, a test image, and their product.")
    total, b = round(float(w @ x), 2), round(result.solution.b, 2)
    picture.fill(total=total, b=b, y=round(total + b, 2), predicted=plus if y > 0 else minus)
    picture.in_decimals = True


@step("support-vectors")
def support_vectors(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    task, (plus, minus) = _digits(picture, knobs)
    kernels = {"linear": Linear(), "gaussian": Gaussian(task.typical_width(False))}
    name = knob_choice(picture.controls, knobs, "kind", "Kernel", {k: k.title() for k in kernels})
    result = _tested(solver, task, kernels[name])
    solution, wrong = result.solution, np.flatnonzero(result.predicted != task.test_t)
    shown = np.argsort(-solution.alpha, kind="stable")[: min(len(solution.support), MOST_SHOWN)]
    inked = task.t[:, None] * task.X / DARKEST

    count, sheet = len(solution.support), Sheet(12 * PITCH, 54)
    which = f"{len(shown)} of the " * (len(shown) < count)
    sheet.title(f"{which}{count} support vectors, the most influential first", 0, 2)
    sheet.images("support vectors", inked[shown], 0, 4.5, columns=12)
    sheet.title(
        "The test images that are misread" if len(wrong) else "No test image is misread", 0, 35
    )
    mistakes = (task.test_t[:, None] * task.test_X)[wrong[:8]] / DARKEST
    feet = sheet.images("mistakes", mistakes, 0, 37.5, columns=8, zoom=1.5)
    read_as = [f"as {minus if t > 0 else plus}" for t in task.test_t[wrong[:8]]]
    sheet.captions(feet + np.array([0, 0.8]), read_as)
    picture.chart = sheet.chart("The support vectors and the mistakes, as images.")
    _fill_errors(picture, result)
    picture.fill(supporters=f"{len(solution.support)} of {len(task.t)}")


@step("scale")
def scale(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    task, picture.credit = breast_cancer(), TUMOURS_CREDIT
    scales = knob_switch(picture.controls, knobs, "standardise", "Standardise", "every feature")
    variances = np.ones(len(task.features)) if scales else task.spreads**2
    shares = variances / variances.sum()
    search = task.search([Gaussian(task.typical_width(scales))], [1], scales)
    tally = search.tally([search.outcome(solver.solve, job) for job in range(search.fits)])
    order = np.arange(len(shares))
    bars = charts.bars("share", order, shares, marks.ACCENT, yhoverformat=".2%")
    picture.chart = charts.chart(
        "Each feature's share of the squared distance between two tumours.",
        [bars],
        axis(tickvals=order, ticktext=task.features, tickangle=-70, tickfont={"size": 10.5}),
        axis("Share of the distance", tickformat=".0%", range=[0, 0.75]),
    )
    picture.fill(errors=out_of(tally.least, search.tested))
    picture.fill(machine=picture.notation.text(cell_name(picture.notation, tally.best[0])))
    picture.fill(two_largest=percent(np.sort(shares)[-2:].sum(), 1))


def _search(picture: Picture, knobs: Knobs, solver: Solver, asks: bool = False) -> Tally:
    """Only the step that `asks` lets the grid be changed."""
    task, picture.credit = breast_cancer(), TUMOURS_CREDIT
    controls, knobs = (picture.controls, knobs) if asks else ([], Knobs())
    costs = typed_values(controls, knobs, "costs", "Values of C", COSTS) or COSTS
    sigmas = [task.typical_width(True) * width for width in WIDTHS]
    kernels = typed_gaussians(controls, knobs, picture.notation, sigmas)
    tally = searched(solver, task.search(kernels, costs, standardise=True))
    picture.chart = error_map(picture.notation, tally, None)
    picture.fill(cells=tally.errors.size, fits=tally.search.fits, best="…", least="…")
    if tally.best:
        picture.fill(best=picture.notation.text(cell_name(picture.notation, tally.best[0])))
        picture.fill(least=out_of(tally.least, tally.search.tested))
    return tally


@step("search")
def search(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    _search(picture, knobs, solver, asks=True)


@step("test")
def fit_and_test(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    stops = [k / 10 for k in range(-20, 21)]
    threshold = knob_slider(picture.controls, knobs, "threshold", "Threshold", stops, 0)
    picture.fill(test_errors="…", missed="…", alarms="…")
    if not (best := _search(picture, knobs, solver).best):
        return
    result = _tested(solver, breast_cancer(), *best[0], scales=True)
    y, t = result.test_y, result.test_t
    is_wrong = (y > threshold) != (t > 0)
    picture.fill(test_errors=out_of(int(is_wrong.sum()), len(t)))
    picture.fill(missed=int((is_wrong & (t > 0)).sum()), alarms=int((is_wrong & (t < 0)).sum()))
    at = pairs(y, t + np.random.default_rng(0).uniform(-0.6, 0.6, len(t)))
    crosses = marks.dots("wrong", at[is_wrong], marks.INK, 11, "x-thin", (marks.INK, 2), True)
    picture.chart = charts.chart(
        "The score of each tumour in the test set, by its true class.",
        [*charts.class_dots(at, t, 10), crosses],
        axis("Score, with the threshold in purple"),
        axis(tickvals=[-1, 1], ticktext=["Truly<br>benign", "Truly<br>malignant"], showgrid=False),
        shapes=[charts.upright(threshold)],
    )


def the_code(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    tally = _search(picture, knobs, solver)
    if tally.best:
        picture.words.code = scikit_code(tally, BREAST_CANCER)


add_recap(LESSON, {}, the_code, layout=Layout.CHART)
