"""What a visitor has: the scene, the knobs, and their stored forms."""
