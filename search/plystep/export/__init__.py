"""A trace as a file: LaTeX, Graphviz or a table."""
