"""Lesson 2: the dual."""

from svm_ui.page.frame import lesson
from svm_ui.page.navigation import link_to

lesson("duality")
link_to("support_vectors")
