"""Lesson 3: support vectors."""

import math

import numpy as np

from svm_core import Solution
from svm_core.numerals import coordinates, decimal, number
from svm_core.theory import support
from svm_ui.drawing import charts, marks
from svm_ui.drawing.charts import axis, pairs
from svm_ui.drawing.controls import buttons, even_stops, knob_slider
from svm_ui.drawing.dead_ends import best_line, example, solved
from svm_ui.drawing.machine import draw_boundary, draw_machine, draw_rings, ghost
from svm_ui.drawing.marks import ACCENT, COLOURS, INK, MUTED
from svm_ui.drawing.picture import DeadEnd, Picture, button
from svm_ui.drawing.render import view

KKT_HEADINGS = {
    "a": "@aₙ ≥ 0",
    "ty": "@tₙ@y(xₙ)",
    "xi": "Slack ξₙ ≥ 0",
    "room": "Surplus ≥ 0",
    "a·room": "@aₙ × surplus = 0",
    "(C − a)·xi": "(C − @aₙ) × ξₙ = 0",
}


def kkt_columns(solution: Solution) -> dict[str, object]:
    """The KKT table, with the support vectors first."""
    order = np.lexsort([solution.ty, -solution.alpha])
    table = support.kkt_table(solution)
    where = np.select(
        [solution.ty > 1, solution.ty == 1, solution.ty > 0],
        ["beyond", "on", "inside"],
        "wrong side",
    )
    columns = {name: table[key][order] for key, name in KKT_HEADINGS.items() if key in table}
    classes = np.where(solution.t > 0, "+1", "−1")
    return {"Point": order + 1, "@tₙ": classes[order], "Margin": where[order], **columns}


@view
def kkt(picture: Picture) -> None:
    picture.controls.append(buttons(example("idle-point", "Load a point idle on the margin")))
    solution = solved(picture)
    draw_machine(picture, solution, facts=False)
    table, idle = support.kkt_table(solution), support.idle_on_margin(solution)
    picture.over.append(marks.rings("on the margin with @a = 0", solution.X[idle], ACCENT, 20, 2.5))
    rows = np.argsort(table["room"])[charts.thinned(len(solution.t))]
    traces = charts.class_dots(pairs(table["room"], table["a"])[rows], solution.t[rows])
    ruled = {"zeroline": True, "zerolinecolor": MUTED}
    description = "Each point's multiplier against its surplus. Every point lies on an axis."
    x, y = axis("Surplus: how far beyond the margin", **ruled), axis("Multiplier @aₙ", **ruled)
    picture.chart = charts.chart(description, traces, x, y)
    picture.fact("Support vectors: @aₙ > 0, no surplus", str(len(solution.support)))
    picture.fact("Beyond the margin: @aₙ = 0", str((solution.ty > 1).sum()))
    picture.fact("Idle on the margin: both are 0", str(len(idle)))
    picture.table = kkt_columns(solution)
    picture.fill(**{"hard" if math.isinf(solution.C) else "soft": ""})


@view
def forces(picture: Picture) -> None:
    solution = best_line(picture)
    draw_machine(picture, solution, facts=False)
    rows = solution.support
    X, t, pushes = solution.X[rows], solution.t[rows], support.forces(solution)[rows]
    tails = X - pushes / solution.alpha.max() * picture.width / 6
    picture.over.append(
        marks.line("force", marks.arrows(tails, X, picture.width / 50), ACCENT, 3, legend=True)
    )
    picture.number_points(rows[:40])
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
    traces.append(marks.line("@w", marks.arrows(path[:1], path[-1:], head), INK, 3, legend=True))
    description = "The support vectors' terms, tip to tail, ending at w."
    picture.chart = charts.chart(description, traces, axis(), axis(scaleanchor="x"), 260)
    force, torque = support.net_force_and_torque(solution)
    total = float(solution.alpha.sum())
    picture.fact("Push from each side", total / 2)
    picture.fact("Net force", force, beside=100 * total)
    picture.fact("Net turning effect", torque, beside=100 * total * picture.width)
    picture.fill(w=solution.w, half=total / 2)


