"""What a request asks to search: a pasted tree or a game position, made ready for any algorithm."""

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce
from itertools import accumulate
from typing import Any, Literal

from plystep.errors import InputError, excerpt
from plystep.games.board_game import BoardGame
from plystep.games.protocol import Board, Changes, Game, Players
from plystep.limits import NO_DEPTH_LIMIT
from plystep.narration.setting import Setting
from plystep.recording.listing import BoardListing, Listing
from plystep.registry import SEARCHES
from plystep.runners.request import SearchRequest
from plystep.trace.captions import Script
from plystep.trace.results import Result
from plystep.trace.trace import FORMAT, SearchTrace
from plystep.values import INF, NEG_INF, Interval, UndefinedMeanError

Forced = Literal["max", "min", "draw"] | None
# A search for a baseline or a forecast may meet a node that has no estimate, or no average.
# That is no fault in the request, whose own search may never go there.
UNSCORABLE = (InputError, UndefinedMeanError)
# From this `node_cost` up, a game is slow.
SLOW_NODE_COST = 5


class Subject:
    game: Game[Any, Any]
    players = Players()
    board: Board | None = None
    leaves: int | None = None  # that a search without pruning reads, if that is known without searching

    def __init__(self, request: SearchRequest, depth: int | None, plies_left: int) -> None:
        self.request = request
        self.depth = plies(depth)
        self.plies_left = plies_left  # the deepest that any search could go
        prunes = SEARCHES[request.algorithm].prunes
        self.window, self.bounds = (request.window, request.bounds) if prunes else (None, None)

    def new_listing(self) -> Listing:
        raise NotImplementedError

    def setting(self) -> Setting:
        game, depth = self.game, self.depth if self.limited else None
        root, is_over = game.turn(game.start), game.is_over(game.start)
        return Setting(
            self.players,
            root,
            depth,
            self.request.table,
            game.alternates,
            is_over,
            window=self.window,
            bounds=self.bounds,
        )

    @property
    def limited(self) -> bool:
        """Whether the depth limit could stop any line before its end."""
        return self.depth < self.plies_left

    @property
    def is_slow(self) -> bool:
        return self.game.node_cost >= SLOW_NODE_COST

    def starting_window(self) -> Interval:
        (alpha, beta), (low, high) = self.window or (NEG_INF, INF), self.bounds or (NEG_INF, INF)
        if beta <= low or high <= alpha:
            raise InputError("The window lies outside the bounds, where there is no value to find.", "window")
        return max(alpha, low), min(beta, high)

    def label_cost(self) -> int:
        """How many times the usual room a move's label may take. A trace repeats it in each playout."""
        return 1

    def set_depth(self, depth: int) -> None:
        self.depth = depth

    def forced(self, line: Iterable[Any], estimates: int) -> Forced:
        """How a game must end, if a search that found `line` with this many estimates has proved that."""
        return None

    def is_solved(self, line: Iterable[Any], estimates: int) -> bool:
        """Whether no deeper search could change the result of one that found `line`."""
        return self.forced(line, estimates) is not None

    def undefined_mean(self, state: Any) -> InputError:
        """The refusal of a search that met both infinities at this chance node."""
        return InputError(
            f"The chance node at {excerpt(state)} mixes +∞ and −∞, so it has no average.", "game"
        )

    def refuse_another_root(self) -> None:
        """For a game, whose position says who moves."""
        if self.request.root == "min" and (turn := self.game.turn(self.game.start)) != "min":
            message = f"In a game the position says who moves, and here it is {self.players.name(turn)}."
            raise InputError(message, "root")

    def moves_along(self, indices: list[int], *field: str | int) -> tuple[Any, ...]:
        """The moves that a path of indices means. `field` is where the request has it."""
        game, state, line = self.game, self.game.start, []
        for ply, index in enumerate(indices):
            moves = () if game.is_over(state) else game.moves(state)
            if index >= len(moves):
                raise InputError(f"There is no node to open at {indices[: ply + 1]}.", *field)
            line.append(moves[index])
            state = game.play(state, moves[index])
        return tuple(line)

    def opened_paths(self) -> set[tuple[Any, ...]]:
        """The request's `open`, as moves. A path that the game does not have is refused."""
        return {self.moves_along(path, "open", number) for number, path in enumerate(self.request.open)}

    def indices_of(self, line: Iterable[Any]) -> list[int]:
        state, indices = self.game.start, []
        for move in line:
            indices.append(self.game.moves(state).index(move))
            state = self.game.play(state, move)
        return indices

    def result(self, value: float, line: Iterable[Any], nodes_visited: int, leaves_evaluated: int) -> Result:
        """The result of a search whose best play is the moves in `line`."""
        moves = list(line)
        states = accumulate(moves, self.game.play, initial=self.game.start)
        labels, path = list(map(self.game.label, states, moves)), self.indices_of(moves)
        move, index = (labels[0], path[0]) if path else (None, None)
        depth = self.depth if self.limited else None
        return Result(
            value, move, index, nodes_visited, leaves_evaluated, labels, path, self.leaves, depth=depth
        )

    def trace(self, result: Result, script: Script) -> SearchTrace:
        """A trace that has no nodes or events yet."""
        trace = SearchTrace(FORMAT, self.request.algorithm, result, script, [], [], self.players, self.board)
        trace.bounds = list(self.bounds) if self.bounds else None
        if self.board and self.request.events:
            trace.best_play = self.changes_along(result.path)
        return trace

    def changes_along(self, path: Iterable[int]) -> list[Changes]:
        """The cells that each move sets. The nodes may be folded away long before a line ends."""
        game, listing, state, changes = self.game, self.new_listing(), self.game.start, []
        for index in path:
            move = game.moves(state)[index]
            child = game.play(state, move)
            changes.append(listing.describe(state, move, child)[2])
            state = child
        return changes


