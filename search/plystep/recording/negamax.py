"""Turns a recorded search to negamax's form, in which every number is from the view of the player to move."""

from plystep.errors import InputError
from plystep.games.protocol import OPPONENT, Player
from plystep.trace.events import Backup, Evaluate, Event, Hit, Kind, Store, Update, Visit
from plystep.trace.nodes import Node
from plystep.values import tidy

MIRRORED: dict[str, Kind] = {"exact": "exact", "lower": "upper", "upper": "lower"}


def turn_to_movers_view(nodes: list[Node], events: list[Event]) -> None:
    movers: list[Player] = []
    for node in nodes:
        movers.append(
            ("min" if node.type == "min" else "max") if node.parent is None else OPPONENT[movers[node.parent]]
        )
        if node.type != movers[-1] and not node.terminal:
            raise InputError(
                "Negamax needs MAX and MIN to take turns, with no chance and no second move.", "form"
            )
        node.type = movers[-1]
    for event in events:
        step = event.line.partition(".")[2]
        if movers[event.node] == "min":
            _negate(event)
            step = ".".join(MIRRORED.get(word, word) for word in step.split("."))
        event.line = f"{movers[event.node]}.{step}"


def _negate(event: Event) -> None:
    if isinstance(event, Visit | Update) and event.alpha is not None and event.beta is not None:
        event.alpha, event.beta = tidy(-event.beta), tidy(-event.alpha)
    if isinstance(event, Update | Backup):
        event.low, event.high = tidy(-event.high), tidy(-event.low)
    if isinstance(event, Update | Backup | Hit | Store):
        event.kind = MIRRORED[event.kind]
    if isinstance(event, Evaluate) and event.features:
        event.features = [tidy(-feature) for feature in event.features]
    for field in ("value", "returned", "bound", "stored"):
        if (number := getattr(event, field, None)) is not None:
            setattr(event, field, tidy(-number))