@view
def prices(picture: Picture) -> None:
    solution = best_line(picture)
    dearest = int(np.argmax(solution.alpha))
    point = (picture.pick("price", [dearest], limit=1) or [dearest])[0]
    push = knob_slider(picture, "Push", "push", even_stops(0.01, 0.9, 0.01), 0.3)

    def pushed(amount: float) -> Solution:
        X = support.tightened(solution, point, amount)
        return picture.solve(X=X, purpose="trial")

    after, price = pushed(push), solution.alpha[point]
    draw_machine(picture, solution, facts=False)
    picture.under.append(ghost(picture, "after the push", after))
    arrow = marks.arrows(solution.X[[point]], after.X[[point]], picture.width / 60)
    picture.over.append(marks.line("push", arrow, ACCENT, 3))
    picture.number_points([point])
    amounts = np.linspace(0, 0.9, 10)
    rises = [0, *(pushed(amount).objective - solution.objective for amount in amounts[1:])]
    rise = after.objective - solution.objective
    traces = [
        marks.line("@aₙ × push", pairs(amounts, price * amounts), MUTED, 1.5, "dash", True),
        marks.line(
            "true rise",
            pairs(amounts, np.round(np.divide(rises, solution.objective), 9) * solution.objective),
            legend=True,
        ),
        marks.dots(
            "now", pairs(push, rise if abs(rise) > 1e-9 * solution.objective else 0), ACCENT, 12
        ),
    ]
    description = "The rise in the objective against the push. Its first slope is the multiplier."
    picture.chart = charts.chart(
        description, traces, axis("Push, in margins"), axis("Rise in ½‖@w‖²")
    )
    picture.fact(f"Multiplier of point {point + 1}", price)
    picture.fact("Rise ÷ push", rise / push, beside=100 * solution.objective)
    picture.fill(n=str(point + 1), price=price, push=decimal(push), guess=price * push)
    picture.fill(rise=number(rise, 4, 100 * solution.objective, latex=True))


@view
def deleting(picture: Picture) -> None:
    X, t = picture.scene.X, picture.scene.t
    before = solved(picture)
    gone = picture.pick("deleted")
    others = np.flatnonzero(before.alpha == 0)
    picture.controls.append(
        buttons(
            button("Delete all but the support vectors", knobs={"picks.deleted": others}),
            button("Restore all", knobs={"picks.deleted": []}),
        )
    )
    picture.faded = np.array(gone, dtype=int)
    kept = np.setdiff1d(np.arange(len(t)), gone)
    if len(np.unique(t[kept])) < 2:
        raise DeadEnd("A whole class is gone", "Tap a grey point to bring it back.")
    after = picture.solve(before.kernel, X=X[kept], t=t[kept], purpose="kept") if gone else before
    draw_boundary(picture, after)
    draw_rings(picture, after.X, after.alpha)
    change = float(np.abs(after.decision(X) - before.y).max())
    moved = change > 1e-5 * max(1, np.abs(before.y).max())
    if gone:
        picture.under.append(ghost(picture, "the boundary before", before))
    picture.fact("Deleted", f"{len(gone):,} of {len(t):,}")
    picture.fact("Support vectors among them", str(np.count_nonzero(before.alpha[gone])))
    picture.fact("Margin, before and after", f"{number(before.margin)} and {number(after.margin)}")
    picture.fact("Largest change in @y(x)", decimal(change) if moved else "0")
    if moved and not before.alpha[gone].any():
        picture.notice(
            "Only b moved", "No support vector is on the margin, so other points bound b."
        )


