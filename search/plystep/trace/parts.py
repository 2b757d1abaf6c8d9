"""Where a trace that holds only some of a search's steps lies in the whole search."""

from msgspec import Struct


class Progress(Struct):
    """The visits and total reward of each of the root's moves, after this many iterations of MCTS."""

    iteration: int
    visits: list[int]
    totals: list[float]


class Part(Struct, omit_defaults=True):
    """Steps count as in a recording of the whole search: 0 is the start, and `end` is the result.

    Every step from `first` to `last` is here, and `around` is one of them. `steps` has each event's.
    Sending `outline` back with the same request makes the next part quicker.
    Under MCTS, `iteration` iterations come before the first event, and `history` samples them all.
    """

    around: int
    first: int
    last: int
    end: int
    steps: list[int]
    outline: str
    iteration: int | None = None
    history: list[Progress] | None = None
