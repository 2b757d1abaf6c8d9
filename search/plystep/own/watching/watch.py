"""`plystep.watch`."""

from collections.abc import Callable
from inspect import signature
from typing import Any

from plystep.errors import InputError
from plystep.games.protocol import Players
from plystep.limits import DEFAULT_LIMITS, Limits
from plystep.own.observing.readings import read
from plystep.own.observing.recursion import Seen, candidates, tree_of
from plystep.own.observing.replay import Replay
from plystep.own.observing.tracer import Bounds, Stopped, Tracer
from plystep.own.report import Report, place
from plystep.own.watching.drawing import StateFinder, as_boards, as_tree
from plystep.own.watching.judging import Contradiction, Judge
from plystep.own.words import as_label
from plystep.registry import ALPHA_BETA, MINIMAX

EVENTS_PER_CALL = 4
LINES_WITHOUT_A_CALL = 3_000_000
PATIENCE = 20


def watch(search: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Report:
    """Run `search(*arguments, **keywords)` once, and report on the tree of its recursive calls.

    Two keywords are for `watch` itself, unless the search has arguments of those names. `window` names
    the arguments that are α and β, or is () if there are none. `limits` is as for `run`.
    """
    if not callable(search):
        raise InputError("Give the function itself and then its arguments, as in watch(search, board, 4).")
    told, limits = keywords.get("window"), keywords.get("limits")
    is_told = (
        isinstance(told, tuple | list) and len(told) in (0, 2) and all(isinstance(name, str) for name in told)
    )
    if "window" in keywords and not is_told and "window" not in signature(search).parameters:
        raise InputError(
            '“window” names the arguments that are α and β, as in window=("low", "high").', "window"
        )
    told = tuple(keywords.pop("window")) if is_told else None
    limits = keywords.pop("limits") if isinstance(limits, Limits) else DEFAULT_LIMITS

    recorded = limits.trace_events // EVENTS_PER_CALL
    bounds = Bounds(LINES_WITHOUT_A_CALL, limits.search_nodes, recorded, 2 * limits.tree_levels, PATIENCE)
    tracer = Tracer(bounds, StateFinder())
    try:
        returned = tracer.run(search, *arguments, **keywords)
    except Stopped as stop:
        raise _refusal(stop.bound, tracer) from None
    root = next((tree for circle in candidates(tracer) if (tree := tree_of(tracer.top, circle))), None)
    if root is None:
        raise InputError(
            "No Python function called itself, directly or through others, so there is no tree to draw. "
            "A search that keeps its own stack can still be tried with plystep.check."
        )
    read([root], told)
    return _report(root, returned, limits)


def _refusal(bound: str, tracer: Tracer) -> InputError:
    where = place(*(tracer.last_place or (tracer.here.code, tracer.here.line)))
    problem = {
        "lines": f"ran {tracer.bounds.lines:,} lines without a recursive call. It may be in an endless loop",
        "calls": f"made more than {tracer.bounds.calls:,} calls, which is the limit. Try a smaller depth",
        "levels": f"went {tracer.bounds.levels} calls deep, which is the limit. Its recursion may never end",
    }[bound]
    return InputError(f"The search was stopped: it {problem}.\n  {where}")


def _report(root: Seen, returned: Any, limits: Limits) -> Report:
    judge, tree = Judge(root), as_tree(root, limits)
    nodes, board = (tree, None) if tree else as_boards(root)
    replay = Replay(root, nodes, is_all_listed=tree is not None)

    def step_of(found: Contradiction) -> int:
        return replay.entered[found.child] if found.child else replay.left[found.seen]

    negates = any(seen.sign < 0 for seen in root.walk())
    hidden = sum(seen.body.hidden for seen in replay.entered)
    summary = f"It returned {as_label(returned)} after {len(replay.entered) + hidden:,} calls."
    remarks = [summary]
    remarks += ["It negates its results, so each value and window is from the mover’s view."] * negates
    remarks += ["No α and β were seen among its arguments, so cuts were not judged."] * (not judge.has_window)
    remarks += ["It changes what its children return, so its values were not judged."] * judge.computes
    remarks += ["It returns no numbers, so there were no values to judge."] * (not judge.has_values)
    remarks += [f"{hidden:,} calls did not fit the trace, and were not judged."] * (hidden > 0)

    step, cause = 0, None
    if found := min(judge.contradictions(), key=step_of, default=None):
        step, call = step_of(found), found.seen.body
        line = found.child.call.site.line if found.child and found.child is not found.seen else call.line
        cause = f"{_name(found.seen, replay)} {found.sentence}"
        replay.flag(step, f"Line {line}: {cause}")
        text = "\n".join([cause, f"  {place(call.code, line)}", *remarks])
    else:
        verdict = (
            "Nothing could be judged."
            if judge.computes or not judge.has_values
            else "No call contradicts its children or its window."
        )
        text = "\n".join(
            [verdict, *remarks, "Only check can tell whether the move that it chooses is right."]
        )
    algorithm = ALPHA_BETA if judge.has_window else MINIMAX
    players = Players("Mover", "Opponent") if negates else Players()
    start = "These are the calls that your search made, with the windows and the results that it had."
    trace = replay.trace(algorithm.name, start, summary, players, board)
    return Report(found is None, text, trace, step, cause, returned=returned)


def _name(seen: Seen, replay: Replay) -> str:
    function, node, moves = seen.body.code.co_name, replay.nodes[seen.node], list[str]()
    if node.parent is None:
        return f"At the root, {function}"
    if replay.is_all_listed:
        path = []
        while node.parent is not None:
            path.append(f"[{replay.children[node.parent].index(node.id)}]")
            node = replay.nodes[node.parent]
        return (
            f"At {replay.nodes[seen.node].name or 'the leaf'} (child {''.join(reversed(path))}), {function}"
        )
    while node.parent is not None:
        moves.insert(0, str(node.move))
        node = replay.nodes[node.parent]
    return f"After {' → '.join(moves)}, {function}"
