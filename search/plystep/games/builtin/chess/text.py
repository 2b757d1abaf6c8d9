"""Reads a chess position: FEN or EPD, a Lichess address with one in it, PGN, or bare moves."""

import io
import re

import chess
import chess.pgn

from plystep.errors import InputError, excerpt
from plystep.games.builtin.chess.words import read_record
from plystep.text.located import Text, locating
from plystep.text.source import Source

FIGURINES = str.maketrans("♔♕♖♗♘♚♛♜♝♞×", "KQRBNKQRBNx", "♙♟")
OPERATION = re.compile(r'(?:"[^"]*"|[^;])+;?')
FAULTS = {
    "EMPTY_BOARD": "the board is empty",
    "MISSING_KING": "a king is missing",
    "TOO_MANY_KINGS": "a side has two kings",
    "PAWNS_ON_BACKRANK": "a pawn is on the first or the last rank",
    "INVALID_EP_SQUARE": "no pawn has just passed the en passant square",
    "OPPOSITE_CHECK": "the side that is not to move is in check",
    "IMPOSSIBLE_CHECK": "no move could have given these checks",
    "TOO_MUCH_MATERIAL": "a side has more pieces than promotions could give it",
}


def read_position(source: Source, assumptions: list[str]) -> chess.Board:
    with locating(source.whole, source.field):
        record = read_record(source)
        start = _set_up(record.fen, record.mover, source, assumptions) if record.fen else chess.Board()
        board = MainLine(record.moves, assumptions).play(start)
        if mover := record.mover:
            is_about_fen = record.fen and record.moves and mover.at < record.moves[0].at
            if mover != _side(start if is_about_fen else board):
                message = f"The text says that {mover} is to move, but in this position it is the other side."
                raise InputError(message, at=mover.at)
    for plies, number in record.numbers:
        if int(number) != (due := (start.ply() + plies) // 2 + 1):
            source.ignore(number.at, number.at + len(number), f"a move number, where move {due} is due")
    return board


def _set_up(fen: re.Match[str], mover: str | None, source: Source, assumptions: list[str]) -> chess.Board:
    turn = fen["turn"] or mover
    fields = " ".join(
        (fen["pieces"], (turn or "w")[0].lower(), fen["castling"] or "-", fen["passing"] or "-")
    )
    try:
        board = chess.Board(fields + (fen["clocks"] or ""))
    except ValueError:
        message = "This FEN does not have eight ranks of eight squares, or a field of it is malformed."
        raise InputError(message, at=fen.start()) from None
    if operations := fen.groupdict().get("operations"):
        try:
            board.set_epd(f"{fields} hmvc {board.halfmove_clock}; fmvn {board.fullmove_number}; {operations}")
        except ValueError as error:  # they are remarks on the position, which stands without them
            assumptions.append(f"The EPD’s operations have a fault, and were left out: {excerpt(error)}.")
            source.ignore(*fen.span("operations"), "an EPD operation")
        for operation in OPERATION.finditer(fen.string, *fen.span("operations")):
            if not re.match(r"\s*(?:hmvc|fmvn)\s", operation[0]):
                source.ignore(*operation.span(), "an EPD operation")
    if not turn:
        if board.was_into_check():
            board.turn = chess.BLACK
        assumptions.append(f"The FEN does not say who moves, so it is taken to be {_side(board)}.")
    if not fen["castling"]:
        assumptions.append("The FEN gives no castling rights, so neither side may castle.")
    if board.castling_rights != board.clean_castling_rights():
        board.castling_rights = board.clean_castling_rights()
        assumptions.append("Castling rights were dropped where the king or the rook has moved.")
    if faults := [FAULTS.get(str(fault.name), "it breaks the rules") for fault in board.status()]:
        raise InputError(f"This position cannot happen: {faults[0]}.", at=fen.start())
    return board


class MainLine(chess.pgn.BoardBuilder):
    """Follows python-chess's PGN reader, to see that it takes each word whole and skips none."""

    def __init__(self, words: list[Text], assumptions: list[str]) -> None:
        self.words, self.assumptions = words, assumptions
        self.spelled = [_as_san(word) for word in words]
        self.played = 0

    def play(self, start: chess.Board) -> chess.Board:
        pgn = f'[FEN "{start.fen()}"]\n\n{" ".join(self.spelled)}'
        chess.pgn.read_game(io.StringIO(pgn), Visitor=lambda: self)
        if self.played < len(self.words):
            raise self._not_a_move()
        return self.board

    def begin_parse_san(self, board: chess.Board, san: str) -> chess.pgn.SkipType | None:
        if san != self.spelled[self.played]:
            raise self._not_a_move()
        # In "bc4", b is a bishop only if no b-pawn can make the move.
        if re.match(r"bx?[a-h]", san) and not _parse(board, san) and (move := _parse(board, f"B{san[1:]}")):
            self.visit_move(board, move)
            board.push(move)
            return chess.pgn.SKIP
        return None

    def visit_move(self, board: chess.Board, move: chess.Move) -> None:
        if not move:
            raise self._not_a_move()
        marks = re.findall(r"x|[+#]$", self.words[self.played])
        if any(mark not in board.san(move).replace("#", "#+") for mark in marks):
            self.assumptions.append(f"{self._place()} is taken to be {board.san(move)}.")
        self.played += 1

    def handle_error(self, error: Exception) -> None:
        if isinstance(error, chess.AmbiguousMoveError):
            raise self._refusal("could be made by more than one piece. Say which, as in Nbd2")
        if isinstance(error, chess.IllegalMoveError):
            is_over = self.board.is_checkmate()
            raise self._refusal("comes after the game has ended" if is_over else "is not legal there")
        raise self._not_a_move()

    def _not_a_move(self) -> InputError:
        return self._refusal("is not a move. Paste a FEN, a PGN, or moves such as 1. e4 e5 2. Nf3")

    def _refusal(self, reason: str) -> InputError:
        return InputError(f"{self._place()} {reason}.", at=self.words[self.played].at)

    def _place(self) -> str:
        word = excerpt(self.words[self.played])
        return f"{word} (move {self.board.fullmove_number} for {_side(self.board)})"


def _parse(board: chess.Board, san: str) -> chess.Move | None:
    try:
        return board.parse_san(san)
    except ValueError:
        return None


def _as_san(word: str) -> str:
    """Without its check mark, or an evaluation such as +- that is joined to it."""
    word = word.translate(FIGURINES).rstrip("+#-=/") or word
    if re.fullmatch(r"[0oO](-?[0oO]){1,2}", word):
        return "-".join("O" * len(word.replace("-", "")))
    return word[0].upper() + word[1:] if word[0] in "nrqk" else word


def _side(board: chess.Board) -> str:
    return "White" if board.turn else "Black"
