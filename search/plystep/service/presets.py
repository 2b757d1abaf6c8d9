"""The ready-made choices in the pages' menus."""

from plystep.bandits.request import PolicyName
from plystep.registry import ALGORITHMS, DEFAULT
from plystep.runners.rivals import rivals

POLICIES: dict[PolicyName, str] = {
    "ucb1": "UCB1",
    "thompson": "Thompson",
    "epsilon-greedy": "ε-greedy",
    "greedy": "Greedy",
    "first-round": "First round",
    "rotation": "Rotation",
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
