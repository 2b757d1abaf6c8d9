"""Where templates/ and static/ are: inside this package in a wheel, and at the top of a checkout."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

PACKAGE = Path(__file__).parent
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parents[1]

JSDOC = re.compile(rb"/\*\*.*?\*/", re.S)

Files = dict[str, Callable[[], bytes]]


def files_in(folder: Path) -> Files:
    """For each file's path within the folder, a function that reads it."""
    return {file.relative_to(folder).as_posix(): file.read_bytes for file in folder.rglob("*.*")}


def static_files() -> Files:
    """Those in static/, and the one script that is written here."""
    files = files_in(ASSETS / "static")
    scripts = {name: partial(_without_jsdoc, read) for name, read in files.items() if name.endswith(".js")}
    return files | scripts | {"js/boards/views.js": _board_views}


def _without_jsdoc(read: Callable[[], bytes]) -> bytes:
    """It is for the type checker and the source's readers, and a sixth of a page's weight. Lines stay put."""
    return JSDOC.sub(lambda comment: b"\n" * comment[0].count(b"\n"), read())


def _board_views() -> bytes:
    """A script that lists the games with a view of their own, since a page cannot list a folder."""
    games = sorted(path.stem for path in (ASSETS / "static" / "js" / "boards" / "games").glob("*.js"))
    entries = "".join(f'  ["{game}", () => import("./games/{game}.js")],\n' for game in games)
    return f"export const VIEWS = new Map([\n{entries}]);\n".encode()
