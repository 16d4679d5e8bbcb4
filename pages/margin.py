"""Lesson 1: the margin."""

from svm_ui.canvas.component import Step
from svm_ui.page.course import link_to
from svm_ui.page.frame import lesson
from svm_ui.views import margin

STEPS = [
    Step(
        margin.beat_the_solver,
        "Beat the solver",
        "Many lines part these points. Which is best?",
        "Drag the diamonds to slide and turn your line. Its margin is its distance to the nearest "
        "point. Make that as large as you can, and then reveal the best.",
        r"A line is where $@y(\mathbf x)=@w\cdot\mathbf x+b$ is 0: the **weights** $@w$ point "
        r"across it, and the **bias** $b$ shifts it. Give each point $\mathbf x_@n$ its class as a "
        r"number, $@t_@n=\pm1$. Then $@t_@n @y(\mathbf x_@n)/\|@w\|$ is its distance from the "
        r"line, "
        "and is negative on the wrong side. Only the least of these distances counts.",
        [
            r"\text{Yours: } @w=«w»,\ b=«b» \qquad \frac{@t_{«n»}\,@y(\mathbf x_{«n»})}{\|@w\|}"
            r"=\frac{«t»\cdot\big(@w\cdot«x»+b\big)}{1}=«least»"
        ],
    ),
    Step(
        margin.canonical_scale,
        "The canonical scale",
        "Where does the 1 come from?",
        "Your line is where the score @y(x) = @w·x + b is 0. Scale @w and b together: the line "
        "stays, "
        "while the dashed lines at ±1 move. Make them touch the nearest point.",
        r"Scaling changes the **functional margin**, the least $@t_@n @y(\mathbf x_@n)$, but not "
        r"the "
        "**geometric** one, the distance. So we are free to choose the scale at which the "
        r"functional margin is 1. There the distance is $1/\|@w\|$, and the widest street has the "
        "shortest $@w$. That is the **primal problem**.",
        [
            r"\text{Yours: }\frac{\min_@n @t_@n @y(\mathbf "
            r"x_@n)}{\|@w\|}=\frac{«functional»}{«norm»}=«geometric»",
            r"\text{Minimise }\tfrac12\|@w\|^2 \qquad \text{subject to } @t_@n(@w\cdot\mathbf "
            r"x_@n+b)\ge1",
            r"@w=«w» \qquad b=«b» \qquad \tfrac12\|@w\|^2=«objective» \qquad 1/\|@w\|=«margin»",
        ],
    ),
]

lesson("margin", STEPS)
link_to("duality")
