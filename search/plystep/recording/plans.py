"""Chooses the plies to record when a search is asked for at once, and has too many events."""

from collections.abc import Collection, Iterable, Iterator
from itertools import takewhile

from plystep.limits import NO_DEPTH_LIMIT
from plystep.recording.log import Log, Span
from plystep.recording.replay import Path, Plan

# A folded trace uses a tenth of the limit, so that it loads quickly and leaves room to open subtrees.
FOLDED_SHARE = 10
# Under a low limit it may use more, up to this many nodes, which load quickly in any case.
FEW_NODES = 2_500


def top_plies(log: Log, opened: Collection[Path], room: int) -> Plan:
    """A plan that lists at most `room` nodes. Links count the steps that it gives, so it must not change."""
    folded_room = max(room // FOLDED_SHARE, min(room // 3, FEW_NODES))
    plan: Plan = {(): _plies_that_fit(log, log.root(), folded_room)}
    reached = {path: span for path in opened if (span := _find(log, path)) is not None}
    share = (room - folded_room) // max(1, len(reached))
    for path, span in reached.items():
        plies = (
            NO_DEPTH_LIMIT if fits(log, span, share) else _plies_that_fit(log, span, min(share, folded_room))
        )
        plan[path] = max(plies, plan.get(path, 0))
    return ways_to(reached) | plan


def ways_to(paths: Iterable[Path]) -> Plan:
    """Opens each node above these."""
    return {path[:length]: 1 for path in paths for length in range(len(path))}


def fits(log: Log, span: Span, room: int) -> bool:
    return all(total <= room for total in _totals(log, span))


def _plies_that_fit(log: Log, span: Span, room: int) -> int:
    """Always at least one."""
    return max(1, len(list(takewhile(lambda total: total <= room, _totals(log, span)))))


def _totals(log: Log, span: Span) -> Iterator[int]:
    """The nodes that a trace lists below this one, cut ones too, down to each ply in turn."""
    total, row = 0, [span]
    while row := [node for node in row if log.moves_at(node)]:
        total += sum(len(log.moves_at(node)) for node in row)
        yield total
        row = [child for node in row for child in log.below(node)]


def _find(log: Log, path: Path) -> Span | None:
    """The subtree at this path, if the search tried its moves."""
    span: Span | None = log.root()
    for move in path:
        if span is None or not log.moves_at(span):
            return None
        span = dict(zip(log.moves_at(span), log.below(span), strict=False)).get(move)
    return span if span is not None and log.moves_at(span) else None
