"""Lesson 7: many classes."""

from svm_ui.page.frame import lesson

lesson("many_classes")
