"""Grades a solution, or a prediction, and explains the first thing that went wrong."""

from collections.abc import Collection

from msgspec import Struct

from plystep.errors import InputError
from plystep.exercises.marking import Fault, find_faults
from plystep.exercises.misconceptions import EXPLANATIONS, Misconception, Name, diagnose
from plystep.exercises.names import node_called
from plystep.exercises.questions import pose
from plystep.exercises.requests import GradeRequest, NodeName, StudentAnswer
from plystep.exercises.several import Written, wrong_counts, wrong_path, wrong_tuples
from plystep.exercises.sheet import read_claim, read_sheet
from plystep.exercises.solution import Solution, trace_for_exercise
from plystep.limits import DEFAULT_LIMITS, Limits
from plystep.values import in_full


class Mistake(Struct):
    """`step` is where the search does otherwise; replay from there to see it."""

    node: int
    message: str
    step: int
    misconception: Name | None = None


class Grade(Struct):
    """`mistakes` are in the order of the search. `misconceptions` are those that the answer fits.

    `score` is the share of the marks that are right, from 0 to 1.
    """

    correct: bool
    mistakes: list[Mistake]
    misconceptions: list[Misconception] = []
    score: float = 0


def grade(request: GradeRequest, limits: Limits = DEFAULT_LIMITS) -> Grade:
    solution = Solution(trace_for_exercise(request.request, limits), request.request)
    return grade_against(solution, request.answer, request.bounds)


def grade_against(
    solution: Solution, answer: StudentAnswer, needs_signs: bool, unasked: Collection[str] = ()
) -> Grade:
    """`unasked` may have "value", "pruned" or "counts", which are otherwise always marked."""
    if answer.step is not None:
        return _grade_prediction(solution, answer)
    trace = solution.trace
    if trace.method.samples and not trace.result.root_for:
        raise InputError(
            "MCTS is random, so it is practised by prediction: give a step and a guess.", "answer"
        )
    written: Written = {} if "value" in unasked else {0: answer.value}
    written |= {node_called(trace.nodes, node, "values"): text for node, text in answer.values.items()}
    if trace.method.samples:
        return _grade_iterations(solution, written, answer.path, asks_all="counts" not in unasked)

    if "pruned" in unasked:
        answer = answer.model_copy(update={"pruned": sorted(solution.cut_leaves)})
    is_tuples = trace.result.utilities is not None
    sheet = read_sheet(
        solution, answer, needs_signs, has_numbers=not is_tuples, asks_value="value" not in unasked
    )
    faults = [*find_faults(solution, sheet), *(wrong_tuples(solution, written) if is_tuples else ())]
    marks = (len(written) if is_tuples else len({mark for mark, _ in sheet.claims})) + (
        sheet.move is not None
    )
    if "pruned" not in unasked:
        marks += _marks_for_cuts(solution, faults)
    if not faults or not solution.can_be_simulated:
        return _graded(faults, marks)
    names, explained = diagnose(solution, sheet, faults)
    graded = _graded(faults, marks)
    graded.misconceptions = [Misconception(name, EXPLANATIONS[name]) for name in names]
    for mistake, fault in zip(graded.mistakes, faults, strict=True):
        mistake.misconception = names[0] if names and fault.mark in explained else None
    return graded


def _grade_iterations(
    solution: Solution, written: Written, path: list[NodeName] | None, asks_all: bool
) -> Grade:
    nodes = solution.trace.nodes
    faults = [fault for fault in wrong_counts(solution, written) if asks_all or fault.node in written]
    changed = {node for kind, node in solution.steps if kind == "backup" and nodes[node].visits is not None}
    marks = len((changed if asks_all else changed & written.keys()) | {fault.node for fault in faults})
    if path is not None:
        faults += wrong_path(solution, [node_called(nodes, node, "path") for node in path])
    return _graded(faults, marks + (path is not None))


def _marks_for_cuts(solution: Solution, faults: list[Fault]) -> int:
    """One for each cut that is due or was made; and one for making none, where alpha-beta makes none."""
    extra = sum(
        part == "cut" and node not in solution.cut_at for part, node in (fault.mark for fault in faults)
    )
    return len(set(solution.cut_at.values())) + extra or int(solution.trace.method.prunes)


def _graded(faults: list[Fault], marks: int) -> Grade:
    mistakes = [
        Mistake(node, message, step)
        for _, node, message, step in sorted(faults, key=lambda fault: fault.step)
    ]
    return Grade(not faults, mistakes, score=round(max(0, 1 - len(faults) / max(1, marks)), 4))


def _grade_prediction(solution: Solution, answer: StudentAnswer) -> Grade:
    posed = next((each for each in pose(solution) if each.question.step == answer.step), None)
    if posed is None:
        raise InputError(f"No question is asked at step {answer.step}.", "answer", "step")
    if isinstance(posed.answer, str):
        is_right, right = str(answer.guess).lower() == posed.answer.lower(), f"{posed.answer}."
    else:
        claim = read_claim(answer.guess, "this step", "guess")
        is_right = claim is not None and not claim.sign and solution.rounding.accepts(claim, posed.answer)
        advice = solution.rounding.advice(claim, posed.answer) if claim else ""
        if claim and claim.sign:
            advice = f" It is a number, and takes no {claim.sign}."
        right = f"{in_full(posed.answer)}.{advice}"
    message = f"The answer is {right} {solution.trace.caption(posed.explained_at)}"
    mistakes = [] if is_right else [Mistake(posed.question.node, message, posed.explained_at)]
    return Grade(is_right, mistakes, score=int(is_right))
