"""Tells the value and the move in what a search returns, by how its answers look over all the trees."""

from collections.abc import Callable
from itertools import product
from math import copysign, inf
from typing import Any

from plystep.own.checking.givens import ACTIONS, Given
from plystep.own.checking.trees import WIDEST, leaves
from plystep.own.checking.trials import Trial
from plystep.own.observing.calls import as_number, parts_of
from plystep.own.words import without_numpy

# From a part of an answer to the indices of the root's children that it may mean.
Spelling = Callable[[Any, Trial], list[int]]
SOME, NEARLY_ALL = 0.2, 0.9  # of the trees
LARGE = 50  # beyond any leaf


def _index(part: Any, trial: Trial, first: int = 0) -> list[int]:
    number = as_number(part)
    is_index = isinstance(number, int) and number - first in range(len(trial.tree.children[0]))
    return [int(number or 0) - first] if is_index else []


def _child(part: Any, trial: Trial) -> list[int]:
    given = trial.outline(part)
    return [index for index, child in enumerate(trial.tree.lists[0]) if child == given]


def _first_of(spelling: Spelling) -> Spelling:
    """For a whole line of play."""
    return lambda part, trial: spelling(part[0], trial) if isinstance(part, list | tuple) and part else []


def _spellings(given: Given) -> list[Spelling]:
    def action(part: Any, trial: Trial) -> list[int]:
        actions = ACTIONS[given][: len(trial.tree.children[0])]
        return [actions.index(part)] if isinstance(part, str) and part in actions else []

    def side(part: Any, trial: Trial) -> list[int]:
        return [
            index for index, word in enumerate(("left", "right")) if word.startswith(str(part).lower() or "?")
        ]

    if given in ACTIONS:
        return [action, _child, _first_of(action)]
    return [
        _index,
        _child,
        _first_of(_index),
        lambda part, trial: _index(part, trial, 1),
        *[side] * (given == "leaves"),
    ]


def roughly(value: float | None) -> float | None:
    """A program's infinity may be any large number."""
    return value if value is None or abs(value) <= LARGE else copysign(inf, value)


def best_moves(trial: Trial) -> list[int]:
    return [
        index for index, child in enumerate(trial.tree.children[0]) if trial.values[child] == trial.values[0]
    ]


class Answers:
    """Any other part of an answer, such as a count of nodes, is left alone."""

    def __init__(self, trials: list[Trial], given: Given) -> None:
        self.trials = trials
        keys = list(dict.fromkeys(key for trial in trials for key in parts_of(trial.returned)))
        numeric = [key for key in keys if self.share(key, _is_number) > SOME]
        # A part that never leaves the range of an index may be a move of a line of play.
        wide = [key for key in numeric if not self.always(key, _could_be_move(_index))]
        # Each part that could have a role, with how often it is right in that role.
        values = {
            key: self.share(key, _is_value) for key in wide if self.share(key, _could_be_value) >= NEARLY_ALL
        }
        moves = {
            (key, spelling): self.share(key, _is_best(spelling))
            for key, spelling in product(keys, _spellings(given))
            if self.always(key, _could_be_move(spelling)) and self.share(key, spelling) > SOME
        }
        if keys == [None, 0, 1] and not moves:  # the other half of a pair is meant to be the move
            moves = {(key, _index): 0 for key in (0, 1) if self.always(key, lambda part, _: part is None)}
        # One part cannot have both roles, so it keeps the one that it is better at.
        moves = {move: share for move, share in moves.items() if share > values.get(move[0], -1)}
        self.move_keys = sorted(moves, key=moves.__getitem__, reverse=True)[:1]
        values = {key: share for key, share in values.items() if key not in dict(self.move_keys)}
        if None in dict(self.move_keys):  # the whole answer is the move, whatever it may hold
            values = {}
        self.value_keys = sorted(values, key=values.__getitem__, reverse=True)[:1]
        if not self.value_keys and not self.move_keys:
            self.value_keys = numeric[:1] or [None]

    def always(self, key: Any, test: Callable[[Any, Trial], object]) -> bool:
        return all(test(_part(trial, key), trial) for trial in self.trials)

    def share(self, key: Any, test: Callable[[Any, Trial], object]) -> float:
        return sum(bool(test(_part(trial, key), trial)) for trial in self.trials) / len(self.trials)

    def value(self, trial: Trial) -> Any:
        return _part(trial, self.value_keys[0])

    def move(self, trial: Trial) -> Any:
        return _part(trial, self.move_keys[0][0])

    def indices(self, trial: Trial) -> list[int]:
        return self.move_keys[0][1](self.move(trial), trial) if self.move_keys else []


def _part(trial: Trial, key: Any) -> Any:
    parts = parts_of(without_numpy(trial.returned))
    return parts.get(key, parts[None] if len(parts) == 1 else None)


def _is_number(part: Any, trial: Trial) -> bool:
    return as_number(part) is not None


def _is_value(part: Any, trial: Trial) -> bool:
    return as_number(part) == trial.values[0]


def _could_be_value(part: Any, trial: Trial) -> bool:
    if (number := as_number(part)) is None:
        return part is None
    is_near = abs(number - trial.values[0]) <= 1
    return is_near or abs(number) in (0, 1, *map(abs, leaves(trial.tree.lists[0]))) or abs(number) > LARGE


def _is_best(spelling: Spelling) -> Callable[[Any, Trial], bool]:
    return lambda part, trial: not set(spelling(part, trial)).isdisjoint(best_moves(trial))


def _could_be_move(spelling: Spelling) -> Callable[[Any, Trial], bool]:
    """It may be a move of another node; or, from a search that found none, a blank of some kind."""
    others: tuple[object, ...] = (*ACTIONS["aima"], *ACTIONS["pacman"], "Stop", "", [])

    def could_be(part: Any, trial: Trial) -> bool:
        is_other = as_number(part) in range(-1, WIDEST) or (isinstance(part, str | list) and part in others)
        return part is None or is_other or bool(spelling(part, trial))

    return could_be
