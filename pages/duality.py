"""Lesson 2: the dual."""

from svm_ui.page.frame import lesson

lesson("duality")
