"""Lesson 3: support vectors."""

import numpy as np
from numpy.typing import ArrayLike

from svm_core import Solution
from svm_core.contours import Field
from svm_core.numerals import decimal
from svm_core.theory import support
from svm_ui.course.bookends import add_recap, add_start, the_machine
from svm_ui.drawing import charts, marks
from svm_ui.drawing.charts import RULED, axis, pairs
from svm_ui.drawing.controls import Button, Place, actions, even_stops, knob_choice, knob_slider
from svm_ui.drawing.dead_ends import Unsuited, best_line, load, solved
from svm_ui.drawing.machine import draw_field, draw_machine, draw_rings, field_for, ghost
from svm_ui.drawing.marks import ACCENT, COLOURS, INK, MUTED, SYMBOLS
from svm_ui.drawing.names import multiplier_name
from svm_ui.drawing.numbers import Number, as_decimal
from svm_ui.drawing.payload import SHORT_TABLE
from svm_ui.drawing.picture import Layout, Picture
from svm_ui.drawing.solving import Solver
from svm_ui.drawing.step import A_LINE, DRAGGING, Chapter
from svm_ui.state.knobs import Knobs
from svm_ui.state.messages import Patch
from svm_ui.state.patches import OPENING

LESSON = Chapter("support_vectors", main="kkt")

KKT_HEADINGS = {
    "a": "Multiplier @aₙ",
    "ty": "@tₙ@y(xₙ)",
    "xi": "Slack @ξₙ",
    "room": "Surplus",
    "a·room": "@aₙ × surplus",
    "(C − a)·xi": "(C − @aₙ) × @ξₙ",
}
ANSWERS = {
    "optimum": "The optimum",
    "doubled": "Double everything",
    "shifted": "Add ½ to @b",
    "negated": "Negate a multiplier",
}
MOST_BARS = 8

add_start(LESSON, OPENING, the_machine)
add_recap(LESSON, OPENING)


def kkt_columns(solution: Solution) -> dict[str, ArrayLike]:
    """The KKT table, with the support vectors first."""
    ty, table = solution.ty, support.kkt_table(solution)
    order = np.lexsort([ty, -solution.alpha])
    where = np.select([ty > 1, ty == 1, ty > 0], ["beyond", "on", "inside"], "wrong side")
    columns = {name: table[key][order] for key, name in KKT_HEADINGS.items() if key in table}
    classes = np.where(solution.t > 0, "+1", "−1")
    return {"Point": order + 1, "@tₙ": classes[order], "Margin": where[order], **columns}


