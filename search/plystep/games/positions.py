"""Reads a game position and plays moves on it, so that a page needs no rules of its own."""

from typing import Literal

from msgspec import Struct
from pydantic import Field

from plystep.errors import InputError, excerpt
from plystep.games.builtin import GAMES, GameName
from plystep.games.evaluation import Feature
from plystep.games.protocol import Board, MoveView, Players, Turn
from plystep.request import Request
from plystep.text.source import Ignored


class PositionRequest(Request):
    game: GameName
    position: str | None = Field(None, max_length=20_000)
    """The position as text. By default, the game's start."""
    moves: list[str | int] = Field([], max_length=1_000)
    """Labels of moves to play from there."""


class Position(Struct):
    """A position as read. `turn` is null, and `moves` empty, once the game is over."""

    game: str
    position: str
    board: Board
    players: Players
    assumptions: list[str]
    features: list[Feature]
    turn: Turn | None = None
    status: Literal["playing", "won", "drawn"] = "playing"
    winner: Turn | None = None
    description: str = ""
    moves: list[MoveView] = []
    ignored: list[Ignored] = []


def describe_position(request: PositionRequest) -> Position:
    game = GAMES[request.game](request.position or "")
    state, played = game.start, []
    for number, label in enumerate(map(str, request.moves)):
        if game.is_over(state):
            raise InputError(f"The game is over before the move {excerpt(label)}.", "moves", number)
        legal = {_plain(game.label(state, move)): move for move in game.moves(state)}
        if _plain(label) not in legal:
            labels = ", ".join(game.label(state, move) for move in legal.values())
            raise InputError(
                f"{excerpt(label)} is not legal here. The legal moves are {labels}.", "moves", number
            )
        played.append(legal[_plain(label)])
        state = game.play(state, played[-1])

    text, features = game.write(played), list(game.features)
    position = Position(request.game, text, game.board(state), game.players, game.assumptions, features)
    position.ignored = game.source.ignored()
    if not game.is_over(state):
        position.turn = game.turn(state)
        position.moves = [game.view(state, move) for move in game.moves(state)]
        verb = "decides" if position.turn == "chance" else "to move"
        position.description = f"{game.players.name(position.turn)} {verb}"
    elif game.utility(state) == 0:
        position.status, position.description = "drawn", f"Game over: {game.describe_draw(state)}"
    else:
        position.status, position.winner = "won", "max" if game.utility(state) > 0 else "min"
        position.description = f"Game over: {game.players.name(position.winner)} has won"
    return position


def _plain(label: str) -> str:
    """Chess moves are written with or without their check marks, and castling with zeros or letters."""
    return label.strip().rstrip("+#!?").replace("0-", "O-").replace("-0", "-O")
