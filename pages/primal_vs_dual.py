"""The primal beside the dual, on the same scene."""

import math
from contextlib import suppress

import streamlit as st

from svm_core import SVMError
from svm_core.runs import MAX_POINTS
from svm_core.solution import ALL_POINTS_UP_TO
from svm_core.theory.third_opinion import third_opinion
from svm_ui.canvas.component import Step, canvas
from svm_ui.drawing.picture import Picture
from svm_ui.drawing.solving import compared
from svm_ui.page import comparison
from svm_ui.page.cheaper import cheaper
from svm_ui.page.course import link_to
from svm_ui.page.frame import heading
from svm_ui.page.words import fold, say, table
from svm_ui.views.primal_vs_dual import primal_and_dual
from svm_ui.views.support_vectors import kkt_columns

STEP = Step(
    primal_and_dual,
    question="Two problems, one answer.",
    task="Both look for the widest margin. The solver library cvxpy solves each separately, and "
    "their optimal values should be equal. Here xₙ is a point and @tₙ is its class, +1 or −1; the "
    "other symbols are explained below. Tick a box to break a problem by dropping one part of it.",
)

session, _ = heading("primal_vs_dual", [STEP])
canvas(session, [STEP])

st.header("Reading the two problems", anchor=False)
say(rf"""
Point $@n$ is at $\mathbf x_@n$, and its class $@t_@n$ is +1 or −1. The machine gives each place a
**score** $@y(\mathbf x)=@w\cdot\phi(\mathbf x)+b$, and the boundary is where the score is 0. The
**features** $\phi(\mathbf x)$ are numbers made from $\mathbf x$; with the linear kernel they are
just its coordinates. **Feature space** is the space that has these features as its axes. The
**kernel** $k(\mathbf x,\mathbf z)$ is the dot product $\phi(\mathbf x)\cdot\phi(\mathbf z)$. In the
source, `Phi` holds the features and `K` the kernel's values.

- The **primal** looks for the **weights** $@w$ and the **bias** $b$. With a **hard** margin, the
  score must be at least 1 at each point of class +1, and at most −1 at each point of class −1. The
  dashed **margin lines** are where the score is ±1. In feature space they are $1/\|@w\|$ from the
  boundary, so the smallest $\|@w\|$ gives the widest margin. A **soft** margin lets point $@n$
  break its constraint by an amount $\xi_@n$ (`xi`), called its **slack**, and adds $C\xi_@n$ to the
  value.
- The **dual** looks for one **Lagrange multiplier** $@a_@n$ for each point, which says how much
  that point influences the boundary. The points with $@a_@n>0$ are the **support vectors**. The
  weights follow from them: $@w=\sum_@n @a_@n @t_@n\phi(\mathbf x_@n)$. (`psd_wrap` only tells
  cvxpy that the problem is convex.)

As long as all the constraints hold, **dual value ≤ primal value**. The dual climbs and the primal
descends, so when they meet, both are optimal. If you drop one of the dual's constraints, it has
more freedom, and can climb past the primal. If no $@w$ meets the primal's constraints, the primal
is **infeasible**. Then nothing holds the dual down, and it is **unbounded**. Lesson 2 derives all
this.

The solid boundary comes from SVM Lab's own faster solver. It is **certified**: it has been checked
in just this way, with a lower and an upper bound that meet. cvxpy's two boundaries are drawn under
it. cvxpy gets all the points if there are at most {ALL_POINTS_UP_TO}. Otherwise it gets the support
vectors and their neighbours, up to {MAX_POINTS:,} points, and its answers are checked on the rest.
When a box is ticked, the thick red boundary is cvxpy's answer to the broken problem.
""")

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

optimum = None
if not session.knobs.flag("hide"):
    with suppress(SVMError):  # the canvas tells of a dead end
        optimum = Picture(session.scene, session.knobs).solve()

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
            slack = r"+\xi_@n" * math.isfinite(optimum.C)
            say(
                rf"This is the certified answer. A point's surplus is $@t_@n @y(\mathbf x_@n)-1"
                f"{slack}$. Hover over a point on the plot to see its number."
            )
            table(kkt_columns(optimum))

link_to("margin")

with timings:  # last, so that the rest of the page does not wait for the first measurement
    cheaper()
