"""Game-tree search that records every step. Start with `run`."""

from search.dispatch import run
from search.errors import InputError
from search.limits import Limits
from search.trace import Trace

__all__ = ["InputError", "Limits", "Trace", "run"]
