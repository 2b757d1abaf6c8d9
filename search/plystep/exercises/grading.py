"""Grades a solution, or a prediction, and explains the first thing that went wrong."""

from collections.abc import Iterator

from msgspec import Struct

from plystep.errors import InputError
from plystep.exercises.misconceptions import EXPLANATIONS, Misconception, Name, fitting
from plystep.exercises.questions import pose
from plystep.exercises.requests import GradeRequest, StudentAnswer
from plystep.exercises.solution import Claim, Solution, read_claim, same, trace_for_exercise
from plystep.limits import DEFAULT_LIMITS, Limits
from plystep.trace.events import Backup, Prune, Update
from plystep.trace.snapshot import last_step, proved_label
from plystep.values import INF, NEG_INF, show


class Mistake(Struct):
    """`step` is where the search does otherwise; replay from there to see it."""

    node: int
    message: str
    step: int
    misconception: Name | None = None


class Grade(Struct):
    """`mistakes` are in the order of the search. `misconceptions` are those that the answer fits."""

    correct: bool
    mistakes: list[Mistake]
    misconceptions: list[Misconception] = []


def grade(request: GradeRequest, limits: Limits = DEFAULT_LIMITS) -> Grade:
    solution, answer = Solution(trace_for_exercise(request.request, limits), request.request), request.answer
    if answer.step is not None:
        return _grade_prediction(solution, answer)
    if solution.trace.method.samples:
        raise InputError(
            "MCTS is random, so it is practised by prediction: give a step and a guess.", "answer"
        )
    for field in ("pruned", "values", "windows"):
        for node in getattr(answer, field):
            if not 0 <= node < len(solution.trace.nodes):
                raise InputError(f"The tree has no node {node}.", "answer", field)

    value, cut_leaves = read_claim(answer.value, "the root", "value"), solution.leaves_under(answer.pruned)
    mistakes = [*_wrong_cuts(solution, cut_leaves), *_wrong_move(solution, answer.move)]
    claims = [
        (node, read_claim(text, solution.name(node), "values", node)) for node, text in answer.values.items()
    ]
    for node, claim in dict.fromkeys([*claims, (0, value)]):
        mistakes += _wrong_value(solution, node, claim, request.bounds)
    for node, ends in answer.windows.items():
        mistakes += _wrong_window(
            solution, node, [read_claim(end, solution.name(node), "windows", node) for end in ends]
        )
    mistakes.sort(key=lambda mistake: mistake.step)
    if not mistakes:
        return Grade(True, [])
    # A habit that explains the whole answer says more than the kind of the first slip.
    names = fitting(solution, {node: claim[1] for node, claim in [*claims, (0, value)] if claim}, cut_leaves)
    if not names and mistakes[0].misconception:
        names = [mistakes[0].misconception]
    return Grade(False, mistakes, [Misconception(name, EXPLANATIONS[name]) for name in dict.fromkeys(names)])


def _grade_prediction(solution: Solution, answer: StudentAnswer) -> Grade:
    posed = next((each for each in pose(solution) if each.question.step == answer.step), None)
    if posed is None:
        raise InputError(f"No question is asked at step {answer.step}.", "answer", "step")
    if isinstance(posed.answer, str):
        is_right, right = str(answer.guess).lower() == posed.answer.lower(), posed.answer
    else:
        claim = read_claim(answer.guess, "this step", "guess")
        is_right, right = claim is not None and same(claim[1], posed.answer), show(posed.answer)
    message = f"The answer is {right}. {solution.trace.caption(posed.explained_at)}"
    return Grade(is_right, [] if is_right else [Mistake(posed.question.node, message, posed.explained_at)])


def _wrong_cuts(solution: Solution, cut_leaves: set[int]) -> Iterator[Mistake]:
    nodes, events = solution.trace.nodes, solution.trace.events
    for step in sorted({solution.cut_at[leaf] for leaf in solution.cut_leaves - cut_leaves}):
        cut = events[step - 1]
        is_deep = isinstance(cut, Prune) and cut.ancestor not in (None, nodes[cut.node].parent)
        kept = next(
            leaf for leaf in sorted(solution.cut_leaves - cut_leaves) if solution.cut_at[leaf] == step
        )
        what = f"A cut is missing at {solution.name(cut.node)}: {solution.name(kept)} is never read."
        message = f"{what} {solution.trace.caption(step)}"
        yield Mistake(cut.node, message, step, "missed-deep-cut" if is_deep else None)

    # Each extra cut is blamed on the highest branch that has no leaf left.
    has_leaf_left = {leaf for leaf in solution.leaves if leaf not in cut_leaves}
    for node in reversed(nodes):
        if node.id in has_leaf_left and node.parent is not None:
            has_leaf_left.add(node.parent)
    for node in nodes:
        is_top = node.id not in has_leaf_left and (node.parent in (None, 0) or node.parent in has_leaf_left)
        if is_top and (step := solution.steps.get(("visit", node.id), 0)) and (node.id or len(nodes) == 1):
            message = f"The search does read {solution.name(node.id)}. {_why_no_cut(solution, step)}"
            yield Mistake(node.id, message, step, "early-cut" if solution.trace.method.prunes else None)


