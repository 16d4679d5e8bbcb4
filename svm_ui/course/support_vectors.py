"""Lesson 3: support vectors."""

import numpy as np
from numpy.typing import ArrayLike

from svm_core import Solution
from svm_core.numerals import decimal
from svm_core.theory import support
from svm_ui.drawing import charts, marks
from svm_ui.drawing.charts import axis, pairs
from svm_ui.drawing.controls import Button, actions, even_stops, knob_slider
from svm_ui.drawing.dead_ends import Unsuited, best_line, load, solved
from svm_ui.drawing.lines import draw_weights, line_of
from svm_ui.drawing.machine import draw_machine, ghost
from svm_ui.drawing.marks import ACCENT, COLOURS, INK, MUTED, SYMBOLS
from svm_ui.drawing.numbers import Number, as_decimal
from svm_ui.drawing.payload import SHORT_TABLE
from svm_ui.drawing.picture import Layout, Picture
from svm_ui.drawing.solving import Solver
from svm_ui.drawing.step import A_LINE, DRAGGING, Chapter
from svm_ui.state.knobs import Knobs
from svm_ui.state.messages import Patch
from svm_ui.state.scene import OPENING, Json

LESSON = Chapter("support_vectors")

KKT_HEADINGS = {
    "a": "@aₙ ≥ 0",
    "ty": "@tₙ@y(xₙ)",
    "xi": "Slack @ξₙ ≥ 0",
    "room": "Surplus ≥ 0",
    "a·room": "@aₙ × surplus = 0",
    "(C − a)·xi": "(C − @aₙ) × @ξₙ = 0",
}
RULED = {"zeroline": True, "zerolinecolor": MUTED}


def kkt_columns(solution: Solution) -> dict[str, ArrayLike]:
    """The KKT table, with the support vectors first."""
    ty, table = solution.ty, support.kkt_table(solution)
    order = np.lexsort([ty, -solution.alpha])
    where = np.select([ty > 1, ty == 1, ty > 0], ["beyond", "on", "inside"], "wrong side")
    columns = {name: table[key][order] for key, name in KKT_HEADINGS.items() if key in table}
    classes = np.where(solution.t > 0, "+1", "−1")
    return {"Point": order + 1, "@tₙ": classes[order], "Margin": where[order], **columns}


