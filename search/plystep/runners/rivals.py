"""The searches that another can be compared with."""

from typing import NamedTuple

from plystep.registry import ALPHA_BETA, MAXN, MINIMAX, SEARCHES
from plystep.runners.conventions import PRESETS


class Choice(NamedTuple):
    """Some fields of a request, under a title."""

    title: str
    fields: dict[str, object]


CONVENTIONS = {name: Choice(each.title, {"preset": name, **each.fields}) for name, each in PRESETS.items()}
ORDERS = {
    "given": "given order",
    "reversed": "reversed order",
    "heuristic": "heuristic order",
    "best": "best move first",
    "worst": "worst move first",
    "fewest": "fewest leaves",
}
# What links call a convention to compare with, where that is not its name.
LINKED_AS = {"aima3": "aima"}


def rivals() -> dict[str, Choice]:
    """What a search can be compared with: the fields that the second run changes. Links hold the keys."""
    searches = {
        name: Choice(search.title, {"algorithm": name}) for name, search in SEARCHES.items() if search != MAXN
    }
    searches[MINIMAX.name].fields["table"] = False  # as a baseline, it reads every leaf
    return {
        **searches,
        **{
            order: Choice(f"{ALPHA_BETA.title}, {title}", {"algorithm": ALPHA_BETA.name, "order": order})
            for order, title in ORDERS.items()
        },
        **{
            LINKED_AS.get(key, key): Choice(title, {"algorithm": ALPHA_BETA.name, **fields})
            for key, (title, fields) in CONVENTIONS.items()
        },
        "table": Choice("With a table", {"table": True}),
        "no-table": Choice("Without a table", {"table": False}),
    }
