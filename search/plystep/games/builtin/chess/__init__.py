"""Chess, on python-chess. Repetition and move clocks are ignored, so a position has one value."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, ClassVar

import chess

from plystep.games.board_game import BoardGame
from plystep.games.builtin.chess.text import read_position
from plystep.games.evaluation import Feature
from plystep.games.protocol import Board, MoveView, Players, Turn

# The board's bitboards, turn, castling rights and en passant square; then the plies since the start.
State = tuple[Any, ...]

PIECE_VALUES = {"pawn": 1, "knight": 3, "bishop": 3, "rook": 5, "queen": 9}
# For ordering captures. The index is python-chess's piece type: 1 is a pawn, and 6 the king.
WORTH = [0, *PIECE_VALUES.values(), 20]


class Chess(BoardGame[State, chess.Move]):
    title = "Chess"
    page_defaults: ClassVar = {"depth": 3, "iterations": 500}  # a mate in two takes three plies
    players = Players("White", "Black")
    alternates = True
    features = (
        *(
            Feature(f"{piece}s", f"White’s {piece}s, less Black’s", worth, 10)
            for piece, worth in PIECE_VALUES.items()
        ),
        Feature(
            "mobility",
            "Squares that White’s knights, bishops, rooks and queens reach, less Black’s",
            0.05,
            350,
        ),
    )
    advantage = 3
    longest = 100  # no search may go deeper
    is_endless = True
    node_cost = 9
    playout_cost = 100
    playout_plies = 10

    def read(self, text: str) -> State:
        self.pasted = read_position(self.source, self.assumptions)
        # States are plain tuples. The rules work on this one board, set up as each needs it.
        self.scratch = self.pasted.copy(stack=False)
        # These four take most of the time, and recording a search visits its nodes again, so cache them.
        for name, size in (("play", 2**18), ("is_over", 2**18), ("measure", 2**18), ("moves", 2**14)):
            setattr(self, name, lru_cache(size)(getattr(self, name)))
        return self._state(plies=0)

    def _state(self, plies: int) -> State:
        board = self.scratch
        passing = board.ep_square if board.ep_square is not None and board.has_legal_en_passant() else None
        pieces = (board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings)
        self.loaded = (*pieces, *board.occupied_co, board.turn, board.castling_rights, passing, plies)
        return self.loaded

    def _board(self, state: State) -> chess.Board:
        board = self.scratch
        if state is not self.loaded:
            board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings = state[:6]
            black, white, board.turn, board.castling_rights, board.ep_square, _ = state[6:]
            board.occupied_co, board.occupied = [black, white], black | white
            self.loaded = state
        return board

    def describe_win(self, winner: str, moves: int) -> str:
        return f"{winner} mates in {moves}"

    def plain_label(self, text: str) -> str:
        """Castling is written with zeros or with letters."""
        return super().plain_label(text).replace("0-", "O-").replace("-0", "-O")

    def default_depth(self) -> int:
        return 2

    def is_over(self, state: State) -> bool:
        board = self._board(state)
        is_bare = not (board.pawns or board.rooks or board.queens)
        return (is_bare and board.is_insufficient_material()) or not any(board.generate_legal_moves())

    def turn(self, state: State) -> Turn:
        return "max" if state[8] == chess.WHITE else "min"

    def moves(self, state: State) -> list[chess.Move]:
        return list(self._board(state).generate_legal_moves())

    def play(self, state: State, move: chess.Move) -> State:
        board = self._board(state)
        board.push(move)
        child = self._state(state[-1] + 1)
        board.clear_stack()
        return child

    def winner(self, state: State) -> int:
        return 0 if not self._board(state).is_checkmate() else -1 if self.turn(state) == "max" else 1

    def describe_draw(self, state: State) -> str:
        return (
            "a draw by stalemate" if self._board(state).is_stalemate() else "a draw, as neither side can mate"
        )

    def plies(self, state: State) -> int:
        return min(int(state[-1]), self.longest)

    def key(self, state: State) -> State:
        return state[:-1]

    def measure(self, state: State) -> list[int]:
        board = self._board(state)
        black, white = board.occupied_co
        mobility = 0
        for square in chess.scan_reversed(board.occupied & ~board.pawns & ~board.kings):
            reach = board.attacks_mask(square)
            mobility += (reach & ~white).bit_count() if white >> square & 1 else -(reach & ~black).bit_count()
        return [
            *((pieces & white).bit_count() - (pieces & black).bit_count() for pieces in state[:5]),
            mobility,
        ]

    def promising_first(self, state: State) -> list[chess.Move]:
        """Promotions, and captures of the most valuable piece by the least; then moves towards the centre."""
        moves, board = self.moves(state), self._board(state)

        def promise(move: chess.Move) -> float:
            gain = WORTH[board.piece_type_at(move.to_square) or 0] + WORTH[move.promotion or 0]
            mover = WORTH[board.piece_type_at(move.from_square) or 0]
            return (
                100 * gain - mover
                if gain
                else (OFF_CENTRE[move.from_square] - OFF_CENTRE[move.to_square]) / mover
            )

        return sorted(moves, key=promise, reverse=True)

    def view(self, state: State, move: chess.Move) -> MoveView:
        """The first two changes are the squares that a player would click."""
        san = self._board(state).san(move)
        child = self.play(state, move)
        others = (state[6] ^ child[6] | state[7] ^ child[7]) & ~(1 << move.from_square | 1 << move.to_square)
        board = self._board(child)
        squares = (move.from_square, move.to_square, *chess.scan_reversed(others))
        return MoveView(san, san, tuple((chess.square_mirror(at), _symbol(board, at)) for at in squares))

    def board(self, state: State) -> Board:
        board = self._board(state)
        return Board("chess", 8, [_symbol(board, chess.square_mirror(cell)) for cell in range(64)])

    def write(self, moves: Sequence[chess.Move]) -> str:
        board = self.pasted.copy(stack=False)
        for move in moves:
            board.push(move)
        return board.fen()


OFF_CENTRE = [abs(square % 8 - 3.5) + abs(square // 8 - 3.5) for square in range(64)]


def _symbol(board: chess.Board, square: int) -> str:
    piece = board.piece_at(square)
    return piece.symbol() if piece else ""
