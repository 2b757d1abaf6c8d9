"""The ready-made choices in the pages' menus."""

from typing import NamedTuple

from plystep.bandits.request import PolicyName
from plystep.registry import ALGORITHMS, ALPHA_BETA, DEFAULT, MINIMAX, SEARCHES


class Preset(NamedTuple):
    """Some fields of a request, under a title."""

    title: str
    fields: dict[str, object]


CONVENTIONS = {
    "default": Preset(
        "Cut when α ≥ β, fail-soft", {"cutoff": ">=", "returns": "fail-soft", "update_first": True}
    ),
    "aima": Preset("Russell & Norvig", {"cutoff": ">=", "returns": "fail-soft", "update_first": False}),
    "cs188": Preset(
        "Berkeley CS188 projects", {"cutoff": ">", "returns": "fail-soft", "update_first": False}
    ),
    "fail-hard": Preset("Fail-hard", {"cutoff": ">=", "returns": "fail-hard", "update_first": True}),
}

POLICIES: dict[PolicyName, str] = {
    "ucb1": "UCB1",
    "thompson": "Thompson",
    "epsilon-greedy": "ε-greedy",
    "greedy": "Greedy",
    "first-round": "First round",
    "rotation": "Rotation",
}


def rivals() -> dict[str, Preset]:
    """What a search can be compared with: the fields that the second run changes. Links hold the keys."""
    searches = {name: Preset(search.title, {"algorithm": name}) for name, search in SEARCHES.items()}
    searches[MINIMAX.name].fields["table"] = False  # as a baseline, it reads every leaf
    return {
        **searches,
        **{
            order: Preset(
                f"{ALPHA_BETA.title}, {order} order", {"algorithm": ALPHA_BETA.name, "order": order}
            )
            for order in ("given", "reversed", "heuristic", "best", "worst")
        },
        **{
            key: Preset(title, {"algorithm": ALPHA_BETA.name, **fields})
            for key, (title, fields) in CONVENTIONS.items()
        },
        "table": Preset("With a table", {"table": True}),
        "no-table": Preset("Without a table", {"table": False}),
    }


def catalogue() -> dict[str, object]:
    """What the pages' scripts know of the algorithms: `Catalogue` in static/js/types.d.ts."""
    return {
        "algorithms": [
            {"name": each.name, "family": each.family, "options": sorted(each.options)}
            for each in ALGORITHMS.values()
        ],
        "default": DEFAULT.name,
        "titles": {name: each.title for name, each in ALGORITHMS.items()} | POLICIES,
        "rivals": [
            {"key": key, "title": title, "changes": fields} for key, (title, fields) in rivals().items()
        ],
    }
