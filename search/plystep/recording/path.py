"""The path from the root to the current node, which every recorder of a depth-first search keeps."""

from typing import Any

from msgspec import Struct

from plystep.algorithms.watcher import Watcher


class Frame(Struct, gc=False):
    """A node that the search has entered and not yet left. A watcher keeps what it knows of it in `notes`."""

    parent: Any
    move: Any
    state: Any
    ply: int
    notes: Any = None


class PathWatcher(Watcher):
    def __init__(self) -> None:
        super().__init__()
        self.here = Frame(None, None, None, -1)  # above the root

    def enter(self, move: Any, state: Any, alpha: Any = None, beta: Any = None) -> None:
        self.here = Frame(self.here, move, state, self.here.ply + 1)

    def leave(self, move: Any, value: float) -> None:
        self.here = self.here.parent
        Watcher.leave(self, move, value)
