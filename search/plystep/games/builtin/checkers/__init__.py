"""Checkers, or English draughts. There is no rule for a draw, so a search always needs a depth.

>>> game = Checkers("11-15 22-18")
>>> [game.label(game.start, move) for move in game.moves(game.start)]
['15x22']
"""

from collections.abc import Sequence
from functools import reduce
from typing import ClassVar

from plystep.games.board_game import BoardGame
from plystep.games.builtin.checkers import notation, rules
from plystep.games.builtin.checkers.rules import BOARD, ROWS, SQUARE, Move, Position
from plystep.games.builtin.checkers.text import read_position
from plystep.games.evaluation import Feature
from plystep.games.protocol import Board, Changes, MoveView, Players, Turn
from plystep.games.stages import Stage, stages_from
from plystep.text.located import locating

# By a square's bit, its cell on the drawn board. Every other row starts with a light square.
CELL = {bit: 2 * (square - 1) + ((square - 1) // 4 + 1) % 2 for bit, square in SQUARE.items()}
# The rows whose numbers, from 0, have a 1, a 2 or a 4 in binary.
ONES, TWOS, FOURS = (sum(row for number, row in enumerate(ROWS) if number & digit) for digit in (1, 2, 4))


class Checkers(BoardGame[Position, Move]):
    title = "Checkers"
    page_defaults: ClassVar = {"iterations": 500}
    players = Players("Black", "White")
    alternates = True
    features = (
        Feature("men", "Black’s men, less White’s", 1, 12),
        Feature("kings", "Black’s kings, less White’s", 1.5, 12),
        Feature("advancement", "Rows that Black’s men have come, less White’s", 0.02, 72),
        Feature("back_row", "Black’s men that guard its back row, less White’s", 0.1, 4),
        Feature("mobility", "Empty squares that Black could step to, less White’s", 0.05, 32),
    )
    advantage = 2
    longest = 100  # no search may go deeper
    is_endless = True
    node_cost = 2
    playout_cost = 8
    playout_plies = 60

    def read(self, text: str) -> Position:
        with locating(self.source.whole, self.source.field):
            return read_position(self.source, self.assumptions, self.find_move)

    def default_depth(self) -> int:
        return 4

    def is_over(self, state: Position) -> bool:
        return rules.able_to_move(state) == (0, 0)

    def turn(self, state: Position) -> Turn:
        return state.turn

    def moves(self, state: Position) -> list[Move]:
        return rules.legal_moves(state)

    def play(self, state: Position, move: Move) -> Position:
        return rules.after(state, move)

    def winner(self, state: Position) -> int:
        return -1 if state.turn == "max" else 1

    def plies(self, state: Position) -> int:
        return min(state.plies, self.longest)

    def key(self, state: Position) -> tuple[int, int, int, Turn]:
        return state.black, state.white, state.kings, state.turn

    def measure(self, state: Position) -> tuple[int, int, int, int, int]:
        black, white = state.black, state.white
        black_kings, white_kings = black & state.kings, white & state.kings
        black_men, white_men, empty = black ^ black_kings, white ^ white_kings, BOARD ^ black ^ white
        men, white_count = black_men | white_men, white_men.bit_count()
        # On row r, a black man has come r rows and a white one 7 − r, so both add r to the difference.
        rows = (men & ONES).bit_count() + 2 * (men & TWOS).bit_count() + 4 * (men & FOURS).bit_count()
        black_reach = (black << 4 | black << 5 | black_kings >> 4 | black_kings >> 5) & empty
        white_reach = (white >> 4 | white >> 5 | white_kings << 4 | white_kings << 5) & empty
        return (
            black_men.bit_count() - white_count,
            black_kings.bit_count() - white_kings.bit_count(),
            rows - 7 * white_count,
            (black_men & ROWS[0]).bit_count() - (white_men & ROWS[-1]).bit_count(),
            black_reach.bit_count() - white_reach.bit_count(),
        )

    def find_move(self, state: Position, text: str) -> Move:
        found = notation.move_or_reason(state, self.plain_label(text))
        if isinstance(found, str):
            raise self.illegal(state, text, found)
        return found

    def view(self, state: Position, move: Move) -> MoveView:
        label = notation.label(move)
        return MoveView(label, label, _changes(state, move))

    def stages(self, state: Position) -> list[Stage]:
        """A stage is a move as far as it has gone."""
        moves = self.moves(state)

        def hops(begun: Move) -> dict[Move, tuple[str, int, int]]:
            done = max(1, len(begun.path))
            onward = [move for move in moves if move.path[:-1][: len(begun.path)] == begun.path]
            halves = [move.part(done + 1) for move in onward]
            return {each: (notation.label(each), CELL[each.path[-2]], CELL[each.path[-1]]) for each in halves}

        return stages_from(
            Move(()), hops, notation.label, lambda begun: _changes(state, begun) if begun.path else ()
        )

    def board(self, state: Position) -> Board:
        cells = [""] * 64
        for bit, cell in CELL.items():
            cells[cell] = _piece(state, bit)
        return Board("checkers", 8, cells)

    def write(self, moves: Sequence[Move]) -> str:
        return notation.fen(reduce(self.play, moves, self.start))


def _piece(state: Position, bit: int) -> str:
    """A capital is a king."""
    piece = "b" if bit & state.black else "w" if bit & state.white else ""
    return piece.upper() if bit & state.kings else piece


def _changes(state: Position, move: Move) -> Changes:
    child, captured = (
        rules.after(state, move),
        [bit for bit in CELL if bit & move.captured] if move.captured else [],
    )
    return tuple((CELL[bit], _piece(child, bit)) for bit in (move.path[0], move.path[-1], *captured))
