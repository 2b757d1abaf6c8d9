"""The `Game` protocol, how games are scored, and the built-in games."""
