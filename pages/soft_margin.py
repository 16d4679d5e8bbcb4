"""Lesson 5: the soft margin, and generalisation."""

from svm_ui.page.frame import lesson
from svm_ui.page.navigation import link_to

lesson("soft_margin")
link_to("solver")
