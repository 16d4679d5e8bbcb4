"""Lesson 1: the margin."""

from svm_ui.page.frame import lesson

lesson("margin")
