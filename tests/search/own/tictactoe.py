"""Tic-tac-toe in the form that CS50's AI course asks for."""

from copy import deepcopy

X, O, EMPTY = "X", "O", None  # noqa: E741


def initial_state():
    return [[EMPTY] * 3 for _ in range(3)]


def player(board):
    return X if len(actions(board)) % 2 else O


def actions(board):
    return {(i, j) for i in range(3) for j in range(3) if board[i][j] is EMPTY}


def result(board, action):
    after = deepcopy(board)
    after[action[0]][action[1]] = player(board)
    return after


def utility(board):
    lines = [
        *board,
        *zip(*board, strict=True),
        [board[i][i] for i in range(3)],
        [board[i][2 - i] for i in range(3)],
    ]
    return next((1 if line[0] == X else -1 for line in lines if line[0] and len(set(line)) == 1), 0)


def terminal(board):
    return utility(board) != 0 or not actions(board)
