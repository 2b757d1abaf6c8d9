"""Games and their searches in many students' styles, written by a model without sight of the checker."""

import copy
import functools
import math

INF = float("inf")
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


# ---- Tic-tac-toe ----


def winner(board):
    for a, b, c in LINES:
        if board[a] != " " and board[a] == board[b] == board[c]:
            return board[a]
    return None


def empty_squares(board):
    return [i for i in range(9) if board[i] == " "]


def game_over(board):
    return winner(board) is not None or " " not in board


def score_for_x(board):
    return {"X": 1, "O": -1, None: 0}[winner(board)]


def make_undo(board, is_max, alpha, beta):
    if game_over(board):
        return score_for_x(board)
    if is_max:
        best = -math.inf
        for i in empty_squares(board):
            board[i] = "X"
            best = max(best, make_undo(board, False, alpha, beta))
            board[i] = " "
            alpha = max(alpha, best)
            if beta <= alpha:
                break
        return best
    else:
        best = math.inf
        for i in empty_squares(board):
            board[i] = "O"
            best = min(best, make_undo(board, True, alpha, beta))
            board[i] = " "
            beta = min(beta, best)
            if beta <= alpha:
                break
        return best


def find_best_move(board):
    best_score, best_move = -math.inf, None
    for i in empty_squares(board):
        board[i] = "X"
        score = make_undo(board, False, -math.inf, math.inf)
        board[i] = " "
        if score > best_score:
            best_score, best_move = score, i
    return best_move


def flat(grid):
    return [cell or " " for row in grid for cell in row]


def actions(grid):
    return [(r, c) for r in range(3) for c in range(3) if grid[r][c] is None]


def result(grid, action):
    new = copy.deepcopy(grid)
    new[action[0]][action[1]] = "X" if len(actions(grid)) % 2 else "O"
    return new


def max_value(grid, alpha, beta):
    if game_over(flat(grid)):
        return score_for_x(flat(grid)), None
    v, move = -INF, None
    for action in actions(grid):
        score, _ = min_value(result(grid, action), alpha, beta)
        if score > v:
            v, move = score, action
        if v >= beta:
            break
        alpha = max(alpha, v)
    return v, move


def min_value(grid, alpha, beta):
    if game_over(flat(grid)):
        return score_for_x(flat(grid)), None
    v, move = INF, None
    for action in actions(grid):
        score, _ = max_value(result(grid, action), alpha, beta)
        if score < v:
            v, move = score, action
        if v <= alpha:
            break
        beta = min(beta, v)
    return v, move


def string_negamax(s, colour, a, b):
    if game_over(s):
        return colour * score_for_x(s)
    best = -2
    for i in empty_squares(s):
        t = s[:i] + ("X" if colour == 1 else "O") + s[i + 1 :]
        best = max(best, -string_negamax(t, -colour, -b, -a))
        a = max(a, best)
        if a >= b:
            break
    return best


def dict_minimax(board, player):
    if game_over(board):
        return {"position": None, "score": score_for_x(board) * (board.count(" ") + 1)}
    best = {"position": None, "score": -math.inf if player == "X" else math.inf}
    for square in empty_squares(board):
        board[square] = player
        trial = dict_minimax(board, "O" if player == "X" else "X")
        board[square] = " "
        trial["position"] = square
        if player == "X":
            if trial["score"] > best["score"]:
                best = trial
        elif trial["score"] < best["score"]:
            best = trial
    return best


def quick_wins(board, depth, isMaximizing, alpha=-1000, beta=1000):
    if winner(board) == "X":
        return 10 - depth
    if winner(board) == "O":
        return depth - 10
    if " " not in board:
        return 0
    bestScore = -1000 if isMaximizing else 1000
    for i in empty_squares(board):
        board[i] = "X" if isMaximizing else "O"
        score = quick_wins(board, depth + 1, not isMaximizing, alpha, beta)
        board[i] = " "
        if isMaximizing:
            bestScore = max(bestScore, score)
            alpha = max(alpha, score)
        else:
            bestScore = min(bestScore, score)
            beta = min(beta, score)
        if beta <= alpha:
            break
    return bestScore


