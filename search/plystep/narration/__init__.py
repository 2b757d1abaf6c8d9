"""Each search's pseudocode and caption templates."""
