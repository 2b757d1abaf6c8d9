"""`check` passes every right search, fails every wrong one, and names only causes that are there."""

import math
import random
import sys
from dataclasses import dataclass
from functools import cache
from itertools import product

import pytest

from plystep import InputError, check, load
from tests.search.own import students

INF = math.inf


def true_value(tree, is_max=True):
    if isinstance(tree, int):
        return tree
    return (max if is_max else min)(true_value(child, not is_max) for child in tree)


@pytest.mark.parametrize(
    ("name", "given", "algorithm", "search"),
    students.RIGHT,
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_students_right_search_passes(name, given, algorithm, search):
    report = check(search, given, algorithm)
    assert (report.ok, report.cause, report.tree) == (True, None, None), report


# The words by which each cause is known. The other mistakes are none that check knows.
CAUSES = {
    "starts at zero": "starts at 0",
    "negamax from zero": "starts at 0",
    "swapped in the call": "swapped in the recursive call",
    "global window": "shared between calls",
    "window not negated": "window is not negated",
    "window not swapped": "swapped in the recursive call",
    "result not negated": "result is not negated",
    "leaf not signed": "wrong player",
    "if not best": "0 is taken as false",
    "if value": "0 is taken as false",
    "tie at the root": "tied bound",
    "window stays up": "not handed down",
    "wrong bound": "wrong bound",
    "never flips": "never changes",
    "returns in the loop": "Only the first move",
    "cut reversed": "Only the first move",
    "returns the last": "last child",
    "continue for break": "Nothing is ever cut",
    "root forgets its best": "last child",
    "infinities swapped": "swapped in the first call",
    "utility for the mover": "wrong player",
    "window in a list": "shared between calls",
    "hopeful pacman": "starts at 0",
    "window on self": "shared between calls",
}


@pytest.mark.parametrize(
    ("name", "given", "algorithm", "search", "bug"), students.WRONG, ids=[each[0] for each in students.WRONG]
)
def test_a_students_wrong_search_fails_with_its_own_cause_or_none(
    name, given, algorithm, search, bug, tmp_path
):
    report = check(search, given, algorithm)
    assert not report.ok
    assert (
        CAUSES[name] in report.cause and "Or else" not in report.cause if name in CAUSES else not report.cause
    )
    assert repr(report.tree).count(",") < 4
    assert all(report.trace.captions())
    report.trace.save(tmp_path / "theirs.json")
    assert list(load(tmp_path / "theirs.json").captions()) == list(report.trace.captions())


class Node:
    def __init__(self, data):
        self.kids = [Node(each) for each in data] if type(data) is list else []
        self.score = None if self.kids else data


class Cell:
    """Its names mean nothing to check, and it keeps no trace of the numbers that it was given."""

    def __init__(self, data):
        self.below = [] if type(data) is int else [Cell(each) for each in data]
        self.worth = float(data) if type(data) is int else None


LEAF_TESTS = {
    "isinstance": (lambda tree: tree, lambda x: [] if isinstance(x, int) else x, lambda x: x),
    "is list": (lambda tree: tree, lambda x: x if type(x) is list else [], lambda x: x),
    "is int": (lambda tree: tree, lambda x: [] if type(x) is int else x, lambda x: x),
    "nodes": (Node, lambda x: x.kids, lambda x: x.score),
    "cells": (Cell, lambda x: x.below, lambda x: x.worth),
}


def written(leaf_test="isinstance", strict=False, hard=False, prunes=True, order=list, start=-INF):
    convert, children, worth = LEAF_TESTS[leaf_test]

    def negamax(x, alpha, beta, colour):
        if not children(x):
            return colour * worth(x)
        best = alpha if hard else start
        for child in order(children(x)):
            best = max(best, -negamax(child, -beta, -max(alpha, best), -colour))
            if prunes and (best > beta if strict else best >= beta):
                return beta if hard else best
        return best

    return lambda tree: negamax(convert(tree), -INF, INF, 1)


@pytest.mark.parametrize(
    ("leaf_test", "strict", "hard"), list(product(LEAF_TESTS, [False, True], [False, True]))
)
def test_it_says_which_convention_it_saw(leaf_test, strict, hard):
    report = check(written(leaf_test, strict, hard))
    assert report.ok, report
    assert ("α > β" if strict else "α ≥ β") in str(report)
    assert ("fail-hard" if hard else "fail-soft") in str(report)
    assert "negamax" in str(report)


@pytest.mark.parametrize("leaf_test", LEAF_TESTS)
def test_a_missed_cut_is_seen_however_leaves_are_told_apart(leaf_test):
    report = check(written(leaf_test, prunes=False))
    assert "misses a cut" in str(report)
    assert "Nothing is ever cut" in report.cause
    assert check(written(leaf_test, prunes=False), algorithm="minimax").ok


@pytest.mark.parametrize(
    "order",
    [
        reversed,
        lambda moves: sorted(moves, key=true_value),
        lambda moves, rng=random.Random(1): rng.sample(moves, len(moves)),  # noqa: B008
    ],
)
def test_moves_may_be_tried_in_any_order(order):
    assert check(written(order=order)).ok
    assert not check(written(order=order, prunes=False)).ok


def alphabeta(tree, alpha=-INF, beta=INF, is_max=True):
    if isinstance(tree, int):
        return tree
    best = -INF if is_max else INF
    for child in tree:
        r = alphabeta(child, alpha, beta, not is_max)
        best = max(best, r) if is_max else min(best, r)
        alpha, beta = (max(alpha, r), beta) if is_max else (alpha, min(beta, r))
        if alpha >= beta:
            break
    return best


def best_index(tree):
    values = [alphabeta(child, is_max=False) for child in tree]
    return values.index(max(values))


def inline_leaves(tree, alpha=-INF, beta=INF, colour=1):
    for child in tree:
        alpha = max(
            alpha, colour * child if type(child) is int else -inline_leaves(child, -beta, -alpha, -colour)
        )
        if alpha >= beta:
            break
    return alpha


def scout(tree, alpha=-INF, beta=INF, colour=1):
    if isinstance(tree, int):
        return colour * tree
    for index, child in enumerate(tree):
        r = -scout(child, -alpha - 1, -alpha, -colour) if index else None
        if r is None or alpha < r < beta:
            r = -scout(child, -beta, -alpha, -colour)
        alpha = max(alpha, r)
        if alpha >= beta:
            break
    return alpha


def height(tree):
    return 0 if isinstance(tree, int) else 1 + max(map(height, tree))


def frozen(tree):
    return tree if isinstance(tree, int) else tuple(map(frozen, tree))


@cache
def cached(tree, alpha, beta, colour):
    if isinstance(tree, int):
        return colour * tree
    for child in tree:
        if (alpha := max(alpha, -cached(child, -beta, -alpha, -colour))) >= beta:
            break
    return alpha


@dataclass
class Answer:
    move: int
    value: int
    nodes: int


@pytest.mark.parametrize(
    "search",
    [
        inline_leaves,
        scout,
        lambda tree: cached(frozen(tree), -INF, INF, 1),
        lambda tree: height(tree) and alphabeta(tree),
        lambda tree: [true_value(tree), alphabeta(tree)][1],
        lambda tree: [alphabeta(tree) for _ in range(3)][-1],
        lambda tree: float(alphabeta(tree)),
        lambda tree: (alphabeta(tree), len(repr(tree))),
        lambda tree: (alphabeta(tree), repr(tree).count("0")),
        lambda tree: (alphabeta(tree), tree[best_index(tree)]),
        lambda tree: tree[best_index(tree)],
        lambda tree: best_index(tree) + 1,
        lambda tree: (alphabeta(tree), [best_index(tree), 0]),
        lambda tree: {"score": alphabeta(tree), "move": best_index(tree), "cuts": []},
        lambda tree: Answer(best_index(tree), alphabeta(tree), 7),
        lambda tree: (
            sum(1 for _ in range(20_000)) and alphabeta(tree)
            if len(tree) == 1 == height(tree)
            else alphabeta(tree)
        ),
    ],
)
def test_there_is_no_false_alarm(search):
    assert (report := check(search)).ok, report


@pytest.mark.parametrize(
    ("search", "words"),
    [
        (lambda tree: -alphabeta(tree), "but the value is"),
        (lambda tree: alphabeta(tree) + 1, "but the value is"),
        (lambda tree: (alphabeta(tree), 0), "chooses move 0"),
        (lambda tree: (-alphabeta(tree), best_index(tree)), "but the value is"),
        (lambda tree: (alphabeta(tree) + 1, best_index(tree)), "but the value is"),
        (lambda tree: tree[0] if alphabeta(tree) else tree[-1], "chooses"),
        (lambda tree: None, "returns None"),
        (lambda tree: sys.exit("{value}"), "SystemExit"),
    ],
)
def test_an_unknown_mistake_is_described_and_not_named(search, words):
    report = check(search)
    assert words in str(report)
    assert (report.ok, report.cause) == (False, None)
    assert all(report.trace.captions())


def test_the_tree_is_a_smallest_one_and_the_runs_part_at_the_fault():
    def forgets_grandparents(tree, bound=INF, colour=1):
        if isinstance(tree, int):
            return colour * tree
        best = -INF
        for child in tree:
            if (best := max(best, -forgets_grandparents(child, -best, -colour))) >= bound:
                break
        return best

    report = check(forgets_grandparents)
    assert "deep cut" in report.cause
    # Below the root, whose moves may each have a full window: a bound, and two leaves four plies down.
    assert repr(report.tree).count("[") == 5
    assert repr(report.tree).count(",") == 2
    theirs, right = (trace.events[report.step - 1] for trace in (report.trace, report.right))
    assert (theirs.type, right.type) == ("visit", "prune")
    assert report.right.result.value == true_value(report.tree)


def test_an_endless_loop_is_stopped_though_it_catches_everything():
    def stubborn(tree):
        while True:
            try:
                while tree:
                    pass
            except:  # noqa: E722
                pass

    before = sys.gettrace()
    assert "endless loop" in str(check(stubborn))
    assert sys.gettrace() is before


def test_a_crash_has_its_line_and_its_exception():
    def halves(tree):
        return alphabeta(tree) if len(tree) > 1 else tree[1]

    report = check(halves)
    assert isinstance(report.error, IndexError)
    assert f'"{__file__}", line {halves.__code__.co_firstlineno + 1}, in halves' in str(report)


def test_what_it_prints_is_not_shown(capsys):
    assert check(lambda tree: print(tree) or alphabeta(tree)).ok
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        ((lambda tree, alpha, beta: 0,), r"takes \(tree, alpha, beta\).*Wrap it"),
        ((3,), "Give a function"),
        ((alphabeta, "trees"), "lists, leaves, aima, pacman"),
        ((alphabeta, "lists", "mcts"), "alphabeta or minimax"),
    ],
)
def test_a_wrong_call_is_told_how_to_call(arguments, problem):
    with pytest.raises(InputError, match=problem):
        check(*arguments)


def best_line(tree, is_max=True):
    if isinstance(tree, int):
        return []
    index = [true_value(child, not is_max) for child in tree].index(true_value(tree, is_max))
    return [index, *best_line(tree[index], not is_max)]


def test_a_line_of_play_is_a_move():
    assert "Checked: moves." in str(check(best_line, algorithm="minimax"))


def test_checking_the_leaves_range_is_not_reading_them():
    explicit_stack = next(search for name, *_, search in students.RIGHT if name == "explicit stack")

    def careful(tree):
        waiting = [tree]
        for node in waiting:
            waiting += node if isinstance(node, list) else [] if -99 < node < 99 else None
        return explicit_stack(tree)

    assert (report := check(careful)).ok, report


def test_a_fourth_move_matters():
    assert not check(lambda tree: alphabeta(tree[:3])).ok


def test_state_that_is_left_from_the_last_search_is_pointed_out():
    best = [-INF]

    def search(tree):
        best.append(max(best[-1] + 0.5, alphabeta(tree)))
        return best[-1]

    assert "left from the last search" in str(check(search))
