"""The algorithms alone. They report each step to a watcher, and know nothing of traces."""
