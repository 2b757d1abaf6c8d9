"""Writes the static site, on which the core runs in the visitor's browser."""
