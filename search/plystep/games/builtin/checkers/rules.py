"""The rules of English draughts, on bitboards: sets of squares held in integers, one bit for each.

   1   2   3   4      Black starts on 1 to 12, and moves down the board.
 5   6   7   8
   9  10  11  12      As in Samuel's program, a spare bit follows every eighth square.
  ...                 A diagonal step is then always a shift by 4 or by 5, and one that
29  30  31  32        would leave the board at its side lands on a spare bit.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from msgspec import Struct

from plystep.games.protocol import Player

SQUARES = range(1, 33)
BIT = {square: 1 << (square - 1 + (square - 1) // 8) for square in SQUARES}
SQUARE = {bit: square for square, bit in BIT.items()}
BOARD = sum(BIT.values())


def set_of(squares: Iterable[int]) -> int:
    return sum(BIT[square] for square in squares)


ROWS = [set_of(range(first, first + 4)) for first in SQUARES[::4]]
CROWNING_ROW: dict[Player, int] = {"max": ROWS[-1], "min": ROWS[0]}


class Position(Struct, frozen=True, gc=False):
    black: int
    white: int
    kings: int
    turn: Player
    plies: int = 0  # since the start of the search

    def sides(self) -> tuple[int, int]:
        """The mover's pieces, and the other player's."""
        return (self.black, self.white) if self.turn == "max" else (self.white, self.black)


class Move(Struct, frozen=True, gc=False):
    """`path` has the bit of each square that the piece stands on."""

    path: tuple[int, ...]
    captured: int = 0

    def part(self, squares: int) -> "Move":
        """The move as far as this many of its squares."""
        path = self.path[:squares]
        jumped = (1 << (a.bit_length() + b.bit_length()) // 2 - 1 for a, b in pairwise(path))
        return Move(path, sum(jumped) if self.captured else 0)


def neighbour(bit: int, shift: int) -> int:
    """The next square along a diagonal, or 0 at the edge.

    >>> [SQUARE.get(neighbour(BIT[5], shift)) for shift in (-5, -4, 4, 5)]
    [None, 1, None, 9]
    """
    return (bit << shift if shift > 0 else bit >> -shift) & BOARD


# By a piece's kind and square: its plain moves, and the squares that it could jump over and land on.
SHIFTS = {"max": (4, 5), "min": (-5, -4), "king": (-5, -4, 4, 5)}
STEPS = {
    kind: {
        bit: [(to, Move((bit, to))) for shift in shifts if (to := neighbour(bit, shift))] for bit in SQUARE
    }
    for kind, shifts in SHIFTS.items()
}
JUMPS = {
    kind: {
        bit: [(over, to) for shift in shifts if (to := neighbour(over := neighbour(bit, shift), shift))]
        for bit in SQUARE
    }
    for kind, shifts in SHIFTS.items()
}


def able_to_move(position: Position) -> tuple[int, int]:
    """The mover's pieces that can jump, and those that can step."""
    own, theirs = position.sides()
    empty, kings = BOARD ^ own ^ theirs, own & position.kings
    down, up = (own, kings) if position.turn == "max" else (kings, own)
    # Each of these has the squares whose neighbour in that direction is empty.
    down_4, down_5, up_4, up_5 = empty >> 4, empty >> 5, empty << 4, empty << 5
    jump_down = (down_4 & theirs) >> 4 | (down_5 & theirs) >> 5
    jump_up = (up_4 & theirs) << 4 | (up_5 & theirs) << 5
    return down & jump_down | up & jump_up, down & (down_4 | down_5) | up & (up_4 | up_5)


def legal_moves(position: Position) -> list[Move]:
    """In the order of their squares. If any piece can capture, one must."""
    (own, theirs), (jumpers, steppers) = position.sides(), able_to_move(position)
    empty, pieces, moves = BOARD ^ own ^ theirs, jumpers or steppers, list[Move]()
    while pieces:
        piece = pieces & -pieces  # the lowest bit
        pieces ^= piece
        kind = "king" if piece & position.kings else position.turn
        if jumpers:
            moves += _sequences(Move((piece,)), JUMPS[kind], theirs, empty | piece)
        else:
            for to, move in STEPS[kind][piece]:
                if to & empty:
                    moves.append(move)
    return moves


def _sequences(begun: Move, jumps: dict[int, list[tuple[int, int]]], prey: int, empty: int) -> Iterator[Move]:
    """Each way to finish a jump. A man stays a man until the move is over, so crowning ends it."""
    onward = [(over, to) for over, to in jumps[begun.path[-1]] if over & prey and to & empty]
    for over, to in onward:
        yield from _sequences(Move((*begun.path, to), begun.captured | over), jumps, prey ^ over, empty)
    if not onward:
        yield begun


def after(position: Position, move: Move) -> Position:
    origin, to, captured, turn = move.path[0], move.path[-1], move.captured, position.turn
    moved = origin ^ to  # a king may jump round to where it started
    kings = position.kings ^ moved if position.kings & origin else position.kings | to & CROWNING_ROW[turn]
    kings ^= kings & captured
    if turn == "max":
        return Position(position.black ^ moved, position.white ^ captured, kings, "min", position.plies + 1)
    return Position(position.black ^ captured, position.white ^ moved, kings, "max", position.plies + 1)


START = Position(set_of(range(1, 13)), set_of(range(21, 33)), 0, "max")
