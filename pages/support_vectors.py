"""Lesson 3: support vectors."""

from svm_ui.page.frame import lesson
from svm_ui.page.navigation import link_to

lesson("support_vectors")
link_to("kernels")
