"""Marks the sheets on which a node has several numbers: a tuple of utilities, or MCTS's total and visits."""

import re
from collections.abc import Iterator
from itertools import chain, zip_longest

from plystep.errors import InputError, excerpt
from plystep.exercises.marking import Fault
from plystep.exercises.rounding import Claim, Rounding
from plystep.exercises.sheet import read_claim
from plystep.exercises.solution import Solution
from plystep.trace.events import Backup, MctsBackup, Ucb
from plystep.trace.snapshot import last_step, paths_chosen
from plystep.values import as_tuple, in_full

Written = dict[int, object]


def _claims(written: object, separator: str, count: int, name: str, form: str) -> list[Claim] | None:
    """None for a blank."""
    text = (
        ",".join(map(str, written)) if isinstance(written, list) else str("" if written is None else written)
    )
    if not (parts := [part for part in re.split(separator, text.strip(" ()[]")) if part.strip()]):
        return None
    claims = [claim for part in parts if (claim := read_claim(part, name, "values"))]
    if len(claims) != count:
        raise InputError(f"{excerpt(text)}, at {name}, is not {form}.", "answer", "values")
    return claims


def wrong_tuples(solution: Solution, written: Written) -> Iterator[Fault]:
    trace = solution.trace
    count = len(trace.result.utilities or ())
    rounding = Rounding(each for event in trace.events for each in getattr(event, "utilities", None) or ())
    for node, text in written.items():
        name, returned = solution.name(node), solution.returned(node)
        if isinstance(returned, Backup) and returned.kind != "exact":
            continue  # after a cut it has no tuple to write
        claims = _claims(text, r"[,;\s]+", count, name, f"a tuple of {count} numbers")
        if returned is None:
            if claims:
                yield Fault(("value", node), node, f"The search never reaches {name}.", solution.cut_at[node])
            continue
        step, true = solution.steps[returned.type, node], returned.utilities or []
        if claims is None:
            yield Fault(("value", node), node, f"{name} has no tuple yet.", step)
        elif not all(
            not claim.sign and rounding.accepts(claim, each) for claim, each in zip(claims, true, strict=True)
        ):
            wrote = as_tuple(claim.number for claim in claims)
            player = trace.nodes[node].player or 0
            reason = (
                "Each place is averaged by itself."
                if trace.nodes[node].type == "chance"
                else (
                    f"Player {player + 1} moves there, and takes the child whose number {player + 1} "
                    "is highest. A tie goes to the first."
                )
            )
            yield Fault(("value", node), node, f"{name} is {as_tuple(true)}, not {wrote}. {reason}", step)


def wrong_path(solution: Solution, written: list[int]) -> Iterator[Fault]:
    """The root goes without saying, and so do new nodes."""
    trace = solution.trace
    right, wrote = (
        [node for node in nodes if node and trace.nodes[node].visits is not None]
        for nodes in (chain.from_iterable(paths_chosen(trace)), written)
    )
    if wrote != right:
        missed = next((node for node, theirs in zip_longest(right, wrote) if node != theirs), None)
        choices = (at for at, event in enumerate(trace.events, 1) if getattr(event, "chosen", 0) == missed)
        step = next(choices, last_step(trace))
        message = f"The path goes through {', '.join(map(solution.name, right))}. {trace.caption(step)}"
        yield Fault(("move", 0), 0, message, step)


def wrong_counts(solution: Solution, written: Written) -> Iterator[Fault]:
    """A node that is left blank is taken to keep its counts. New nodes are not asked for."""
    trace = solution.trace
    rounding = Rounding(event.total for event in trace.events if isinstance(event, MctsBackup))
    choices = {event.node: step for step, event in enumerate(trace.events, 1) if isinstance(event, Ucb)}
    for node in trace.nodes:
        if node.visits is None:
            continue
        name, backup = solution.name(node.id), solution.last("backup", node.id)
        claims = _claims(written.get(node.id), "/", 2, name, "a total and visits, such as 8/11")
        total, visits = (backup.total, backup.visits) if backup else (node.total or 0, node.visits)
        wrote = claims or [Claim("", node.total or 0), Claim("", node.visits)]
        if rounding.accepts(wrote[0], total) and wrote[1].number == visits:
            continue
        # A wrong number of visits comes of the selection above, and a wrong total of the backup.
        above = node.parent
        while above and above not in choices:
            above = trace.nodes[above].parent
        is_off_path = (wrote[1].number == node.visits) == bool(backup)
        step = choices.get(above, 0) if above is not None and (is_off_path or not backup) else 0
        step = step or solution.steps.get(("backup", node.id), last_step(trace))
        counts = f"{in_full(total)}/{visits}"
        truth = f"{name} becomes {counts}" if backup else f"{name} is not visited, and stays {counts}"
        yield Fault(("value", node.id), node.id, f"{truth}. {trace.caption(step)}", step)
