"""Exercises on pasted trees: making them, grading them, and asking about the next step."""
