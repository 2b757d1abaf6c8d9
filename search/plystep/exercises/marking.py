"""Finds where a sheet differs from the right search, and says what the search does there."""

from collections.abc import Iterator
from typing import NamedTuple

from plystep.exercises.rounding import Claim
from plystep.exercises.sheet import NO_MOVE, Mark, Sheet
from plystep.exercises.solution import Solution
from plystep.trace.events import Backup, Update
from plystep.trace.snapshot import BOUND_SIGNS, last_step, proved_label
from plystep.values import INF, NEG_INF, in_full


class Fault(NamedTuple):
    """`mark` is wrong or blank. The search does otherwise at `node`, in `step`."""

    mark: Mark
    node: int
    message: str
    step: int


def find_faults(solution: Solution, sheet: Sheet) -> list[Fault]:
    """In the order of the search."""
    faults = [*_wrong_cuts(solution, sheet.cut_leaves), *_wrong_move(solution, sheet.move)]
    for mark, claim in sheet.claims:
        if mark[0] == "value":
            faults += _wrong_value(solution, mark, claim, sheet.needs_signs)
        else:
            faults += _wrong_window(solution, mark, claim)
    once_each = {(fault.node, fault.message): fault for fault in faults}
    return sorted(once_each.values(), key=lambda fault: fault.step)


def _wrong_cuts(solution: Solution, cut_leaves: set[int]) -> Iterator[Fault]:
    nodes, events = solution.trace.nodes, solution.trace.events
    first_kept = {
        solution.cut_at[leaf]: leaf for leaf in sorted(solution.cut_leaves - cut_leaves, reverse=True)
    }
    for step, kept in first_kept.items():
        node = events[step - 1].node
        what = f"A cut is missing at {solution.name(node)}: {solution.name(kept)} is never read."
        yield Fault(("cut", kept), node, f"{what} {solution.trace.caption(step)}", step)

    # Each extra cut is blamed on the highest branch that has no leaf left.
    has_leaf_left = {leaf for leaf in solution.leaves if leaf not in cut_leaves}
    for each in reversed(nodes):
        if each.id in has_leaf_left and each.parent is not None:
            has_leaf_left.add(each.parent)
    for node, parent in ((each.id, each.parent) for each in nodes):
        is_top = node not in has_leaf_left and (parent in (None, 0) or parent in has_leaf_left)
        if is_top and (step := solution.steps.get(("visit", node), 0)) and (node or len(nodes) == 1):
            message = f"The search does read {solution.name(node)}. {_why_no_cut(solution, step)}"
            yield Fault(("cut", node), node, message, step)


def _why_no_cut(solution: Solution, step: int) -> str:
    """Why the search goes on to the node that it visits at this step."""
    before = solution.trace.events[step - 2]
    if solution.trace.result.utilities:
        return "Maxⁿ cuts only if a bound on the sum leaves too little for the player above."
    if not solution.trace.method.prunes:
        return "Minimax never cuts."
    if not isinstance(before, Update):
        return "It is the first child to be tried, and a node cannot cut before it has a value."
    if before.alpha is None or before.beta is None:
        return "A chance node needs all its outcomes."
    alpha, beta = map(in_full, (before.alpha, before.beta))
    if solution.trace.nodes[before.node].type == "chance":
        low, high = map(in_full, (before.low, before.high))
        return (
            f"{solution.name(before.node)} could still be from {low} to {high}, "
            f"with α = {alpha} and β = {beta}."
        )
    verdict = "and a tie does not cut here" if before.alpha == before.beta else "so the window is still open"
    return f"At {solution.name(before.node)}, α = {alpha} and β = {beta}, {verdict}."


