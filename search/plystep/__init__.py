"""Game-tree search that records every step. Start with `run`."""

from plystep.errors import InputError
from plystep.games.protocol import Game
from plystep.library import load, run
from plystep.limits import Limits
from plystep.trace.trace import Trace

__all__ = ["Game", "InputError", "Limits", "Trace", "load", "run"]
