"""Runs MCTS."""

from random import Random

from search.algorithms.mcts import Mcts, MctsNode, MctsOptions, MctsWatcher
from search.algorithms.mcts_script import mcts_script
from search.errors import InputError
from search.limits import Limits
from search.recording.mcts import MctsRecorder
from search.request import SearchRequest
from search.subject import Subject
from search.trace import FORMAT, Trace


def run_mcts(subject: Subject, request: SearchRequest, limits: Limits) -> Trace:
    _check_iterations(request, limits)
    options = MctsOptions(request.iterations, request.c, request.expand, request.final, subject.depth)
    recorder = MctsRecorder(subject.new_listing())
    search = Mcts(subject.game, options, Random(request.seed), recorder if request.events else MctsWatcher())
    most_work = limits.recorded_mcts_work if request.events else limits.mcts_work
    for done in range(request.iterations):
        search.iterate()
        if search.work > most_work:
            raise _too_long(f"{most_work:,} children scored or moves played", done)
        if len(recorder.events) > limits.trace_events:
            raise _too_long(f"{limits.trace_events:,} events", done)

    line: list[MctsNode] = [search.root]
    while best := search.best_child(line[-1]):
        line.append(best)
    choice = line[1] if len(line) > 1 else search.root
    value = search.estimate(choice)
    result = subject.result(value, [node.move for node in line[1:]], search.size, request.iterations)
    result.iterations, result.scale = request.iterations, search.scale
    result.mean_reward = choice.total / choice.visits
    tied = (
        sum(search.merit(child) == search.merit(choice) for child in search.root.children if child.visits) > 1
    )
    script = mcts_script(subject, result, options, search.scale, tied)
    nodes = recorder.listing.nodes if request.events else []
    return Trace(FORMAT, "mcts", result, subject.players, script, nodes, recorder.events, subject.board)


def _check_iterations(request: SearchRequest, limits: Limits) -> None:
    if request.iterations > (limits.recorded_iterations if request.events else limits.iterations):
        raise InputError(
            f"MCTS can record up to {limits.recorded_iterations:,} iterations. "
            f"A program that asks for no events may run {limits.iterations:,}.",
            "iterations",
        )


def _too_long(limit: str, fits: int) -> InputError:
    message = f"This search passes the limit of {limit}. Up to {fits:,} iterations fit."
    return InputError(message, "iterations")