class TicTacToe:
    def __init__(self, cells):
        self.board = list(cells)
        self.turn = "X" if self.board.count(" ") % 2 else "O"
        self.nodes = 0

    def put(self, square, mark):
        self.board[square] = mark
        self.turn = "O" if self.turn == "X" else "X"

    def think(self, alpha=-2, beta=2):
        self.nodes += 1
        if game_over(self.board):
            return None, score_for_x(self.board)
        choice = None
        for square in empty_squares(self.board):
            self.put(square, self.turn)
            _, score = self.think(alpha, beta)
            self.put(square, " ")
            if self.turn == "X" and score > alpha:
                choice, alpha = square, score
            elif self.turn == "O" and score < beta:
                choice, beta = square, score
            if alpha >= beta:
                break
        return choice, (alpha if self.turn == "X" else beta)


def with_table(board, player, table):
    key = (board, player)
    if key in table:
        return table[key]
    if game_over(board):
        return score_for_x(board)
    scores = []
    for i in empty_squares(board):
        after = (*board[:i], player, *board[i + 1 :])
        scores.append(with_table(after, "O" if player == "X" else "X", table))
    table[key] = max(scores) if player == "X" else min(scores)
    return table[key]


# ---- Nim: whoever takes the last stone wins ----


def nim(stones, my_turn):
    if stones == 0:
        return -1 if my_turn else 1
    outcomes = [nim(stones - take, not my_turn) for take in (1, 2, 3) if take <= stones]
    return max(outcomes) if my_turn else min(outcomes)


def nim_heaps(heaps, worst, dream):
    if not any(heaps):
        return -1, None
    plan = None
    for h, size in enumerate(heaps):
        for take in range(1, size + 1):
            rest = list(heaps)
            rest[h] -= take
            payoff = -nim_heaps(tuple(rest), -dream, -worst)[0]
            if payoff >= dream:
                return dream, (h, take)
            if payoff > worst:
                worst, plan = payoff, (h, take)
    return worst, plan


@functools.lru_cache(maxsize=1024)
def cached_nim(stones, is_max):
    if stones == 0:
        return -1 if is_max else 1
    pick = max if is_max else min
    return pick(cached_nim(stones - k, not is_max) for k in (1, 3, 4) if k <= stones)


def cold_cache():
    cached_nim.cache_clear()
    return 13, True


# ---- Trees written out ----

TREE = [[[3, 5], [6, 9]], [[1, 2], [0, -1]], [[7, 4], 8, [-2, [10, 6]]]]
LOSING_TREE = [[-3, [-5, -1]], [[-7, -4], -2], [-6, -8]]


class Node:
    def __init__(self, name, value=None, children=()):
        self.name = name
        self.value = value
        self.children = list(children)


def build(data, name="A"):
    if isinstance(data, int):
        return Node(name, data)
    return Node(name, children=[build(d, name + str(i)) for i, d in enumerate(data)])


def node_search(node: Node, depth: int, alpha: float, beta: float, maximizing_player: bool) -> float:
    if depth == 0 or not node.children:
        return node.value
    value = -math.inf if maximizing_player else math.inf
    for child in node.children:
        below = node_search(child, depth - 1, alpha, beta, not maximizing_player)
        if maximizing_player:
            value = max(value, below)
            alpha = max(alpha, value)
        else:
            value = min(value, below)
            beta = min(beta, value)
        if alpha >= beta:
            break
    return value


def nested(tree, floor, ceiling, level=0):
    if type(tree) is int:
        return tree
    seen = []
    for branch in tree:
        seen.append(nested(branch, floor, ceiling, level + 1))
        if level % 2:
            ceiling = min(ceiling, seen[-1])
        else:
            floor = max(floor, seen[-1])
        if floor > ceiling:
            break
    return min(seen) if level % 2 else max(seen)


