"""How the search of a tree changes with one unknown leaf: its exact intervals, and those in words."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import groupby
from math import isinf
from typing import Any, NamedTuple

from plystep.algorithms.symbolic import Linear, Probe, terms
from plystep.algorithms.variation import Outcome
from plystep.algorithms.watcher import Watcher
from plystep.trace.results import Case
from plystep.trees.game import TreeGame
from plystep.values import INF, NEG_INF, Interval, as_fraction, in_full, rounded

MOST_SENTENCES = 12


class Visits(Watcher):
    def __init__(self, budget: int) -> None:
        super().__init__(budget)
        self.entered: list[int] = []
        self.reached: set[int] = set()

    def leaf(self, move: Any, state: Any, value: float, alpha: Any = None, beta: Any = None) -> float:
        self.reached.add(state)
        return super().leaf(move, state, value)

    estimate = leaf

    def enter(self, move: Any, state: Any, alpha: Any = None, beta: Any = None) -> None:
        self.entered.append(state)
        self.reached.add(state)


class Piece(NamedTuple):
    """A point, or an open interval in which no comparison turns. `value` is a constant and a slope."""

    low: Any
    high: Any
    move: int | None
    pruned: list[int]
    value: tuple[Any, Fraction]

    def takes(self, other: "Piece") -> bool:
        """Whether this one's case holds in the other too. At a point, two formulas may agree."""
        (constant, slope), (their_constant, their_slope) = self.value, other.value
        if other.low == other.high:
            is_alike = constant + slope * other.low == their_constant + their_slope * other.low
        else:
            is_alike = self.value == other.value
        return is_alike and (self.move, self.pruned) == (other.move, other.pruned)


class Sweep:
    """Runs the search with the unknown as a symbol, from one turning point to the next."""

    def __init__(
        self, tree: TreeGame, search: Callable[[Watcher], Outcome], bounds: Interval | None, budget: int
    ) -> None:
        self.tree, self.search, self.budget = tree, search, budget
        self.low, self.high = (end if isinf(end) else as_fraction(end) for end in bounds or (NEG_INF, INF))

    def cases(self, name: str, leaves: list[int]) -> list[Case]:
        values = self.tree.values
        given = values[leaves[0]]
        try:
            pieces = list(self._pieces(leaves))
        finally:
            for leaf in leaves:
                values[leaf] = given
        return [_case(name, run) for run in _merged(pieces)]

    def _pieces(self, leaves: list[int]) -> Iterator[Piece]:
        point: Any = self.low
        while point < INF:
            if point > NEG_INF:
                yield Piece(point, point, *self._run(leaves, Probe(point, is_above=False)))
            if point == self.high:
                return
            probe = Probe(point if point > NEG_INF else None, is_above=True)
            found = self._run(leaves, probe)
            start, point = point, min(INF if probe.next is None else probe.next, self.high)
            yield Piece(start, point, *found)

    def _run(self, leaves: list[int], probe: Probe) -> tuple[int | None, list[int], tuple[Any, Fraction]]:
        symbol: Any = Linear(Fraction(0), Fraction(1), probe)
        for leaf in leaves:
            self.tree.values[leaf] = symbol
        value, line = self.search(watch := Visits(self.budget))
        self.budget -= watch.nodes_visited
        pruned = sorted(
            child
            for node in watch.entered
            for child in self.tree.children[node]
            if child not in watch.reached
        )
        return line[0] if line else None, pruned, (value, Fraction(0)) if isinf(value) else terms(value)


def _merged(pieces: list[Piece]) -> list[list[Piece]]:
    runs: list[list[Piece]] = []
    for piece in pieces:
        widest = _widest(runs[-1]) if runs else None
        if widest and (piece.takes(widest) if widest.low == widest.high else widest.takes(piece)):
            runs[-1].append(piece)
        else:
            runs.append([piece])
    return runs


def _widest(run: list[Piece]) -> Piece:
    return next((piece for piece in run if piece.low != piece.high), run[0])


def _case(name: str, run: list[Piece]) -> Case:
    first, last, widest = run[0], run[-1], _widest(run)
    constant, slope = widest.value
    if widest.low == widest.high:
        constant, slope = constant + slope * widest.low, Fraction(0)
    ends = rounded(first.low), rounded(last.high), first.low == first.high, last.low == last.high
    return Case(*ends, widest.move, widest.pruned, _formula(name, constant, slope))


def _formula(name: str, constant: Any, slope: Fraction) -> str:
    if slope == 0:
        return in_full(rounded(constant))
    term = name if slope == 1 else f"{in_full(rounded(slope))}·{name}"
    return f"{term} {'−' if constant < 0 else '+'} {in_full(abs(rounded(constant)))}" if constant else term


def in_words(name: str, cases: list[Case], tree: TreeGame, has_window: bool) -> list[str]:
    """The cuts, the moves and the values that depend on the unknown."""
    # With a starting window, the result may be only a bound.
    move_is, value_is = (
        ("The search plays", "The search returns") if has_window else ("The move is", "The value is")
    )

    def is_cut(node: int | None, case: Case) -> bool:
        return node is not None and (node in case.pruned or is_cut(tree.parents[node], case))

    def called(node: int) -> str:
        if tree.names[node]:
            return str(tree.names[node])
        parent, leaf = tree.parents[node] or 0, f"The leaf {in_full(tree.values[node] or 0)}"
        alike = [
            each for each in tree.nodes if tree.values[each] == tree.values[node] and not tree.names[each]
        ]
        return (
            leaf
            if alike == [node]
            else f"{leaf} (child {tree.children[parent].index(node) + 1} of {tree.names[parent]})"
        )

    nodes = sorted({node for case in cases for node in case.pruned})[: 2 * MOST_SENTENCES]
    moves = dict.fromkeys(case.move_index for case in cases if case.move_index is not None)
    groups = [
        [(f"{called(node)} is cut", [is_cut(node, case) for case in cases]) for node in nodes],
        [(f"{move_is} {tree.label(0, move)}", [case.move_index == move for case in cases]) for move in moves],
        [
            (f"{value_is} {formula}", [case.formula == formula for case in cases])
            for formula in dict.fromkeys(case.formula for case in cases)
        ],
    ]
    sentences = []
    for group in groups:
        claims = [
            f"{claim} when {' or '.join(_spans(name, cases, holds))}."
            for claim, holds in group
            if not all(holds)
        ]
        sentences += claims[:MOST_SENTENCES]
    return sentences or [
        f"{name} changes neither the cuts, the move nor the result’s formula, {cases[0].formula}."
    ]


def _spans(name: str, cases: list[Case], holds: Iterable[bool]) -> Iterator[str]:
    for is_true, pairs in groupby(zip(holds, cases, strict=True), key=lambda pair: pair[0]):
        if is_true:
            run = [case for _, case in pairs]
            first, last = run[0], run[-1]
            low, high = in_full(first.low), in_full(last.high)
            below = f"{'≤' if last.high_included else '<'} {high}"
            if first.low == last.high:
                yield f"{name} = {low}"
            elif first is cases[0]:
                yield f"{name} {below}"
            elif last is cases[-1]:
                yield f"{name} {'≥' if first.low_included else '>'} {low}"
            else:
                yield f"{low} {'≤' if first.low_included else '<'} {name} {below}"
