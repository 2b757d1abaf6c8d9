"""Requests from Python, whose fields may hold any objects."""

from typing import Any

from plystep.errors import InputError
from plystep.limits import Limits
from plystep.own.data import as_data
from plystep.own.games.runner import OwnRequest, run_own_game
from plystep.runners.dispatch import read_any_request, run_request
from plystep.runners.families import AnyRequest
from plystep.runners.request import SearchRequest
from plystep.trace.trace import Trace

OBJECTS = ("game", "state", "evaluate")


def read_request(fields: dict[str, Any], limits: Limits) -> AnyRequest:
    objects = {name: fields[name] for name in OBJECTS if fields.get(name) is not None}
    data = as_data({name: value for name, value in fields.items() if name not in OBJECTS}, limits)
    if not isinstance(objects.get("game", ""), str):
        return OwnRequest.read(data | objects)
    if "evaluate" in objects:
        message = (
            "“evaluate” is for a game of your own. A built-in game takes weights, and a tree has values."
        )
        raise InputError(message, "evaluate")
    if "state" in objects:
        if "position" in data:
            raise InputError("Give either a state or a position, not both.", "state")
        state = as_data(objects.pop("state"), limits)
        data["position"] = state if isinstance(state, str) else repr(state)
    return read_any_request(data | objects)


def run_any(request: AnyRequest, limits: Limits) -> Trace[Any, Any]:
    return run_own_game(request, limits) if isinstance(request, OwnRequest) else run_request(request, limits)


def searchable(request: AnyRequest) -> SearchRequest:
    if not isinstance(request, SearchRequest):
        raise InputError("Only a search of a tree or a game can be exported.", "algorithm")
    return request
