"""Lesson 4: kernels."""

from svm_ui.page.frame import lesson

lesson("kernels")
