"""What a request asks to search: a pasted tree or a game position, made ready for any algorithm."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import reduce
from typing import Any, Literal

from search.algorithms.watcher import NO_DEPTH_LIMIT
from search.errors import InputError
from search.game import Board, Game, Players, Turn
from search.games import GAMES
from search.games.tree import TreeGame
from search.limits import Limits
from search.nodes import BoardListing, Listing
from search.request import SearchRequest
from search.trace import Result
from search.tree import Tree


@dataclass(frozen=True)
class Subject:
    game: Game[Any, Any]
    depth: int
    new_listing: Callable[[], Listing]
    players: Players
    board: Board | None = None
    leaves: int | None = None  # that a search without pruning reads, if that is known
    alternates: bool = True  # whether MAX and MIN simply take turns

    @property
    def root(self) -> Turn:
        return self.game.turn(self.game.start)

    @property
    def mover(self) -> str:
        return self.players.min if self.root == "min" else self.players.max

    @property
    def limited(self) -> bool:
        return self.depth < NO_DEPTH_LIMIT

    def forced(self, line: Iterable[Any]) -> Literal["max", "min", "draw"] | None:
        """How a game must end, if its line of best play shows that."""
        end = reduce(self.game.play, line, self.game.start)
        if self.board is None or not self.game.is_over(end):
            return None
        utility = self.game.utility(end)
        # A draw may only be the best that a depth limit lets the players see.
        return "max" if utility > 0 else "min" if utility < 0 else None if self.limited else "draw"

    def result(self, value: float, line: Iterable[Any], nodes_visited: int, leaves_evaluated: int) -> Result:
        """The result of a search whose best play is the moves in `line`."""
        state, labels, path = self.game.start, [], []
        for move in line:
            labels.append(self.game.label(state, move))
            path.append(self.game.moves(state).index(move))
            state = self.game.play(state, move)
        move, index = (labels[0], path[0]) if path else (None, None)
        return Result(value, move, index, nodes_visited, leaves_evaluated, labels, path, self.leaves)


def tree_subject(tree: Tree, request: SearchRequest, limits: Limits) -> Subject:
    game = TreeGame(tree, request.root, _depth(request), limits)
    return Subject(game, game.depth, lambda: game, Players(), None, game.leaves_under[0], game.alternates())


def game_subject(name: str, request: SearchRequest) -> Subject:
    game = GAMES[name](request.position or "", request.quick_wins)
    if request.root == "min" and game.turn(game.start) != "min":
        raise InputError(f"In a game the position says who moves, and here it is {game.players.max}.", "root")
    return Subject(game, _depth(request), lambda: BoardListing(game), game.players, game.board(game.start))


def _depth(request: SearchRequest) -> int:
    return NO_DEPTH_LIMIT if request.depth is None else min(request.depth, NO_DEPTH_LIMIT)
