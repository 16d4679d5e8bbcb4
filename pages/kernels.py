"""Lesson 4: kernels."""

from svm_ui.page.frame import lesson
from svm_ui.page.navigation import link_to

lesson("kernels")
link_to("soft_margin")