# ---- Connect Four on five columns of four ----

ROWS, COLS = 4, 5
FOURS = [
    [(r + k * dr, c + k * dc) for k in range(4)]
    for r in range(ROWS)
    for c in range(COLS)
    for dr, dc in ((0, 1), (1, 0), (1, 1), (1, -1))
    if r + 3 * dr < ROWS and 0 <= c + 3 * dc < COLS
]


def connect_board():
    return [[0, 1, 2, 1, 0], [0, 0, 2, 0, 0], [0, 0, 0, 0, 0], [0, 0, 0, 0, 0]]


def has_four(board, piece):
    for four in FOURS:
        for r, c in four:
            if board[r][c] != piece:
                break
        else:
            return True
    return False


def score_position(board):
    total = 0
    for four in FOURS:
        cells = [board[r][c] for r, c in four]
        if 2 not in cells:
            total += cells.count(1) ** 3
        if 1 not in cells:
            total -= cells.count(2) ** 3
    return total


def drop(board, col, piece):
    new = [row[:] for row in board]
    row = next(r for r in range(ROWS) if new[r][col] == 0)
    new[row][col] = piece
    return new


def connect_four(board, depth, alpha, beta, maximizingPlayer):
    columns = [c for c in range(COLS) if board[ROWS - 1][c] == 0]
    if has_four(board, 1):
        return None, 1000000
    if has_four(board, 2):
        return None, -1000000
    if depth == 0 or not columns:
        return None, score_position(board)
    column, value = columns[0], (-math.inf if maximizingPlayer else math.inf)
    for col in columns:
        child = drop(board, col, 1 if maximizingPlayer else 2)
        new_score = connect_four(child, depth - 1, alpha, beta, not maximizingPlayer)[1]
        if maximizingPlayer and new_score > value:
            column, value = col, new_score
            alpha = max(alpha, value)
        if not maximizingPlayer and new_score < value:
            column, value = col, new_score
            beta = min(beta, value)
        if alpha >= beta:
            break
    return column, value


# ---- Light cycles on a 3 by 3 grid, scored by flood fill ----


def steps(cell, walls):
    r, c = cell
    near = [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]
    return [p for p in near if 0 <= p[0] < 3 and 0 <= p[1] < 3 and p not in walls]


def flood(cell, seen):
    count = 0
    for p in steps(cell, seen):
        if p not in seen:
            seen.add(p)
            count += 1 + flood(p, seen)
    return count


def tron(me, you, walls, depth, alpha, beta):
    moves = steps(me, walls)
    if not moves:
        return -50
    if depth == 0:
        return flood(me, set(walls)) - flood(you, set(walls))
    best = -INF
    for p in moves:
        best = max(best, -tron(you, p, walls | {p}, depth - 1, -beta, -alpha))
        alpha = max(alpha, best)
        if alpha >= beta:
            break
    return best


# ---- A row of coins, taken from either end ----


def clone(thing):
    return [clone(x) for x in thing] if isinstance(thing, list) else thing


def coins(state, player):
    row, purses = state
    if not row:
        return purses[0] - purses[1]
    results = []
    for end in (0, -1) if len(row) > 1 else (0,):
        after = clone(state)
        after[1][player] += after[0].pop(end)
        results.append(coins(after, 1 - player))
    return max(results) if player == 0 else min(results)


# ---- Roll a three-sided die or stop; going over 7 scores nothing ----


def expectimax(total, rolls_left, node_type):
    if total > 7:
        return 0
    if node_type == "stop" or rolls_left == 0:
        return total
    if node_type == "max":
        return max(expectimax(total, rolls_left, choice) for choice in ("stop", "chance"))
    expected = 0
    for face in (1, 2, 3):
        expected += expectimax(total + face, rolls_left - 1, "max") / 3
    return expected