@view
def bias(picture: Picture) -> None:
    noise = knob_slider(
        picture, "Noise", "noise", even_stops(0, 0.2, 0.005), 0, lambda v: f"{v:.1%}"
    )
    seed = picture.knobs.whole("draw", 0, 0, 10**6)
    picture.controls.append(
        buttons(button("Draw new noise", knobs={"draw": seed + 1, "noise": noise or 0.05}))
    )
    solution = solved(picture)
    draw_machine(picture, solution, facts=False)
    if len(solution.free) == 0:
        text = "Every multiplier is 0 or C, so no support vector gives b. Raise C, or move a point."
        raise DeadEnd("No support vector is free", text, example("moons"))
    picture.number_points(solution.free[:40])
    each = support.biases(solution, noise, seed=seed)[0]
    single, averaged = support.bias_errors(solution, noise)
    ends, order = [0.5, len(each) + 0.5], np.arange(1, len(each) + 1)
    traces = [
        marks.line("true b", pairs(ends, solution.b), MUTED, 1.5, "dash", True),
        marks.line("average", pairs(ends, each.mean()), ACCENT, legend=True),
        *charts.class_dots(pairs(order, each), solution.t[solution.free], 10),
    ]
    reach = max(0.2, 2.5 * single, 1.1 * float(np.abs(each - solution.b).max()))
    ticks = {"tickvals": order, "ticktext": solution.free + 1, "showticklabels": len(each) <= 20}
    x, y = axis("From point", **ticks), axis("b", range=[solution.b - reach, solution.b + reach])
    picture.chart = charts.chart(
        "The bias from each support vector, and their average.", traces, x, y
    )
    picture.fact("Typical error, from one point", single if noise else 0)
    picture.fact("Typical error, from the average", averaged if noise else 0)
    picture.fill(count=str(len(each)), b=number(each.mean(), 4, 1, latex=True))


@view
def prediction(picture: Picture) -> None:
    solution = solved(picture)
    draw_machine(picture, solution, facts=False)
    left, right, bottom, top = picture.scene.box
    x = picture.place("probe", np.array([0.4 * left + 0.6 * right, 0.35 * bottom + 0.65 * top]))
    similarity, terms = support.terms(solution, x)
    largest = np.argsort(-np.abs(terms))[:12]
    rows = solution.support[largest]
    spokes = marks.segments(solution.X[rows], np.tile(x, (len(rows), 1)))
    picture.under.append(marks.line("terms", spokes, marks.tint(ACCENT, 0.45), 1))
    picture.number_points(rows)
    picture.handle("The test point", x, moves={"probe": x})
    y = float(solution.decision([x])[0])
    names, heights = [str(n + 1) for n in rows], terms[largest].tolist()
    if len(terms) > len(rows):
        names, heights = [*names, "rest"], [*heights, y - solution.b - sum(heights)]
    names, steps = [*names, "b", "@y(x)"], np.array([*heights, solution.b, y])
    order, base = np.arange(len(steps)), np.append(np.cumsum(steps[:-1]) - steps[:-1], 0)
    traces = [
        charts.bars("term", order[mine], steps[mine], colour, base=base[mine])
        for mine, colour in (
            ((steps >= 0) & (order < order[-1]), COLOURS[0]),
            ((steps < 0) & (order < order[-1]), COLOURS[1]),
            (order == order[-1], ACCENT),
        )
    ]
    picture.chart = charts.chart(
        "Each support vector's term, then b, adding up to the prediction.",
        traces,
        axis("Term of point", tickvals=order, ticktext=names, tickangle=0),
        axis("Running sum", zeroline=True, zerolinecolor=MUTED),
        barmode="overlay",
    )
    picture.fact("@y(x)", y)
    picture.fact("Predicted class", "+1" if y > 0 else "−1" if y < 0 else "neither")
    picture.fill(
        x=coordinates(x, True), sum=y - solution.b, b=number(solution.b, 4, 1, latex=True), y=y
    )
    picture.table = {
        "Point": solution.support + 1,
        "@aₘ@tₘ": (solution.alpha * solution.t)[solution.support],
        "k(xₘ, x)": similarity,
        "Their product": terms,
    }
