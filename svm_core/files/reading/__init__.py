"""Points from files: bytes → a table of named columns → the chosen points.

`file` tells the format, and hands over to that format's module. `label` and `features` say which
columns are meant where only one reading is plausible, and ask otherwise. `matching` reads a test
set as its training set was read.
"""
