"""Works out what a search's calls mean: their values and windows, who moves, and what is negated."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from math import isclose
from typing import Any

from plystep.games.protocol import OPPONENT, Player
from plystep.own.observing.bytecode import is_negated
from plystep.own.observing.calls import as_number, parts_of
from plystep.own.observing.recursion import Seen
from plystep.own.observing.windows import window_in, window_names

SAYS_TURN = re.compile(
    r"(?<!mini)(?<!nega)(?<!expecti)(?<!min)(?<!min_)max(?!_?min)|min(?!i?_?max|al|at|g\b|e\b)", re.I
)
FEWEST_VOTERS = 4


def read(roots: list[Seen], told: tuple[str, ...] | None = None) -> None:
    """Fill in the nodes of one or more runs of the same search. `told` names α and β, or says it has none."""
    nodes = [seen for root in roots for seen in root.walk()]
    _read_values(nodes)
    names = window_names(nodes, told)
    for seen in nodes:
        for child in seen.children:
            child.ply = seen.ply + 1
        own = names.get(seen.body.code)
        seen.window = window_in(seen.call.arguments, names.get(seen.call.code)) or window_in(
            seen.body.arguments, own
        )
        moments = [*(child.call.site.variables for child in seen.children), seen.body.variables]
        own = own if seen.is_recursive else next(iter(names.values()), None)
        seen.windows = [window_in(variables, own) for variables in moments]
    inner = [seen for seen in nodes if seen.children]
    _read_signs(inner)
    _read_turns(inner, {seen.value for seen in nodes if not seen.children and seen.value is not None})
    for root in roots:
        _guess_the_rest(root)


def offers(seen: Seen) -> list[float]:
    """What the children are worth, as their parent sees them."""
    return [child.sign * child.value for child in seen.children if child.value is not None]


def is_among(number: float | None, others: Iterable[float]) -> bool:
    return number is not None and any(isclose(number, other, rel_tol=1e-9) for other in others)


def _value_under(key: Any, seen: Seen) -> float | None:
    """A search for a sure win may return True or False, which count as 1 and −1."""
    part = seen.call.parts.get(key, seen.call.returned)
    return (1 if part else -1) if isinstance(part, bool) else as_number(part)


def _read_values(nodes: list[Seen]) -> None:
    """Of all that a function returns, the value is the part that it most often has from a child."""

    def merit(key: Any) -> int:
        sizes = {seen: abs(value) for seen in sample if (value := _value_under(key, seen)) is not None}
        return len(sizes) + sum(size in map(sizes.get, seen.children) for seen, size in sizes.items())

    sample = [seen for seen in nodes[:2000] if seen.is_recursive]
    key = max(dict.fromkeys(key for seen in sample for key in seen.call.parts), key=merit, default=None)
    for seen in reversed(nodes):
        if seen.is_recursive:
            seen.value = _value_under(key, seen)


def _read_signs(inner: list[Seen]) -> None:
    """Each place in the code that makes a call either negates its result or does not."""
    by_values, by_windows = Counter[Hashable](), Counter[Hashable]()
    for seen in inner:
        values = [child.value for child in seen.children if child.value is not None]
        weight = 1 if seen.may_hide_children else 10
        for child in seen.children:
            place = seen.body.code, child.call.site.offset
            if seen.value and child.value:
                by_values[place] += weight * (seen.value == -child.value == -min(values))
                by_values[place] -= weight * (seen.value == child.value in (min(values), max(values)))
            if seen.window and child.window:
                by_windows[place] += (child.window[0] == -seen.window[1]) - (
                    child.window[0] == seen.window[0]
                )
    for seen in inner:
        for child in seen.children:
            place = seen.body.code, child.call.site.offset
            vote = by_values[place] or by_values.total() or by_windows[place] or by_windows.total()
            child.sign = -1 if vote > 0 or is_negated(*place) else 1


def _read_turns(inner: list[Seen], leaves: set[float]) -> None:
    alike: dict[Hashable, list[Seen]] = defaultdict(list)
    flags: dict[str, set[bool]] = defaultdict(set)
    for seen in inner:
        marks = {
            name: each
            for name, each in seen.body.arguments.items()
            if isinstance(each, bool) or (isinstance(each, str) and len(each) == 1)
        }
        alike[seen.body.code, seen.children[0].call.site.offset, *marks.values()].append(seen)
        for name, mark in marks.items():
            if isinstance(mark, bool):
                flags[name].add(mark)
    changing = [name for name, marks in flags.items() if len(marks) == 2]
    largest = max(map(abs, leaves), default=0)
    for group in alike.values():
        _read_starts(group)
        averages = _averages(group, largest)
        # Calls that are alike, and are all an even or all an odd number of plies down, have one mover.
        is_one_side = len({seen.ply % 2 for seen in group}) == 1 and len(group) >= FEWEST_VOTERS
        votes = Counter(filter(None, map(_evident, group))) if is_one_side else Counter()
        usual = next((turn for turn, count in votes.items() if count > 2 * votes[OPPONENT[turn]] + 1), None)
        for seen in group:
            if averages:
                seen.turn = "chance"
            elif turn := _declared(seen, changing, largest) or usual or _evident(seen):
                seen.turn, seen.is_sure_of_turn = turn, True


def _read_starts(group: list[Seen]) -> None:
    """The best value so far is the variable that is there before any child, and is returned in the end."""

    def numbers(seen: Seen, variables: dict[str, Any]) -> dict[Hashable, float]:
        own = (name for name in variables if name not in seen.body.arguments)
        return {
            (name, key): number
            for name in own
            if isinstance(variables[name], int | float | tuple | list | dict)
            for key, part in parts_of(variables[name]).items()
            if (number := as_number(part)) is not None
        }

    def before(seen: Seen) -> dict[Hashable, float]:
        return numbers(seen, seen.children[0].call.site.variables)

    sample, kept = group[:200], Counter[Hashable]()
    for seen in sample:
        results = (
            {seen.value} if seen.is_recursive else {sign * each for each in offers(seen) for sign in (1, -1)}
        )
        first, last = before(seen), numbers(seen, seen.body.variables)
        loop_values = seen.children[0].call.site.loop_values or []
        kept.update(
            {name: 1 + (first[name] not in loop_values) for name in first if last.get(name) in results}
        )
    if kept and (best := kept.most_common(1)[0])[1] >= len(sample):
        for seen in group:
            seen.start = before(seen).get(best[0])
        is_constant = len({seen.start for seen in group}) == 1
        for seen in group:
            seen.keeps_start = is_constant and (len(group) > 2 or seen.children[0].call.site.laps == 0)


def _averages(group: list[Seen], largest: float) -> bool:
    """Whether these are chance nodes: all lie between their children, and one is none of them."""
    known = [(seen, seen.value, offers(seen)) for seen in group if seen.value is not None and offers(seen)]
    if any(abs(seen.start or 0) > largest for seen in group):
        return False
    is_between = all(min(each) <= value <= max(each) or is_among(value, each) for _, value, each in known)
    return is_between and any(
        not is_among(value, [*each, *(seen.window or ())]) for seen, value, each in known
    )


def _declared(seen: Seen, flags: list[str], largest: float) -> Player | None:
    """Who moves, going by the code: a negation, a name, a flag, or the best value that it starts with."""
    if any(child.sign < 0 for child in seen.children):
        return "max"
    claims = [(seen.body.code.co_name, True)] * seen.is_recursive
    claims += [(name, seen.body.arguments[name]) for name in flags if name in seen.body.arguments]
    for name, holds in claims:
        if len(said := {word.lower() for word in SAYS_TURN.findall(name)}) == 1:
            return "max" if ("max" in said) == holds else "min"
    if seen.start is not None and abs(seen.start) > largest:
        return "max" if seen.start < 0 else "min"
    return None


def _evident(seen: Seen) -> Player | None:
    values = offers(seen)
    if not values or (seen.value == max(values)) == (seen.value == min(values)):
        return None
    return "max" if seen.value == max(values) else "min"


def _guess_the_rest(root: Seen) -> None:
    """Where nothing tells who moves, the players take turns, if only in the drawing."""
    if not root.is_sure_of_turn and root.turn != "chance":
        told = [child.turn for child in root.children if child.is_sure_of_turn and child.sign > 0]
        root.turn = "min" if told and told[0] == "max" else "max"
    for seen in root.walk():
        for child in seen.children:
            if not child.is_sure_of_turn and child.turn != "chance":
                child.turn = "max" if child.sign < 0 or seen.turn == "chance" else OPPONENT[seen.turn]
    if not root.is_recursive and (values := offers(root)):
        returned = [as_number(part) for part in root.call.parts.values()]
        best = min(values) if root.turn == "min" else max(values)
        root.value = best if best in returned else None
