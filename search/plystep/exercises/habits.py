"""Searches a tree the way that someone with a wrong habit would. It knows nothing of answers or grades."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from plystep.algorithms.convention import Convention
from plystep.games.protocol import Turn
from plystep.values import INF, NEG_INF, WeightedMean


@dataclass(frozen=True)
class Fork:
    """A node, with its children in the order that they are tried. One with none is worth `value`."""

    id: int
    turn: Turn
    value: float = 0
    children: Sequence["Fork"] = ()
    probability: Fraction = Fraction(0)  # if it is an outcome of chance


@dataclass(frozen=True)
class Habit:
    """Ways to depart from the right search. With the defaults, there is none."""

    swaps_players: bool = False
    flips_tie_rule: bool = False
    forgets_ancestors: bool = False  # hands down only the node's own best value
    carries_alpha: bool = False  # takes over a child's α as the child returns
    carries_beta: bool = False
    cuts_once_bounded: bool = False  # cuts when α and β are both finite, without comparing them
    takes_last_tie: bool = False  # takes a later child that ties, though its result may be a bound
    drops_signs: bool = False  # writes every result as if it were the node's value


@dataclass
class Working:
    """What a search did, by node id. The nodes that it visited are in the order that they returned."""

    returned: dict[int, float] = field(default_factory=dict)
    windows: dict[int, tuple[float, float]] = field(default_factory=dict)  # as each node returns
    choices: dict[int, int] = field(default_factory=dict)  # the child that each player's node takes


def simulate(root: Fork, habit: Habit, convention: Convention | None) -> Working:
    """Alpha-beta; or minimax, with no convention. A wrong search may meet an undefined mean."""
    return Simulation(habit, convention).run(root)


class Simulation:
    """Each choice that a search makes is a method, so that a subclass can make it wrongly in other ways."""

    def __init__(self, habit: Habit, convention: Convention | None) -> None:
        self.habit = habit
        self.prunes = convention is not None
        self.convention = convention or Convention()
        self.working = Working()

    def run(self, root: Fork) -> Working:
        self.value(root, NEG_INF, INF)
        return self.working

    def value(self, node: Fork, alpha: float, beta: float) -> float:
        self.working.windows[node.id] = alpha, beta
        if not node.children:
            v = self.leaf_value(node)
        else:
            v = self.chance_value(node) if node.turn == "chance" else self.player_value(node, alpha, beta)
            if self.convention.fail_hard:
                v = min(max(v, alpha), beta)
        self.working.returned[node.id] = v
        return v

    def chance_value(self, node: Fork) -> float:
        mean = WeightedMean(node.id)
        for child in node.children:
            mean.add(child.probability, self.value(child, NEG_INF, INF))
        return mean.value

    def player_value(self, node: Fork, alpha: float, beta: float) -> float:
        working, v = self.working, self.first_guess(node, alpha, beta)
        for child in node.children:
            r = self.value(child, *self.handed_down(node, v, alpha, beta))
            if self.habit.carries_alpha:
                alpha = max(alpha, working.windows[child.id][0])
            if self.habit.carries_beta:
                beta = min(beta, working.windows[child.id][1])
            if self.takes(node, r, v):
                v, working.choices[node.id] = r, child.id
            narrowed = self.narrowed(node, v, alpha, beta)
            is_cut = self.prunes and self.cuts(node, v, *narrowed)
            if self.convention.update_first or not is_cut:
                alpha, beta = narrowed
            if is_cut:
                break
        working.windows[node.id] = alpha, beta
        return v

    def is_max(self, node: Fork) -> bool:
        return (node.turn == "max") != self.habit.swaps_players

    def leaf_value(self, node: Fork) -> float:
        return node.value

    def first_guess(self, node: Fork, alpha: float, beta: float) -> float:
        return NEG_INF if self.is_max(node) else INF

    def handed_down(self, node: Fork, v: float, alpha: float, beta: float) -> tuple[float, float]:
        if self.habit.forgets_ancestors:
            return (v, INF) if self.is_max(node) else (NEG_INF, v)
        return alpha, beta

    def takes(self, node: Fork, r: float, v: float) -> bool:
        is_better = (r > v if self.is_max(node) else r < v) or (r == v and self.habit.takes_last_tie)
        return is_better or node.id not in self.working.choices

    def narrowed(self, node: Fork, v: float, alpha: float, beta: float) -> tuple[float, float]:
        return (max(alpha, v), beta) if self.is_max(node) else (alpha, min(beta, v))

    def cuts(self, node: Fork, v: float, alpha: float, beta: float) -> bool:
        if self.habit.cuts_once_bounded and alpha > NEG_INF and beta < INF:
            return True
        return alpha >= beta if self.convention.cut_on_ties != self.habit.flips_tie_rule else alpha > beta