def _why_no_cut(solution: Solution, step: int) -> str:
    """Why the search goes on to the node that it visits at this step."""
    before = solution.trace.events[step - 2]
    if not solution.trace.method.prunes:
        return "Minimax never cuts."
    if not isinstance(before, Update):
        return "It is the first child to be tried, and a node cannot cut before it has a value."
    if before.alpha is None or before.beta is None:
        return "A chance node needs all its outcomes."
    window = f"At {solution.name(before.node)}, α = {show(before.alpha)} and β = {show(before.beta)}"
    verdict = "and a tie does not cut here" if before.alpha == before.beta else "so the window is still open"
    return f"{window}, {verdict}."


def _wrong_value(solution: Solution, node: int, claim: Claim | None, needs_signs: bool) -> Iterator[Mistake]:
    name, returned = solution.name(node), solution.returned(node)
    if returned is None:
        if claim is not None:
            step = solution.cut_at.get(node, last_step(solution.trace))
            yield Mistake(node, f"The search never reaches {name}, so it gets no value.", step)
        return
    step = solution.steps[returned.type, node]
    low, high = (returned.low, returned.high) if isinstance(returned, Backup) else (returned.value,) * 2
    label = proved_label(returned.value, low, high)
    right: list[Claim] = [("", low) if low == high else (label[:1], high if label[:1] == "≤" else low)]
    if node and (visit := solution.last("visit", node)).alpha is not None:
        # What the result alone proves is right too, even where the leaves show more.
        least, most = solution.convention.proves(returned.value, visit.alpha, visit.beta)
        right += [("≥", least)] * (most == INF) + [("≤", most)] * (least == NEG_INF)
    if not needs_signs:
        right.append(("", returned.value))
    if claim is None:
        yield Mistake(node, f"{name} has no value yet.", step)
    elif not any(sign == claim[0] and same(claim[1], number) for sign, number in right):
        is_bare_bound = (
            needs_signs
            and low != high
            and not claim[0]
            and any(same(claim[1], number) for _, number in right)
        )
        truth = f"is {label}" if needs_signs else f"returns {show(returned.value)}"
        message = f"{name} {truth}, not {claim[0]}{show(claim[1])}. {solution.trace.caption(step)}"
        yield Mistake(node, message, step, "bound-as-value" if is_bare_bound else None)


def _wrong_window(solution: Solution, node: int, claims: list[Claim | None]) -> Iterator[Mistake]:
    window, name = solution.window(node), solution.name(node)
    if window is None:
        if any(claims):
            step = solution.cut_at.get(node, last_step(solution.trace))
            yield Mistake(node, f"The search gives {name} no α or β.", step)
        return
    step = solution.steps.get(("update", node)) or solution.steps["visit", node]
    for end, (variable, claim) in enumerate(zip("αβ", claims, strict=True)):
        if claim is None:
            yield Mistake(node, f"{name} has no {variable} yet.", step)
        elif claim[0]:
            yield Mistake(node, f"{variable} at {name} is a number, and takes no {claim[0]}.", step)
        elif not same(claim[1], window[end]):
            is_inherited = solution.trace.nodes[node].type != ("max", "min")[end]
            below = [ends[end] for child in solution.children[node] if (ends := solution.window(child))]
            reason = (
                "It is handed down, and only the other player changes it."
                if is_inherited
                else solution.trace.caption(step)
            )
            message = f"As {name} returns, {variable} is {show(window[end])}, not {show(claim[1])}. {reason}"
            yield Mistake(node, message, step, "carried-up" if is_inherited and claim[1] in below else None)


def _wrong_move(solution: Solution, move: int | None) -> Iterator[Mistake]:
    result = solution.trace.result
    if move is None or result.move_index is None or move == solution.children[0][result.move_index]:
        return
    if move not in solution.children[0]:
        raise InputError(f"Node {move} is not a child of the root.", "answer", "move")
    returned = solution.returned(move)
    ties = returned is not None and returned.value == result.value
    ends = (returned.low, returned.high) if isinstance(returned, Backup) else (result.value,) * 2
    if not ties or ends != (result.value,) * 2:
        label = proved_label(returned.value, *ends) if isinstance(returned, Backup) else ""
        known = (
            f"is known only as {label}"
            if ties
            else f"is {label or (show(returned.value) if returned else 'cut')}"
        )
        message = f"The best move is {result.move}, with {show(result.value)}; {solution.name(move)} {known}."
        yield Mistake(move, message, last_step(solution.trace), "bound-as-value" if ties else None)
