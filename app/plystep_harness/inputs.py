"""Seeded inputs of any size."""

from itertools import pairwise
from random import Random
from typing import Any

MIDDLEGAME = "r1bq1rk1/pp2bppp/2n1pn2/2pp4/3P1B2/2P1PN2/PP1NBPPP/R2QK2R w KQ - 0 8"
DEEP_SEARCHES: dict[str, dict[str, Any]] = {
    "Connect Four to depth 8": {"game": "connect4", "position": "", "depth": 8},
    "A chess middlegame to depth 4": {
        "game": "chess",
        "position": MIDDLEGAME,
        "depth": 4,
    },
}


def nested_list(nodes: int, branching: int = 3) -> Any:
    """A tree of this many nodes, as even as that allows."""
    rng = Random(nodes)

    def grow(size: int) -> Any:
        if size == 1:
            return rng.randint(-99, 99)
        width = min(branching, size - 1)
        return [grow((size - 1 + index) // width) for index in range(width)]

    return grow(nodes)


def chain(levels: int, end: Any = 1) -> Any:
    """Each node has one child, down to `end`."""
    return chain(levels - 1, [end]) if levels else end


def named_chain(levels: int, name: str) -> dict[str, Any]:
    return {"name": name, "children": [named_chain(levels - 1, name)]} if levels else {"value": 1}


def shared_names(levels: int, name: str) -> str:
    """A few lines that unroll into 2 ** (levels + 1) - 1 nodes, each named `name` and its level."""
    names = [f'"{name}{level:02}"' for level in range(levels + 1)]
    lines = [f"{parent}: [{child}, {child}]" for parent, child in pairwise(names)]
    return "\n".join([*lines, f"{names[-1]} = 1"])


def open_grid(side: int) -> str:
    """Empty, but for one terminal in a corner."""
    return "\n".join([" ".join("_" * side)] * side).removesuffix("_") + "1"
