"""Reads a game position and plays moves on it, so that a page needs no rules of its own."""

from typing import Literal

from msgspec import Struct

from search.errors import InputError, excerpt
from search.game import Board, MoveView, Players, Turn
from search.games import GAMES
from search.request import PositionRequest


class Position(Struct):
    """A position as read. `turn` is null, and `moves` empty, once the game is over."""

    game: str
    position: str
    board: Board
    players: Players
    turn: Turn | None
    status: Literal["playing", "won", "drawn"]
    winner: Turn | None
    description: str
    moves: list[MoveView]


def describe_position(request: PositionRequest) -> Position:
    game = GAMES[request.game](request.position or "", quick_wins=True)
    state = game.start
    for number, label in enumerate(map(str, request.moves)):
        if game.is_over(state):
            raise InputError(f"The game is over before the move {excerpt(label)}.", "moves", number)
        legal = {game.label(state, move): move for move in game.moves(state)}
        if label not in legal:
            message = f"{excerpt(label)} is not a legal move here. The legal moves are {', '.join(legal)}."
            raise InputError(message, "moves", number)
        state = game.play(state, legal[label])

    shown = (request.game, game.write(state), game.board(state), game.players)
    if not game.is_over(state):
        turn = game.turn(state)
        moves = [game.view(state, move) for move in game.moves(state)]
        return Position(*shown, turn, "playing", None, f"{getattr(game.players, turn)} to move", moves)
    if game.utility(state) == 0:
        return Position(*shown, None, "drawn", None, "Game over: a draw", [])
    winner: Turn = "max" if game.utility(state) > 0 else "min"
    return Position(*shown, None, "won", winner, f"Game over: {getattr(game.players, winner)} has won", [])
