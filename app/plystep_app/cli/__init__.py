"""The `plystep` command."""
