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
    simulation = _Simulation(habit, convention)
    simulation.value(root, NEG_INF, INF)
    return simulation.working


class _Simulation:
    def __init__(self, habit: Habit, convention: Convention | None) -> None:
        self.habit = habit
        self.prunes = convention is not None
        self.convention = convention or Convention()
        self.working = Working()

    def value(self, node: Fork, alpha: float, beta: float) -> float:
        self.working.windows[node.id] = alpha, beta
        if not node.children:
            v = node.value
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
        habit, working = self.habit, self.working
        is_max = (node.turn == "max") != habit.swaps_players
        v: float = NEG_INF if is_max else INF
        for child in node.children:
            own = (v, INF) if is_max else (NEG_INF, v)
            r = self.value(child, *(own if habit.forgets_ancestors else (alpha, beta)))
            if habit.carries_alpha:
                alpha = max(alpha, working.windows[child.id][0])
            if habit.carries_beta:
                beta = min(beta, working.windows[child.id][1])
            is_better = (r > v if is_max else r < v) or (r == v and habit.takes_last_tie)
            if is_better or node.id not in working.choices:
                v, working.choices[node.id] = r, child.id
            narrowed = (max(alpha, v), beta) if is_max else (alpha, min(beta, v))
            is_cut = self.prunes and self.cuts(*narrowed)
            if self.convention.update_first or not is_cut:
                alpha, beta = narrowed
            if is_cut:
                break
        working.windows[node.id] = alpha, beta
        return v

    def cuts(self, alpha: float, beta: float) -> bool:
        if self.habit.cuts_once_bounded and alpha > NEG_INF and beta < INF:
            return True
        return alpha >= beta if self.convention.cut_on_ties != self.habit.flips_tie_rule else alpha > beta
