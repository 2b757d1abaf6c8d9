"""Mistakes that programmers make, and a search that makes them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from plystep.algorithms.convention import Convention
from plystep.exercises.habits import Fork, Habit, Simulation, Working
from plystep.exercises.misconceptions import EXPLANATIONS, HABITS
from plystep.values import INF, NEG_INF

Window = tuple[float, float]


@dataclass(frozen=True)
class Slip:
    """With the defaults, there is none. Windows are from MAX's view, even in negamax."""

    habit: Habit = field(default_factory=Habit)
    first_window: Window = (NEG_INF, INF)
    starts: float | None = None  # the best value before any child
    hands: Callable[[float, float], Window] | None = None  # the child's window, from α and β
    takes: Callable[[float, float], bool | None] | None = None  # may overrule the comparison of r with v
    stops: Callable[[float, float], bool | None] | None = None  # may overrule the test of α against β
    narrows_other_bound: bool = False
    always_maximises: bool = False
    negates_leaves_for_min: bool = False
    needs_negamax: bool = False


SOUND = Slip()
SHARED = Habit(carries_alpha=True, carries_beta=True)
# These two say only what happens. Other slips may come to the same.
FIRST_ONLY = (
    "Only the first move is tried. A return may be indented into the loop, or the test for a cut reversed."
)
NO_CUTS = "Nothing is ever cut. The test for a cut is missing, or α and β never meet in it."
# This is no slip but a style, in which a search may otherwise be right.
TIED_BOUND = (
    "A tied bound is taken as the best move. After a cut, a move’s result only bounds its value, so it may "
    "tie with the best and yet be worse. Replace the best move on > and not on ≥."
)
SLIPS: dict[str, list[Slip]] = {
    FIRST_ONLY: [Slip(stops=lambda alpha, beta: True)],
    NO_CUTS: [Slip(stops=lambda alpha, beta: False)],
    "The best value starts at 0. It must start at −∞ for MAX and +∞ for MIN, or it can hide every child.": [
        Slip(starts=0)
    ],
    "α and β are swapped in the recursive call. The child’s window is (α, β), or in negamax (−β, −α).": [
        Slip(hands=lambda alpha, beta: (beta, alpha))
    ],
    "α and β are swapped in the first call. α starts at −∞, and β at +∞.": [
        Slip(first_window=(INF, NEG_INF))
    ],
    "α and β are shared between calls. Each call needs its own: pass them as numbers, and do not keep them "
    "in a global, an attribute or a list.": [Slip(SHARED)],
    "α and β are not handed down. Each child gets a full window, and so can never cut.": [
        Slip(hands=lambda alpha, beta: (NEG_INF, INF))
    ],
    "The negamax window is not negated. The child’s window is (−β, −α).": [
        Slip(hands=lambda alpha, beta: (-beta, -alpha), needs_negamax=True),
        Slip(hands=lambda alpha, beta: (-alpha, -beta), needs_negamax=True),
    ],
    "The child’s result is not negated. Negamax takes the highest of −search(child).": [
        Slip(hands=lambda alpha, beta: (-beta, -alpha), always_maximises=True, negates_leaves_for_min=True)
    ],
    "Leaves are scored for the wrong player. Negamax needs the view of the player to move, and any other "
    "search MAX’s.": [Slip(negates_leaves_for_min=True)],
    "0 is taken as false. A test such as “if not best” or “if value” treats a real 0 as nothing. "
    "Write “is None”.": [
        Slip(takes=lambda r, v: v == 0 or None),
        Slip(takes=lambda r, v: None if r else False),
        Slip(stops=lambda alpha, beta: None if alpha and beta else False),
        Slip(hands=lambda alpha, beta: (alpha or NEG_INF, beta or INF)),
    ],
    "The player never changes: every node takes the highest value.": [Slip(always_maximises=True)],
    "The last child is taken, and not the best.": [Slip(takes=lambda r, v: True)],
    "The wrong bound is updated. MAX raises α, and MIN lowers β.": [Slip(narrows_other_bound=True)],
}
for _habit, _name in HABITS.items():  # those of Practice that a program can have
    if _habit != SHARED and _name not in ("ties", "bound-as-value"):
        SLIPS.setdefault(EXPLANATIONS[_name], []).append(Slip(_habit))

