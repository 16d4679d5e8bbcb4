"""Lesson 7: many classes."""

from svm_ui.canvas.component import Step
from svm_ui.page.course import link_to
from svm_ui.page.frame import lesson
from svm_ui.views import many_classes

STEPS = [
    Step(
        many_classes.one_against_one,
        "One against one",
        "A machine knows two classes. What if there are more?",
        "Place points of up to six classes, or load some. Each pair of classes gets a machine, and "
        "each machine gets a vote. Show them one at a time.",
        "The class with the most votes wins. In the grey places the votes tie, and a library must "
        "break the tie by some rule of its own. On the other pages, class A is +1 and all the "
        "rest are −1.",
        [r"\frac{«classes»\,(«classes»-1)}2=«machines»\text{ machines}"],
    ),
    Step(
        many_classes.one_against_the_rest,
        "One against the rest",
        "Can we do with fewer machines?",
        "Now each class gets one machine, against all the others together. A class in the middle "
        "is hard to part from the rest with a line.",
        "In the grey places no machine claims the point, or several do. The largest score "
        "$@y(\\mathbf x)$ then decides, although the machines were never trained to be compared.",
        [r"\text{class}=\arg\max_c\ @y_c(\mathbf x) \qquad «machines»\text{ machines}"],
    ),
]

lesson("many_classes", STEPS)
link_to("exercises")
