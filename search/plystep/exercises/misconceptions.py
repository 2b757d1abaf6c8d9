"""Known ways to get alpha-beta wrong. Each is carried out, to see if it gives the student's answer."""

from dataclasses import dataclass, replace
from typing import Literal

from msgspec import Struct

from plystep.exercises.solution import Solution, same
from plystep.values import INF, NEG_INF, WeightedMean, as_fraction

Name = Literal["swapped", "ties", "missed-deep-cut", "carried-up", "early-cut", "bound-as-value"]
EXPLANATIONS: dict[Name, str] = {
    "swapped": "MAX and MIN are swapped. ▲ takes the highest value below it, and ▼ the lowest.",
    "ties": "This is the answer under the other rule for ties. "
    "Check whether your convention cuts when α = β.",
    "missed-deep-cut": "A deep cut was missed. "
    "α and β are handed all the way down, so a bound from any ancestor can cut.",
    "carried-up": "α or β was carried upward. "
    "They only travel down: a child hands back its value and nothing else.",
    "early-cut": "A cut came too early. A node cuts only once a child's value has closed its window.",
    "bound-as-value": "A bound was taken for the value. "
    "After a cut, a node is known only to be at least, or at most, its result.",
}


class Misconception(Struct):
    name: Name
    message: str


@dataclass(frozen=True)
class Habit:
    """How a student searches. With the defaults, rightly."""

    cut_on_ties: bool
    swaps: bool = False
    forgets_ancestors: bool = False
    carries_alpha: bool = False
    carries_beta: bool = False


def fitting(solution: Solution, values: dict[int, float], cut_leaves: set[int]) -> list[Name]:
    """The misconceptions that lead to these values and exactly these cuts, if those are not right."""
    if not values and not cut_leaves:  # a blank sheet shows no habit
        return []
    right = Habit(solution.convention.cut_on_ties)
    habits: list[tuple[Name, Habit]] = [("swapped", replace(right, swaps=True))]
    if solution.trace.method.prunes:
        habits += [
            ("ties", replace(right, cut_on_ties=not right.cut_on_ties)),
            ("missed-deep-cut", replace(right, forgets_ancestors=True)),
            ("carried-up", replace(right, carries_alpha=True)),
            ("carried-up", replace(right, carries_beta=True)),
            ("carried-up", replace(right, carries_alpha=True, carries_beta=True)),
        ]

    def fits(habit: Habit) -> bool:
        found = search_with(habit, solution)
        agrees = all(same(value, found[node]) for node, value in values.items() if node in found)
        return agrees and set(solution.leaves) - found.keys() == cut_leaves

    return [] if fits(right) else [name for name, habit in habits if fits(habit)]


def search_with(habit: Habit, solution: Solution) -> dict[int, float]:
    """What each node that is visited returns."""
    nodes, found = solution.trace.nodes, {}
    may_cut = solution.trace.method.prunes

    def value(node: int, alpha: float, beta: float) -> tuple[float, float, float]:
        if solution.is_leaf(node):
            found[node] = nodes[node].value or 0
            return found[node], alpha, beta
        visit = solution.last("visit", node)
        children = (visit and visit.order) or solution.children[node]
        if nodes[node].type == "chance":
            mean = WeightedMean()
            for child in children:
                outcome = value(child, NEG_INF, INF)[0]
                if mean.value != -outcome or outcome == 0:  # a wrong search may meet both infinities
                    mean.add(as_fraction(nodes[child].probability or 0), outcome)
            found[node] = mean.value
            return mean.value, alpha, beta
        is_max = (nodes[node].type == "max") != habit.swaps
        v: float = NEG_INF if is_max else INF
        for child in children:
            own = (v, INF) if is_max else (NEG_INF, v)
            r, child_alpha, child_beta = value(child, *(own if habit.forgets_ancestors else (alpha, beta)))
            alpha = max(alpha, child_alpha) if habit.carries_alpha else alpha
            beta = min(beta, child_beta) if habit.carries_beta else beta
            v = max(v, r) if is_max else min(v, r)
            low, high = (max(alpha, v), beta) if is_max else (alpha, min(beta, v))
            is_cut = may_cut and (low > high or (low == high and habit.cut_on_ties))
            if solution.convention.update_first or not is_cut:
                alpha, beta = low, high
            if is_cut:
                break
        found[node] = v
        return v, alpha, beta

    value(0, NEG_INF, INF)
    return found
