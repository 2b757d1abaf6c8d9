"""What a request asks to search: a pasted tree or a game position, made ready for any algorithm."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import cached_property, reduce
from typing import Any, Literal

from plystep.errors import InputError
from plystep.games.board_game import BoardGame
from plystep.games.builtin import GAMES
from plystep.games.protocol import Board, Players, Turn
from plystep.limits import NO_DEPTH_LIMIT, Limits
from plystep.recording.listing import BoardListing, Listing, TreeListing
from plystep.runners.request import SearchRequest
from plystep.trace.captions import Script
from plystep.trace.trace import FORMAT, Result, Trace
from plystep.trees.game import TreeGame
from plystep.trees.model import Tree

USUAL_LABEL = 20  # characters
Forced = Literal["max", "min", "draw"] | None


class Subject(ABC):
    game: TreeGame | BoardGame[Any, Any]
    players = Players()
    board: Board | None = None
    leaves: int | None = None  # that a search without pruning reads, if that is known without searching
    move_word = ""  # what goes before a move's label in a sentence, such as "column "
    scoring = ""  # a sentence on where a win's number comes from, if that is not plain

    def __init__(self, depth: int | None, has_table: bool) -> None:
        self.depth = plies(depth)
        self.has_table = has_table
        self.plies_left = self.game.plies_left()
        self.root: Turn = self.game.turn(self.game.start)
        self.mover = self.players.min if self.root == "min" else self.players.max

    @abstractmethod
    def new_listing(self) -> Listing: ...

    @property
    def limited(self) -> bool:
        """Whether the depth limit could stop any line before its end."""
        return self.depth < self.plies_left

    @cached_property
    def alternates(self) -> bool:
        """Whether MAX and MIN simply take turns."""
        return True

    def label_cost(self) -> int:
        """How many times the usual room a move's label may take. A trace repeats it in each playout."""
        return 1

    def set_depth(self, depth: int) -> None:
        self.depth = depth

    def forced(self, line: Iterable[Any]) -> Forced:
        """How a game must end, if its line of best play shows that."""
        return None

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
        return Trace(FORMAT, algorithm, result, self.players, script, [], [], self.board)


class TreeSubject(Subject):
    game: TreeGame

    def __init__(self, tree: Tree, request: SearchRequest, limits: Limits) -> None:
        self.game = TreeGame(tree, request.root, plies(request.depth), limits)
        self.leaves = self.game.leaves_under[0]
        super().__init__(request.depth, request.table)

    def new_listing(self) -> Listing:
        return TreeListing(self.game)

    @cached_property
    def alternates(self) -> bool:
        return self.game.alternates()

    def label_cost(self) -> int:
        return 1 + max(len(node.move or node.name or "") for node in self.game.nodes) // USUAL_LABEL

    def set_depth(self, depth: int) -> None:
        self.game.set_depth(depth)
        self.depth, self.leaves = depth, self.game.leaves_under[0]


class BoardSubject(Subject):
    game: BoardGame[Any, Any]

    def __init__(self, name: str, request: SearchRequest) -> None:
        self.game = game = GAMES[name](request.position or "", request.quick_wins, request.weights)
        if request.root == "min" and game.turn(game.start) != "min":
            message = f"In a game the position says who moves, and here it is {game.players.max}."
            raise InputError(message, "root")
        self.players, self.board = game.players, game.board(game.start)
        if not game.is_over(game.start):
            view = game.view(game.start, game.moves(game.start)[0])
            self.move_word = view.name.removesuffix(view.label)
        if game.ply_penalty:
            self.scoring = f" A win is worth {game.win:,} to the winner, less 1 for each ply."
        # MCTS and iterative deepening have budgets of their own.
        needs_limit = request.depth is None and request.algorithm != "mcts" and request.budget is None
        super().__init__(game.default_depth() if needs_limit else request.depth, request.table)

    def new_listing(self) -> Listing:
        return BoardListing(self.game)

    def forced(self, line: Iterable[Any]) -> Forced:
        end = reduce(self.game.play, line, self.game.start)
        if not self.game.is_over(end):
            return None
        utility = self.game.utility(end)
        # A draw may only be the best that a depth limit lets the players see.
        is_drawn = not self.limited or end is self.game.start
        return "max" if utility > 0 else "min" if utility < 0 else "draw" if is_drawn else None

    def trace(self, algorithm: str, result: Result, script: Script) -> Trace:
        trace = super().trace(algorithm, result, script)
        trace.evaluation, trace.assumptions = self.game.evaluation.features, self.game.assumptions
        return trace


def plies(depth: int | None) -> int:
    return NO_DEPTH_LIMIT if depth is None else min(depth, NO_DEPTH_LIMIT)
