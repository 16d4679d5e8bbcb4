"""Lesson 5: the soft margin, and generalisation."""

import math
from functools import partial

import numpy as np

from svm_core import Gaussian, Kernel, Solution, SVMError
from svm_core.arrays import Array
from svm_core.contours import Field, field_of
from svm_core.numerals import decimal
from svm_core.theory import generalisation, rivals
from svm_core.theory.generalisation import Split, Trial, nu, trial
from svm_ui.course.bookends import add_recap, add_start
from svm_ui.drawing import charts, marks
from svm_ui.drawing.charts import axis, pairs
from svm_ui.drawing.controls import Button, actions, even_stops, knob_slider, knob_switch
from svm_ui.drawing.dead_ends import Unsuited, draw_if_solvable, need_two_classes, solved
from svm_ui.drawing.lines import across_view, line_of
from svm_ui.drawing.machine import (
    draw_boundary,
    draw_errors,
    draw_field,
    draw_machine,
    draw_rings,
    machine_facts,
    margin_fact,
    point_size,
)
from svm_ui.drawing.marks import ACCENT, INK, MUTED, SYMBOLS
from svm_ui.drawing.numbers import as_decimal, percent
from svm_ui.drawing.picture import Layout, Machine, Picture
from svm_ui.drawing.search import error_name, grid_search, load_the_best
from svm_ui.drawing.settings import (
    cost_slider,
    gaussian_parameter,
    kernel_controls,
    machine_controls,
    margin_controls,
    parameter_sliders,
)
from svm_ui.drawing.solving import Solver
from svm_ui.drawing.step import DRAGGING, Chapter
from svm_ui.state.knobs import Knobs
from svm_ui.state.messages import Patch
from svm_ui.state.patches import OPENING, dataset_patch
from svm_ui.state.scene import as_box, corners

LESSON = Chapter("soft_margin", main="slack")

OUTLIER = OPENING | {
    key: [*OPENING[key], value] for key, value in (("x", -0.9), ("y", 0.9), ("labels", 0))
}
OVERLAP = dataset_patch("overlap", 24, 1.0, seed=4259)
BORDERLINE = dataset_patch("overlap", 24, 1.0, seed=6025)  # a point is right only by its own push
NOISY_MOONS = dataset_patch("moons", 100, 0.45, seed=92) | {"hard": False, "C": 10}
PATH_COSTS = np.geomspace(0.01, 1e4, 19)
TEST_SIGMAS = np.geomspace(0.05, 10, 16)
MAX_LEFT_OUT = 1500
SOFT_LINE = {"kernel": "linear", "hard": False}

add_start(LESSON, OVERLAP)
add_recap(LESSON, OVERLAP)


