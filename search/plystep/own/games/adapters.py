"""Knows each library's games by their methods, and gives their `Rules`. No library is imported.

An adapter takes the game, the state to start from or None, and the user's evaluation or None.
"""

import io
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import fields, replace
from operator import methodcaller
from typing import Any

from plystep.errors import InputError
from plystep.games.protocol import Game, Player
from plystep.own.games.open_spiel import open_spiel
from plystep.own.games.rules import Rules
from plystep.own.pictures import as_grid
from plystep.own.words import has_own_str, printed

Evaluate = Callable[[Any], Any] | None


def aima(game: Any, state: Any, evaluate: Evaluate) -> Rules:
    start = _start(state, getattr(game, "initial", None))
    mover = getattr(game, "to_move", lambda state: state.to_move)  # the 4th edition's notebook has no method
    first, names = mover(_start(getattr(game, "initial", None), start)), dict[Player, str]()
    rules = Rules(
        start,
        game.actions,
        game.result,
        getattr(game, "terminal_test", None) or game.is_terminal,
        lambda state: game.utility(state, first),
        _turns(mover, first, names),
        evaluate,
        show=lambda state: _shown(state, getattr(game, "display", None)),
        names=names,
    )
    return _with_rolls(rules, game) if hasattr(game, "chances") else rules


def _with_rolls(rules: Rules, game: Any) -> Rules:
    """In aima's StochasticGame, chance follows every move. A state here also says whether it is due."""
    inner = _on_first(rules)

    def play(pair: tuple[Any, bool], move: Any) -> tuple[Any, bool]:
        return (game.outcome if pair[1] else game.result)(pair[0], move), not pair[1]

    return replace(
        inner,
        start=(rules.start, getattr(rules.start, "chance", True) is None),
        moves=lambda pair: game.chances(pair[0]) if pair[1] else inner.moves(pair),
        play=play,
        turn=lambda pair: "chance" if pair[1] or inner.turn is None else inner.turn(pair),
        probabilities=lambda pair: map(game.probability, in_order(game.chances(pair[0]))),
    )


def cs50(game: Any, state: Any, evaluate: Evaluate) -> Rules:
    # Its utility is for X, who is also the one to begin.
    first, names = getattr(game, "X", None) or game.player(game.initial_state()), dict[Player, str]()
    start, turn = _start(state, game.initial_state()), _turns(game.player, first, names)
    return Rules(start, game.actions, game.result, game.terminal, game.utility, turn, evaluate, names=names)


def easy_ai(game: Any, state: Any, evaluate: Evaluate) -> Rules:
    """The game is its own state, and scores itself for the player who is to move."""

    def play(game: Any, move: Any) -> Any:
        after = game.copy()
        after.make_move(move)
        after.switch_player()
        return after

    def score(game: Any) -> Any:
        if hasattr(game, "scoring"):
            for_mover = game.scoring()
        else:
            for_mover = getattr(game, "win", bool)() - getattr(game, "lose", bool)()
        return for_mover if game.current_player == 1 else -for_mover

    if not any(hasattr(game, name) for name in ("scoring", "win", "lose")):
        raise InputError("This easyAI game cannot say who has won. Give it a “scoring” method.", "game")
    return Rules(
        _start(state, game).copy(),  # some games score the board by changing it
        methodcaller("possible_moves"),
        play,
        methodcaller("is_over"),
        score,
        lambda game: "max" if game.current_player == 1 else "min",
        evaluate or (score if hasattr(game, "scoring") else None),
        show=lambda game: _shown(game, getattr(type(game), "show", None), prefers_grid=False),
        key=methodcaller("ttentry") if hasattr(game, "ttentry") else None,
        copies=True,
    )


def pacman(game: Any, state: Any, evaluate: Evaluate) -> Rules:
    """A GameState does not know who moves, so a state here is a pair of one and an agent's index."""
    start, score = _start(state, game), evaluate or methodcaller("getScore")
    agents = start.getNumAgents()
    successor = next(name for name in SUCCESSORS if hasattr(start, name))
    return Rules(
        (start, 0),
        lambda pair: pair[0].getLegalActions(pair[1]),
        lambda pair, action: (getattr(pair[0], successor)(pair[1], action), (pair[1] + 1) % agents),
        lambda pair: pair[0].isWin() or pair[0].isLose() or not pair[0].getLegalActions(pair[1]),
        lambda pair: score(pair[0]),  # as in the project, one function scores the ends and the depth limit
        lambda pair: "min" if pair[1] else "max",
        lambda pair: score(pair[0]),
        show=lambda pair: pair[0],
        copies=True,
        names={"max": "Pacman", "min": "Ghost"},
    )


