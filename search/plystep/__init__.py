"""Game-tree search that records every step. Start with `run`, or with `check` for a search of your own."""

from plystep.errors import InputError
from plystep.games.protocol import Game
from plystep.library import export_as, grade, load, make_exercise, questions, run
from plystep.limits import Limits
from plystep.own.checking.check import check
from plystep.own.games.rules import Rules
from plystep.own.report import Report
from plystep.own.watching.watch import watch
from plystep.trace.trace import Trace

__all__ = [
    "Game",
    "InputError",
    "Limits",
    "Report",
    "Rules",
    "Trace",
    "check",
    "export_as",
    "grade",
    "load",
    "make_exercise",
    "questions",
    "run",
    "watch",
]
