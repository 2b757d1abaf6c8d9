"""The adapter for OpenSpiel's games and states."""

from collections.abc import Callable
from operator import methodcaller
from typing import Any

from plystep.errors import InputError
from plystep.games.rewards import RewardScale
from plystep.own.games.rules import Rules

CHANCE, TERMINAL = -1, -4  # its numbers for these "players"


def open_spiel(given: Any, state: Any, evaluate: Callable[[Any], Any] | None) -> Rules:
    is_state = hasattr(given, "get_game")
    game = given.get_game() if is_state else given
    if problem := _why_not(game):
        raise InputError(f"{game.get_type().long_name} cannot be searched as a game tree: {problem}.", "game")
    opening = game.new_initial_state()
    start = (state if state is not None else given if is_state else opening).clone()
    first = max(0, opening.current_player())  # in its chess, White is player 1
    turns = {first: "max", 1 - first: "min", CHANCE: "chance", TERMINAL: "max"}
    kind, known = type(start), len(start.history())

    def label(state: Any, action: int) -> str:
        return str(state.action_to_string(state.current_player(), action))

    def history(end: Any) -> list[str]:
        state, labels = start.clone(), []
        for action in end.history()[known:]:
            labels.append(label(state, action))
            state.apply_action(action)
        return labels

    return Rules(
        start,
        kind.legal_actions,
        kind.child,
        kind.is_terminal,
        methodcaller("player_return", first),
        lambda state: turns[state.current_player()],
        evaluate,
        lambda state: [probability for _, probability in state.chance_outcomes()],
        label,
        # Some games end after so many moves, and do not print the count.
        key=lambda state: (state.move_number(), state.current_player(), str(state)),
        reward_scale=None if evaluate else lambda: RewardScale(game.min_utility(), game.max_utility()),
        copies=True,
        history=history if kind.__module__.partition(".")[0] == "pyspiel" else None,
        longest=game.max_move_number() - start.move_number(),
    )


def _why_not(game: Any) -> str | None:
    facts = game.get_type()
    if facts.dynamics.name != "SEQUENTIAL":
        return "its moves are simultaneous, and a search needs the players to take turns"
    if facts.information.name != "PERFECT_INFORMATION":
        return "it has hidden information, which a search would peek at"
    if facts.chance_mode.name == "SAMPLED_STOCHASTIC":
        return "it rolls its dice out of sight, and does not list the outcomes"
    if game.num_players() > 2:
        return f"it has {game.num_players()} players, and there is only MAX and MIN"
    if game.num_players() == 2 and facts.utility.name not in ("ZERO_SUM", "CONSTANT_SUM"):
        return "it is not zero-sum, so one player’s loss is not the other’s gain"
    return None
