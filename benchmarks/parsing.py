"""Whether reading a tree takes time in proportion to its size: 1× is linear."""

from collections.abc import Iterator
from functools import partial

from benchmarks.inputs import nested_list
from benchmarks.timing import Row, compare
from search.parsing import parse
from tests.search.notation.helpers import NOTATIONS


def parse_ten_times(text: str) -> None:
    for _ in range(10):
        parse(text)


def rows(url: str) -> Iterator[Row]:
    for notation in ("python", "objects", "lines", "outline", "berkeley"):
        small, big = (NOTATIONS[notation](nested_list(nodes)) for nodes in (10_000, 100_000))
        title = f"Reading 100,000 nodes: {notation}"
        yield compare(title, partial(parse, big), "10 × 10,000", partial(parse_ten_times, small), rounds=1)
