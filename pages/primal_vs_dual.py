"""The primal beside the dual, on the same scene."""

from contextlib import suppress

import streamlit as st

from svm_core import SVMError
from svm_core.theory.third_opinion import third_opinion
from svm_ui.canvas.component import canvas
from svm_ui.course.primal_vs_dual import PAGE
from svm_ui.course.support_vectors import kkt_columns
from svm_ui.drawing.solving import Solver, compared
from svm_ui.page import comparison
from svm_ui.page.cheaper import cheaper
from svm_ui.page.frame import heading
from svm_ui.page.navigation import link_to
from svm_ui.page.words import fold, say, table

session = heading(PAGE)
session.watching = True
canvas(session, PAGE)

st.header("Which is cheaper?", anchor=False)
say("""
The primal has a variable for each **feature**, and one for b. The dual has a variable for each
**point**. So the primal wins with many points and few features, and the dual wins with few points
and many features. (A soft margin also gives the primal a slack variable for each point, but those
add little time.)

The Gaussian kernel has infinitely many features, so it is normally used with the dual. This page
can still solve its primal, because N points span at most N directions in feature space. It builds
up to N features that have the same dot products on these points.
""")
timings = st.container()

optimum, report = None, session.report
if report and PAGE.step_at(report.question.view) and not report.question.hide:
    with suppress(SVMError):  # the canvas tells of a dead end
        optimum = Solver(session.scene_after_orders(report)).solve()

if optimum:
    st.header("What does scikit-learn find?", anchor=False)
    say("scikit-learn's `SVC` is the SVM that most people use. It was given your points.")
    opinion = third_opinion(optimum)
    comparison.third_opinion(optimum, opinion)

    st.header("The numbers in full", anchor=False)
    say("The boxes above do not affect these. cvxpy's numbers are just as it returned them.")
    if (section := fold("The bias b, from each solver")).open:
        with section:
            comparison.solvers(optimum, compared(optimum), opinion)
    if (section := fold("The weights")).open:
        with section:
            say(
                "For a kernel with no finite list of features, the primal uses the rows of a "
                r"Cholesky factor $\Phi$, for which $\Phi\Phi^\top=K$."
            )
            comparison.weights(compared(optimum))
    if (section := fold("The multipliers")).open:
        with section:
            say(
                "The multipliers of the primal's constraints are the dual's variables. cvxpy "
                "leaves tiny numbers where the certified answer has exact zeros. scikit-learn's "
                "`dual_coef_` is $@a_@n @t_@n$, which is why it can be negative."
            )
            comparison.multipliers(optimum, compared(optimum), opinion)
    if (section := fold("The optimality (KKT) conditions, point by point")).open:
        with section:
            slack = r"+\xi_@n" * (not optimum.is_hard)
            say(
                rf"This is the certified answer. A point's surplus is $@t_@n @y(\mathbf x_@n)-1"
                f"{slack}$. Hover over a point on the plot to see its number."
            )
            table(kkt_columns(optimum))

link_to("course", "Start the course")

with timings:  # last, so that the rest of the page does not wait for the first measurement
    cheaper()
