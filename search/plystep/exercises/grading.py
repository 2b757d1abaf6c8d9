"""Grades a solution, or a prediction, and explains the first thing that went wrong."""

from msgspec import Struct

from plystep.errors import InputError
from plystep.exercises.marking import find_faults
from plystep.exercises.misconceptions import EXPLANATIONS, Misconception, Name, diagnose
from plystep.exercises.questions import pose
from plystep.exercises.requests import GradeRequest, StudentAnswer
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
    sheet = read_sheet(solution, answer, request.bounds)
    faults = find_faults(solution, sheet)
    if not faults:
        return Grade(True, [])
    names, explained = diagnose(solution, sheet, faults)
    mistakes = [
        Mistake(node, message, step, names[0] if names and mark in explained else None)
        for mark, node, message, step in faults
    ]
    return Grade(False, mistakes, [Misconception(name, EXPLANATIONS[name]) for name in names])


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
    return Grade(is_right, [] if is_right else [Mistake(posed.question.node, message, posed.explained_at)])
