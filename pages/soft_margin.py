"""Lesson 5: the soft margin, and generalisation."""

from svm_ui.canvas.component import Step
from svm_ui.page.course import link_to
from svm_ui.page.frame import lesson
from svm_ui.views import soft_margin

STEPS = [
    Step(
        soft_margin.slack,
        "Slack",
        "Should one stray point decide everything?",
        "Load the outlier, and see it crush the street. Then make the margin soft: a point may now "
        "fall short of its own dashed line, and pays C for each margin that it does.",
        r"That shortfall is the point's **slack**, $\xi_@n$. Up to 1 it is inside the street, "
        r"and past "
        "1 it is on the wrong side. An infinite $C$ forbids slack, and gives back the hard margin.",
        [
            r"\text{Minimise }\tfrac12\|@w\|^2+C\sum_@n\xi_@n \qquad \text{subject to }"
            r"@t_@n @y(\mathbf x_@n)\ge1-\xi_@n,\ \xi_@n\ge0",
            r"«half_norm»+«C»\times«slack»=«objective»",
        ],
    ),
    Step(
        soft_margin.hinge_and_box,
        "Hinge and box",
        "Why are violators support vectors?",
        "With a soft margin, drag a point across the street. Its loss climbs the hinge, and its "
        "multiplier rises from 0 until it is stopped at C.",
        "Slack costs $C$, so no constraint can be worth more than that: the dual gains only the "
        "**box**. A point inside the margin is paying the full price, so its multiplier is $C$ and "
        "it is a support vector. That makes three kinds of point.",
        [r"\xi_@n=\max\big(0,\ 1-@t_@n @y(\mathbf x_@n)\big) \qquad 0\le @a_@n\le C=«cap»"],
    ),
    Step(
        soft_margin.along_c,
        "Along C",
        "What does C buy?",
        "Slide C. When slack is cheap the street widens and takes in more points, and every one "
        "of those is a support vector.",
        "The margin never grows with $C$. The count of support vectors tends to fall, but not at "
        r"every step. The **ν-SVM** draws the same boundaries from another dial, $\nu$, which lies "
        "between the share of points with slack and the share of support vectors.",
        [r"«violators»\ \le\ \nu=\frac{\sum_@n @a_@n}{CN}=«nu»\ \le\ «supporters»"],
    ),
    Step(
        soft_margin.held_out,
        "Held-out points",
        "Will it work on new points?",
        "The hollow points are kept from the solver, and then tested. Open Kernel and margin, and "
        "narrow the Gaussian: the training error falls, while the test error rises.",
        "The **confusion matrix** counts the held-out points by true and predicted class. The "
        "**ROC curve** shifts the boundary across them, trading +1 points found against false "
        "alarms; an area of 1 is perfect, and ½ is chance. Any standardising is measured on the "
        "training points alone.",
    ),
    Step(
        soft_margin.leave_one_out,
        "Leave one out",
        "Can the support vectors foretell the error?",
        "Each point in turn is left out, and classified by a machine fitted to the rest. Only a "
        "support vector can be got wrong that way.",
        "Leaving out any other point changes nothing, and it was on its own side. So few support "
        "vectors are a promise of few errors.",
        [
            r"\text{leave-one-out error}\le\frac{\text{support "
            r"vectors}}{N}=\frac{«supporters»}{«count»}"
        ],
    ),
    Step(
        soft_margin.choosing,
        "Choosing @σ and C",
        "Which settings are best?",
        "Each cell is a Gaussian machine's error on points that it has not seen. Click a cell to "
        "load that machine.",
        "This is five-fold **cross-validation**: the points are dealt into five parts, and each "
        "part is tested on a machine fitted to the other four. The best cell flatters itself a "
        "little, since it was chosen for its score.",
    ),
]

lesson("soft_margin", STEPS)
link_to("solver")
