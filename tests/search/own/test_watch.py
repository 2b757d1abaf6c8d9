"""`watch` draws the calls that a search really made, and flags only those that contradict themselves."""

import math
import sys
from functools import cache, wraps
from inspect import getsourcelines

import chess
import pyspiel
import pytest
from easyAI import AI_Player, Negamax, TranspositionTable
from easyAI.games import Nim, TicTacToe
from open_spiel.python.algorithms.minimax import alpha_beta_search, expectiminimax

from plystep import InputError, Limits, run, watch
from tests.search.own import students, students_games

INF = math.inf
TREE = [[[3, 5], [6, 9]], [[1, 2], [0, -1]], [[7, 4], [8, 2]]]


@pytest.mark.parametrize(
    ("name", "search", "arguments"), students_games.RIGHT, ids=[each[0] for each in students_games.RIGHT]
)
def test_a_students_right_search_is_not_flagged(name, search, arguments):
    report = watch(search, *arguments())
    assert report.ok, report
    assert report.returned == search(*arguments())
    assert all(report.trace.captions())


@pytest.mark.parametrize(
    ("name", "search", "arguments", "bug"),
    students_games.WRONG,
    ids=[each[0] for each in students_games.WRONG],
)
def test_a_students_wrong_search_is_flagged_in_its_own_file(name, search, arguments, bug):
    report = watch(search, *arguments())
    assert not report.ok
    assert f'File "{students_games.__file__}", line ' in str(report)
    assert report.cause in report.trace.caption(report.step)


@pytest.mark.parametrize(
    ("name", "search"),
    [
        (name, search)
        for name, given, _, search in students.RIGHT
        if given == "lists" and name != "explicit stack"
    ],
)
def test_the_searches_written_for_check_are_not_flagged_either(name, search):
    for tree in (TREE, [[0, [1]], 0, [[-2, 0], [4, [0, -3]]], [2, 2]]):
        assert (report := watch(search, eval(repr(tree)))).ok, report


def alphabeta(tree, p, q, is_max, slip=0):
    if isinstance(tree, int):
        return tree
    best = -INF if is_max else INF
    for child in tree:
        r = alphabeta(child, p, q, not is_max, slip)
        best = max(best, r) if is_max else min(best, r)
        p, q = (max(p, r), q) if is_max else (p, min(q, r))
        if p >= q and slip != "no cut":
            break
        if slip == "early":
            break
    return best + 1 if tree == slip else best


def steps(trace):
    return [
        (
            e.type,
            e.node,
            getattr(e, "alpha", None),
            getattr(e, "beta", None),
            getattr(e, "low", None),
            getattr(e, "high", None),
        )
        for e in trace.events
    ]


def test_a_right_search_of_a_tree_has_the_steps_of_our_own():
    report = watch(alphabeta, TREE, -INF, INF, True)
    assert steps(report.trace) == steps(run(algorithm="alphabeta", tree=TREE))


@pytest.mark.parametrize(
    ("slip", "words", "code"),
    [
        ([1, 2], "child [1][0]), alphabeta returns 3, but its children give 1, 2", "return best + 1"),
        ("no cut", "has 6, which is past β = 5, but goes on", "r = alphabeta("),
        ("early", "stops trying moves at 3", "return best + 1"),
    ],
)
def test_the_first_contradiction_is_flagged_with_its_line(slip, words, code):
    report = watch(alphabeta, TREE, -INF, INF, True, slip)
    lines, first = getsourcelines(alphabeta)
    assert words in report.cause
    assert f"line {first + next(n for n, line in enumerate(lines) if code in line)}, in alphabeta" in str(
        report
    )


def test_it_asks_which_arguments_are_the_window():
    def search(tree, p, q, floor, ceiling, colour=1):
        if isinstance(tree, int):
            return colour * tree
        for child in tree:
            if (p := max(p, -search(child, -q, -p, floor, ceiling, -colour))) >= q:
                break
        return p

    with pytest.raises(InputError, match=r'window=\("p", "q"\)'):
        watch(search, TREE, -INF, INF, -INF, INF)
    report = watch(search, TREE, -INF, INF, -INF, INF, window=("p", "q"))
    assert (report.ok, report.returned, report.trace.events[0].beta) == (True, 7, INF)
    with pytest.raises(InputError, match="no arguments x and y"):
        watch(search, TREE, -INF, INF, -INF, INF, window=("x", "y"))


def coins(row, alpha=-INF, beta=INF):
    """The mover's points are added on the way up."""
    best = -INF if row else 0
    for coin, rest in [(row[0], row[1:]), (row[-1], row[:-1])] if row else []:
        best = max(best, coin - coins(rest, coin - beta, coin - alpha))
        if (alpha := max(alpha, best)) >= beta:
            break
    return best


def discounted(sticks, is_max=True):
    if sticks == 0:
        return -10 if is_max else 10
    values = [discounted(sticks - take, not is_max) for take in (1, 2) if take <= sticks]
    return 0.9 * (max(values) if is_max else min(values))


def wins_at_once(sticks, alpha=-INF, beta=INF):
    best = -INF
    for take in (1, 2, 3):
        if take == sticks:
            return 1
        best = max(best, -wins_at_once(sticks - take, -beta, -max(alpha, best)))
        if best >= beta or best == 1:
            break
    return best