# ---- One bug each ----


def zero_start(tree, is_max):
    if isinstance(tree, int):
        return tree
    best = 0 if is_max else INF
    for child in tree:
        value = zero_start(child, not is_max)
        best = max(best, value) if is_max else min(best, value)
    return best


def last_score(board, is_max, alpha, beta):
    if game_over(board):
        return score_for_x(board)
    best = -INF if is_max else INF
    for i in empty_squares(board):
        board[i] = "X" if is_max else "O"
        score = last_score(board, not is_max, alpha, beta)
        board[i] = " "
        if is_max:
            best = max(best, score)
            alpha = max(alpha, best)
        else:
            best = min(best, score)
            beta = min(beta, best)
        if alpha >= beta:
            break
    return score


def unswapped_window(s, colour, alpha, beta):
    if game_over(s):
        return colour * score_for_x(s)
    best = -INF
    for i in empty_squares(s):
        t = s[:i] + ("X" if colour == 1 else "O") + s[i + 1 :]
        best = max(best, -unswapped_window(t, -colour, -alpha, -beta))
        alpha = max(alpha, best)
        if alpha >= beta:
            break
    return best


def unnegated(stones, alpha, beta):
    if stones == 0:
        return -1
    best = -INF
    for take in range(1, min(3, stones) + 1):
        best = max(best, unnegated(stones - take, -beta, -alpha))
        alpha = max(alpha, best)
        if alpha >= beta:
            break
    return best


def draw_is_unset(board, player):
    if game_over(board):
        return score_for_x(board), None
    best, move = None, None
    for i in empty_squares(board):
        board[i] = player
        score, _ = draw_is_unset(board, "O" if player == "X" else "X")
        board[i] = " "
        if not best or (score > best if player == "X" else score < best):
            best, move = score, i
    return best, move


def min_takes_max(node, alpha, beta, maximizing):
    if not node.children:
        return node.value
    if maximizing:
        value = -INF
        for child in node.children:
            value = max(value, min_takes_max(child, alpha, beta, False))
            alpha = max(alpha, value)
            if alpha >= beta:
                break
        return value
    value = INF
    for child in node.children:
        value = max(value, min_takes_max(child, alpha, beta, True))
        beta = min(beta, value)
        if alpha >= beta:
            break
    return value


def swapped_bounds(tree, alpha, beta, is_max):
    if isinstance(tree, int):
        return tree
    v = -INF if is_max else INF
    for child in tree:
        score = swapped_bounds(child, beta, alpha, not is_max)
        if is_max:
            v = max(v, score)
            alpha = max(alpha, v)
        else:
            v = min(v, score)
            beta = min(beta, v)
        if alpha >= beta:
            break
    return v


def cut_before_update(board, depth, alpha, beta, maximizing):
    columns = [c for c in range(COLS) if board[ROWS - 1][c] == 0]
    if depth == 0 or not columns or has_four(board, 1) or has_four(board, 2):
        return None, score_position(board)
    column, value = None, (-INF if maximizing else INF)
    for col in columns:
        child = drop(board, col, 1 if maximizing else 2)
        _, score = cut_before_update(child, depth - 1, alpha, beta, not maximizing)
        if maximizing:
            alpha = max(alpha, score)
        else:
            beta = min(beta, score)
        if alpha >= beta:
            break
        if score > value if maximizing else score < value:
            column, value = col, score
    return column, value


class AlphaGame(TicTacToe):
    def think(self, alpha=-2, beta=2):
        if game_over(self.board):
            return score_for_x(self.board)
        best = -2 if self.turn == "X" else 2
        for square in empty_squares(self.board):
            self.put(square, self.turn)
            score = self.think(alpha, beta)
            self.put(square, " ")
            if self.turn == "X":
                best = max(best, score)
                alpha = max(alpha, best)
            else:
                best = min(best, score)
                beta = min(beta, best)
            if alpha >= beta:
                break
        return alpha


