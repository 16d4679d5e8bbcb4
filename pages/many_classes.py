"""Lesson 7: many classes."""

from svm_ui.page.frame import lesson
from svm_ui.page.navigation import link_to

lesson("many_classes")
link_to("exercises")
