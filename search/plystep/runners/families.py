"""What each family of algorithms is asked, and what it replies."""

from typing import Any, NamedTuple

from plystep.bandits.request import BanditRequest
from plystep.bandits.trace import BanditTrace, Choose, Pull
from plystep.errors import InputError
from plystep.learning.request import LearningRequest
from plystep.learning.trace import Bellman, Learn, LearningTrace
from plystep.registry import ALGORITHMS, Family
from plystep.runners.request import SearchRequest
from plystep.trace.events import DEPTH_FIRST_EVENTS, MCTS_EVENTS, Event
from plystep.trace.trace import SearchTrace, Trace

AnyRequest = SearchRequest | BanditRequest | LearningRequest


class Models(NamedTuple):
    request: type[AnyRequest]
    trace: type[Trace[Any, Any]]
    events: tuple[type[Event], ...]


FAMILIES: dict[Family, Models] = {
    "depth-first": Models(SearchRequest, SearchTrace, DEPTH_FIRST_EVENTS),
    "sampling": Models(SearchRequest, SearchTrace, MCTS_EVENTS),
    "bandit": Models(BanditRequest, BanditTrace, (Choose, Pull)),
    "learning": Models(LearningRequest, LearningTrace, (Bellman, Learn)),
}


def models_of(algorithm: object) -> Models:
    if not isinstance(algorithm, str) or algorithm not in ALGORITHMS:
        raise InputError(f"The algorithm is one of {', '.join(ALGORITHMS)}.", "algorithm")
    return FAMILIES[ALGORITHMS[algorithm].family]
