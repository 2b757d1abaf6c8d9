"""Transitions that someone lists, as a homework question does."""

import math
import re
from bisect import bisect
from collections.abc import Mapping
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from plystep.errors import InputError, excerpt
from plystep.learning.listed_actions import Actions, with_untried
from plystep.learning.transition_columns import FLAGS, Step, is_end, name_of, refusal, steps_of
from plystep.learning.transition_text import ARROW, EPISODE, Start, find_transitions
from plystep.learning.world import Transition, World
from plystep.limits import Limits
from plystep.text.located import Text, place
from plystep.text.numbers import THOUSANDS
from plystep.text.source import Source
from plystep.text.tables import DECIMAL_COMMA, with_point
from plystep.text.words import checked_label, is_list, number

MOST_TRANSITIONS, MOST_STATES, MOST_ACTIONS, LARGEST = 20_000, 100, 50, 1e9
SYNONYMS = {"up": "north", "down": "south", "right": "east", "left": "west"}
SYNONYMS |= {direction[0]: direction for direction in SYNONYMS.values()}
SYNONYMS |= dict(zip("↑↓→←^v><", 2 * ("north", "south", "east", "west"), strict=True))
BRACKETED = re.compile(r"(?<=\()([\d.,]+)\)")
Initial = dict[str, Any]


class Listed(NamedTuple):
    state: str
    action: str
    after: str | None
    reward: float
    written: Step  # for errors to point to


def read_transitions(given: Any, on_grid: bool, limits: Limits) -> tuple[list[Listed], Initial]:
    """From a `Source` or JSON. The starting values are those in lines such as `B = 8` or `B east = 2`."""
    is_text = isinstance(given, Source)
    source = given if is_text else Source("", "transitions")
    rows, starts = find_transitions(source, on_grid, limits) if is_text else (given, [])
    steps = steps_of(rows, source) if is_list(rows) else []
    if not 1 <= len(steps) <= MOST_TRANSITIONS:
        raise InputError(
            f"List from 1 to {MOST_TRANSITIONS:,} transitions, such as A east B -2.", "transitions"
        )
    _refuse_points_among_commas([step["reward"] for step in steps])
    initial = _initial(starts, on_grid, source)
    origins = {name_of(step["state"]) for step in steps}
    mentioned = origins | {name_of(step["next"]) for step in steps}
    for (state, *_), _ in starts:
        if not on_grid and name_of(state) not in mentioned:
            raise InputError(f"{excerpt(state)} has a starting value, but is in no transition.", at=state.at)
    valued = origins | set(initial)
    return [_listed(step, index, valued, source) for index, step in enumerate(steps)], initial


def _listed(step: Step, index: int, valued: set[str], source: Source) -> Listed:
    state, action, after = (name_of(step[role]) for role in ("state", "action", "next"))
    if not (state and action):
        raise refusal(f"Transition {index + 1} needs a state and an action.", index, step["reward"])
    is_done = (FLAGS | {"1": True, "0": False}).get(name_of(step.get("done", False)).lower())
    if is_done is None:
        raise refusal(f"In transition {index + 1}, “done” must be true or false.", index, step["done"])
    # "End" is a state like any other if it has a value or a transition of its own.
    ends = is_done if after in valued else is_end(step["next"])
    return Listed(state, action, None if ends else after, _value(step["reward"], source), step)


def _initial(starts: list[Start], on_grid: bool, source: Source) -> Initial:
    initial = Initial()
    for names, written in starts:
        state, *action = map(name_of, names)
        values, key = (initial.setdefault(state, {}), action[0]) if action else (initial, state)
        key = _direction(key) if action and on_grid else key
        value = _value(written, source)
        if not isinstance(values, dict) or values.setdefault(key, value) != value:
            raise InputError(f"{excerpt(state)} already has another starting value.", at=names[0].at)
    return initial


