"""What stands around the two textbook problems to make their answers exact and quick."""
