"""Pasted trees: their model, notations and edits, and random ones."""
