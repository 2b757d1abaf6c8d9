"""Writes checkers moves and positions, and finds the move that some squares mean."""

import re

from plystep.games.builtin.checkers.rules import BIT, SQUARE, Move, Position, legal_moves

MOVE = r"\d{1,3}(?:[ ]?[-xX×:][ ]?\d{1,3}(?!\d))+"


def label(move: Move) -> str:
    return ("x" if move.captured else "-").join(str(SQUARE[bit]) for bit in move.path)


def fen(position: Position) -> str:
    def listed(pieces: int) -> str:
        return ",".join(
            f"{'K' * bool(bit & position.kings)}{square}" for square, bit in BIT.items() if bit & pieces
        )

    return f"{'B' if position.turn == 'max' else 'W'}:W{listed(position.white)}:B{listed(position.black)}"


def move_or_reason(position: Position, text: str) -> Move | str:
    """A jump may give only its ends, where that leaves no doubt. Otherwise this says what is wrong."""
    if not re.fullmatch(MOVE, text):
        return "a move is its squares, as in 11-15 or 22x15x8"
    squares = list(map(int, re.findall(r"\d+", text)))
    if not all(square in BIT for square in squares):
        return "the squares are numbered from 1 to 32"
    path, moves = tuple(BIT[square] for square in squares), legal_moves(position)
    meant = [move for move in moves if move.path == path]
    meant = meant or [move for move in moves if (move.path[0], move.path[-1]) == path]
    if len(meant) == 1:
        return meant[0]
    own, theirs = position.sides()
    if meant:
        return "more than one jump has those ends, so give every square"
    if not path[0] & own:
        return (
            f"{'Black' if position.turn == 'max' else 'White'} is to move, and has no piece on {squares[0]}"
        )
    if any(move.path[: len(path)] == path for move in moves):
        return "a jump must go on for as long as it can"
    if path[-1] & (own | theirs):
        return f"square {squares[-1]} is taken"
    if not path[0] & position.kings and (path[1] < path[0]) == (position.turn == "max"):
        return "only a king may move backwards"
    if moves[0].captured and not any(move.path[:2] == path[:2] for move in moves):
        return "a capture is possible, and so must be made"
    return "that piece cannot go there"
