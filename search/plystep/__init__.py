"""Game-tree search that records every step. Start with `run`."""

from plystep.errors import InputError
from plystep.limits import Limits
from plystep.runners.dispatch import run
from plystep.trace.trace import Trace

__all__ = ["InputError", "Limits", "Trace", "run"]
