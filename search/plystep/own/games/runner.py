"""From a request with a game object in it to its trace."""

from contextlib import suppress
from traceback import walk_tb
from typing import Any

from plystep.errors import InputError
from plystep.games.board_game import BoardGame
from plystep.limits import Limits
from plystep.own.games.adapters import rules_of
from plystep.own.games.game import OwnGame
from plystep.own.games.subject import OwnSubject
from plystep.runners.dispatch import search_subject
from plystep.runners.request import SearchRequest
from plystep.runners.subject import BoardSubject
from plystep.trace.trace import SearchTrace

MOVES_NOTED = 40


class OwnRequest(SearchRequest):
    game: Any
    state: Any = None
    evaluate: Any = None


def run_own_game(request: OwnRequest, limits: Limits) -> SearchTrace:
    if given := sorted(request.model_fields_set & {"position", "weights", "quick_wins"}):
        message = f"“{given[0]}” is for a built-in game. An object takes state=… and evaluate=…."
        raise InputError(message, given[0])
    if isinstance(request.game, BoardGame) and request.state is request.evaluate is None:
        return search_subject(BoardSubject(request.game, request), limits)
    rules = rules_of(request.game, request.state, request.evaluate)
    try:
        subject = OwnSubject(rules, request, limits)
        trace = search_subject(subject, limits)
        # MCTS needs rewards in 0..1, and only playing shows how large this game's values are.
        while trace.method.samples and subject.game.widen_scale():
            trace = search_subject(subject, limits)
    except Exception as error:
        with suppress(Exception):  # it may be the moves' labels that fail
            _note_route(error)
        raise
    return trace


def _note_route(error: Exception) -> None:
    """Adds where the search had got to, which the last of our game's methods in the traceback knows."""
    calls = [frame.f_locals for frame, _ in walk_tb(error.__traceback__)]
    ours = [call for call in calls if isinstance(call.get("self"), OwnGame) and "state" in call]
    if not ours:
        return
    game, state = ours[-1]["self"], ours[-1]["state"]
    route = game.route(state)
    shown = " → ".join(route[:MOVES_NOTED]) + " → …" * (len(route) > MOVES_NOTED)
    where = f"after the moves {shown}" if route else "at the start"
    playing = f", playing {game.label(state, ours[-1]['move'])}" if "own_move" in ours[-1] else ""
    error.add_note(f"This happened {where}{playing}.")
