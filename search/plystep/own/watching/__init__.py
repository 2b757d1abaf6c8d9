"""Watches a user’s search on their own game, and finds the first call that contradicts itself."""
