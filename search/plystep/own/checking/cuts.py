"""Compares the nodes that a search visited with those that alpha-beta needs."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product

from plystep.algorithms.convention import Convention
from plystep.exercises.habits import Fork, Habit, simulate
from plystep.own.checking.trials import Trial, Trials

# Those that read the most. Whatever a right search reads, one of these reads too.
LAXEST = (Convention(cut_on_ties=False), Convention(cut_on_ties=False, fail_hard=True))
Order = Callable[[list[int]], Sequence[int]]


def backwards(children: list[int]) -> list[int]:
    return children[::-1]


def needed(root: Fork, convention: Convention, restarts: bool) -> set[int]:
    """With `restarts`, each of the root's moves gets a full window, which finds its exact value."""
    if restarts:
        return {root.id}.union(*(needed(child, convention, False) for child in root.children))
    return set(simulate(root, Habit(), convention).returned)


def forks(trial: Trial) -> Iterator[Fork]:
    """The tree in the order that the search took. Leaves alone may be used a little out of turn."""
    tree, first_seen = trial.tree, {node: rank for rank, node in enumerate(trial.visited or [])}
    for node in reversed(range(len(tree.children))):
        ranks = [first_seen[each] for each in (node, *tree.children[node]) if each in first_seen]
        first_seen[node] = min(ranks, default=len(tree.children))
    if trial.calls is None:
        yield from (tree.fork(), tree.fork(backwards))
    yield tree.fork(lambda children: sorted(children, key=first_seen.__getitem__))


def needless(trial: Trial) -> list[int]:
    """The nodes that it visited, and that no right alpha-beta would have."""
    extra = trial.visited or []
    for fork, convention, restarts in product(forks(trial), LAXEST, (False, True)):
        if extra:
            allowed = needed(fork, convention, restarts)
            extra = [node for node in extra if node not in allowed]
    return extra


def pruning_seen(runs: list[Trial], trials: Trials) -> tuple[Convention, bool] | None:
    """The rule for ties, and whether the root restarts, if one of each gives every run exactly."""
    followed = [trial for trial in runs if trial.visited is not None and trial.is_all_seen]

    def gives(trial: Trial, convention: Convention, restarts: bool) -> bool:
        return any(trials.agrees(trial, needed(fork, convention, restarts)) for fork in forks(trial))

    rules = [(convention, restarts) for restarts in (False, True) for convention in (Convention(), *LAXEST)]
    return next(
        (rule for rule in rules if followed and all(gives(trial, *rule) for trial in reversed(followed))),
        None,
    )
