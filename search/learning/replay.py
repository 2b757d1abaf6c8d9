"""Transitions that someone lists, as a homework question does."""

import math
import re
from collections.abc import Mapping
from typing import Any

from search.errors import InputError, excerpt
from search.learning.world import Transition, World
from search.notation.noise import clean
from search.notation.words import is_list, is_number, label, number

MOST_TRANSITIONS, MOST_STATES, LARGEST = 20_000, 100, 1e9
ENDS = ("none", "null", "end", "-")
SYNONYMS = {"up": "north", "down": "south", "right": "east", "left": "west"}
Initial = dict[str, Any]


def read_transitions(source: Any, on_grid: bool) -> tuple[list[list[Any]], Initial]:
    """Rows of four, and the starting values in lines such as `B = 8` or `B east = 2`."""
    rows, initial = source, Initial()
    if isinstance(source, str):
        rows = []
        for line in re.sub(r"#.*", "", clean(source)).splitlines():
            line = re.sub(r"\((\d+), ?(\d+)\)", r"\1,\2", line) if on_grid else line
            words = re.findall(
                (r"\d+,\d+|" if on_grid else "") + r"[^\s,;()\[\]\"'=]+", line.replace("->", " ")
            )
            if "=" not in line:
                rows += [words] if words else []
            elif len(words) not in (2, 3) or not is_number(words[-1]):
                raise InputError(
                    f"{excerpt(line.strip())} should be a starting value, such as B = 8.", "transitions"
                )
            elif len(words) == 2:
                initial[words[0]] = _bounded(words[1])
            elif isinstance(initial.setdefault(words[0], {}), dict):
                initial[words[0]][words[1]] = _bounded(words[2])
    if not is_list(rows) or not 1 <= len(rows) <= MOST_TRANSITIONS:
        raise InputError(
            f"List from 1 to {MOST_TRANSITIONS:,} transitions, such as A east B -2.", "transitions"
        )
    for ordinal, row in enumerate(rows, 1):
        if not is_list(row) or len(row) != 4 or not is_number(row[3]):
            message = (
                f"Transition {ordinal} must be a state, an action, the next state (or none) and a reward."
            )
            raise InputError(message, "transitions", ordinal - 1)
    return [[label(s), label(a), _next(after), _bounded(r)] for s, a, after, r in rows], initial


def _next(written: Any) -> str | None:
    return None if written is None or str(written).lower() in ENDS else label(written)


def _bounded(written: Any) -> float:
    if not abs(number(written)) <= LARGEST:
        raise InputError(f"A reward or a value may be {LARGEST:,.0f} in size at most.", "transitions")
    return number(written)


def named_world(rows: list[list[Any]], initial: Mapping[str, Any]) -> World:
    """The states that are mentioned. A state's actions are those listed for it, and there is no model."""
    actions: dict[str, dict[str, list[Any]]] = {}
    for state, action, after, _ in rows:
        actions.setdefault(str(state), {})[str(action)] = []
        if after is not None:
            actions.setdefault(after, {})
    for state, given in initial.items():
        actions.setdefault(state, {}).update(
            {action: [] for action in (given if isinstance(given, dict) else ())}
        )
    if len(actions) > MOST_STATES:
        raise InputError(f"A replay is limited to {MOST_STATES} named states.", "transitions")
    columns = len(actions) if len(actions) <= 5 else math.ceil(math.sqrt(len(actions)))
    return World(list(actions), list(actions.values()), columns, list(range(len(actions))))


def resolve(rows: list[list[Any]], world: World) -> list[Transition]:
    states = {name: state for state, name in enumerate(world.names)}
    transitions = []
    for index, (name, action, after, reward) in enumerate(rows):
        for mentioned in (name, *([after] if after is not None else [])):
            if str(mentioned) not in states:
                message = f"Transition {index + 1} has the unknown state {excerpt(mentioned)}."
                raise InputError(f"{message} States are named like {world.names[0]}.", "transitions", index)
        known = world.model[states[str(name)]]
        action = action if str(action) in known else SYNONYMS.get(str(action).lower(), str(action).lower())
        if str(action) not in known:
            message = f"Transition {index + 1}: {name} has {', '.join(known)}, and not {excerpt(action)}."
            raise InputError(message, "transitions", index)
        transitions.append(Transition(states[str(name)], str(action), states.get(after), reward))
    return transitions
