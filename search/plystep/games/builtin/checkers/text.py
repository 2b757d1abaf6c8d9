"""Reads a checkers position: a PDN FEN, a PDN game, or bare moves."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from plystep.errors import InputError, excerpt
from plystep.games.builtin.checkers.notation import MOVE
from plystep.games.builtin.checkers.rules import (
    BIT,
    CROWNING_ROW,
    SQUARE,
    START,
    Move,
    Position,
    after,
    legal_moves,
)
from plystep.games.protocol import Player
from plystep.text import records
from plystep.text.source import Source

PIECE = r"(?i:k[ ]?)?\d{1,3}+(?:-\d{1,3}+)?"
# After a last comma, "1." before a move is its number.
PIECES = rf"(?:[ ]?{PIECE}(?:[ ]*,(?:\s+(?!1\.+\s*\d))?{PIECE})*+,?+)?+"
FEN = rf"(?<!\w)(?:[BWbw][ ]?:\s*+)?[BWbw]{PIECES}[ ]?:\s*+[BWbw]{PIECES}(?::H\d+:F\d+)?(?![\w:])"
TOKEN = records.tokeniser(
    {
        "comment": records.COMMENT,
        "tag": records.TAG,
        "fen": FEN,
        "mover": r"\(?(?i:(?P<side>black|red|white) to (?:move|play)(?: and (?:win|draw))?)\b\.?\)?",
        **records.BRACKETS,
        "result": r"(?:1-0|0-1|2-0|0-2|1-1|0-0|1/2-1/2|½-½)(?![\w-])|(?<![\d!?])\*(?!\S)",
        "move": MOVE,
        "annotation": r"\$\d+|[!?*]+",
        "number": r"[1-9]\d{0,3}(?=[ ]*[.…)])",
        "filler": r"""[.…,"':]|(?i:position|fen|pdn|moves)\b""",
        "faulty": r"[BWbw][ ]?:\S+",
        "stray": r"[^\s,(){]+",
    }
)
ADVICE = "Paste a FEN such as B:W21,22:B9,K14, a PDN game, or moves such as 11-15 23-19."
NAMES: dict[Player, str] = {"max": "Black", "min": "White"}


def read_position(
    source: Source, assumptions: list[str], find_move: Callable[[Position, str], Move]
) -> Position:
    fen, mover, moves = _sorted_words(source)
    said: Player | None = None if mover is None else "min" if mover["side"].lower() == "white" else "max"
    position = start = _set_up(*fen, said, source, assumptions) if fen else START
    for word in moves:
        if not legal_moves(position):
            raise InputError(f"{excerpt(word[0])} comes after the game has ended.", at=word.start())
        try:
            position = after(position, find_move(position, word[0]))
        except InputError as error:
            raise InputError(error.message, at=word.start()) from None
    if mover and said != (start if moves and mover.start() < moves[0].start() else position).turn:
        message = f"The text says “{mover['side']} to move”, but in this position it is the other side."
        raise InputError(message, at=mover.start())
    return replace(position, plies=0)


