"""Finds calls that contradict their children or their window. Whatever might be meant is let pass."""

from collections import Counter
from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from plystep.own.observing.bytecode import is_operand
from plystep.own.observing.readings import SAYS_TURN, is_among, offers
from plystep.own.observing.recursion import Seen, Window
from plystep.own.words import as_label
from plystep.values import INF, NEG_INF, in_full

MOST_LISTED = 8


class Contradiction(NamedTuple):
    seen: Seen
    sentence: str  # it follows the call's name
    child: Seen | None = None  # if it shows as this child is called, and not as the call returns


class View:
    """A call's numbers from the view of its mover, who wants them high."""

    def __init__(self, seen: Seen) -> None:
        self.seen = seen
        self.flip = -1 if seen.turn == "min" else 1
        self.offers = [self.flip * each for each in offers(seen)]
        # A table may narrow the window before the first child.
        self.low, self.high = self.window(seen.windows[0] or seen.window) if seen.window else (NEG_INF, INF)

    def window(self, window: Window | None, sign: int = 1) -> Window:
        alpha, beta = window or (NEG_INF, INF)
        return (alpha, beta) if sign * self.flip > 0 else (-beta, -alpha)

    def says(self, number: float) -> str:
        return in_full(self.flip * number + 0)


class Judge:
    def __init__(self, root: Seen) -> None:
        self.root = root
        self.calls = [seen for seen in root.walk() if seen.is_recursive and seen.call.has_returned]
        self.has_values = any(seen.value is not None for seen in self.calls)
        self.has_window = any(seen.window for seen in self.calls)
        self.plain = [
            seen
            for seen in self.calls
            if seen.value is not None
            and seen.turn != "chance"
            and len(offers(seen)) == len(seen.children) > 0
        ]
        self.new = {seen for seen in self.plain if _is_new(seen)}
        self.computes = self._computes()
        self.sizes = [abs(seen.value) for seen in self.calls if seen.value is not None and not seen.children]
        self.largest = max(self.sizes, default=0)

    def _computes(self) -> bool:
        """Whether it makes a habit of changing what children return, as by a discount or a move's points."""

        def size(seen: Seen) -> float:
            return abs(max(View(seen).offers))

        if any(is_operand(seen.body.code, seen.children[0].call.site.offset) for seen in self.new):
            return True
        changed = [seen for seen in self.new if not (seen.may_hide_children and _is_better(seen))]
        by_size, changed_by_size = Counter(map(size, self.plain)), Counter(map(size, changed))
        not_zero = len(self.plain) - by_size[0]
        is_common = len(changed) >= max(2, not_zero / 4) or len(self.new) >= max(2, not_zero / 2)
        return is_common or any(3 <= count == by_size[each] for each, count in changed_by_size.items())

    def contradictions(self) -> Iterator[Contradiction]:
        if self.root.window and self.root.window[0] > self.root.window[1]:
            yield Contradiction(
                self.root,
                f"is given {_words(self.root.window)}, so that no value lies between them.",
                self.root,
            )
        for seen in self.root.walk():
            yield from self.of_windows(seen)
        yield from self.of_habits()
        for seen in self.calls if self.has_values else ():
            if seen.value is None:
                yield Contradiction(
                    seen, f"returns {as_label(seen.call.returned)}, where the other calls return a value."
                )
        for seen in self.plain:
            if sentence := self.of_result(seen) or self.of_stopping(seen):
                yield Contradiction(seen, sentence)

    def of_windows(self, seen: Seen) -> Iterator[Contradiction]:
        view = View(seen)
        is_known = seen.window and seen.is_sure_of_turn and not self.new
        best: float = NEG_INF
        for child in seen.children:
            low, high = view.window(child.window, child.sign)
            if is_known and best > view.high:
                bound = "α" if seen.turn == "min" else "β"
                problem = f"has {view.says(best)}, which is past {bound} = {view.says(view.high)}"
                yield Contradiction(
                    seen, f"{problem}, but goes on to another move. It should cut here.", child
                )
            elif child.window and low > high:
                yield Contradiction(
                    seen, f"hands down {_words(child.window)}, so that no value lies between them.", child
                )
            elif (
                child.window and is_known and high < view.high and not 0 <= high - low <= 1
            ):  # 1 is a null window
                due = view.window((max(view.low, best), view.high), child.sign)
                yield Contradiction(
                    seen, f"hands down {_words(child.window)}, where {_words(due)} are due.", child
                )
            if child.value is not None:
                best = max(best, view.flip * child.sign * child.value)

    def of_habits(self) -> Iterator[Contradiction]:
        """What may be meant in one call, but not in every one."""
        sure = [seen for seen in self.plain if seen.is_sure_of_turn and not self.new]
        for turn, bound in (("max", "α"), ("min", "β")):
            # The root is left out, since it may want every move's exact value.
            chances = [
                each for seen in sure if seen.turn == turn and seen.ply for each in _chances_to_narrow(seen)
            ]
            if len(chances) > 1 and not any(narrowed for *_, narrowed in chances):
                seen, child, best, _ = chances[0]
                yield Contradiction(
                    seen, f"has {best}, but does not hand that down as {bound}. It never does.", child
                )
        flags = {
            (name, each)
            for seen in self.calls
            for name, each in seen.body.arguments.items()
            if isinstance(each, bool) and SAYS_TURN.search(name)
        }
        deeper = [seen for seen in self.plain if seen.children[0].children and seen.children[0].sign > 0]
        if len(flags) == 1 and deeper and len({seen.turn for seen in sure}) == 1:
            name, value = flags.pop()
            yield Contradiction(
                deeper[0],
                f"hands down {name} = {value}, as every call does. The player never changes.",
                deeper[0].children[0],
            )

    def of_result(self, seen: Seen) -> str | None:
        view = View(seen)
        r, best, values = view.flip * (seen.value or 0), max(view.offers), offers(seen)
        if is_among(r, [best]) or any(
            r == min(max(best, low), high) for low, high in (view.window(seen.window), (view.low, view.high))
        ):
            return None
        listed = ", ".join(map(in_full, values[:MOST_LISTED])) + ", …" * (len(values) > MOST_LISTED)
        given = f"its children give {listed}{' once negated' * (seen.children[0].sign < 0)}"
        claim = f"returns {view.says(r)}, but {given}"
        if seen.keeps_start and seen.value == seen.start and not is_among(seen.value, values):
            return f"{claim}. Its best value starts at {view.says(r)}, and no child replaced that."
        # Without its window, a fail-hard search cannot be told from a wrong one.
        if self.computes or (not seen.window and seen.left_its_loop):
            return None
        if not seen.is_sure_of_turn:
            is_inside = min(values) < (seen.value or 0) < max(values)
            is_wrong = is_inside and not seen.may_hide_children and bool(seen.window or not self.has_window)
            return f"{claim}. That is neither the highest nor the lowest." if is_wrong else None
        if r > best and (seen.may_hide_children or not (seen.window or seen.keeps_start)):
            return None
        return f"{claim}, of which the {'lowest' if seen.turn == 'min' else 'highest'} is {view.says(best)}."

    def of_stopping(self, seen: Seen) -> str | None:
        view = View(seen)
        best = max(view.offers)
        if not (seen.window and seen.is_sure_of_turn and seen.left_its_loop) or self.computes or self.new:
            return None
        if max(best, view.low) >= view.high or 0 < best >= self.largest:  # nothing can beat a win
            return None
        return f"stops trying moves at {view.says(best)}, though {_words(seen.window)} leave room."


def _chances_to_narrow(seen: Seen) -> Iterator[tuple[Seen, Seen, str, bool]]:
    """Each child that comes after a result better than the window's own end, and whether it was told."""
    view, best = View(seen), -inf
    for child, offer in zip(seen.children, view.offers, strict=True):
        if seen.window and child.window and best > view.low:
            yield seen, child, view.says(best), view.window(child.window, child.sign)[0] > view.low
        best = max(best, offer)


def _is_new(seen: Seen) -> bool:
    """Whether it returns a number that it was not given, and did not start with."""
    known = [*offers(seen), *(seen.window or ()), *(seen.windows[0] or ())]
    return not is_among(seen.value, known) and not (seen.keeps_start and seen.value == seen.start)


def _is_better(seen: Seen) -> bool:
    view = View(seen)
    return not seen.is_sure_of_turn or view.flip * (seen.value or 0) > max(view.offers)


def _words(window: Window) -> str:
    return f"α = {in_full(window[0] + 0)} and β = {in_full(window[1] + 0)}"
