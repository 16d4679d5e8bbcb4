"""Reading data files, and writing work to take away."""
