"""Lesson 1: the margin."""

from svm_ui.page.frame import lesson
from svm_ui.page.navigation import link_to

lesson("margin")
link_to("duality")
