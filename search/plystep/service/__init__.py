"""The API without a server: its endpoints, examples and presets."""
