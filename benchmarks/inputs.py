"""Seeded inputs."""

from random import Random
from typing import Any

DEEP_SEARCHES: dict[str, dict[str, Any]] = {
    "Connect Four to depth 8": {"game": "connect4", "position": "", "depth": 8},
    "A chess middlegame to depth 4": {
        "game": "chess",
        "position": "r1bq1rk1/pp2bppp/2n1pn2/2pp4/3P1B2/2P1PN2/PP1NBPPP/R2QK2R w KQ - 0 8",
        "depth": 4,
    },
}


def nested_list(nodes: int, branching: int = 3) -> Any:
    """A tree of about this many nodes, as even as that allows."""
    rng = Random(nodes)

    def grow(size: int) -> Any:
        if size <= branching:
            return rng.randint(-99, 99)
        return [grow((size - 1 + index) // branching) for index in range(branching)]

    return grow(nodes)
