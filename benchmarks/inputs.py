"""Seeded inputs."""

from random import Random
from typing import Any


def nested_list(nodes: int, branching: int = 3) -> Any:
    """A tree of about this many nodes, as even as that allows."""
    rng = Random(nodes)

    def grow(size: int) -> Any:
        if size <= branching:
            return rng.randint(-99, 99)
        return [grow((size - 1 + index) // branching) for index in range(branching)]

    return grow(nodes)
