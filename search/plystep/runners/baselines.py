"""How many leaves a search is to be compared with: plain minimax's, and alpha-beta's best case."""

from collections.abc import Hashable
from typing import Any

from plystep.algorithms.alphabeta import alphabeta
from plystep.algorithms.convention import Convention
from plystep.algorithms.fewest import Fewest
from plystep.algorithms.ordering import true_order
from plystep.algorithms.search import Search
from plystep.algorithms.watcher import OverBudgetError, Watcher
from plystep.limits import depth_left
from plystep.runners.subject import UNSCORABLE, Subject
from plystep.trace.results import Baselines, Count
from plystep.trees.game import TreeGame

LARGEST_EXACT_IN_JSON = 2**53


def baselines(subject: Subject, convention: Convention, budget: int) -> Baselines:
    """Each count may visit `budget` nodes, and is estimated if that is not enough."""
    game, depth = subject.game, subject.depth
    # The textbook's formulas, for a tree that everywhere branches as the root does.
    width = 1 if game.is_over(game.start) else len(game.moves(game.start))
    plies = min(depth, subject.plies_left)
    everything, best_case = width**plies, width ** ((plies + 1) // 2) + width ** (plies // 2) - 1

    def counted(exact: int | None, estimate: int) -> Count | None:
        if exact is not None and exact < LARGEST_EXACT_IN_JSON:
            return Count(exact, exact=True)
        can_estimate = subject.leaves is None and subject.limited and estimate < LARGEST_EXACT_IN_JSON
        return Count(estimate, exact=False) if can_estimate else None

    return Baselines(
        counted(subject.leaves or _minimax_leaves(subject, budget), everything),
        counted(_best_case_leaves(subject, convention, budget), best_case),
    )


def _minimax_leaves(subject: Subject, budget: int) -> int | None:
    game, watch = subject.game, Watcher(budget)
    known: dict[Hashable, float] = {}

    def leaves(state: Any, depth: int) -> float:
        if depth == 0 or game.is_over(state):
            return watch.leaf(None, state, 1)
        if depth == 1:
            count: float = len(game.moves(state))
        elif (key := (game.key(state), depth_left(depth))) in known:
            count = known[key]
        else:
            count = known[key] = sum(leaves(game.play(state, move), depth - 1) for move in game.moves(state))
        watch.leave(None, count)
        return count

    try:
        return int(leaves(game.start, subject.depth))
    except OverBudgetError:
        return None


def fewest_for(subject: Subject, convention: Convention) -> Fewest | None:
    """Fail-hard makes ties of its own. Where those do not cut, the true values do not tell what will."""
    if not isinstance(subject.game, TreeGame) or (convention.fail_hard and not convention.cut_on_ties):
        return None
    return Fewest(subject.game, convention, subject.bounds)


def _best_case_leaves(subject: Subject, convention: Convention, budget: int) -> int | None:
    game, watch, window = subject.game, Watcher(budget), subject.starting_window()
    order = true_order(game, True, alphabeta, Watcher(budget))
    try:
        if isinstance(game, TreeGame):
            fewest = fewest_for(subject, convention) if len(game.nodes) <= budget else None
            return fewest.plan(0, *window).leaves if fewest else None
        alphabeta(Search(game, game.start, watch, subject.depth, order), convention, window, subject.bounds)
    except (OverBudgetError, *UNSCORABLE):
        return None
    return watch.leaves_evaluated
