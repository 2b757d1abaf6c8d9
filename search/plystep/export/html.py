"""One HTML file with a trace and the player, which works from a disk with no server."""

import base64
import posixpath
import re
from pathlib import Path

from plystep.assets import ASSETS, board_views
from plystep.export.drawing import refuse_if_over
from plystep.trace.trace import SearchTrace

MOST_STEPS, MOST_BYTES = 150_000, 50_000_000
PLACEHOLDER = "@the-trace@"
ENTRY = "pages/embed.js"
# The path in `import … from "./a.js"`, in `import("./a.js")`, or in import(`./games/${name}.js`).
IMPORT = re.compile(r"""(^import\s[^;]*?from\s"|\bimport\(["`])(\.[^"`]+)""", re.M)
COMMENT = re.compile(r"/\*\*.*?\*/", re.S)  # its types name modules that are never run


def standalone_page(trace: SearchTrace) -> bytes:
    from jinja2 import Environment, FileSystemLoader  # the command line's other work need not wait for it

    refuse_if_over(len(trace.events), MOST_STEPS, "steps", "HTML file")
    # In JSON, "<" can only be inside a string, where this spelling cannot end the script element.
    data = trace.to_json().replace(b"<", b"\\u003c")
    refuse_if_over(len(data), MOST_BYTES, "bytes of trace", "HTML file")
    templates = Environment(loader=FileSystemLoader(ASSETS / "templates"), autoescape=True)
    templates.globals["board_views"] = board_views()
    page = templates.get_template("embed.html").render(
        trace=PLACEHOLDER,
        imports=_modules(ASSETS / "static" / "js"),
        read_style=lambda name: (ASSETS / "static" / "css" / f"{name}.css").read_text(encoding="utf-8"),
    )
    # The trace goes in as bytes: as text it could take four times the memory, in each of several copies.
    return page.encode().replace(PLACEHOLDER.encode(), data)


def _modules(folder: Path) -> dict[str, str]:
    """An import map. Modules do not load from a disk, and a data: URL has no folder for relative imports."""
    modules: dict[str, str] = {}

    def add(name: str) -> str:
        if "${" in name:
            for path in sorted((folder / name).parent.glob("*.js")):
                add(path.relative_to(folder).as_posix())
        elif f"plystep/{name}" not in modules:
            modules[f"plystep/{name}"] = ""
            source = IMPORT.sub(
                lambda found: f"{found[1]}{add(posixpath.normpath(posixpath.join(name, '..', found[2])))}",
                COMMENT.sub("", (folder / name).read_text(encoding="utf-8")),
            )
            modules[f"plystep/{name}"] = (
                "data:text/javascript;base64," + base64.b64encode(source.encode()).decode()
            )
        return f"plystep/{name}"

    add(ENTRY)
    return modules
