"""Tells which of a search's arguments are α and β."""

import re
from collections import defaultdict
from itertools import permutations
from types import CodeType
from typing import Any

from plystep.errors import InputError
from plystep.own.observing.calls import as_number
from plystep.own.observing.recursion import Seen, Window
from plystep.values import INF, NEG_INF

Names = tuple[str, str]
USUAL = [
    (re.compile(alpha, re.I), re.compile(beta, re.I))
    for alpha, beta in [("alpha|alfa|α", "beta|β"), ("^a$", "^b$")]
]


class UnclearWindowError(InputError):
    def __init__(self, function: str, names: list[str]) -> None:
        super().__init__(
            f"It is not clear which of {function}’s arguments ({', '.join(names)}) are α and β. Name them, "
            f"as in window=(“{names[0]}”, “{names[1]}”); or give window=() if it has none.".replace(
                "“", '"'
            ).replace("”", '"'),
            "window",
        )


def window_in(variables: dict[str, Any], names: Names | None) -> Window | None:
    """None stands for no bound."""
    if names is None or not all(name in variables for name in names):
        return None
    alpha, beta = (
        infinity if variables[name] is None else as_number(variables[name])
        for name, infinity in zip(names, (NEG_INF, INF), strict=True)
    )
    return None if alpha is None or beta is None else (alpha, beta)


def window_names(nodes: list[Seen], told: tuple[str, ...] | None) -> dict[CodeType, Names]:
    """For each function that has a window. The nodes' values must have been read."""
    given: dict[CodeType, list[dict[str, Any]]] = defaultdict(list)
    for seen in nodes:
        for call in {seen.call, seen.body} if seen.is_recursive else ():
            given[call.code].append(call.arguments)
    if told is not None:
        found = {
            code: (told[0], told[1]) for code, calls in given.items() if told and set(told) <= set(calls[0])
        }
        if told and not found:
            names = dict.fromkeys(name for calls in given.values() for name in calls[0])
            raise InputError(
                f"The search has no arguments {' and '.join(told)}. It has {', '.join(names)}.", "window"
            )
        return found
    named = {code: pair for code, calls in given.items() if (pair := _by_name(calls))}
    return named or _by_behaviour(given, {seen.value for seen in nodes if seen.value is not None})


def _by_name(calls: list[dict[str, Any]]) -> Names | None:
    for patterns in USUAL:
        alphas, betas = ([name for name in calls[0] if pattern.search(name)] for pattern in patterns)
        if len(alphas) == len(betas) == 1 and all(window_in(call, (alphas[0], betas[0])) for call in calls):
            alpha, beta = window_in(calls[0], (alphas[0], betas[0])) or (0, 0)
            # Short names could be anything, such as two heaps.
            if patterns is USUAL[0] or alpha * beta < 0:
                return alphas[0], betas[0]
    return None


def _by_behaviour(given: dict[CodeType, list[dict[str, Any]]], values: set[float]) -> dict[CodeType, Names]:
    """α and β start on either side of every value, and later are only ever values or those starts."""
    code, calls = next(iter(given.items()))
    first = {name: number for name, each in calls[0].items() if (number := as_number(each)) is not None}
    sizes, everywhere = set(map(abs, values)), [call for calls in given.values() for call in calls]
    possible, certain = [], []
    for pair in permutations(first, 2):
        low, high = first[pair[0]], first[pair[1]]
        windows = [window for call in everywhere if (window := window_in(call, pair))]
        is_vast = low == NEG_INF and high == INF
        allowed = sizes | {abs(low), abs(high)}
        if low < high and (is_vast or all(abs(end) in allowed for window in windows for end in window)):
            if is_vast or (low < 0 < high and all(low <= value <= high for value in values)):
                certain.append(pair)
            elif all(len({window[end] for window in windows}) > 1 for end in (0, 1)) and not _counts(windows):
                possible.append(pair)
    certain = [pair for pair in certain if (first[pair[0]], first[pair[1]]) == (NEG_INF, INF)] or certain
    if len(certain) == 1:
        return {code: certain[0] for code, calls in given.items() if window_in(calls[0], certain[0])}
    if certain or possible:
        raise UnclearWindowError(
            code.co_name, list(dict.fromkeys(name for pair in certain + possible for name in pair))
        )
    return {}


def _counts(windows: list[Window]) -> bool:
    """Whether these look like depths, indices or heaps, which are small whole numbers."""
    return all(isinstance(end, int) and 0 <= end < 10 for window in windows for end in window)
