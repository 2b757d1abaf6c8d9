"""Reads literals, tables and numbers out of pasted text."""
