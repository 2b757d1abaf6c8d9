"""What a transposition table and fail-hard add to a search. Each wraps the rule for a node's value."""

from collections.abc import Callable
from typing import Any

from plystep.algorithms.convention import Convention
from plystep.algorithms.table import Table
from plystep.algorithms.variation import Outcome
from plystep.algorithms.watcher import Watcher
from plystep.values import INF, NEG_INF

# A search's max_value, min_value or chance_value.
Rule = Callable[..., Outcome]


def remembering(rule: Rule, table: Table, watch: Watcher) -> Rule:
    """For minimax, whose every result is a value."""

    def value(search: Any, state: Any, depth: int) -> Outcome:
        entry = table.probe(state, depth)
        watch.probe(entry, entry is not None)
        if entry:
            return entry.value, entry.line
        v, best = rule(search, state, depth)
        watch.store(table.store(state, depth, v, (v, v), best))
        return v, best

    return value


def remembering_bounds(rule: Rule, table: Table, watch: Watcher, convention: Convention) -> Rule:
    """For alpha-beta, whose result may be only a bound."""
    reaches = convention.reaches

    def value(search: Any, state: Any, alpha: float, beta: float, depth: int) -> Outcome:
        entry = table.probe(state, depth)
        # A bound will do only if it lies outside this window too.
        if entry and (entry.low == entry.high or reaches(entry.low, beta) or reaches(alpha, entry.high)):
            watch.probe(entry, True)
            return entry.value, entry.line
        watch.probe(entry, False)
        v, best = rule(search, state, alpha, beta, depth)
        if (proved := convention.proves(v, alpha, beta)) != (NEG_INF, INF):
            watch.store(table.store(state, depth, v, proved, best))
        return v, best

    return value


def clamping(rule: Rule) -> Rule:
    """Fail-hard: a node never returns anything outside the window that it was given."""

    def value(search: Any, state: Any, alpha: float, beta: float, depth: int) -> Outcome:
        v, best = rule(search, state, alpha, beta, depth)
        return min(max(v, alpha), beta), best

    return value
