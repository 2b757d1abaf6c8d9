"""The ready-made choices in the pages' menus."""

from plystep.registry import ALGORITHMS, DEFAULT, TITLES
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
