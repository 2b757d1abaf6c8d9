"""Searches a game that is given as an object, and not by name."""