def _wrong_value(solution: Solution, mark: Mark, claim: Claim | None, needs_signs: bool) -> Iterator[Fault]:
    node, rounding = mark[1], solution.rounding
    name, returned = solution.name(node), solution.returned(node)
    if returned is None:
        if claim is not None:
            step = solution.cut_at.get(node, last_step(solution.trace))
            yield Fault(mark, node, f"The search never reaches {name}, so it gets no value.", step)
        return
    step = solution.steps[returned.type, node]
    low, high = (returned.low, returned.high) if isinstance(returned, Backup) else (returned.value,) * 2
    sign = "" if low == high else proved_label(returned.value, low, high)[:1]
    right = [(sign, high if sign == "≤" else low)]
    if (node or solution.trace.result.low is not None) and (
        visit := solution.last("visit", node)
    ).alpha is not None:
        # What the result alone proves is right too, even where the leaves show more.
        least, most = solution.convention.proves(returned.value, visit.alpha, visit.beta)
        right += [("≥", least)] * (most == INF) + [("≤", most)] * (least == NEG_INF)
    if not needs_signs:
        right.append(("", returned.value))
    if claim is None:
        yield Fault(mark, node, f"{name} has no value yet.", step)
    elif claim.upto:
        if not (rounding.accepts(claim, low) and rounding.accepts(claim.upto, high)):
            truth = (
                f"{name} {f'is {in_full(low)}' if low == high else f'lies in {in_full(low)}…{in_full(high)}'}"
            )
            yield Fault(mark, node, f"{truth}. {solution.trace.caption(step)}", step)
    elif not any(claim.sign == each and rounding.accepts(claim, number) for each, number in right):
        sign, true = right[0 if needs_signs else -1]
        truth = f"{name} {'is' if needs_signs else 'returns'} {sign}{in_full(true)}"
        advice = rounding.advice(claim, true) if claim.sign == sign else ""
        yield Fault(mark, node, f"{truth}, not {claim}.{advice} {solution.trace.caption(step)}", step)


def _wrong_window(solution: Solution, mark: Mark, claim: Claim | None) -> Iterator[Fault]:
    (variable, node), rounding = mark, solution.rounding
    window, name, end = solution.window(node), solution.name(node), "αβ".index(variable)
    if window is None:
        if claim is not None:
            step = solution.cut_at.get(node, last_step(solution.trace))
            yield Fault(mark, node, f"The search gives {name} no α or β.", step)
        return
    step, true = solution.steps.get(("update", node)) or solution.steps["visit", node], window[end]
    if claim is None:
        yield Fault(mark, node, f"{name} has no {variable} yet.", step)
    elif claim.sign:
        yield Fault(mark, node, f"{variable} at {name} is a number, and takes no {claim.sign}.", step)
    elif not rounding.accepts(claim, true):
        reason = (
            solution.trace.caption(step)
            if solution.trace.nodes[node].type != "chance" and solution.maximises(node) != bool(end)
            else "It is handed down, and only the other player changes it."
        )
        truth = f"As {name} returns, {variable} is {in_full(true)}"
        yield Fault(mark, node, f"{truth}, not {claim}.{rounding.advice(claim, true)} {reason}", step)


def _wrong_move(solution: Solution, move: int | None) -> Iterator[Fault]:
    result = solution.trace.result
    if move is None or result.move_index is None or move == solution.children[0][result.move_index]:
        return
    # As the root weighed it, since that is in the root's own view under negamax and maxⁿ too.
    weighed = {
        event.child: event for event in solution.trace.events if isinstance(event, Update) and not event.node
    }
    best, own = weighed[solution.children[0][result.move_index]].returned, weighed.get(move)
    if own is None:
        known = "no move is given" if move == NO_MOVE else f"{solution.name(move)} is cut"
    elif own.returned == best and own.kind == "exact":
        return
    else:
        returned, label = solution.returned(move), BOUND_SIGNS[own.kind] + in_full(own.returned)
        if isinstance(returned, Backup) and not (solution.trace.form or returned.utilities):
            label = proved_label(returned.value, returned.low, returned.high)
        known = f"{solution.name(move)} is {'known only as ' * (own.returned == best)}{label}"
    message = f"The best move is {result.move}, with {in_full(best)}; {known}."
    yield Fault(("move", move), move, message, last_step(solution.trace))
