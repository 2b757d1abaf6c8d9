"""Transitions that someone lists, as a homework question does."""

import math
import re
from collections.abc import Mapping
from typing import Any

from plystep.errors import InputError, excerpt
from plystep.learning.world import Transition, World
from plystep.text.noise import STRING, clean
from plystep.text.words import checked_label, is_list, is_number, label, number

MOST_TRANSITIONS, MOST_STATES, MOST_ACTIONS, LARGEST = 20_000, 100, 50, 1e9
ENDS = ("none", "null", "end", "-")
SYNONYMS = {"up": "north", "down": "south", "right": "east", "left": "west"}
SYNONYMS |= {direction[0]: direction for direction in SYNONYMS.values()}
# Comments, headings, numbering, and the letter in V(B) = 8.
NOT_A_TRANSITION = re.compile(r"#.*|^[ ]*(?:episode[ ]*\d+:?|\d+[.)][ ]|[uvq](?=\(.*=))", re.I | re.M)
Initial = dict[str, Any]


def read_transitions(source: Any, on_grid: bool) -> tuple[list[list[Any]], Initial]:
    """Rows of four, and the starting values in lines such as `B = 8` or `B east = 2`."""
    rows, initial = _from_text(source, on_grid) if isinstance(source, str) else (source, {})
    if not is_list(rows) or not 1 <= len(rows) <= MOST_TRANSITIONS:
        raise InputError(
            f"List from 1 to {MOST_TRANSITIONS:,} transitions, such as A east B -2.", "transitions"
        )
    for ordinal, row in enumerate(rows, 1):
        if not is_list(row) or len(row) != 4 or not is_number(row[3]):
            form = "must be a state, an action, the next state (or none) and a reward"
            found = " ".join(map(str, row)) if is_list(row) else row
            raise InputError(
                f"Transition {ordinal} {form}, and not {excerpt(found)}.", "transitions", ordinal - 1
            )
    origins = {label(row[0]) for row in rows}
    mentioned = origins | {str(row[2]) for row in rows}
    if not on_grid and (strays := [name for name in initial if name not in mentioned]):
        raise InputError(
            f"{excerpt(strays[0])} has a starting value, but is in no transition.", "transitions"
        )
    # "End" is a state like any other if it has a value or a transition of its own.
    states = origins | set(initial)

    def following(written: Any) -> str | None:
        is_end = written is None or (str(written).lower() in ENDS and label(written) not in states)
        return None if is_end else label(written)

    return [[label(s), label(a), following(after), _bounded(r)] for s, a, after, r in rows], initial


def _from_text(source: str, on_grid: bool) -> tuple[list[list[str]], Initial]:
    rows, initial = list[list[str]](), Initial()
    word = re.compile((r"\d+,\d+|" if on_grid else "") + r"[^\s,;()\[\]\"=]+")
    for line in filter(str.strip, NOT_A_TRANSITION.sub("", clean(source)).splitlines()):
        if len(rows) > MOST_TRANSITIONS:
            break
        plain = re.sub(STRING, lambda quoted: quoted[0][1:-1], line).replace("->", " ")
        words = word.findall(re.sub(r"\((\d+), ?(\d+)\)", r"\1,\2", plain) if on_grid else plain)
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
    return rows, initial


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
    for state, known in actions.items():
        if len(known) > MOST_ACTIONS:
            raise InputError(
                f"{excerpt(state)} has more than {MOST_ACTIONS} actions, the limit.", "transitions"
            )
        for name in (state, *known):
            checked_label(name)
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
        near = {outcome.next for outcomes in known.values() for outcome in outcomes}
        if near and after is not None and after != name and states[after] not in near:
            raise InputError(
                f"Transition {index + 1}: no move leads from {name} to {after}.", "transitions", index
            )
        transitions.append(Transition(states[str(name)], str(action), states.get(after), reward))
    return transitions
