"""Points from files: bytes → rows of cells → a table of named columns → the chosen points."""
