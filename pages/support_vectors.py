"""Lesson 3: support vectors."""

from svm_ui.canvas.component import Step
from svm_ui.page.course import link_to
from svm_ui.page.frame import lesson
from svm_ui.views import support_vectors

STEPS = [
    Step(
        support_vectors.kkt,
        "The KKT conditions",
        "Why are most multipliers zero?",
        "Drag a point towards the street. In the chart it slides along one axis to the corner, and "
        "only then climbs the other. No point has both a surplus and a multiplier.",
        "Four conditions, named after Karush, Kuhn and Tucker, hold at the optimum and nowhere "
        "else. The last is **complementary slackness**. It puts every point with $@a_@n>0$, a "
        "**support vector**, on the margin, or inside it if the margin is soft. The converse "
        "fails: "
        "a point can lie on the margin with $@a_@n=0$.",
        [
            r"\textbf{Stationarity} \qquad @w=\sum_@n @a_@n @t_@n\phi(\mathbf x_@n),\ \sum_@n "
            r"@a_@n @t_@n=0",
            r"«hard»\textbf{Primal feasibility} \qquad @t_@n @y(\mathbf x_@n)\ge1",
            r"«soft»\textbf{Primal feasibility} \qquad @t_@n @y(\mathbf x_@n)\ge1-\xi_@n,\ "
            r"\xi_@n\ge0",
            r"«hard»\textbf{Dual feasibility} \qquad @a_@n\ge0",
            r"«soft»\textbf{Dual feasibility} \qquad 0\le @a_@n\le C",
            r"«hard»\textbf{Slackness} \qquad @a_@n\big(@t_@n @y(\mathbf x_@n)-1\big)=0",
            r"«soft»\textbf{Slackness} \qquad @a_@n\big(@t_@n @y(\mathbf x_@n)-1+\xi_@n\big)=0,\ "
            r"(C-@a_@n)\,\xi_@n=0",
        ],
    ),
    Step(
        support_vectors.forces,
        "Forces",
        "Why are the other multipliers unequal?",
        "Think of the street as a stiff plank, and of each multiplier as a push on it. Slide a "
        "support vector along the margin, and watch the pushes shift to keep it still.",
        "The pushes from the two sides are equal, and they turn the plank neither way. As on a "
        "see-saw, the point nearer the pivot pushes harder. Those two balances are the "
        "stationarity "
        "conditions. The chart lays the terms of $@w$ tip to tail.",
        [
            r"\sum_{@t_@n=+1}@a_@n=\sum_{@t_@n=-1}@a_@n=«half» \qquad @w=\sum_@n @a_@n "
            r"@t_@n\mathbf x_@n=«w»"
        ],
    ),
    Step(
        support_vectors.prices,
        "Prices",
        "What does a point cost?",
        "Tap a point, and push it towards the street. That tightens its constraint. See how fast "
        "the objective ½‖@w‖² rises, for a support vector and for any other point.",
        "For a small push, the objective rises by the multiplier times the push. So a multiplier "
        "is the **price** of its constraint, and one with room to spare costs nothing.",
        [r"@a_{«n»}\times\text{push}=«price»\times«push»=«guess» \qquad \text{true rise}=«rise»"],
    ),
    Step(
        support_vectors.deleting,
        "Deleting points",
        "Which points matter?",
        "Tap points to leave them out; tap again to bring them back. First delete everything but "
        "the support vectors. Then try one of those.",
        "A point with $@a_@n=0$ adds nothing to $@w$, so deleting it leaves $@w$ as it was. Delete "
        "a support vector, and the street is free to widen, unless another point can take its "
        "load.",
    ),
    Step(
        support_vectors.bias,
        "The bias",
        "The dual lost b. How do we get it back?",
        "Any support vector on the margin gives b, and they all agree. Now add noise to the "
        "multipliers, as a rougher solver would. They disagree, but their average is steadier.",
        "At the optimum the Lagrangian is flat in $b$, so minimising cannot give it. Slackness "
        r"does: on the margin, $@y(\mathbf x_@n)=@t_@n$. With a soft margin, only points with "
        "$0<@a_@n<C$ are sure to lie there. The average is never worse, in mean square, than one "
        "point chosen at random, though a lucky one may beat it.",
        [
            r"b_@n=@t_@n-\sum_@m @a_@m @t_@m k(\mathbf x_@m,\mathbf x_@n) \qquad "
            r"\frac1{«count»}\sum_@n b_@n=«b»"
        ],
    ),
    Step(
        support_vectors.prediction,
        "Prediction",
        "How is a new point classified?",
        "Drag the diamond. Each support vector adds a term: its multiplier, times its class, times "
        "how alike it is to the new point. The sign of the total is the answer.",
        "Only the support vectors take part, and $@w$ is never needed.",
        [
            r"\mathbf x=«x» \qquad @y(\mathbf x)=\sum_@m @a_@m @t_@m k(\mathbf x_@m,\mathbf x)+b"
            r"\qquad =«sum»+(«b»)=«y»"
        ],
    ),
]

lesson("support_vectors", STEPS)
link_to("kernels")