@LESSON.step("kkt", OPENING, Layout.WORKING)
def kkt(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    answer = knob_choice(picture.controls, knobs, "answer", "", ANSWERS)
    picture.mention(hard=picture.scene.hard, soft=not picture.scene.hard)
    solution = solved(picture, solver)
    scale, shift = 2 if answer == "doubled" else 1, 0.5 if answer == "shifted" else 0
    a, largest = scale * solution.alpha, int(np.argmax(solution.alpha))
    a[largest] *= -1 if answer == "negated" else 1
    if answer == "optimum":
        draw_machine(picture, solution)
        picture.table = kkt_columns(solution)
    else:
        picture.badge, picture.multipliers = "Not the optimum", a
        if not solution.flat:
            field = field_for(picture, solution)
            draw_field(picture, Field(field.xs, field.ys, scale * field.values + shift))
        draw_rings(picture, solution.X, a, "multipliers", full=solution.alpha.max())
        picture.over.append(marks.rings("negative", solution.X[a < 0], marks.WRONG, 24, 3))
    checks = support.kkt_checks(solution, a, scale, shift)
    holds = {f"{name}_holds": checks[name].holds for name in ("primal", "dual", "slackness")}
    holds["stationary"] = checks["weights"].holds and checks["balance"].holds
    picture.fill(**{name: Number(check.value, 3) for name, check in checks.items()})
    picture.fill(**{name: "✓ holds" if each else "✗ fails" for name, each in holds.items()})
    picture.fill(passed=sum(holds.values()))


@LESSON.step("slackness", OPENING, Layout.EQUALS)
def slackness(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    picture.controls.append(actions(load("idle-point", "Load a special case")))
    picture.mention(hard=picture.scene.hard, soft=not picture.scene.hard)
    solution = solved(picture, solver)
    draw_machine(picture, solution)
    table, idle = support.kkt_table(solution), support.idle_on_margin(solution)
    picture.number_points(solution.support[:SHORT_TABLE])
    picture.over.append(
        marks.dots(
            "on the margin with @a = 0", solution.X[idle], marks.PAPER, 12, "cross", (INK, 1), True
        )
    )
    rows = np.union1d(charts.with_support(solution.alpha), idle)
    traces = charts.class_dots(pairs(table["room"], table["a"])[rows], solution.t[rows], 9)
    description = "Each point's multiplier against its surplus. Every point lies on an axis."
    x, y = axis("Surplus", **RULED), axis("Multiplier @aₙ", "a", **RULED)
    picture.chart = charts.chart(description, traces, x, y)
    picture.fill(support=len(solution.support), beyond=int((solution.ty > 1).sum()), idle=len(idle))
    picture.table = kkt_columns(solution)


@LESSON.step("forces", OPENING, Layout.EQUALS, DRAGGING, A_LINE)
def forces(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    solution, width = best_line(picture, solver), picture.scene.width
    draw_machine(picture, solution)
    rows = solution.support
    X, t, pushes = solution.X[rows], solution.t[rows], support.forces(solution)[rows]
    arrows = marks.arrows(X - pushes / solution.alpha.max() * width / 6, X, width / 50)
    picture.over.append(marks.of("a", marks.line("push", arrows, SYMBOLS["a"], 3, legend=True)))
    picture.number_points(rows)
    along, sizes = support.positions(solution)[rows], solution.alpha[rows]
    along -= along.min()
    picture.fill(turning=Number((sizes * along)[t > 0].sum(), 3, sizes.sum() * width))
    reach = max(0.65 * float(np.ptp(along)), width / 5)
    ticks = {
        "tickvals": (along - along.max() / 2)[:4] / reach,
        "ticktext": [decimal(each, 3, width) for each in along[:4]],
    }
    along, lengths = (along - along.max() / 2) / reach, t * sizes / sizes.max()
    tips, tails = pairs(along, 0.1 * t), pairs(along, 0.1 * t + 0.75 * lengths)
    names = [str(n + 1) for n in rows[:SHORT_TABLE]]
    traces = [
        marks.area("the board", marks.rectangle(*pairs([-1, 1], [-0.06, 0.06])), MUTED, 0.4),
        marks.of("a", marks.line("push", marks.arrows(tails, tips, 0.09), SYMBOLS["a"], 3)),
        *charts.class_dots(pairs(along, 0.06 * t), t, 11),
        marks.texts("numbers", (tails + pairs(0, 0.1 * t))[:SHORT_TABLE], names, INK, 13),
    ]
    picture.chart = charts.chart(
        "The street as a board, with each support vector's push at its place along it.",
        traces,
        axis("Position along the street", range=[-1, 1], showgrid=False, **ticks),
        axis(visible=False, range=[-1.1, 1.1]),
    )
    picture.fill(half=as_decimal(float(solution.alpha.sum()) / 2))
    for n in rows[np.argsort(-solution.alpha[rows])][:4]:
        picture.fact(
            f"Point {n + 1} pushes with {multiplier_name(n)}", as_decimal(solution.alpha[n])
        )


@LESSON.step("prices", OPENING, Layout.EQUALS, DRAGGING, A_LINE)
def sensitivity(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    solution = best_line(picture, solver)
    point, optimum = (
        picture.pick_one(knobs, "moved", int(solution.alpha.argmax())),
        solution.objective,
    )
    move = knob_slider(picture.controls, knobs, "move", "Move δ", even_stops(0.01, 0.9, 0.01), 0.4)

    def moved(amount: float) -> Solution:
        return solver.trial(X=support.tightened(solution, point, amount))

    def rise(after: Solution) -> float:
        return 0.0 if abs(after.objective - optimum) < 1e-9 * optimum else after.objective - optimum

    after, rate = moved(move), solution.alpha[point]
    draw_machine(picture, solution)
    picture.under.append(ghost(picture, "the new boundary", after))
    arrow = marks.arrows(solution.X[[point]], after.X[[point]], picture.scene.width / 60)
    picture.over.append(marks.line("the move", arrow, INK, 3, legend=True))
    picture.number_points([point])
    amounts = np.linspace(0, 0.9, 10)
    rises = [0, *(rise(moved(amount)) for amount in amounts[1:])]
    tangent = marks.line("estimate", pairs(amounts, rate * amounts), SYMBOLS["a"], 2, "dash", True)
    traces = [
        marks.of("a", tangent),
        marks.line("true rise", pairs(amounts, rises), legend=True),
        marks.dots("now", pairs(move, rise(after)), ACCENT, 12),
    ]
    description = "The rise in the objective against the move. Its first slope is the multiplier."
    picture.chart = charts.chart(
        description, traces, axis("Move δ, in margins"), axis("Rise in ½‖@w‖²")
    )
    picture.fill(n=point + 1, rate=rate, move=move, guess=rate * move)
    picture.fill(rise=rise(after), true_rate=rise(after) / move)
    picture.in_decimals = True


@LESSON.step("deleting", OPENING, tools=DRAGGING)
def deleting(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    X, t = picture.scene.X, picture.scene.t
    before, gone = solved(picture, solver), picture.pick(knobs, "deleted")
    others = np.flatnonzero(before.alpha == 0).tolist()
    picture.controls.append(
        actions(
            Button("Delete all but the support vectors", Patch(picks={"deleted": others})),
            Button("Restore all", Patch(picks={"deleted": []})),
        )
    )
    picture.faded = np.array(gone, dtype=int)
    kept = np.setdiff1d(np.arange(len(t)), gone)
    if len(np.unique(t[kept])) < 2:
        raise Unsuited("class_gone")
    after = solver.solve(before.kernel, X=X[kept], t=t[kept], purpose="kept") if gone else before
    draw_machine(picture, after, kept)
    if gone:
        picture.under.append(ghost(picture, "the boundary before", before))
    change = float(np.abs(after.decision(X) - before.y).max())
    moved = change > 1e-5 * max(1, np.abs(before.y).max())
    picture.mention(only_b=moved and not before.alpha[gone].any())
    picture.fill(
        deleted=len(gone), count=len(t), supporters=int(np.count_nonzero(before.alpha[gone]))
    )
    picture.fill(before=before.margin, after=after.margin, change=change * moved)


@LESSON.step("bias", OPENING, Layout.EQUALS, DRAGGING)
def bias(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    stops = even_stops(0, 0.2, 0.005)
    noise = knob_slider(picture.controls, knobs, "noise", "Noise", stops, 0, "{:.1%}".format)
    seed = knobs.whole("draw", 0, 0, 10**6)
    again = Patch(values={"draw": seed + 1, "noise": noise or 0.05})
    picture.controls.append(actions(Button("Draw new noise", again)))
    picture.mention(soft=not picture.scene.hard)
    solution = solved(picture, solver)
    draw_machine(picture, solution)
    if len(solution.free) == 0:
        raise Unsuited("none_free")
    picture.number_points(solution.free)
    each = support.biases(solution, noise, seed=seed)[0]
    single, averaged = support.bias_errors(solution, noise) if noise else (0.0, 0.0)
    ends, order = [0.5, len(each) + 0.5], np.arange(1, len(each) + 1)
    traces = [
        marks.of(
            "b", marks.line("true @b", pairs(ends, solution.b), SYMBOLS["b"], 1.5, "dash", True)
        ),
        *[marks.of("b", marks.line("average", pairs(ends, each.mean()), SYMBOLS["b"], legend=True))]
        * bool(noise),
        *charts.class_dots(pairs(order, each), solution.t[solution.free], 11),
    ]
    reach = max(0.2, 2.5 * single, 1.1 * float(np.abs(each - solution.b).max()))
    ticks = {"tickvals": order, "ticktext": solution.free + 1, "showticklabels": len(each) <= 20}
    x, y = (
        axis("From point", **ticks),
        axis("@b", "b", range=[solution.b - reach, solution.b + reach]),
    )
    picture.chart = charts.chart(
        "The bias from each support vector, and their average.", traces, x, y
    )
    n = int(solution.free[0])
    picture.fill(n=n + 1, t=int(solution.t[n]), wx=Number(solution.t[n] - each[0], beside=1))
    picture.fill(b=Number(each[0], beside=1), average=Number(each.mean(), beside=1))
    picture.fill(single=single, averaged=averaged)


@LESSON.step("prediction", OPENING, Layout.EQUALS, DRAGGING)
def prediction(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    solution = solved(picture, solver)
    draw_machine(picture, solution)
    left, right, bottom, top = picture.scene.home_box
    x = knobs.place(
        "probe", picture.scene, np.array([0.4 * left + 0.6 * right, 0.15 * bottom + 0.85 * top])
    )
    similarity, terms = support.terms(solution, x)
    largest = np.sort(np.argsort(-np.abs(terms))[:MOST_BARS])
    rows = solution.support[largest]
    spokes = marks.segments(solution.X[rows], np.tile(x, (len(rows), 1)))
    picture.under.append(marks.line("one for each term", spokes, ACCENT, 1.2, legend=True))
    picture.number_points(rows)
    picture.handle("The test point", x, moves={"probe": x})
    at = picture.scene.in_own_units(x).tolist()
    picture.in_decimals = not all(each.is_integer() for each in at)
    picture.controls.append(Place("probe", "Test point", picture.scene.axes, at))
    y = float(solution.decision([x])[0])
    names, heights = [str(n + 1) for n in rows], terms[largest].tolist()
    looks: list[tuple[marks.Symbol | None, str]] = [
        (None, COLOURS[t < 0]) for t in solution.t[rows].tolist()
    ]
    if len(terms) > len(rows):
        names, heights = [*names, "rest"], [*heights, y - solution.b - sum(heights)]
        looks.append((None, MUTED))
    picture.chart = charts.waterfall(
        "Each support vector's term, then b, adding up to the score.",
        [*names, "@b", "@y(x)"],
        np.array([*heights, solution.b]),
        [*looks, ("b", SYMBOLS["b"])],
        "The term of each support vector",
    )
    picture.fill(predicted="+1" if y > 1e-11 else "−1" if y < -1e-11 else "neither")
    picture.fill(
        sum=Number(y - solution.b, beside=1), b=Number(solution.b, beside=1), y=Number(y, beside=1)
    )
    picture.table = {
        "Point": solution.support + 1,
        "@aₘ@tₘ": (solution.alpha * solution.t)[solution.support],
        "xₘ·x" if picture.scene.kernel_name == "linear" else "k(xₘ, x)": similarity,
        "Their product": terms,
    }
