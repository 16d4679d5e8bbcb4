"""Which is cheaper? Each problem's size and measured time, as charts."""

from collections.abc import Callable, Sequence

import streamlit as st

from svm_core.numerals import decimal
from svm_core.runs import SIDES, Side
from svm_core.theory import cost
from svm_core.theory.cost import Cost
from svm_ui.canvas.component import figure
from svm_ui.drawing import charts, marks
from svm_ui.drawing.problems import COLOURS
from svm_ui.page.words import say
from svm_ui.state.scene import Json

Costs = dict[Side, list[Cost]]
DASHES = {"primal": "dash", "dual": "solid"}


@st.cache_resource(show_spinner="Timing both problems…")
def _measured() -> tuple[Costs, Costs]:
    by_points = {side: cost.as_points_grow(side) for side in SIDES}
    return by_points, {side: cost.as_degree_grows(side) for side in SIDES}


def cheaper() -> None:
    by_points, by_degree = _measured()
    say(
        f"The charts below use random points with {cost.DIMENSIONS} coordinates, a hard margin and "
        "the polynomial kernel. Its features are the products of coordinates up to the kernel's "
        "**degree**. The times are cvxpy's, measured on the computer that serves this page."
    )
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader("With more points", anchor=False)
        features = by_points["primal"][-1].variables - 1
        say(
            f"The degree stays at {cost.FIXED_DEGREE}, which makes {features} features. "
            f"At {cost.POINT_COUNTS[-1]} points, {_winner(by_points)}."
        )
        _charts("Points", cost.POINT_COUNTS, by_points, "log")
    with right:
        st.subheader("With a higher degree", anchor=False)
        features = by_degree["primal"][-1].variables - 1
        say(
            f"There are always {cost.FIXED_POINTS} points. Degree {cost.DEGREES[-1]} makes "
            f"{features:,} features, and {_winner(by_degree)}."
        )
        _charts("Degree", cost.DEGREES, by_degree, "linear")


def _winner(costs: Costs) -> str:
    quick, slow = sorted(SIDES, key=lambda side: costs[side][-1].seconds)
    ratio = costs[slow][-1].seconds / costs[quick][-1].seconds
    return f"**the {quick} is {decimal(ratio, 2)} times quicker**"


def _charts(across: str, values: Sequence[int], costs: Costs, scale: str) -> None:
    measures: dict[str, Callable[[Cost], float]] = {
        "Variables": lambda each: each.variables,
        "Time (ms)": lambda each: 1000 * each.seconds,
    }
    for title, measure in measures.items():
        traces = [_trace(side, values, [*map(measure, costs[side])]) for side in SIDES]
        x = charts.axis(across, type=scale, tickvals=values)
        y = charts.axis(title, type="log", tickvals=[1, 3, 10, 30, 100, 300, 1000, 3000])
        description = f"{title} of the primal and the dual, against {across.lower()}."
        figure(f"{title} by {across}", charts.chart(description, traces, x, y, height=210))


def _trace(side: Side, values: Sequence[int], heights: list[float]) -> Json:
    colour, dash = COLOURS[side], DASHES[side]
    line = marks.line(side, charts.pairs(values, heights), colour, 2.5, dash, legend=True)
    return line | {"mode": "lines+markers", "hoverinfo": "y+name", "yhoverformat": ",.3~r"}
