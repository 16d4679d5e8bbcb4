"""Typed formulas. They are parsed as bounded arithmetic, and never run as code."""
