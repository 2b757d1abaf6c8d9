"""Reads a chess position: FEN, a Lichess address with one in it, PGN, or bare moves."""

import re
from urllib.parse import unquote_plus

import chess

from plystep.errors import InputError, excerpt
from plystep.text.noise import clean

FEN = re.compile(
    r"(?P<pieces>(?<!\w)(?:[pnbrqkPNBRQK\d]+/){6,}[pnbrqkPNBRQK\d]+)(?:[ ]+(?P<turn>[wbWB])\b"
    r"(?:[ ]+(?P<castling>-|[KQkq]+)(?![\w-])"
    r"(?:[ ]+(?P<passing>-|[a-h][36])(?![\w-])(?P<clocks>(?:[ ]+\d+(?![\w.-])){0,2}))?)?)?"
)
TAG = re.compile(r'\[\s*(\w+)\s+"((?:[^"\\]|\\.)*)"\s*\]')
# Comments, move numbers, annotations, and the words of an engine's `position` command.
NOT_A_MOVE = re.compile(
    r"\{[^}]*\}|;.*|\$\d+|\b\d+[ ]*\.+|\.{2,}|…|[!?]+|e\.p\.|\b(?:position|startpos|fen|moves)\b:?|[\",']",
    re.I,
)
DEEPEST_VARIATION = 50
RESULTS = ("1-0", "0-1", "1/2-1/2", "½-½", "*")
VARIANTS = (
    "antichess",
    "atomic",
    "chess960",
    "crazyhouse",
    "horde",
    "kingOfTheHill",
    "racingKings",
    "threeCheck",
)
MOVER = re.compile(r"(?<![\s,(])[\s,(]*+\b(white|black) to (?:move|play)\b[.)]*", re.I)
FIGURINES = str.maketrans("♔♕♖♗♘♚♛♜♝♞×", "KQRBNKQRBNx", "♙♟")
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


def read_position(text: str, assumptions: list[str]) -> chess.Board:
    text = clean(text).strip().translate(FIGURINES)
    if re.match(r"(?:https?://)?(?:[\w-]+\.)+(?:org|com|net)\b\S*", text):
        text = _inside_address(text)
    tags = TAG.findall(text)
    if sum(name == "Event" for name, _ in tags) > 1:
        raise _error("This PGN has more than one game. Paste just one.")
    for name, value in tags:
        if name == "Variant" and value.lower() not in ("standard", "chess", "from position"):
            raise _error(f"Only standard chess is played here, and not {excerpt(value)}.")
    text = TAG.sub(lambda tag: f"{tag[2]}\n" if tag[1] == "FEN" else "", text)
    text = re.sub(r"\{[^}]*\}", " ", text)
    mover, text = MOVER.search(text), MOVER.sub(" ", text)
    fen = FEN.search(text)
    if mover and fen and not fen["turn"]:
        text = f"{text[: fen.end()]} {mover[1][0]}{text[fen.end() :]}"
        fen = FEN.search(text)
    board = _set_up(fen, assumptions) if fen else chess.Board()
    # After its four fields, an EPD record has remarks, such as the best move. They are not played.
    rest = re.sub(r"\A\s*(?:bm|am|id|c0|dm)\s.*", "", text[fen.end() :]) if fen else text
    _play(board, (text[: fen.start()] if fen else "") + " " + rest, assumptions)
    if mover and (mover[1].lower() == "white") != board.turn:
        raise _error(f"The text says that {mover[1]} is to move, but in this position it is the other side.")
    return board


def _inside_address(address: str) -> str:
    """The address is only read, never fetched."""
    address, _, ply = address.partition("#")
    if (variant := re.search(r"/(?:analysis|editor)/([a-z]\w{4,})/", address)) and variant[1] in VARIANTS:
        raise _error(f"Only standard chess is played here, and not {excerpt(variant[1])}.")
    path = re.sub(r"\+(?=_)", "", address) if "/pgn/" in address else address
    text = unquote_plus(path).replace("_", " ")
    if "/pgn/" in text:
        moves = text.partition("/pgn/")[2].partition("?")[0]
        return " ".join(NOT_A_MOVE.sub(" ", moves).split()[: int(ply) if ply.isdecimal() else None])
    if fen := FEN.search(text):
        return fen[0]
    raise _error(
        "This address has no position in it, and addresses are not fetched. Paste the game’s FEN or PGN."
    )


def _set_up(fen: re.Match[str], assumptions: list[str]) -> chess.Board:
    fields = (fen["pieces"], (fen["turn"] or "w").lower(), fen["castling"] or "-", fen["passing"] or "-")
    try:
        board = chess.Board(" ".join(fields) + (fen["clocks"] or ""))
    except ValueError:
        raise _error(
            "This FEN does not have eight ranks of eight squares, or a field of it is malformed."
        ) from None
    if not fen["turn"]:
        if board.was_into_check():
            board.turn = chess.BLACK
        assumptions.append(
            f"The FEN does not say who moves, so it is taken to be {'White' if board.turn else 'Black'}."
        )
    if not fen["castling"]:
        assumptions.append("The FEN gives no castling rights, so neither side may castle.")
    if board.castling_rights != board.clean_castling_rights():
        board.castling_rights = board.clean_castling_rights()
        assumptions.append("Castling rights were dropped where the king or the rook has moved.")
    if faults := [FAULTS.get(str(fault.name), "it breaks the rules") for fault in board.status()]:
        raise _error(f"This position cannot happen: {faults[0]}.")
    return board


def _play(board: chess.Board, text: str, assumptions: list[str]) -> None:
    text = NOT_A_MOVE.sub(" ", text)
    for _ in range(DEEPEST_VARIATION):  # variations nest, so each pass removes the innermost
        text = re.sub(r"\([^()]*\)", " ", text)
    words = [word for word in text.split() if not word.isdigit()]
    for word in words[:-1] if words and words[-1] in RESULTS else words:
        if word in RESULTS:
            raise _error("There are moves after the result. Paste just one game.")
        place = f"{excerpt(word)} (move {board.fullmove_number} for {'White' if board.turn else 'Black'})"
        try:
            move = _parse(board, word)
        except chess.AmbiguousMoveError:
            raise _error(f"{place} could be made by more than one piece. Say which, as in Nbd2.") from None
        except chess.IllegalMoveError:
            reason = "comes after the game has ended" if board.is_checkmate() else "is not legal there"
            raise _error(f"{place} {reason}.") from None
        except ValueError:
            move = chess.Move.null()
        if not move:
            raise _error(f"{place} is not a move. Paste a FEN, a PGN, or moves such as 1. e4 e5 2. Nf3.")
        if any(mark in word and mark not in board.san(move).replace("#", "#+") for mark in "x+#"):
            assumptions.append(f"{place} is taken to be {board.san(move)}.")
        board.push(move)


def _parse(board: chess.Board, word: str) -> chess.Move:
    try:
        return board.parse_san(_as_san(word))
    except chess.IllegalMoveError:  # in "bc4", b is a bishop only if no b-pawn can make the move
        if not re.match(r"bx?[a-h]", word):
            raise
        return board.parse_san(f"B{word[1:]}")


def _as_san(word: str) -> str:
    if re.fullmatch(r"[0oO](-?[0oO]){1,2}[+#]?", word):
        return "-".join("O" * len(re.findall(r"[0oO]", word)))
    return word[0].upper() + word[1:] if word[0] in "nrqk" else word


def _error(message: str) -> InputError:
    return InputError(message, "position")
