"""The games that a request can name."""

from typing import Any

from search.board_game import BoardGame
from search.games.chess import Chess
from search.games.connect4 import ConnectFour
from search.games.nim import Nim
from search.games.tictactoe import TicTacToe

GAMES: dict[str, type[BoardGame[Any, Any]]] = {
    "tictactoe": TicTacToe,
    "connect4": ConnectFour,
    "nim": Nim,
    "chess": Chess,
}
