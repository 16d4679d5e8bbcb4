"""Lesson 2: the dual."""

from svm_ui.canvas.component import Step
from svm_ui.page.course import link_to
from svm_ui.page.frame import lesson
from svm_ui.views import duality

STEPS = [
    Step(
        duality.derivation,
        "The derivation",
        "Why a dual, and why maximise?",
        notice=r"A point's **surplus** is $@t_@n @y(\mathbf x_@n)-1$: what its constraint has to "
        "spare. "
        r"$\phi(\mathbf x)$ lists a point's features, and $k(\mathbf x,\mathbf z)=\phi(\mathbf "
        r"x)\cdot"
        r"\phi(\mathbf z)$; for a straight line, $\phi(\mathbf x)$ is just $\mathbf x$. The dual "
        r"earns "
        "its keep twice. It proves an answer optimal, and it sees the points only through $k$, "
        "which lesson 4 will exploit. (With a soft margin, the extra terms cancel and leave only "
        "a cap, "
        "$C$, on each price.) Here are the four stages, at the prices you set:",
        formulas=[
            r"\textbf{Lagrangian} \qquad L=\tfrac12\|@w\|^2-\sum_@n @a_@n\big(@t_@n @y(\mathbf "
            r"x_@n)-1\big)"
            r"\qquad =«half_norm»-(«charge»)=«L»",
            r"\textbf{Stationarity} \qquad @w=\sum_@n @a_@n @t_@n\phi(\mathbf x_@n),\ "
            r"\|@w\|=«length»"
            r"\qquad \sum_@n @a_@n @t_@n=«balance»",
            r"\textbf{Substitution} \qquad \sum_@n @a_@n-\tfrac12\sum_@n\sum_@m @a_@n @a_@m "
            r"@t_@n @t_@m"
            r"k(\mathbf x_@n,\mathbf x_@m) \qquad =«total»-«quadratic»=«floor»",
            r"\textbf{Dual} \qquad \text{its maximum over } 0\le @a_@n«cap»,\ \sum_@n @a_@n @t_@n=0"
            r"\qquad \text{is } «optimum»",
        ],
    ),
    Step(
        duality.sandwich,
        "The sandwich",
        "Can you prove a line the best?",
        "Your line bounds the optimum from above, and your multipliers bound it from below. Tap "
        "points to give them a multiplier, and squeeze the two bounds together.",
        r"Any separating line, at its canonical scale, costs at least the optimum. Any multipliers "
        r"with $@a_@n\ge0$ and $\sum_@n @a_@n @t_@n=0$ have a dual value of at most the optimum; "
        r"to "
        "keep that sum at 0, your heavier class is scaled down. This is **weak duality**. The two "
        "meet only at the optimum, which is how every picture here is checked.",
        [
            r"\underbrace{«lower»}_{\text{your multipliers}}\le\ «optimum»\ "
            r"\le\underbrace{«upper»}_{\text{your line}}"
        ],
    ),
    Step(
        duality.three_points,
        "Three points",
        "What does the dual look like?",
        "With three points it is a hill over two multipliers, stronger in colour where it is "
        "higher. "
        "Drag a point away from the street, and watch the summit run into a wall.",
        r"No multiplier may be negative, so the axes are walls. When the hill's top lies beyond "
        r"one, "
        "the best that the dual can do is stand against it, with that multiplier at exactly 0. "
        "That "
        "is why most multipliers are zero.",
        [
            r"\sum_@n @a_@n @t_@n=0\ \Rightarrow\ @a_{«k»}=@a_{«i»}+@a_{«j»} \qquad @a=«a» "
            r"\qquad \text{height } «optimum»"
        ],
    ),
    Step(
        duality.hulls,
        "The two hulls",
        "What happens when the classes overlap?",
        "A class's convex hull is the shape of a band stretched round it. Drag a diamond to push "
        "one hull into the other, and watch the dual's hill lose its top.",
        r"The weights $2@a_@n/\sum_@m @a_@m$ average each class into a point of its hull, and "
        r"the dual "
        "finds the nearest two. The boundary bisects them. Once the hulls meet, no line parts "
        "them: "
        "the primal is **infeasible**, and the dual, **unbounded**, climbs for ever.",
        [
            r"\mathbf p_+=«p» \qquad \mathbf p_-=«q» \qquad \tfrac12\|\mathbf p_+-\mathbf "
            r"p_-\|=\tfrac12\cdot«distance»=«margin»"
        ],
    ),
]

lesson("duality", STEPS)
link_to("support_vectors")
