"""Lesson 5: the soft margin, and generalisation."""

from svm_ui.page.frame import lesson

lesson("soft_margin")
