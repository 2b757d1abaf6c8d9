"""What a run returns: nodes, events and results, and what a step looks like."""