def own_rules(game: Any, state: Any, evaluate: Evaluate) -> Rules:
    """`Rules`, or an object with the same methods. What it only inherits from `Game` is left out."""
    given = {
        name: value
        for name in (each.name for each in fields(Rules))
        if (isinstance(game, Rules) or name == "show" or hasattr(Game, name))
        and (value := getattr(game, name, None)) is not None
        and getattr(value, "__func__", value) is not getattr(Game, name, None)
    }
    given["evaluate"] = evaluate or given.get("evaluate")
    return Rules(**given | {"start": game.start if state is None else state})


SUCCESSORS = ("generateSuccessor", "generateChild", "getNextState")
# The methods by which each kind is known. Any one name of a group will do.
KINDS: list[tuple[str, str, Callable[[Any, Any, Evaluate], Rules]]] = [
    ("Plystep", "start is_over moves play utility", own_rules),
    ("CS50", "initial_state player actions result terminal utility", cs50),
    ("aima-python", "actions result utility terminal_test|is_terminal", aima),
    ("easyAI", "possible_moves make_move is_over switch_player current_player", easy_ai),
    ("Pacman", f"getLegalActions getNumAgents isWin isLose {'|'.join(SUCCESSORS)}", pacman),
    ("OpenSpiel", "new_initial_state|legal_actions get_type|get_game", open_spiel),
]


def rules_of(game: Any, state: Any, evaluate: Evaluate) -> Rules:
    if isinstance(game, type):
        raise InputError(
            f"{game.__name__} is a class. Give a game that it makes: {game.__name__}(…).", "game"
        )
    if evaluate is not None and not callable(evaluate):
        raise InputError("“evaluate” is a function from a state to a number.", "evaluate")
    near_misses = []
    for kind, methods, adapter in KINDS:
        groups = [group.split("|") for group in methods.split()]
        missing = [group[0] for group in groups if not any(_has(game, name) for name in group)]
        if not missing:
            return adapter(game, state, evaluate)
        near_misses.append((len(missing) / len(groups), kind, missing[0]))
    share, kind, name = min(near_misses)
    problem = (
        f"looks like a game of {kind}’s, but has no “{name}”"
        if share <= 0.5
        else "is no game that Plystep knows"
    )
    raise InputError(
        f"This {type(game).__name__} {problem}. Any game can be given as plystep.Rules(start=…, moves=…, "
        "play=…, is_over=…, utility=…).",
        "game",
    )


def in_order(moves: Any) -> list[Any]:
    """A set's order may change from run to run, so it is sorted."""
    if not isinstance(moves, set | frozenset):
        return list(moves)
    try:
        return sorted(moves)
    except TypeError:
        return sorted(moves, key=printed)


def _has(game: Any, name: str) -> bool:
    """`dir` comes first, since asking for a property runs it."""
    return name in dir(game) or hasattr(game, name)


def _start(state: Any, usual: Any) -> Any:
    if state is None and usual is None:
        raise InputError("This game has no “initial” state. Give one as state=….", "state")
    return usual if state is None else state


def _turns(mover: Callable[[Any], Any], first: Any, names: dict[Player, str]) -> Callable[[Any], Player]:
    def turn(state: Any) -> Player:
        name = mover(state)
        player: Player = "max" if name == first else "min"
        if player not in names and isinstance(name, str):
            names[player] = name
        return player

    return turn


def _shown(state: Any, display: Callable[[Any], object] | None, prefers_grid: bool = True) -> Any:
    """The state; or, if it cannot show itself, what its game prints for it."""
    if display is None or has_own_str(state) or (prefers_grid and as_grid(state)):
        return state
    with redirect_stdout(io.StringIO()) as output:
        display(state)
    return state if output.getvalue().strip() in ("", str(state)) else output.getvalue()


def _on_first(rules: Rules) -> Rules:
    """The same rules, for pairs whose first item is the state."""

    def lifted(rule: Any) -> Any:
        return rule and (lambda pair: rule(pair[0]))

    names = ("moves", "is_over", "utility", "turn", "evaluate", "show")
    return replace(rules, **{name: lifted(getattr(rules, name)) for name in names})
