"""The algorithms. Beside each is a `_script` module with its pseudocode and captions."""
