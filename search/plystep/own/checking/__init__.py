"""Tries a user’s search on many small trees, and explains the smallest one that it gets wrong."""
