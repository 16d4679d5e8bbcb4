"""The primal beside the dual, on the same scene."""

import math
from contextlib import suppress

import streamlit as st

from svm_core import SVMError
from svm_core.dual import dual_problem
from svm_core.primal import primal_problem
from svm_ui.canvas.component import Step, canvas
from svm_ui.drawing.solving import compared
from svm_ui.page import comparison
from svm_ui.page.course import link_to
from svm_ui.page.frame import heading
from svm_ui.page.words import say, table
from svm_ui.views.playground import primal_and_dual
from svm_ui.views.support_vectors import kkt_columns

STEP = Step(
    primal_and_dual,
    question="Two problems, one answer",
    task="The primal looks for the boundary's weights. The dual looks for a multiplier for each "
    "point. Each is solved on its own, and the primal's boundary is dashed over the dual's.",
)

session, _ = heading("primal_vs_dual", [STEP])
canvas(session, [STEP])

scene, both = session.scene, None
with suppress(SVMError), st.spinner("Solving both problems…"):  # the canvas tells of a dead end
    both = compared(scene.X, scene.t, scene.kernel, scene.C)
soft = math.isfinite(scene.C)
cost, slack, cap = (r"+C\sum_@n\xi_@n", r"-\xi_@n,\ \xi_@n\ge0", r"\le C") if soft else ("", "", "")

left, right = st.columns(2, gap="large")
with left:
    st.header("Primal", anchor=False)
    say(rf"Minimise $\displaystyle\tfrac12\|@w\|^2{cost}\vphantom{{\sum_@n}}$")
    say(rf"subject to $@t_@n\,(@w\cdot\phi(\mathbf x_@n)+b)\ge 1{slack}$")
    comparison.problem(primal_problem, both.primal if both else None)
with right:
    st.header("Dual", anchor=False)
    say(
        r"Maximise $\displaystyle\sum_@n @a_@n-\tfrac12\sum_@n\sum_@m "
        r"@a_@n @a_@m @t_@n @t_@m\,k(\mathbf x_@n,\mathbf x_@m)$"
    )
    say(rf"subject to $0\le @a_@n{cap},\ \sum_@n @a_@n @t_@n=0$")
    comparison.problem(dual_problem, both.dual if both else None)

say(
    "On the whole data, `target` is 1 and `balance` is 0. On a working set, they carry the pull "
    "of the points that are held fixed."
)

if both and not session.knobs.flag("hide"):
    st.header("Do they agree?", anchor=False)
    opinion = comparison.agreement(both)

    st.subheader("The weights", anchor=False)
    say(
        r"The primal can use any kernel, given features $\phi$ whose dot products are the kernel. "
        "The Gaussian has infinitely many, but on these points a factor of the table of kernel "
        r"values, $K=\Phi\Phi^\top$, does the same work. *Raw* is what cvxpy returned, "
        "before exact refinement."
    )
    comparison.weights(both)

    st.subheader("The multipliers", anchor=False)
    say(
        "The prices on the primal's constraints are the dual's variables. "
        "scikit-learn's `dual_coef_` is "
        "$@a_@n @t_@n$, which is why it can be negative, and its `intercept_` is $b$."
    )
    comparison.multipliers(both, opinion)

    st.subheader("The optimality (KKT) conditions, point by point", anchor=False)
    say(
        r"A point's surplus is $@t_@n @y(\mathbf x_@n)-1" + r"+\xi_@n" * soft + "$. "
        "The numbers are those on the plot."
    )
    table(kkt_columns(both.dual))

link_to("margin")
