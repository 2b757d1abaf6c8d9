"""The ready-made choices in the pages' menus."""

from plystep.registry import ALGORITHMS, ALPHA_BETA, DEFAULT, MAXN, MCTS, TITLES
from plystep.runners.rivals import rivals


def catalogue() -> dict[str, object]:
    """What the pages' scripts know of the algorithms: `Catalogue` in static/js/types.d.ts."""
    return {
        "algorithms": [
            {"name": each.name, "family": each.family, "options": sorted(each.options)}
            for each in ALGORITHMS.values()
        ],
        "default": DEFAULT.name,
        "titles": TITLES,
        "rivals": [
            {"key": key, "title": title, "changes": fields} for key, (title, fields) in rivals().items()
        ],
    }


# What each kind of question adds to a request for an exercise.
EXERCISE_KINDS: dict[str, dict[str, object]] = {
    "MAX at the root": {},
    "MIN at the root": {"root": "min"},
    "Chance nodes": {"chance": True},
    "Chance, with bounded leaves": {"algorithm": ALPHA_BETA.name, "bounded": True},
    "Three players": {"algorithm": MAXN.name},
    "MCTS from given counts": {"algorithm": MCTS.name},
}
