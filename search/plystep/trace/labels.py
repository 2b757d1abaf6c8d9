"""How many digits a drawing gives its numbers: as few as keep them apart and its arithmetic true.

On the page, static/js/format.js and static/js/stories/mcts-numbers.js do the same.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from plystep.trace.events import MctsBackup, Ucb
from plystep.values import MOST_DECIMALS, NOISE, brief, decimals_apart, in_full, show


def labelling(values: Iterable[float]) -> Callable[[float], str]:
    """How to write these values: briefly, but no two alike."""
    distinct = {0, *values}
    label = partial(brief, decimals=decimals_apart(distinct, 3))
    return label if len(set(map(label, distinct))) == len(distinct) else in_full


def ucb_decimals(event: Ucb) -> tuple[int, int]:
    """For a selection's means and bonuses, and for its scores, so that every child's sum holds."""
    terms = zip(event.means, event.bonuses, event.scores, strict=True)
    sums = [(mean, bonus, score) for mean, bonus, score in terms if mean is not None]
    means = [mean for mean, _, _ in sums]
    apart = max(decimals_apart([0, *means]), decimals_apart([0, *event.bonuses]))
    for decimals in range(decimals_apart([0, *event.scores]), MOST_DECIMALS):
        for places in range(max(apart, decimals), max(apart, decimals) + 2):
            misses = (_read(m, places) + _read(b, places) - _read(s, decimals) for m, b, s in sums)
            if all(abs(miss) * 10**decimals < 0.499 for miss in misses):
                return places, decimals
    return MOST_DECIMALS, MOST_DECIMALS


def total_texts(siblings: Mapping[int, MctsBackup], selection: Ucb | None) -> dict[int, str]:
    """The siblings' total rewards. If one is being selected, they give its table's means and scores."""
    totals = {node: float(f"{record.total:.12g}") for node, record in siblings.items()}
    decimals = decimals_apart([0, *totals.values()])
    if selection:
        places, score_decimals = ucb_decimals(selection)
        terms = zip(selection.children, selection.means, selection.bonuses, selection.scores, strict=True)
        visited = [each for each in terms if each[0] in siblings and siblings[each[0]].visits]

        def holds(node: int, chosen_by: float | None, bonus: float, score: float) -> bool:
            total, visits = totals[node], siblings[node].visits
            mean, true = _read(total, decimals) / visits, total / visits
            if chosen_by is not None and abs(chosen_by - true) > 1e-9 * (
                1 + abs(true)
            ):  # the total is the opponent's
                mean, true = chosen_by + true - mean, chosen_by
            return _agrees(mean, true, places) and _agrees(mean + bonus, score, score_decimals)

        while decimals < MOST_DECIMALS and not all(holds(*each) for each in visited):
            decimals += 1
    return {node: in_full(_read(total, decimals)) for node, total in totals.items()}


def _read(number: float, decimals: int) -> float:
    """The number that a reader sees."""
    return float(show(number, decimals).replace("−", "-"))


def _agrees(worked: float, true: float, decimals: int) -> bool:
    return abs(worked - _read(true, decimals)) <= 0.5 / 10.0**decimals + 10 * NOISE
