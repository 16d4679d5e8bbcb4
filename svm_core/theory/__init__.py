"""What the lessons compute, beyond the solution itself."""
