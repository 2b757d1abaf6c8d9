"""The games that a request can name."""

from typing import Any

from search.game import BoardGame
from search.games.tictactoe import TicTacToe

GAMES: dict[str, type[BoardGame[Any, Any]]] = {"tictactoe": TicTacToe}