@LESSON.step("kkt", OPENING, Layout.EQUALS)
def kkt(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    picture.controls.append(actions(load("idle-point", "Load a margin point whose @a is 0")))
    picture.mention(hard=picture.scene.hard, soft=not picture.scene.hard)
    solution = solved(picture, solver)
    draw_machine(picture, solution)
    table, idle = support.kkt_table(solution), support.idle_on_margin(solution)
    picture.number_points(solution.support[:SHORT_TABLE])
    picture.over.append(marks.rings("on the margin with @a = 0", solution.X[idle], ACCENT, 20, 2.5))
    rows = np.argsort(table["room"])[charts.thinned(len(solution.t))]
    traces = charts.class_dots(pairs(table["room"], table["a"])[rows], solution.t[rows], 9)
    description = "Each point's multiplier against its surplus. Every point lies on an axis."
    x, y = axis("Surplus: how far beyond the margin", **RULED), axis("Multiplier @aₙ", "a", **RULED)
    picture.chart = charts.chart(description, traces, x, y)
    picture.fill(support=len(solution.support), beyond=int((solution.ty > 1).sum()), idle=len(idle))
    picture.table = kkt_columns(solution)


@LESSON.step("forces", OPENING, Layout.SCENE_FIRST, DRAGGING, A_LINE)
def forces(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    solution, width = best_line(picture, solver), picture.scene.width
    draw_machine(picture, solution)
    draw_weights(picture, line_of(solution))
    rows = solution.support
    X, t, pushes = solution.X[rows], solution.t[rows], support.forces(solution)[rows]
    arrows = marks.arrows(X - pushes / solution.alpha.max() * width / 6, X, width / 50)
    picture.over.append(marks.of("a", marks.line("push", arrows, SYMBOLS["a"], 3, legend=True)))
    picture.number_points(rows)
    path = support.tip_to_tail(solution)
    head = float(np.ptp(path, axis=0).max()) / 16
    traces = [
        marks.line(
            f"@aₙ@tₙxₙ, class {name}",
            marks.arrows(path[:-1][mine], path[1:][mine], head),
            colour,
            legend=True,
        )
        for name, mine, colour in (("+1", t > 0, COLOURS[0]), ("−1", t < 0, COLOURS[1]))
    ]
    w = marks.line("@w", marks.arrows(path[:1], path[-1:], head), SYMBOLS["w"], 3, legend=True)
    description = "The support vectors' terms, tip to tail, ending at w."
    picture.chart = charts.chart(
        description, [*traces, marks.of("w", w)], axis(), axis(scaleanchor="x")
    )
    (force, torque), total = support.net_force_and_torque(solution), float(solution.alpha.sum())
    picture.fill(w=solution.w, half=total / 2, force=Number(force, beside=100 * total))
    picture.fill(torque=Number(torque, beside=100 * total * width))


@LESSON.step("prices", OPENING, Layout.EQUALS, DRAGGING, A_LINE)
def prices(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    solution = best_line(picture, solver)
    dearest, optimum = int(np.argmax(solution.alpha)), solution.objective
    point = (picture.pick(knobs, "price", [dearest], limit=1) or [dearest])[0]
    push = knob_slider(picture.controls, knobs, "push", "Push", even_stops(0.01, 0.9, 0.01), 0.3)

    def pushed(amount: float) -> Solution:
        return solver.trial(X=support.tightened(solution, point, amount))

    def rise(after: Solution) -> float:
        return 0.0 if abs(after.objective - optimum) < 1e-9 * optimum else after.objective - optimum

    after, price = pushed(push), solution.alpha[point]
    draw_machine(picture, solution)
    picture.under.append(ghost(picture, "after the push", after))
    arrow = marks.arrows(solution.X[[point]], after.X[[point]], picture.scene.width / 60)
    picture.over.append(marks.line("push", arrow, ACCENT, 3))
    picture.number_points([point])
    amounts = np.linspace(0, 0.9, 10)
    rises = [0, *(rise(pushed(amount)) for amount in amounts[1:])]
    tangent = marks.line(
        "@aₙ × push", pairs(amounts, price * amounts), SYMBOLS["a"], 2, "dash", True
    )
    traces = [
        marks.of("a", tangent),
        marks.line("true rise", pairs(amounts, rises), legend=True),
        marks.dots("now", pairs(push, rise(after)), ACCENT, 12),
    ]
    description = "The rise in the objective against the push. Its first slope is the multiplier."
    picture.chart = charts.chart(
        description, traces, axis("Push, in margins"), axis("Rise in ½‖@w‖²")
    )
    picture.fill(n=point + 1, price=price, push=as_decimal(push), guess=price * push)
    picture.fill(rise=as_decimal(rise(after)), rate=rise(after) / push)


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
        marks.of("b", marks.line("average", pairs(ends, each.mean()), SYMBOLS["b"], legend=True)),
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
    picture.fill(count=len(each), b=Number(each.mean(), beside=1), single=single, averaged=averaged)


@LESSON.step("prediction", OPENING, Layout.EQUALS, DRAGGING)
def prediction(picture: Picture, knobs: Knobs, solver: Solver) -> None:
    solution = solved(picture, solver)
    draw_machine(picture, solution)
    left, right, bottom, top = picture.scene.home_box
    x = knobs.place(
        "probe", picture.scene, np.array([0.4 * left + 0.6 * right, 0.15 * bottom + 0.85 * top])
    )
    similarity, terms = support.terms(solution, x)
    largest = np.argsort(-np.abs(terms))[:12]
    rows = solution.support[largest]
    spokes = marks.segments(solution.X[rows], np.tile(x, (len(rows), 1)))
    picture.under.append(marks.line("terms", spokes, marks.tint(ACCENT, 0.6), 1))
    picture.number_points(rows)
    picture.handle("The test point", x, moves={"probe": x})
    y = float(solution.decision([x])[0])
    names, heights = [str(n + 1) for n in rows], terms[largest].tolist()
    if len(terms) > len(rows):
        names, heights = [*names, "rest"], [*heights, y - solution.b - sum(heights)]
    steps = np.array([*heights, solution.b, y])
    order, base = np.arange(len(steps)), np.append(np.cumsum(steps[:-1]) - steps[:-1], 0)

    def bars(mine: ArrayLike, colour: str) -> Json:
        chosen = np.asarray(mine)
        values = ["+" * bool(step > 0) + decimal(step, 2, 1) for step in steps[chosen]]
        written = {"text": values, "textposition": "outside", "cliponaxis": False}
        return charts.bars(
            "term", order[chosen], steps[chosen], colour, base=base[chosen], width=0.8, **written
        )

    classes = np.append(solution.t[rows], np.zeros(len(steps) - len(rows)))
    picture.chart = charts.chart(
        "Each support vector's term, then b, adding up to the prediction.",
        [
            bars(classes > 0, COLOURS[0]),
            bars(classes < 0, COLOURS[1]),
            bars(order[len(rows) : -2], MUTED),
            marks.of("b", bars([-2], SYMBOLS["b"])),
            marks.of("y", bars([-1], INK)),
        ],
        axis("Term of point", tickvals=order, ticktext=[*names, "@b", "@y(x)"], tickangle=0),
        axis("Running sum", **RULED),
        barmode="overlay",
    )
    picture.fill(
        x=as_decimal(picture.scene.in_own_units(x)),
        predicted="+1" if y > 0 else "−1" if y < 0 else "neither",
    )
    picture.fill(
        sum=Number(y - solution.b, beside=1), b=Number(solution.b, beside=1), y=Number(y, beside=1)
    )
    picture.table = {
        "Point": solution.support + 1,
        "@aₘ@tₘ": (solution.alpha * solution.t)[solution.support],
        "k(xₘ, x)": similarity,
        "Their product": terms,
    }
