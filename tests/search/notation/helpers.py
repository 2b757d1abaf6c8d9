"""Random nested lists, and a way back to them from a tree that was read."""

from hypothesis import strategies as st

leaves = st.integers(-30, 30) | st.sampled_from([0.5, -2.25])
nested_lists = st.lists(
    st.recursive(leaves, lambda inner: st.lists(inner, min_size=1, max_size=3), max_leaves=10),
    min_size=1,
    max_size=3,
)


def as_lists(node):
    return [as_lists(child) for child in node.children] if node.children else node.value
