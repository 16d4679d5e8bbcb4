"""Below the comparison's canvas: the tables of what cvxpy returned, and scikit-learn's opinion."""

import numpy as np

from svm_core import Comparison, Solution
from svm_core.numerals import decimal
from svm_core.runs import Run
from svm_core.theory.features import feature_names
from svm_core.theory.third_opinion import (
    MAX_ITERATIONS,
    MAX_POINTS,
    STOPPING_TOLERANCE,
    Opinion,
)
from svm_ui.page.words import say, table


def _runs(both: Comparison) -> dict[str, Run]:
    sides = {"cvxpy's primal": both.primal.run, "cvxpy's dual": both.dual.run}
    return {name: run for name, run in sides.items() if run}


def solvers(optimum: Solution, both: Comparison, opinion: Opinion | None) -> None:
    rows = [("Certified", "SVM Lab's own solver", optimum.b, optimum.y)]
    rows += [
        (name, f"{run.solver}: {run.status}", run.b, run.y) for name, run in _runs(both).items()
    ]
    if opinion:
        rows.append(("scikit-learn", "libsvm", opinion.b, opinion.y))
    table(
        {
            "Answer": [name for name, *_ in rows],
            "From": [source for _, source, *_ in rows],
            "b": [decimal(b, 8, beside=1) for *_, b, _ in rows],
            "Largest difference from the certified @y(xₙ)": [
                decimal(np.abs(y - optimum.y).max(), 1) for *_, y in rows
            ],
        }
    )


def weights(both: Comparison) -> None:
    if not (both.primal.run and both.dual.run):
        say(both.verdict)
        return
    w, from_dual = both.weights()
    names = feature_names(both.primal.kernel, both.primal.X.shape[1])
    table(
        {
            "Feature": names or [f"φ {k + 1}" for k in range(len(w))],
            "cvxpy's primal: @w": w,
            "cvxpy's dual: Σ @aₙ@tₙφ(xₙ)": from_dual,
        }
    )


def multipliers(optimum: Solution, both: Comparison, opinion: Opinion | None) -> None:
    order = np.argsort(-optimum.alpha, kind="stable")
    columns: dict[str, object] = {"Point": order + 1, "Certified @aₙ": optimum.alpha[order]}
    columns |= {name: run.alpha[order] for name, run in _runs(both).items()}
    if opinion:
        columns["scikit-learn's dual_coef_"] = (opinion.alpha * optimum.t)[order] + 0
    table(columns)


def third_opinion(optimum: Solution, opinion: Opinion | None) -> None:
    if not optimum.bias:
        say("`SVC` always has a bias, so it cannot solve this problem, which has none.")
        return
    if opinion is None:
        too_many = len(optimum.t) > MAX_POINTS
        say(f"It is asked about at most {MAX_POINTS:,} points." if too_many else "It failed here.")
        return
    size = (
        rf"$@y(\mathbf x)$ differs from the certified one by up to {decimal(opinion.difference, 1)}"
    )
    if opinion.cause is None:
        say(f"**It finds the same machine.** At these points, its {size}.")
    else:
        changed = int((np.sign(opinion.y) != np.sign(optimum.y)).sum())
        say(
            f"**It finds a different machine.** At these points, its {size}. That changes the "
            f"predicted class of {changed or 'none'} of them."
        )
        say(_why(optimum, opinion))
    if optimum.is_hard:
        say(
            f"scikit-learn has no hard margin, so it was given C = {decimal(float(opinion.C))}. "
            "That is far above every multiplier, so it makes no difference."
        )


def _why(optimum: Solution, opinion: Opinion) -> str:
    if opinion.cause == "free b":
        return (
            "**Why?** No support vector fixes b here, and it chose another b from the optimal "
            "range. **Both answers are right.**"
        )
    if opinion.cause == "iterations":
        why = (
            "It improves two multipliers at a time, which is slow on this problem, and we stopped "
            f"it after {MAX_ITERATIONS:,} steps."
        )
    elif opinion.cause == "float32":
        why = (
            "While it trains, it keeps the kernel's values to about 7 digits (float32). The sum "
            f"that gives a score has large terms here, with multipliers up to "
            f"{decimal(optimum.alpha.max(), 2)}, and they nearly cancel. So those lost digits "
            "matter: its answer is best for the rounded kernel, and not for the true one."
        )
    else:
        why = (
            f"It stops once the optimality conditions hold to {decimal(STOPPING_TOLERANCE)}, and "
            "this problem is so sensitive that the machine can still be that far off."
        )
    return (
        f"**Why?** {why}\n\n**Trust the certified answer**, from our own solver. An "
        "optimal answer must meet some conditions exactly, such as a score of ±1 at each support "
        "vector on a margin line. The certified answer misses them by at most "
        f"{decimal(optimum.certificate.kkt_error, 1)}, and scikit-learn's by "
        f"{decimal(opinion.kkt_error, 1)}."
    )
