"""The games that a request can name. Each module or package here that defines a BoardGame is one."""

import pkgutil
from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, Literal

from plystep.games.board_game import BoardGame

# Menus list these from the simplest up, and then any others.
MENU_ORDER = ("tictactoe", "connect4", "nim", "checkers", "backgammon", "chess")
OTHERS = sorted({module.name for module in pkgutil.iter_modules(__path__)} - set(MENU_ORDER))


@cache
def load(name: str) -> type[BoardGame[Any, Any]]:
    module = import_module(f"{__name__}.{name}")
    own = (each for each in vars(module).values() if getattr(each, "__module__", None) == module.__name__)
    (game,) = (each for each in own if isinstance(each, type) and issubclass(each, BoardGame))
    return game


class Games(Mapping[str, type[BoardGame[Any, Any]]]):
    """A game is imported when it is first asked for, so that a pasted tree does not wait for chess."""

    names = (*MENU_ORDER, *OTHERS)

    def __getitem__(self, name: str) -> type[BoardGame[Any, Any]]:
        if name not in self.names:
            raise KeyError(name)
        return load(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    def __len__(self) -> int:
        return len(self.names)


GAMES = Games()


# The type of a request's `game`. Games are found at run time, so a type checker is told only `str`.
if TYPE_CHECKING:
    GameName = str
else:
    GameName = Literal[tuple(GAMES)]
