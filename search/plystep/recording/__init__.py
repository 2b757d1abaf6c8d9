"""Watchers that turn what an algorithm reports into events."""
