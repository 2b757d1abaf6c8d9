"""Where templates/ and static/ are: inside this package in a wheel, and at the top of a checkout."""

from pathlib import Path

PACKAGE = Path(__file__).parent
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parents[1]


def board_views() -> list[str]:
    """The games that have a view of their own. A page cannot list a folder, so it is told."""
    return sorted(path.stem for path in (ASSETS / "static" / "js" / "boards" / "games").glob("*.js"))
