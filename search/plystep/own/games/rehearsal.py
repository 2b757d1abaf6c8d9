"""Plays a few random games before a search, to learn what the states look like and how many there are."""

from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field, replace
from math import floor
from random import Random

from plystep.games.protocol import Player
from plystep.own.games.guard import ChangedStateError, GuardedGame
from plystep.own.games.rules import Rules
from plystep.own.pictures import Picture

GAMES, STATES_KEPT = 3, 12


@dataclass
class Rehearsal:
    shown: list[Picture] = field(default_factory=list)  # some states, as they would be drawn
    sizes: list[int] = field(default_factory=list)  # the tree's leaves, if all lines branched as one game did


def rehearse(rules: Rules, root: Player, plies: int) -> Rehearsal:
    """On a copy, so that a `play` that changes its state is caught before it has touched the user's."""
    rehearsal, rng = Rehearsal(), Random(1)
    if not rules.copies:
        with suppress(Exception):
            rules = replace(rules, start=deepcopy(rules.start))
    game = GuardedGame(rules, root, plies)
    for _ in range(GAMES):
        try:
            state, size = game.start, 1
            while state.plies < plies and not game.is_over(state):
                size *= len(moves := game.moves(state))
                state = game.play(state, moves[floor(rng.random() * len(moves))])
                if state.plies <= STATES_KEPT:
                    rehearsal.shown.append(game.shown(state))
            rehearsal.sizes.append(size)
        except ChangedStateError:
            raise
        except Exception:  # if the search itself comes this way, it will report that
            rehearsal.sizes.append(1)
    return rehearsal
