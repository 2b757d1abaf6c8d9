"""Orders in which to try moves. None changes a value, but they change how much alpha-beta can cut."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from plystep.algorithms.search import Order, Search
from plystep.algorithms.table import Table
from plystep.algorithms.variation import Outcome, Variation
from plystep.algorithms.watcher import Watcher
from plystep.games.protocol import Game, Move, State
from plystep.limits import depth_left


def only_for_players(game: Game[State, Move], order: Order[State, Move]) -> Order[State, Move]:
    """Chance's outcomes stay as they are: all of them are searched anyway."""
    return lambda state, depth: game.moves(state) if game.turn(state) == "chance" else order(state, depth)


def reversed_order(game: Game[State, Move]) -> Order[State, Move]:
    return only_for_players(game, lambda state, depth: game.moves(state)[::-1])


def heuristic_order(game: Game[State, Move]) -> Order[State, Move]:
    return only_for_players(game, lambda state, depth: game.promising_first(state))


def true_order(
    game: Game[State, Move], best_first: bool, solve: Callable[[Search[State, Move]], Outcome], watch: Watcher
) -> Order[State, Move]:
    """By the moves' true values. No real program has these: `solve` searches each move first, unseen."""
    table, guess = Table(game), heuristic_order(game)
    known: dict[Hashable, Sequence[Move]] = {}

    def order(state: State, depth: int) -> Sequence[Move]:
        def true_value(move: Move) -> float:
            return solve(Search(game, game.play(state, move), watch, depth - 1, guess, table))[0]

        key = (game.key(state), depth_left(depth))
        if key not in known:
            known[key] = sorted(
                game.moves(state), key=true_value, reverse=best_first == (game.turn(state) == "max")
            )
        return known[key]

    return only_for_players(game, order)


def line_first(
    game: Game[State, Move], line: Variation, order: Order[State, Move] | None
) -> Order[State, Move]:
    """Along the best line of an earlier search, its move comes first."""
    favourites: dict[Any, Move] = {}
    state = game.start
    while line is not None:
        favourites[state], line = line
        state = game.play(state, favourites[state])

    def reordered(state: State, depth: int) -> Sequence[Move]:
        moves = order(state, depth) if order else game.moves(state)
        return sorted(moves, key=lambda move: move != favourites[state]) if state in favourites else moves

    return reordered