def can_win(sticks):
    return any(not can_win(sticks - take) for take in (1, 3, 4) if take <= sticks)


@cache
def remembered(heaps):
    after = [
        tuple(sorted((*heaps[:i], left, *heaps[i + 1 :])))
        for i, heap in enumerate(heaps)
        for left in range(heap)
    ]
    best = -1
    for position in after:
        best = max(best, -remembered(position))
    return best


def memoised(function):
    @wraps(function)
    def wrapper(*arguments, known={}):  # noqa: B006
        if arguments not in known:
            known[arguments] = function(*arguments)
        return known[arguments]

    return wrapper


@memoised
def decorated(sticks, is_max):
    if sticks == 0:
        return -1 if is_max else 1
    return (max if is_max else min)(decorated(sticks - take, not is_max) for take in (1, 2) if take <= sticks)


def deepening(tree):
    return [alphabeta(tree, -INF, INF, True) for _ in range(2)][-1]


@pytest.mark.parametrize(
    ("search", "arguments"),
    [
        (coins, [(3, 9, 1, 2, 7, 4)]),
        (discounted, [6]),
        (wins_at_once, [11]),
        (can_win, [9]),
        (remembered, [(2, 3, 4)]),
        (decorated, [8, True]),
        (deepening, [TREE]),
        (alphabeta, [7, -INF, INF, True]),
    ],
)
def test_there_is_no_false_alarm(search, arguments):
    assert (report := watch(search, *arguments)).ok, report
    assert all(report.trace.captions())


def test_it_watches_the_real_libraries():
    game = pyspiel.load_game("tic_tac_toe")
    state = game.new_initial_state().child(4).child(1)
    report = watch(alpha_beta_search, game, state)
    ours = run(algorithm="alphabeta", game=state)
    assert (report.ok, report.returned[0]) == (True, 1)
    assert report.trace.result.nodes_visited == ours.result.nodes_visited
    pig = pyspiel.load_game("pig(winscore=6)").new_initial_state()
    assert watch(expectiminimax, pig, 3, lambda state: len(str(state)) % 3, 0).ok
    for game, table in (
        (TicTacToe([AI_Player(None)] * 2), None),
        (Nim(piles=(2, 3, 2)), TranspositionTable()),
    ):
        assert (report := watch(Negamax(6, tt=table), game)).ok, report


def test_a_long_search_is_folded_and_still_finishes():
    report = watch(discounted, 18, limits=Limits(trace_events=400))
    assert (report.ok, report.returned) == (True, discounted(18))
    assert len(report.trace.events) < 500
    assert report.trace.result.nodes_visited == 10_945  # the Fibonacci number F(21), less 1


def spins(depth):
    while depth == 0:
        pass
    return spins(depth - 1)


def never_ends(depth):
    return never_ends(depth + 1)


@pytest.mark.parametrize(
    ("search", "arguments", "error", "problem"),
    [
        (
            discounted,
            {"sticks": 30, "limits": Limits(search_nodes=1_000)},
            InputError,
            "more than 1,000 calls",
        ),
        (spins, {"depth": 2}, InputError, "endless loop"),
        (never_ends, {"depth": 0}, InputError, "may never end"),
        (discounted, {"sticks": "many"}, TypeError, "not supported"),
        (lambda: 3, {}, InputError, "No Python function called itself"),
    ],
)
def test_no_hook_is_left_behind(search, arguments, error, problem):
    def debugger(frame, event, argument):
        return None

    before = sys.gettrace()
    sys.settrace(debugger)
    try:
        with pytest.raises(error, match=problem):
            watch(search, **arguments)
        assert (sys.gettrace(), sys.getprofile()) == (debugger, None)
    finally:
        sys.settrace(before)


def test_it_watches_python_chess():
    def search(board, depth, alpha, beta):
        if depth == 0:
            return len(board.piece_map()) % 5
        for move in board.legal_moves:
            board.push(move)
            alpha = max(alpha, -search(board, depth - 1, -beta, -alpha))
            board.pop()
            if alpha >= beta:
                break
        return alpha

    report = watch(search, chess.Board("4k3/8/8/3p4/4P3/8/8/4K3 w - - 0 1"), 2, -INF, INF)
    assert report.ok, report
    assert "e4d5" in [node.move for node in report.trace.nodes]


def test_a_discount_in_a_loop_that_skips_moves_is_no_fault():
    def search(sticks, alpha, beta):
        best = -INF if sticks else -1
        for take in (1, 2, 3):
            if take > sticks:
                break
            best = max(best, -0.9 * search(sticks - take, -beta / 0.9, -max(alpha, best) / 0.9))
            if best >= beta:
                break
        return best

    assert all(watch(search, sticks, -INF, INF).ok for sticks in range(2, 10))


@pytest.mark.parametrize(
    ("narrows", "flips", "words"), [(False, True, "never does"), (True, False, "never changes")]
)
def test_what_never_happens_is_flagged(narrows, flips, words):
    def search(tree, alpha, beta, maximizing):
        if isinstance(tree, int):
            return tree
        results = []
        for child in tree:
            results.append(search(child, alpha, beta, maximizing != flips))
            if narrows and maximizing:
                alpha = max(alpha, *results)
        return max(results) if maximizing else min(results)

    assert words in watch(search, TREE, -INF, INF, True).cause
