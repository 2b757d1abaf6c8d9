"""Searches a game that is given as an object, and not by name."""

from collections.abc import Iterable
from typing import Any

from plystep.errors import InputError
from plystep.games.board_game import BoardGame
from plystep.limits import Limits
from plystep.own.game import OwnGame, Place
from plystep.registry import SEARCHES
from plystep.runners.dispatch import search_subject
from plystep.runners.request import SearchRequest
from plystep.runners.subject import BoardSubject, Subject
from plystep.trace.trace import SearchTrace

LONGEST_PLAYOUT = 10_000  # plies


class OwnRequest(SearchRequest):
    game: Any


class OwnSubject(Subject):
    game: OwnGame

    def __init__(self, rules: object, request: OwnRequest, limits: Limits) -> None:
        samples = SEARCHES[request.algorithm].samples
        self.game = OwnGame(rules, LONGEST_PLAYOUT if samples else limits.tree_levels, request.table)
        super().__init__(request, request.depth, self.game.most_plies)
        self.refuse_another_root()

    def undefined_mean(self, state: Place) -> InputError:
        return super().undefined_mean(state.own)

    def is_solved(self, line: Iterable[Any], estimates: int) -> bool:
        return not estimates


def run_own_game(fields: dict[str, Any], limits: Limits) -> SearchTrace:
    request = OwnRequest.read(fields)
    if given := sorted(request.model_fields_set & {"position", "weights", "quick_wins"}):
        raise InputError(
            f"“{given[0]}” is for a built-in game. An object has its own start and scores.", given[0]
        )
    if isinstance(request.game, BoardGame):
        return search_subject(BoardSubject(request.game, request), limits)
    subject = OwnSubject(request.game, request, limits)
    trace = search_subject(subject, limits)
    # MCTS needs rewards in 0..1, and only playing shows how large this game's values are.
    while trace.method.samples and subject.game.widen_scale():
        trace = search_subject(subject, limits)
    return trace
