"""Homework: a lecturer's problem, a student's answer file, and the marking of a folder of them."""
