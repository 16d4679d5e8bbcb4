"""Lesson 8: real data, and then the same recipe on the learner's own file."""

from svm_ui.canvas.component import canvas
from svm_ui.course.real_data import LESSON
from svm_ui.page.frame import heading
from svm_ui.page.own_file import own_file
from svm_ui.page.share_menu import share_menu

session = heading(LESSON, own_menus=lambda session: share_menu(session, LESSON))
session.watching = True  # for the notation
canvas(session, LESSON)
own_file()
