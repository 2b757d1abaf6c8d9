"""Random trees as node objects, and their values worked out without any of the product's code."""

import math
from fractions import Fraction

from hypothesis import strategies as st

PRESETS = {
    "default": {},
    "russell-norvig": {"update_first": False},
    "berkeley": {"cutoff": ">", "update_first": False},
    "fail-hard": {"returns": "fail-hard"},
    "strict-fail-hard": {"cutoff": ">", "returns": "fail-hard"},
}
SMALL = st.integers(-3, 3)


@st.composite
def trees(draw, depth=4, types=("max", "min"), values=SMALL):
    """Types are drawn freely, so turns do not alternate; few distinct values make many ties."""
    node = {"type": draw(st.sampled_from(types)), "value": draw(values)}
    width = draw(st.sampled_from([0, 1, 2, 2, 3, 3])) if depth else 0
    node["children"] = [draw(trees(depth - 1, types, values)) for _ in range(width)]
    return node


def any_trees():
    infinite = st.sampled_from([-math.inf, -1, 0, 0, 1, 2.5, math.inf])
    return trees() | trees(types=("max", "min", "chance")) | trees(values=infinite)


def true_value(node, depth=math.inf):
    if not node["children"] or depth == 0:
        return node["value"]
    values = [true_value(child, depth - 1) for child in node["children"]]
    if node["type"] == "chance":
        return sum(map(Fraction, values)) / len(values)
    return max(values) if node["type"] == "max" else min(values)


def paths_of(nodes):
    """Each trace node's move indices from the root."""
    paths, widths = [()], [0] * len(nodes)
    for node in nodes[1:]:
        paths.append((*paths[node.parent], widths[node.parent]))
        widths[node.parent] += 1
    return paths


def subtree(node, path):
    return subtree(node["children"][path[0]], path[1:]) if path else node


def of_type(trace, kind):
    return [event for event in trace.events if event.type == kind]