def _sorted_words(source: Source) -> tuple[tuple[str, int] | None, re.Match[str] | None, list[re.Match[str]]]:
    """The FEN and where it is, any words on who moves, and the moves."""
    fens, movers, moves = list[tuple[str, int]](), list[re.Match[str]](), list[re.Match[str]]()
    tags, has_result = 0, False
    for token, is_aside in records.without_brackets(TOKEN.finditer(source.text), source):
        kind, at = None if is_aside else token.lastgroup, token.start()
        if (kind == "tag" and (moves or has_result)) or (
            kind == "number" and token[0] == "1" and len(moves) > 1
        ):
            raise records.second_game("PDN", at)
        if kind in records.REMARKS:
            source.ignore(*token.span(), records.REMARKS[kind])
            has_result |= kind == "result" and bool(moves or tags)
        elif kind == "tag":
            tags, fens = tags + 1, fens + _fen_in(token, source)
        elif kind == "fen" and moves:
            raise records.second_position(at)
        elif kind == "fen":
            fens.append((token[0], at))
        elif kind == "mover":
            movers.append(token)
        elif kind == "number" and int(token[0]) not in (len(moves) // 2 + 1, (len(moves) + 3) // 2):
            source.ignore(*token.span(), "a move number that is out of step")
        elif kind == "move" and has_result:
            raise InputError(f"{excerpt(token[0])} comes after the result. Paste just one game.", at=at)
        elif kind == "move":
            moves.append(token)
        elif kind in ("faulty", "stray"):
            what = "a FEN" if kind == "faulty" else "a move or a position"
            raise InputError(f"{excerpt(token[0])} is not {what}. {ADVICE}", at=at)
    if len(fens) > 1:
        raise records.second_position(fens[1][1])
    if len(movers) > 1:
        raise InputError("The text says twice who is to move.", at=movers[1].start())
    if source.text.lstrip().startswith("(") and not (fens or moves or movers):
        raise records.only_a_variation()
    return fens[0] if fens else None, movers[0] if movers else None, moves


def _fen_in(tag: re.Match[str], source: Source) -> list[tuple[str, int]]:
    name, value, at = tag["name"].lower(), tag["value"].strip(), tag.start("value")
    if name == "gametype" and value.partition(",")[0].strip() != "21":
        raise InputError(
            f"Only English draughts is played here, which is game type 21, not {excerpt(value)}.", at=at
        )
    if name != "fen" or not value:
        source.ignore(*tag.span(), "a PDN tag")
        return []
    if not re.fullmatch(FEN, value.rstrip(".")):
        raise InputError(f"{excerpt(value)} is not a FEN. {ADVICE}", at=at)
    return [(tag["value"], at)]


def _set_up(fen: str, at: int, said: Player | None, source: Source, assumptions: list[str]) -> Position:
    def impossible(reason: str) -> InputError:
        return InputError(f"This position cannot happen: {reason}.", at=at)

    if clocks := re.search(r":H\d+:F\d+", fen):
        source.ignore(at + clocks.start(), at + clocks.end(), "the move counters")
        fen = fen[: clocks.start()]
    *turn, first, second = re.sub(r"[\s.]", "", fen.upper()).split(":")
    if first[0] == second[0]:
        raise InputError(f"This FEN lists one side twice, or leaves one out. {ADVICE}", at=at)
    sides, kings = {"B": 0, "W": 0}, 0
    for side in (first, second):
        for crown, low, high in re.findall(r"(K?)(\d+)(?:-(\d+))?", side):
            for square in range(int(low), int(high or low) + 1) or [0]:
                if square not in BIT:
                    raise impossible(
                        "the squares are numbered from 1 to 32, and a range of them runs upwards"
                    )
                if BIT[square] & (sides["B"] | sides["W"]):
                    raise impossible(f"square {square} has two pieces")
                sides[side[0]] |= BIT[square]
                kings |= BIT[square] * bool(crown)
    if not (turn or said):
        assumptions.append("The FEN does not say who moves, so it is taken to be Black.")
    position = Position(
        sides["B"], sides["W"], kings, ("max" if turn[0] == "B" else "min") if turn else said or "max"
    )
    for player, pieces in zip(NAMES, (position.black, position.white), strict=True):
        if pieces.bit_count() > 12:
            raise impossible(f"{NAMES[player]} has {pieces.bit_count()} pieces, and a side starts with 12")
        if uncrowned := pieces & ~kings & CROWNING_ROW[player]:
            square = SQUARE[uncrowned & -uncrowned]
            raise impossible(f"{NAMES[player]}’s man on {square} would be a king. Write K{square}")
        if not pieces and player != position.turn:
            raise impossible(f"{NAMES[player]} has no pieces, and so cannot have just moved")
    return position