class BoardSubject(Subject):
    game: BoardGame[Any, Any]

    def __init__(self, game: BoardGame[Any, Any], request: SearchRequest) -> None:
        self.game, self.players, self.board = game, game.players, game.board(game.start)
        # MCTS and iterative deepening have budgets of their own.
        has_budget = SEARCHES[request.algorithm].samples or request.budget is not None
        depth = request.depth if has_budget or request.depth is not None else game.default_depth()
        super().__init__(request, depth, game.plies_left())
        self.refuse_another_root()
        if self.bounds:
            raise InputError("Bounds are for a tree’s leaves. A built-in game has its own scores.", "bounds")
        self.bounds = game.bounds if SEARCHES[request.algorithm].prunes else None

    def new_listing(self) -> Listing:
        return BoardListing(self.game)

    def setting(self) -> Setting:
        game, move_word = self.game, ""
        if not game.is_over(game.start):
            view = game.view(game.start, game.moves(game.start)[0])
            move_word = view.name.removesuffix(view.label)
        scoring = f" {game.describe_scoring()}".rstrip()
        return replace(
            super().setting(), has_board=True, move_word=move_word, scoring=scoring, wins=self.wins()
        )

    def wins(self) -> dict[int, str]:
        """What each winning score means. A sample proves none."""
        return {} if SEARCHES[self.request.algorithm].samples else self.game.wins_within(self.depth)

    def forced(self, line: Iterable[Any], estimates: int) -> Forced:
        end = reduce(self.game.play, line, self.game.start)
        if not self.game.is_over(end):
            return None
        utility = self.game.utility(end)
        # A win outranks every estimate. A draw does not, so a line that was only estimated may be better.
        return "max" if utility > 0 else "min" if utility < 0 else None if estimates else "draw"

    def is_solved(self, line: Iterable[Any], estimates: int) -> bool:
        return not estimates or super().is_solved(line, estimates)

    def trace(self, result: Result, script: Script) -> SearchTrace:
        trace = super().trace(result, script)
        trace.evaluation, trace.assumptions = self.game.evaluation.features, self.game.assumptions
        trace.squashed = self.game.bounds is not None or None
        trace.ignored = self.game.source.ignored() or None
        if self.request.events:
            trace.wins = list(self.wins().items()) or None
        return trace


def plies(depth: int | None) -> int:
    return NO_DEPTH_LIMIT if depth is None else min(depth, NO_DEPTH_LIMIT)
