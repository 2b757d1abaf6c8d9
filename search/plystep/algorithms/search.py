"""What minimax or alpha-beta is asked to do, and the aids that it may use."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic

from plystep.algorithms.aids import Rule
from plystep.algorithms.table import Table
from plystep.algorithms.watcher import Watcher
from plystep.games.protocol import Game, Move, State
from plystep.limits import NO_DEPTH_LIMIT

# From a state and the depth left to its moves, in the order in which to try them.
Order = Callable[[State, int], Sequence[Move]]


@dataclass(frozen=True, slots=True)
class Search(Generic[State, Move]):
    game: Game[State, Move]
    start: State
    watch: Watcher
    depth: int = NO_DEPTH_LIMIT
    order: Order[State, Move] | None = None
    table: Table | None = None
    # Wraps each rule for a node's value. A replay uses it to step over what is already known.
    shortcut: Callable[[Rule], Rule] = lambda rule: rule

    def moves(self, state: State, depth: int) -> Sequence[Move]:
        """The moves to try, in order."""
        moves = self.order(state, depth) if self.order else self.game.moves(state)
        self.watch.expand(moves)
        return moves
