"""A game as a few plain functions. Every kind of game that a user may bring is turned into this."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any

from plystep.games.protocol import Player
from plystep.games.rewards import RewardScale
from plystep.limits import NO_DEPTH_LIMIT


@dataclass
class Rules:
    """States and moves may be anything. Values are from the view of MAX, the first player.

    >>> from plystep import run
    >>> last_stick_wins = Rules(
    ...     start=(4, "max"),
    ...     moves=lambda state: [take for take in (1, 2) if take <= state[0]],
    ...     play=lambda state, take: (state[0] - take, "min" if state[1] == "max" else "max"),
    ...     is_over=lambda state: state[0] == 0,
    ...     utility=lambda state: 1 if state[1] == "min" else -1,
    ... )
    >>> run(game=last_stick_wins).result.move
    '1'
    """

    start: Any
    moves: Callable[[Any], Iterable[Any]]
    play: Callable[[Any, Any], Any]
    is_over: Callable[[Any], Any]
    utility: Callable[[Any], Any]
    turn: Callable[[Any], str] | None = None  # without it, the players take turns
    evaluate: Callable[[Any], Any] | None = None
    probabilities: Callable[[Any], Iterable[Any]] | None = None
    label: Callable[[Any, Any], Any] | None = None
    show: Callable[[Any], Any] | None = None  # what to draw in place of the state
    key: Callable[[Any], Hashable] | None = None
    promising_first: Callable[[Any], Iterable[Any]] | None = None
    rebase: Callable[[float, Any, Any], float] | None = None
    reward_scale: Callable[[], RewardScale] | None = None
    alternates: bool = False
    playout_plies: int = NO_DEPTH_LIMIT

    # What an adapter knows of its library.
    copies: bool = False  # whether `play` is sure to leave its state as it is
    names: dict[Player, str] = field(default_factory=dict)  # the players', as they become known
    # Given for compiled rules, which need no guard: the moves to a state, and how many a game can have.
    history: Callable[[Any], list[str]] | None = None
    longest: int = NO_DEPTH_LIMIT
