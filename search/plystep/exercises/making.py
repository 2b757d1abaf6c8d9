"""Makes a seeded exercise by changing a random tree's leaves until it meets the constraints."""

from random import Random
from typing import Any

from msgspec import Struct

from plystep.errors import InputError
from plystep.exercises.kinds import with_counts, with_tuples
from plystep.exercises.requests import ExerciseRequest
from plystep.limits import Limits
from plystep.registry import ALGORITHMS, MAXN, MCTS
from plystep.runners.conventions import ConventionRequest
from plystep.runners.dispatch import run_search
from plystep.runners.request import SearchRequest
from plystep.trace.events import Prune
from plystep.trees.model import Tree
from plystep.trees.notation.writer import write_tree
from plystep.trees.random_trees import grow_tree

MOST_NODES = 400
# Counted in nodes searched, so that the same request always ends the same way.
EFFORT = 150_000
PATIENCE = 400  # tries without progress before starting again from another tree
OTHER_KINDS = {MAXN.name: with_tuples, MCTS.name: with_counts}


class Exercise(Struct):
    request: dict[str, Any]


def make_exercise(wanted: ExerciseRequest) -> Exercise:
    options: dict[str, Any] = {"algorithm": wanted.algorithm}
    if wanted.prunes:
        convention = set(ConventionRequest.model_fields)
        options |= wanted.model_dump(include=convention, exclude_defaults=wanted.preset is None)
    options |= wanted.model_dump(include={"root", "letters"}, exclude_defaults=True)
    options |= {"bounds": [wanted.low, wanted.high]} if wanted.bounded else {}
    rng, effort = Random(wanted.seed), 0
    while effort < EFFORT:
        tree = grow_tree(wanted, rng, Limits(tree_nodes=MOST_NODES))
        leaves, size = [node for node in tree.walk() if not node.children], len(list(tree.walk()))
        _refuse_the_impossible(wanted, len(leaves))
        if wanted.chance or wanted.bounded:
            _add_chance(tree, 0, rng)
        if wanted.algorithm in OTHER_KINDS:
            return Exercise(options | OTHER_KINDS[wanted.algorithm](tree, wanted, rng))
        if wanted.no_ties:
            _redraw_ties(leaves, wanted, rng)
        shortfall, stuck = _shortfall(tree, wanted, options), 0
        while shortfall and stuck < PATIENCE and effort < EFFORT:
            # Half the changes swap two leaves, which is the only kind that can keep all values distinct.
            one, other = (leaves[int(rng.random() * len(leaves))] for _ in range(2))
            before = one.value, other.value
            if rng.random() < 0.5:
                one.value, other.value = other.value, one.value
            else:
                one.value = wanted.low + int(rng.random() * (wanted.high - wanted.low + 1))
            after, effort = _shortfall(tree, wanted, options), effort + size + 30
            stuck = 0 if after < shortfall else stuck + 1
            if after <= shortfall:
                shortfall = after
            else:
                other.value, one.value = before[1], before[0]
        if not shortfall:
            return Exercise({**options, "tree": write_tree(tree)})
    message = "These constraints could not be met: a long search found no such tree."
    raise InputError(
        f"{message} Try another number of cuts, a bigger tree or a wider range of values.", "cuts"
    )


def _add_chance(node: Tree, ply: int, rng: Random) -> None:
    """Every third ply. Probabilities are halves, quarters and so on, so that the sums are easy."""
    if ply % 3 == 1 and node.children:
        node.type, shares = "chance", [1.0]
        while len(shares) < len(node.children):
            shares += [shares.pop(0) / 2] * 2
        shares = [0.25, 0.75] if len(shares) == 2 and rng.random() < 0.5 else shares
        for child in node.children:
            child.probability = shares.pop(int(rng.random() * len(shares)))
    for child in node.children:
        _add_chance(child, ply + 1, rng)


def _redraw_ties(leaves: list[Tree], wanted: ExerciseRequest, rng: Random) -> None:
    """Changing one leaf for each search would use up the effort on a big tree's ties alone."""
    values, taken = wanted.high - wanted.low + 1, set()
    for leaf in leaves[:values]:
        while leaf.value in taken:
            leaf.value = wanted.low + int(rng.random() * values)
        taken.add(leaf.value)


def _refuse_the_impossible(wanted: ExerciseRequest, leaves: int) -> None:
    if not wanted.prunes and (wanted.cuts or wanted.deep_cut):
        raise InputError(
            f"These constraints cannot be met: {ALGORITHMS[wanted.algorithm].title.lower()} makes no cuts.",
            "algorithm",
        )
    if wanted.bounded and not (wanted.prunes and wanted.depth > 1 and wanted.low < wanted.high):
        raise InputError("Bounds need alpha-beta, a depth of 2 or more, and a range of values.", "bounded")
    if wanted.algorithm == MCTS.name and wanted.chance:
        raise InputError("An exercise on MCTS counts has no chance nodes.", "chance")
    if wanted.algorithm == MAXN.name and wanted.root == "min":
        raise InputError("With utility tuples there is no MIN. Player 1 moves first.", "root")
    if wanted.deep_cut and (wanted.depth < 4 or wanted.cuts == 0):
        raise InputError(
            "These constraints cannot be met: a deep cut needs a depth of 4 or more, and a cut.", "deep_cut"
        )
    if wanted.no_ties and not wanted.unevenness and leaves > wanted.high - wanted.low + 1:
        message = f"These constraints cannot be met: the range of values is too small for {leaves} leaves."
        raise InputError(message, "no_ties")


def _as_data(tree: Tree) -> Any:
    below = [_as_data(child) for child in tree.children]
    if tree.type or tree.probability:
        return {"type": tree.type, "probability": tree.probability, "value": tree.value, "children": below}
    return below or tree.value


def _shortfall(tree: Tree, wanted: ExerciseRequest, options: dict[str, Any]) -> int:
    """How far the tree is from meeting the constraints: 0 if it does."""
    values = [node.value for node in tree.walk() if not node.children]
    shortfall = len(values) - len(set(values)) if wanted.no_ties else 0
    if not wanted.prunes:
        return shortfall
    trace = run_search(SearchRequest(tree=_as_data(tree), **options))
    cuts = [event for event in trace.events if isinstance(event, Prune)]
    if wanted.cuts is not None:
        shortfall += abs(len(cuts) - wanted.cuts)
    elif wanted.bounded and wanted.branching > 1:
        shortfall += all(trace.nodes[cut.node].type != "chance" for cut in cuts)
    elif wanted.depth > 1 + 2 * wanted.chance and wanted.branching > 1:  # just below chance, nothing can cut
        shortfall += not cuts
    if wanted.deep_cut:
        shortfall += all(cut.ancestor == trace.nodes[cut.node].parent for cut in cuts)
    if wanted.same_under_every_preset:
        # Only the rule for ties changes what is cut, and the strict rule never reads fewer leaves.
        other = options | {"cutoff": ">" if wanted.cutoff == ">=" else ">=", "returns": "fail-soft"}
        shortfall += abs(
            run_search(SearchRequest(tree=_as_data(tree), events=False, **other)).result.leaves_evaluated
            - trace.result.leaves_evaluated
        )
    return shortfall
