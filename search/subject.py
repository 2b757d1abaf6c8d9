"""What a request asks to search: a pasted tree or a game position, made ready for any algorithm."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from search.algorithms.watcher import NO_DEPTH_LIMIT
from search.errors import InputError
from search.game import Board, Game, Players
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
    return Subject(game, game.depth, lambda: game, Players(), leaves=game.leaves_under[0])


def game_subject(name: str, request: SearchRequest) -> Subject:
    game = GAMES[name](request.position or "", request.quick_wins)
    if request.root == "min" and game.turn(game.start) != "min":
        raise InputError(f"In a game the position says who moves, and here it is {game.players.max}.", "root")
    return Subject(game, _depth(request), lambda: BoardListing(game), game.players, game.board(game.start))


def _depth(request: SearchRequest) -> int:
    return NO_DEPTH_LIMIT if request.depth is None else min(request.depth, NO_DEPTH_LIMIT)
