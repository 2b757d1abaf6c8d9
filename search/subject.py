"""What a request asks to search: a pasted tree or a game position, made ready for any algorithm."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import Any, Literal

from search.algorithms.watcher import NO_DEPTH_LIMIT
from search.board_game import BoardGame
from search.captions import Script
from search.errors import InputError
from search.game import Board, Players, Turn
from search.games import GAMES
from search.games.tree import TreeGame
from search.limits import Limits
from search.nodes import BoardListing, Listing
from search.request import SearchRequest
from search.trace import FORMAT, Result, Trace
from search.tree import Tree


@dataclass(frozen=True)
class Subject:
    game: TreeGame | BoardGame[Any, Any]
    depth: int
    has_table: bool

    @property
    def players(self) -> Players:
        return Players() if isinstance(self.game, TreeGame) else self.game.players

    @cached_property
    def board(self) -> Board | None:
        return None if isinstance(self.game, TreeGame) else self.game.board(self.game.start)

    @property
    def leaves(self) -> int | None:
        """How many a search without pruning reads, if that is known without searching."""
        return self.game.leaves_under[0] if isinstance(self.game, TreeGame) else None

    @cached_property
    def alternates(self) -> bool:
        """Whether MAX and MIN simply take turns."""
        return not isinstance(self.game, TreeGame) or self.game.alternates()

    @property
    def plies_left(self) -> int:
        return self.game.plies_left()

    @property
    def root(self) -> Turn:
        return self.game.turn(self.game.start)

    @property
    def mover(self) -> str:
        return self.players.min if self.root == "min" else self.players.max

    @property
    def move_word(self) -> str:
        """What goes before a move's label in a sentence, such as "column "."""
        if isinstance(self.game, TreeGame) or self.game.is_over(self.game.start):
            return ""
        view = self.game.view(self.game.start, self.game.moves(self.game.start)[0])
        return view.name.removesuffix(view.label)

    @property
    def scoring(self) -> str:
        """A sentence on where a win's number comes from, if that is not plain."""
        if isinstance(self.game, TreeGame) or not self.game.ply_penalty:
            return ""
        return f" A win is worth {self.game.win:,} to the winner, less 1 for each ply."

    @property
    def limited(self) -> bool:
        """Whether the depth limit could stop any line before its end."""
        return self.depth < self.plies_left

    def new_listing(self) -> Listing:
        return self.game if isinstance(self.game, TreeGame) else BoardListing(self.game)

    def to_depth(self, depth: int) -> "Subject":
        if isinstance(self.game, TreeGame):
            self.game.set_depth(depth)
        return replace(self, depth=depth)

    def forced(self, line: Iterable[Any]) -> Literal["max", "min", "draw"] | None:
        """How a game must end, if its line of best play shows that."""
        end = reduce(self.game.play, line, self.game.start)
        if self.board is None or not self.game.is_over(end):
            return None
        utility = self.game.utility(end)
        # A draw may only be the best that a depth limit lets the players see.
        is_drawn = not self.limited or end is self.game.start
        return "max" if utility > 0 else "min" if utility < 0 else "draw" if is_drawn else None

    def result(self, value: float, line: Iterable[Any], nodes_visited: int, leaves_evaluated: int) -> Result:
        """The result of a search whose best play is the moves in `line`."""
        state, labels, path = self.game.start, [], []
        for move in line:
            labels.append(self.game.label(state, move))
            path.append(self.game.moves(state).index(move))
            state = self.game.play(state, move)
        move, index = (labels[0], path[0]) if path else (None, None)
        depth = self.depth if self.limited else None
        return Result(
            value, move, index, nodes_visited, leaves_evaluated, labels, path, self.leaves, depth=depth
        )

    def trace(self, algorithm: str, result: Result, script: Script) -> Trace:
        """A trace that has no nodes or events yet."""
        trace = Trace(FORMAT, algorithm, result, self.players, script, [], [], self.board)
        if not isinstance(self.game, TreeGame):
            trace.evaluation, trace.assumptions = self.game.evaluation.features, self.game.assumptions
        return trace


def tree_subject(tree: Tree, request: SearchRequest, limits: Limits) -> Subject:
    depth = _limit(request.depth)
    return Subject(TreeGame(tree, request.root, depth, limits), depth, request.table)


def game_subject(name: str, request: SearchRequest) -> Subject:
    game = GAMES[name](request.position or "", request.quick_wins, request.weights)
    if request.root == "min" and game.turn(game.start) != "min":
        raise InputError(f"In a game the position says who moves, and here it is {game.players.max}.", "root")
    # MCTS and iterative deepening have budgets of their own.
    needs_limit = request.depth is None and request.algorithm != "mcts" and request.budget is None
    return Subject(game, _limit(game.default_depth() if needs_limit else request.depth), request.table)


def _limit(depth: int | None) -> int:
    return NO_DEPTH_LIMIT if depth is None else min(depth, NO_DEPTH_LIMIT)
