"""Runs an algorithm on a subject within the limits, and assembles its trace."""
