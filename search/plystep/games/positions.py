"""Reads a game position and plays moves on it, so that a page needs no rules of its own."""

from random import Random
from typing import Annotated, Literal

from msgspec import Struct
from pydantic import Field

from plystep.errors import InputError, excerpt
from plystep.games.builtin import GAMES, GameName
from plystep.games.evaluation import Feature
from plystep.games.protocol import Board, MoveView, Players, Turn
from plystep.games.stages import Stage
from plystep.request import AS_WHOLE, Request
from plystep.text.source import Ignored


class PositionRequest(Request):
    game: GameName
    position: str | None = Field(None, max_length=20_000)
    """The position as text. By default, the game's start."""
    moves: list[str | int] = Field([], max_length=1_000)
    """Labels of moves to play from there."""
    seed: Annotated[int | None, AS_WHOLE] = Field(None, ge=0, lt=2**53)
    """If it is then chance's turn, draw an outcome with this seed."""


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
    stages: list[Stage] = []
    mover: Turn | None = None  # who moves next: after the roll, if `turn` is chance


def describe_position(request: PositionRequest) -> Position:
    game = GAMES[request.game](request.position or "")
    state, played = game.start, []
    for number, label in enumerate(map(str, request.moves)):
        if game.is_over(state):
            raise InputError(f"The game is over before the move {excerpt(label)}.", "moves", number)
        try:
            played.append(game.find_move(state, label))
        except InputError as error:
            raise InputError(error.message, "moves", number) from None
        state = game.play(state, played[-1])
    if request.seed is not None and not game.is_over(state) and game.turn(state) == "chance":
        played.append(game.moves(state)[game.draw(state, Random(request.seed).random())])
        state = game.play(state, played[-1])

    text, features = game.write(played), list(game.features)
    position = Position(request.game, text, game.board(state), game.players, game.assumptions, features)
    position.ignored = game.source.ignored()
    if not game.is_over(state):
        position.turn = position.mover = game.turn(state)
        if position.turn == "chance":
            position.mover = game.turn(game.play(state, game.moves(state)[0]))
        position.moves = [game.view(state, move) for move in game.moves(state)]
        position.description, position.stages = game.describe_turn(state), game.stages(state)
    else:
        position.status, position.description = "drawn", f"Game over: {game.describe_end(state)}"
        if utility := game.utility(state):
            position.status, position.winner = "won", "max" if utility > 0 else "min"
    return position
