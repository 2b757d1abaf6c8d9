"""The ways to write a tree. `read.read_tree` picks one; docs/trees.md shows them all."""
