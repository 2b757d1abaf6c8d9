"""A user's run on one tree and a right run beside it, and the step at which they part."""

from typing import Any, NamedTuple

from plystep.algorithms.convention import Convention
from plystep.games.protocol import Players
from plystep.own.checking.answers import Answers, roughly
from plystep.own.checking.cuts import LAXEST
from plystep.own.checking.givens import ACTIONS
from plystep.own.checking.trials import Trial, Trials
from plystep.own.observing.calls import Call, Site, as_number
from plystep.own.observing.recursion import Seen
from plystep.own.observing.replay import Replay
from plystep.runners.dispatch import run_search
from plystep.runners.request import SearchRequest
from plystep.trace.events import Backup, Evaluate, Event, Visit
from plystep.trace.trace import SearchTrace
from plystep.values import tidy


class Comparison(NamedTuple):
    theirs: SearchTrace
    right: SearchTrace
    step: int


def compare(trial: Trial, trials: Trials, answers: Answers | None, algorithm: str, end: str) -> Comparison:
    """The trial's calls must have been read."""
    root = trial.calls if trials.sees_leaves and trial.calls else _from_visits(trial, 0)
    value = as_number(answers.value(trial)) if answers and answers.value_keys else root.value
    root.value = value if root.children else None  # with no children, it would be drawn as a leaf

    conventions = (Convention(), Convention(fail_hard=True), *LAXEST)
    rights = [_right_run(trial, trials, algorithm, convention) for convention in conventions]
    replay = Replay(root, rights[0].nodes, is_all_listed=True)
    start = (
        "Your search and a right one, step for step."
        + " Negamax’s numbers are turned to MAX’s view." * trials.negates
    )
    move = answers.indices(trial) if answers else []
    theirs = replay.trace(algorithm, start, end, Players(), move=move)
    theirs.result.value = theirs.result.value if value is None else tidy(value)
    theirs.result.leaves_total = rights[0].result.leaves_total if "leaves" in trials.sees else None
    runs = [Comparison(theirs, right, _parting(theirs, right, bool(trials.sees))) for right in rights]
    return max(runs, key=lambda run: run.step)


def _right_run(trial: Trial, trials: Trials, algorithm: str, convention: Convention) -> SearchTrace:
    tree, actions = trial.tree, ACTIONS.get(trials.handover.given)

    def node(at: int, index: int) -> dict[str, Any]:
        children = [node(child, index) for index, child in enumerate(tree.children[at])]
        own = {"type": tree.turn(at), "children": children} if children else {"value": tree.lists[at]}
        return own | {"move": actions[index] if actions and at else None}

    fields = {
        "algorithm": algorithm,
        "tree": node(0, 0),
        "cutoff": ">=" if convention.cut_on_ties else ">",
        "returns": "fail-hard" if convention.fail_hard else "fail-soft",
    }
    return run_search(
        SearchRequest.read(fields | ({"order": "reversed", "baselines": False} if trials.is_reversed else {}))
    )


def _from_visits(trial: Trial, node: int) -> Seen:
    """Where the calls could not be followed, all that is known is which nodes were reached."""
    tree, visited = trial.tree, trial.visited or []

    def first_visit(at: int) -> int:
        return min(
            [visited.index(at)] if at in visited else [len(visited), *map(first_visit, tree.children[at])]
        )

    reached = sorted(
        (child for child in tree.children[node] if first_visit(child) < len(visited)), key=first_visit
    )
    call = Call(
        trial.tracer.top.code, {}, None, Site(0, 0, {}, 0, None), has_returned=bool(node) or not trial.error
    )
    seen = Seen(
        call, call, [_from_visits(trial, child) for child in reached], node=node, turn=tree.turn(node)
    )
    seen.value = tree.lists[node] if node in tree.leaves else None
    return seen


def _parting(theirs: SearchTrace, right: SearchTrace, is_followed: bool) -> int:
    for step, (own, due) in enumerate(zip(theirs.events, right.events, strict=False), 1):
        if is_followed and not _agrees(own, due):
            return step
    has_stopped = is_followed and len(theirs.events) < len(right.events)
    return (len(theirs.events) if has_stopped else max(len(theirs.events), len(right.events))) + 1


def _agrees(own: Event, due: Event) -> bool:
    def alike(first: float | None, second: float | None) -> bool:
        return first is None or second is None or roughly(first) == roughly(second)

    if own.node != due.node:
        return False
    if own.line in ("back", "return.unknown"):  # its numbers were not seen
        return due.type == ("update" if own.line == "back" else "backup")
    if isinstance(own, Visit) and isinstance(due, Visit):
        return alike(own.alpha, due.alpha) and alike(own.beta, due.beta)
    if isinstance(own, Evaluate | Backup) and isinstance(due, Evaluate | Backup):
        return alike(own.value, due.value)
    return own.type == due.type
