"""The tables that set the primal beside the dual."""

import inspect
from collections.abc import Callable

import numpy as np
import streamlit as st

from svm_core import Comparison, Linear, Polynomial, Solution
from svm_core.arrays import Array
from svm_core.lessons.features import feature_names
from svm_core.lessons.third_opinion import MAX_ITERATIONS, MAX_POINTS, Opinion, third_opinion
from svm_core.numerals import decimal, number
from svm_ui.page.words import say, table


def problem(source: Callable[..., object], solution: Solution | None) -> None:
    st.code(inspect.getsource(source), wrap_lines=True)
    if solution is None:
        return
    run, n = solution.run, len(solution.t)
    if run is None:
        st.markdown(
            "cvxpy's solvers could not finish this one. Exact refinement did, and it is certified."
        )
    else:
        seen = (
            f"a working set of {len(run.rows)} of the {n:,} points"
            if len(run.rows) < n
            else "every point"
        )
        st.markdown(
            f"This ran on {seen}, with {run.solver}: {run.variables:,} variables and "
            f"{run.constraints:,} constraints. The answer was then refined and certified on all "
            "of them."
        )
    say(f"Optimal value **{number(solution.objective, 10)}**, in {solution.seconds * 1000:.0f} ms.")


def agreement(both: Comparison) -> Opinion | None:
    primal, dual, opinion = both.primal, both.dual, third_opinion(both.dual)
    say(
        f"**{'Yes' if both.agree else 'No'}.** The optimal values differ by a relative "
        f"{decimal(both.gap, 1)}, and the two $@y(\\mathbf x)$ by at most "
        f"{decimal(both.y_difference, 1)}."
    )
    rows = [
        ("Primal", primal.b, len(primal.support), primal.y),
        ("Dual", dual.b, len(dual.support), dual.y),
    ]
    if opinion:
        rows.append(("scikit-learn", opinion.b, int((opinion.alpha > 0).sum()), opinion.y))
    table(
        {
            "Solver": [name for name, *_ in rows],
            "b": [number(b, 8, beside=1) for _, b, *_ in rows],
            "Support vectors": [count for *_, count, _ in rows],
            "Largest difference from the dual's @y(x)": [
                decimal(np.abs(y - dual.y).max(), 1) for *_, y in rows
            ],
        }
    )
    if opinion is None:
        st.markdown(f"scikit-learn gave no answer. It is asked about up to {MAX_POINTS:,} points.")
    elif not opinion.converged:
        st.markdown(
            f"scikit-learn was stopped at {MAX_ITERATIONS:,} iterations, before it had converged."
        )
    elif opinion.C != dual.C:
        st.markdown(
            f"scikit-learn has no hard margin, so it got C = {decimal(opinion.C)}, above every "
            "multiplier."
        )
    return opinion


def _clean(w: Array, size: float) -> Array:
    return np.where(np.abs(w) <= 1e-14 * size, 0, w)


def weights(both: Comparison) -> None:
    w, from_dual = both.weights()
    kernel, size = both.primal.kernel, float(np.abs(w).max()) or float(both.dual.alpha.sum())
    raw = both.primal.run.w if both.primal.run else None
    names = ["x₁", "x₂"] if isinstance(kernel, Linear) else [f"φ {k + 1}" for k in range(len(w))]
    table(
        {
            "Feature": feature_names(kernel.degree) if isinstance(kernel, Polynomial) else names,
            "Primal: @w": _clean(w, size),
            "Dual: Σ @aₙ@tₙφ(xₙ)": _clean(from_dual, size),
        }
        | ({} if raw is None else {"Primal, raw": raw})
    )


def multipliers(both: Comparison, opinion: Opinion | None) -> None:
    order = np.argsort(-both.dual.alpha, kind="stable")
    columns: dict[str, object] = {"Point": order + 1}
    sides = {"Primal": both.primal, "Dual": both.dual}
    columns |= {f"{name}: @aₙ": solution.alpha[order] for name, solution in sides.items()}
    columns |= {f"{name}, raw": each.run.alpha[order] for name, each in sides.items() if each.run}
    if opinion:
        columns["dual_coef_"] = (opinion.alpha * both.dual.t)[order] + 0
    table(columns)