# Where in a program a slip may be. The root often has a loop of its own.
PLACES: list[Callable[[Fork], bool]] = [
    lambda node: True,
    lambda node: node.turn == "max",
    lambda node: node.turn == "min",
    lambda node: node.id > 0,
    lambda node: node.id > 0 and node.turn == "max",
    lambda node: node.id == 0,
]


class Style(NamedTuple):
    """The ways in which right searches differ, which change what a slip leads to."""

    convention: Convention
    starts_at_bound: bool  # fail-hard's usual form, in which α itself is the best so far
    narrows_by_result: bool  # α ← max(α, r), and not max(α, v)
    root: str  # "alike"; or a loop of its own that never cuts, and "narrows" the window or "restarts" it
    takes_last_tie: bool


def styles(has_move: bool) -> Iterator[Style]:
    yes_no = (False, True)
    for strict, hard, tests_v, at_bound, by_result, root, last in product(
        yes_no, yes_no, yes_no, yes_no, yes_no, ("alike", "narrows", "restarts"), yes_no[: 1 + has_move]
    ):
        yield Style(Convention(not strict, hard, tests_v=tests_v), at_bound, by_result, root, last)


class Programmer(Simulation):
    def __init__(self, slip: Slip, place: Callable[[Fork], bool], style: Style, prunes: bool) -> None:
        super().__init__(slip.habit, style.convention)
        self.slip, self.place, self.style, self.has_cuts = slip, place, style, prunes
        self.entered: dict[int, Window] = {}
        self.result: float = 0  # of the latest call to return

    def at(self, node: Fork) -> Slip:
        return self.slip if self.place(node) else SOUND

    def run(self, root: Fork) -> Working:
        self.value(root, *self.slip.first_window)
        return self.working

    def value(self, node: Fork, alpha: float, beta: float) -> float:
        self.entered[node.id] = alpha, beta
        self.result = super().value(node, alpha, beta)
        return self.result

    def is_max(self, node: Fork) -> bool:
        return self.slip.always_maximises or super().is_max(node)

    def leaf_value(self, node: Fork) -> float:
        return -node.value if self.slip.negates_leaves_for_min and node.turn == "min" else node.value

    def first_guess(self, node: Fork, alpha: float, beta: float) -> float:
        if (start := self.at(node).starts) is not None:
            return start
        if self.style.starts_at_bound:
            return alpha if self.is_max(node) else beta
        return super().first_guess(node, alpha, beta)

    def handed_down(self, node: Fork, v: float, alpha: float, beta: float) -> Window:
        if not self.has_cuts or (node.id == 0 and self.style.root == "restarts"):
            return NEG_INF, INF
        hands = self.at(node).hands
        return hands(alpha, beta) if hands else super().handed_down(node, v, alpha, beta)

    def takes(self, node: Fork, r: float, v: float) -> bool:
        if (takes := self.at(node).takes) and (overruled := takes(r, v)) is not None:
            return overruled
        return (r > v if self.is_max(node) else r < v) or (r == v and self.style.takes_last_tie)

    def narrowed(self, node: Fork, v: float, alpha: float, beta: float) -> Window:
        v = self.result if self.style.narrows_by_result else v
        if self.at(node).narrows_other_bound:
            return (alpha, min(beta, v)) if self.is_max(node) else (max(alpha, v), beta)
        return super().narrowed(node, v, alpha, beta)

    def cuts(self, node: Fork, v: float, alpha: float, beta: float) -> bool:
        if node.id == 0 and self.style.root != "alike":
            return False
        if (stops := self.at(node).stops) and (overruled := stops(alpha, beta)) is not None:
            return overruled
        if self.convention.tests_v:
            alpha, beta = (v, beta) if self.is_max(node) else (alpha, v)
        return self.has_cuts and super().cuts(node, v, alpha, beta)