def wrong_bound(tree, alpha, beta, is_max):
    if isinstance(tree, int):
        return tree
    best = -INF if is_max else INF
    for child in tree:
        value = wrong_bound(child, alpha, beta, not is_max)
        if is_max:
            best = max(best, value)
            beta = min(beta, best)
        else:
            best = min(best, value)
            alpha = max(alpha, best)
        if alpha >= beta:
            break
    return best


DRAWN = "XO  OX   "
WINNING = "XO  X   O"


def drawn_grid():
    return [["X", "O", None], [None, "O", "X"], [None, None, None]]


RIGHT = [
    ("tic-tac-toe, make and undo", make_undo, lambda: (list(DRAWN), True, -math.inf, math.inf)),
    ("tic-tac-toe, root loop", find_best_move, lambda: (list(DRAWN),)),
    ("tic-tac-toe, deepcopy, two functions", max_value, lambda: (drawn_grid(), -INF, INF)),
    ("tic-tac-toe, MIN at the root", min_value, lambda: (result(drawn_grid(), (2, 1)), -INF, INF)),
    ("tic-tac-toe, string negamax", string_negamax, lambda: (DRAWN, 1, -2, 2)),
    ("tic-tac-toe, returns a dict", dict_minimax, lambda: (list(WINNING), "X")),
    ("tic-tac-toe, quick wins", quick_wins, lambda: (list(WINNING), 0, True)),
    ("tic-tac-toe, method, (move, score)", TicTacToe.think, lambda: (TicTacToe(DRAWN),)),
    ("tic-tac-toe, transposition table", with_table, lambda: (tuple(WINNING), "X", {})),
    ("nim, plain minimax", nim, lambda: (7, True)),
    ("nim heaps, fail-hard, odd names", nim_heaps, lambda: ((1, 2, 4), -INF, INF)),
    ("nim, lru_cache", cached_nim, cold_cache),
    ("Node tree", node_search, lambda: (build(TREE), 5, -math.inf, math.inf, True)),
    ("nested lists, floor and ceiling", nested, lambda: (copy.deepcopy(TREE), -999, 999)),
    ("connect four", connect_four, lambda: (connect_board(), 3, -math.inf, math.inf, True)),
    ("light cycles, flood fill", tron, lambda: ((0, 0), (2, 2), {(0, 0), (2, 2)}, 4, -INF, INF)),
    ("coins, recursive copy", coins, lambda: ([[3, 9, 1, 2, 7], [0, 0]], 0)),
    ("dice, expectimax", expectimax, lambda: (2, 3, "max")),
]

WRONG = [
    ("zero start", zero_start, lambda: (copy.deepcopy(LOSING_TREE), True), "MAX's best starts at 0"),
    ("last score", last_score, lambda: (list(WINNING), True, -INF, INF), "returns the last child's value"),
    ("unswapped window", unswapped_window, lambda: (DRAWN, 1, -INF, INF), "window negated but not swapped"),
    ("unnegated", unnegated, lambda: (6, -INF, INF), "child's result not negated"),
    ("draw is unset", draw_is_unset, lambda: (list(WINNING), "X"), "a best of 0 is taken as unset"),
    ("min takes max", min_takes_max, lambda: (build(TREE), -INF, INF, True), "MIN uses max()"),
    (
        "swapped bounds",
        swapped_bounds,
        lambda: (copy.deepcopy(TREE), -INF, INF, True),
        "alpha and beta swapped in the call",
    ),
    (
        "cut before update",
        cut_before_update,
        lambda: (connect_board(), 3, -INF, INF, True),
        "drops the value that caused the cut",
    ),
    ("always alpha", AlphaGame.think, lambda: (AlphaGame(WINNING),), "returns alpha for both players"),
    (
        "wrong bound",
        wrong_bound,
        lambda: ([[3, 5], [6, 1], [2, 4]], -INF, INF, True),
        "each player updates the other's bound",
    ),
]
