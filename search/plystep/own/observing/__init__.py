"""Records the calls that a user’s search makes, and reads them as a tree of windows and values."""
