"""Lesson 3: support vectors."""

from svm_ui.page.frame import lesson

lesson("support_vectors")
