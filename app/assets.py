"""Where templates/ and static/ are: inside this package in a wheel, and beside it in a checkout."""

from pathlib import Path

PACKAGE = Path(__file__).parent
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