def _value(written: Any, source: Source) -> float:
    value, at = number(with_point(written) if isinstance(written, Text) else written), place(written)
    if not abs(value) <= LARGEST:
        raise InputError(f"A reward or a value may be {LARGEST:,.0f} in size at most.", at=at)
    if value and isinstance(written, Text) and (found := BRACKETED.match(source.text, written.at)):
        size, line = found[1], source.text[source.text.rfind("\n", 0, at) + 1 : at]
        if not re.search(ARROW, line):  # A east → B (2) comes from no spreadsheet
            raise InputError(f"A spreadsheet writes ({size}) for -{size}. Write -{size} or +{size}.", at=at)
    return value


def _refuse_points_among_commas(rewards: list[Any]) -> None:
    """Where 1,5 is a decimal, 1.200 may be twelve hundred."""
    texts = [reward for reward in rewards if isinstance(reward, Text)]
    grouped = next(filter(THOUSANDS.fullmatch, (text for text in texts if "." in text)), None)
    if grouped and any(map(DECIMAL_COMMA.fullmatch, texts)):
        message = f"Beside decimal commas, {excerpt(grouped)} could be {grouped.replace('.', '')}."
        raise InputError(f"{message} Write decimals in one way.", at=grouped.at)


def _direction(action: str) -> str:
    return SYNONYMS.get(action.lower(), action.lower())


def episode_numbers(rows: list[Listed], given: Any) -> list[int]:
    """As the headings say. With none, an episode lasts while each transition starts where the last ended."""
    headings = list(EPISODE.finditer(given.whole)) if isinstance(given, Source) else []
    if headings:
        starts, numbers = [each.start() for each in headings], [1, *(int(each[1]) for each in headings)]
        return [numbers[bisect(starts, place(row.written["reward"]) or 0)] for row in rows]
    return list(accumulate((last.after != row.state for last, row in pairwise(rows)), initial=1))[: len(rows)]


def named_world(rows: list[Listed], initial: Mapping[str, Any], given: Actions) -> World:
    """The states that are mentioned, with the actions given or else those listed. There is no model."""
    actions: dict[str, dict[str, list[Any]]] = {}
    for state, action, after, *_ in rows:
        actions.setdefault(state, {})[action] = []
        if after is not None:
            actions.setdefault(after, {})
    for state, start in initial.items():
        actions.setdefault(state, {}).update(
            {action: [] for action in (start if isinstance(start, dict) else ())}
        )
    if len(actions) > MOST_STATES:
        raise InputError(f"A replay is limited to {MOST_STATES} named states.", "transitions")
    actions = with_untried(actions, given)
    for state, known in actions.items():
        if len(known) > MOST_ACTIONS:
            raise InputError(
                f"{excerpt(state)} has more than {MOST_ACTIONS} actions, the limit.", "transitions"
            )
        for name in (state, *known):
            checked_label(name)
    columns = len(actions) if len(actions) <= 5 else math.ceil(math.sqrt(len(actions)))
    return World(list(actions), list(actions.values()), columns, list(range(len(actions))))


def resolve(rows: list[Listed], world: World) -> list[Transition]:
    states = {name: state for state, name in enumerate(world.names)}
    transitions = []
    for index, (name, action, after, reward, written) in enumerate(rows):
        for role, mentioned in (("state", name), ("next", after)):
            if mentioned is not None and mentioned not in states:
                message = f"Transition {index + 1} has the unknown state {excerpt(mentioned)}."
                raise refusal(f"{message} States are named like {world.names[0]}.", index, written[role])
        known = world.model[states[name]]
        taken = action if action in known else _direction(action)
        if taken not in known:
            message = f"Transition {index + 1}: {name} has {', '.join(known)}, and not {excerpt(action)}."
            raise refusal(message, index, written["action"])
        near = {outcome.next for outcomes in known.values() for outcome in outcomes}
        if near and after is not None and after != name and states[after] not in near:
            message = f"Transition {index + 1}: no move leads from {name} to {after}."
            raise refusal(message, index, written["next"])
        transitions.append(Transition(states[name], taken, None if after is None else states[after], reward))
    return transitions