@LESSON.step("slack", OUTLIER, assumes={"kernel": "linear"})
def slack(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    picture.controls = margin_controls(picture.scene)
    need_two_classes(picture)
    solution = solver.solve()
    draw_machine(picture, solution)
    margin_fact(picture, solution)
    xi = solution.slack
    if not solution.flat:
        X, t, line = solution.X[xi > 0], solution.t[xi > 0], line_of(solution)
        strokes, width = marks.segments(X, line.feet(X, t)), 2.5 if len(X) < 100 else 1
        picture.under.append(
            marks.of("ξ", marks.line("slack @ξ", strokes, SYMBOLS["ξ"], width, legend=True))
        )
    picture.fill(half_norm=solution.certificate.norm_squared / 2, C=as_decimal(solution.C))
    picture.mention(hard=picture.scene.hard, soft=not picture.scene.hard)
    picture.fill(slack=xi.sum(), objective=solution.objective)


def _inspected(picture: Picture, knobs: Knobs, default: int) -> int:
    """Ring the point that the learner has clicked."""
    n = picture.pick_one(knobs, "inspected", default)
    picture.over.append(marks.rings("chosen", picture.scene.X[n], ACCENT, 32, 3))
    return n


@LESSON.step("soft-dual", OVERLAP, Layout.WORKING, DRAGGING, {"hard": False})
def soft_dual(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    picture.controls = [cost_slider(picture.scene)]
    need_two_classes(picture)
    solution = solver.solve()
    draw_machine(picture, solution)
    n = _inspected(picture, knobs, int(np.argmax(solution.slack)))
    a, C = solution.alpha[n], solution.C
    picture.fill(n=n + 1, a=a, C=C, mu=C - a, xi=solution.slack[n])
    picture.in_decimals = True


@LESSON.step("hinge-and-box", OVERLAP, Layout.EQUALS, DRAGGING)
def hinge_and_box(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    picture.controls, picture.folded = margin_controls(picture.scene), kernel_controls(picture)
    need_two_classes(picture)
    solution = solver.solve()
    draw_machine(picture, solution)
    a, ty, C = solution.alpha, solution.ty, solution.C
    rows, n = charts.with_support(a, 200), _inspected(picture, knobs, 0)
    low, high, top = (
        min(-1, ty.min()) - 0.2,
        max(2, min(ty.max(), 5), ty[n]) + 0.3,
        min(C, 1.2 * a.max()),
    )
    steps = [(low, top), (1, top)] * bool(top == C) + [(1, top), (1, 0), (high, 0)]
    below = [
        marks.of("a", marks.line("allowed", np.array(steps), SYMBOLS["a"])),
        *charts.class_dots(pairs(ty, a)[rows], solution.t[rows], 7),
        marks.rings("chosen", pairs(ty[n], a[n]), ACCENT, 17, 2.5, legend=False),
    ]
    traces = [
        marks.of("ξ", marks.line("hinge", pairs([low, 1, high], [1 - low, 0, 0]), SYMBOLS["ξ"])),
        *charts.class_dots(pairs(ty, solution.slack)[rows], solution.t[rows], 7),
        marks.rings("chosen", pairs(ty[n], solution.slack[n]), ACCENT, 17, 2.5, legend=False),
        *(trace | {"yaxis": "y2"} for trace in below),
    ]
    picture.chart = charts.chart(
        "Each point's hinge loss, and its multiplier, against t times y.",
        traces,
        axis("@tₙ@y(xₙ)", range=[low, high], anchor="y2"),
        axis("Hinge loss @ξₙ", "ξ", domain=[0.55, 1]),
        yaxis2=axis("Multiplier @aₙ", "a", domain=[0, 0.45]),
    )
    picture.fill(
        safe=int((a == 0).sum()),
        free=len(solution.free),
        capped=int((a == C).sum()),
        C=as_decimal(C),
    )


@LESSON.step("logistic", OVERLAP, Layout.EQUALS, DRAGGING, SOFT_LINE)
def logistic(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    scene = picture.scene
    picture.controls = [cost_slider(scene)]
    need_two_classes(picture)
    solution, rival = solver.solve(), rivals.logistic_regression(scene.X, scene.t, scene.C)
    draw_machine(picture, solution)
    has_boundary = np.ptp(rival(scene.X)) > 1e-9
    if has_boundary:
        path = across_view(picture, rival, 0)
        picture.under.append(marks.line("logistic regression", path, ACCENT, 3, "dot", True))
    ty = np.linspace(-2, 4, 61)
    hinge = marks.line("hinge loss", pairs(ty, np.maximum(0, 1 - ty)), SYMBOLS["ξ"], 3, legend=True)
    log = marks.line("log loss", pairs(ty, rivals.log_loss(ty)), ACCENT, 3, "dot", True)
    picture.chart = charts.chart(
        "The hinge loss and the log loss, against t times y.",
        [marks.of("ξ", hinge), log],
        axis("@tₙ@y(xₙ)", dtick=1, **charts.RULED),
        axis("Loss"),
    )
    picture.fill(w=as_decimal(solution.w * (not solution.flat)), rival=rival.w * has_boundary)


@LESSON.step("along-c", OVERLAP, Layout.EQUALS, assumes={"hard": False})
def along_c(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    scene = picture.scene
    picture.controls, picture.folded = [cost_slider(scene)], kernel_controls(picture)
    shows_nu = knob_switch(picture.folded, knobs, "nu", "ν-SVM", "another way to set the cost")
    picture.mention(nu=shows_nu)
    need_two_classes(picture)
    solution = solver.solve()
    draw_machine(picture, solution)
    machine_facts(picture, solution)

    def measure(k: int) -> tuple[float, ...]:
        try:
            found = solver.trial(C=float(PATH_COSTS[k]))
        except SVMError:
            return (math.nan,) * 4
        return found.margin, len(found.support), nu(found) * len(scene.t), found.slack.sum()

    path = np.reshape(solver.gradually(("path", scene.kernel), len(PATH_COSTS), measure), (-1, 4))
    costs = PATH_COSTS[: len(path)]
    counts = [
        marks.of(
            "a", marks.line("support vectors", pairs(costs, path[:, 1]), SYMBOLS["a"], legend=True)
        ),
        marks.of(
            "ξ", marks.line("total slack", pairs(costs, path[:, 3]), SYMBOLS["ξ"], 2, "dot", True)
        ),
        *[marks.line("ν × points", pairs(costs, path[:, 2]), ACCENT, 2, "dash", True)] * shows_nu,
    ]
    traces = [
        marks.line("margin", pairs(costs, path[:, 0]), legend=True),
        *(trace | {"yaxis": "y2"} for trace in counts),
    ]
    picture.chart = charts.chart(
        "The margin, the support vectors and the total slack, against C.",
        traces,
        axis("C", type="log", range=[-2, 4], dtick=1, anchor="y2"),
        axis("Margin", domain=[0.6, 1], rangemode="tozero"),
        yaxis2=axis(domain=[0, 0.52], rangemode="tozero"),
        shapes=[charts.upright(scene.C)],
    )
    supporters = len(solution.support) / len(scene.t)
    picture.fill(
        half_norm=solution.certificate.norm_squared / 2, C=scene.C, slack=solution.slack.sum()
    )
    picture.fill(
        nu=as_decimal(nu(solution)),
        violators=float(np.mean(solution.ty < 1)),
        supporters=supporters,
    )


@LESSON.step("held-out", NOISY_MOONS, Layout.SCENE_FIRST, assumes={"kernel": "gaussian"})
def held_out(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    scene = picture.scene
    picture.controls, folded = parameter_sliders(picture.notation, scene.kernel), picture.folded
    folded += margin_controls(scene)
    share = knob_slider(
        folded, knobs, "held out", "Held out", even_stops(0.2, 0.6, 0.05), 0.3, "{:.0%}".format
    )
    seed = knobs.whole("split", 0, 0, 10**6)
    picture.controls.append(
        actions(Button("Hold out other points", Patch(values={"split": seed + 1})))
    )
    shows_roc = knob_switch(folded, knobs, "roc", "ROC curve", "chart it instead")
    picture.mention(roc=shows_roc)
    need_two_classes(picture)
    train, test = split = generalisation.hold_out(scene.t, share, seed)
    result = _trial(solver, scene.kernel, scene.C, split)
    picture.machine = Machine(result.solution, train)
    solution, size = result.solution, point_size(len(scene.t))
    if solution.flat:
        draw_boundary(picture, solution)
    else:
        seen = (corners(scene.box) - result.mean) / result.scale
        field = field_of(solution, as_box(*seen))
        xs, ys = (
            nodes * result.scale[k] + result.mean[k] for k, nodes in enumerate((field.xs, field.ys))
        )
        draw_field(picture, Field(xs, ys, field.values))
    draw_rings(picture, scene.X[train], solution.alpha)
    missed = scene.X[test[result.predicted != result.test_t]]
    hollow = marks.dots(
        "held out", scene.X[test], marks.PAPER, 0.6 * size, edge=(MUTED, 0.5), legend=True
    )
    picture.over.append(hollow)
    draw_errors(picture, missed, "held out, and wrong")
    picture.chart = (
        _roc_chart(picture, result) if shows_roc else _errors_chart(picture, solver, split)
    )
    counts = result.confusion()
    picture.table = {
        "True class": ["+1", "−1"],
        "Predicted +1": counts[:, 0],
        "Predicted −1": counts[:, 1],
    }
    errors, missed_count = len(solution.errors), result.test_errors
    picture.fill(errors=errors, trained=len(train), training_error=percent(errors, len(train)))
    picture.fill(missed=missed_count, tested=len(test), test_error=percent(missed_count, len(test)))


def _trial(solver: Solver, kernel: Kernel, C: float, split: Split) -> Trial:
    scene = solver.scene
    return trial(partial(solver.trial, kernel, C), scene.X, scene.t, split, bool(scene.scaling))


def _errors_chart(picture: Picture, solver: Solver, split: Split) -> charts.Chart:
    scene = picture.scene
    kernels = [Gaussian(scene.unit * sigma) for sigma in TEST_SIGMAS.tolist()]

    def errors(k: int) -> tuple[float, float]:
        try:
            found = _trial(solver, kernels[k], scene.C, split)
        except SVMError:
            return math.nan, math.nan
        return len(found.solution.errors) / len(split[0]), found.test_errors / len(split[1])

    key = ("widths", scene.unit, scene.C, scene.scaling, split[1].tobytes())
    shares = np.reshape(solver.gradually(key, len(kernels), errors), (-1, 2))
    widths = [gaussian_parameter(picture.notation, each) for each in kernels]
    done = widths[: len(shares)]
    return charts.chart(
        "The training error and the test error, against the Gaussian's width.",
        [
            marks.line("training", pairs(done, shares[:, 0]), MUTED, 2, "dot", True),
            marks.line("test", pairs(done, shares[:, 1]), INK, 2.5, legend=True),
        ],
        axis(
            "@σ, from narrow to wide", type="log", dtick=1, range=np.log10(widths)[[0, -1]].tolist()
        ),
        axis("Error", tickformat=".0%", rangemode="tozero"),
        shapes=[
            charts.upright(
                gaussian_parameter(picture.notation, Gaussian(scene.parameters["sigma"]))
            )
        ],
    )


def _roc_chart(picture: Picture, result: Trial) -> charts.Chart:
    false, true, area = result.roc()
    picture.fill(area=decimal(area))
    square = {"range": [-0.02, 1.02], "dtick": 0.5}
    traces = [
        marks.line("guessing", pairs([0, 1], [0, 1]), MUTED, 1, "dot", True),
        marks.line("ROC", pairs(false, true), ACCENT, 2.5, legend=True),
    ]
    x, y = axis("False positive rate", **square), axis("True positive rate", **square)
    return charts.chart("The ROC curve of the test set.", traces, x, y)


@LESSON.step("leave-one-out", BORDERLINE)
def leave_one_out(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    scene, solution = picture.scene, solved(picture, solver)
    draw_machine(picture, solution)
    rows, n = generalisation.worth_leaving_out(solution), len(scene.t)
    picture.fill(supporters=len(solution.support), count=n, most=MAX_LEFT_OUT)
    if min((scene.t > 0).sum(), (scene.t < 0).sum()) < 2 or len(rows) > MAX_LEFT_OUT:
        raise Unsuited("unfit")

    def refit(X: Array, t: Array) -> Solution:
        return solver.trial(solution.kernel, X=X, t=t, start=solution)

    def is_wrong(k: int) -> bool:
        return generalisation.wrong_when_left_out(refit, solution, rows[k])

    wrong = solver.gradually(("left out", scene.kernel, scene.C), len(rows), is_wrong)
    missed = scene.X[rows[: len(wrong)][np.array(wrong, dtype=bool)]]
    picture.over.append(marks.rings("wrong when left out", missed, ACCENT, 3.2 * point_size(n), 3))
    picture.fill(error=percent(sum(wrong), n) if len(wrong) == len(rows) else "…")
    picture.fill(
        training_error=percent(len(solution.errors), n), bound=percent(len(solution.support), n)
    )


@LESSON.step("choosing", NOISY_MOONS, Layout.EQUALS)
def choosing(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    picture.folded = machine_controls(picture)
    tally = grid_search(picture, knobs, solver, picture.folded, Gaussian())
    picture.controls.append(load_the_best(tally))
    picture.fill(least=percent(tally.least, tally.search.tested) if tally.best else "…")
    picture.fill(way=error_name(tally.search))
    if solution := draw_if_solvable(picture, solver):
        picture.fact("Support vectors, on the plot", len(solution.support))
