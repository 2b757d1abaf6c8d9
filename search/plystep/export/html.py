"""One HTML file with a trace and the player, which works from a disk with no server."""

import base64
import posixpath
import re
from typing import Any

from plystep.assets import ASSETS, static_files
from plystep.export.drawing import refuse_if_over
from plystep.export.options import Material
from plystep.registry import TITLES
from plystep.trace.snapshot import last_step
from plystep.trace.trace import Trace

MOST_STEPS, MOST_BYTES = 150_000, 50_000_000
PLACEHOLDER = "@the-trace@"
ENTRY = "pages/exported.js"
# The path in `import … from "./a.js"`, or in `import("./a.js")`.
IMPORT = re.compile(r'(^import\s[^;]*?from\s"|\bimport\(")(\.[^"]+)', re.M)
STYLE_IMPORT = re.compile(r'@import "([^"]+)";')

# A second run, after the titles of the first and of itself.
Rival = tuple[str, str, Trace[Any, Any]]


def standalone_page(material: Material) -> bytes:
    trace, (title, second) = material.trace, material.rival or ("", None)
    runs = [trace, second] if second else [trace]
    refuse_if_over(sum(len(run.events) for run in runs), MOST_STEPS, "steps", "HTML file")
    step = material.options.step_up_to(max(run.part.end if run.part else last_step(run) for run in runs))
    return player_page(trace, step, (trace.method.title, title, second) if second else None)


def player_page(trace: Trace[Any, Any], step: int, rival: Rival | None) -> bytes:
    from jinja2 import Environment, FileSystemLoader  # the command line's other work need not wait for it

    title, rival_title, second = rival or (trace.method.title, None, None)
    runs = [trace, second] if second else [trace]
    view = {"step": step, "titles": TITLES | {trace.algorithm: title}, "rivalTitle": rival_title}
    # In JSON, "<" can only be inside a string, where this spelling cannot end the script element.
    data = (b"[%b]" % b",".join(run.to_json() for run in runs)).replace(b"<", b"\\u003c")
    refuse_if_over(len(data), MOST_BYTES, "bytes of trace", "HTML file")
    templates = Environment(loader=FileSystemLoader(ASSETS / "templates"), autoescape=True)
    page = templates.get_template("exported.html").render(
        traces=PLACEHOLDER, view=view, imports=import_map(ENTRY), css=player_css()
    )
    # The trace goes in as bytes: as text it could take four times the memory, in each of several copies.
    return page.encode().replace(PLACEHOLDER.encode(), data)


def player_css() -> str:
    """player.css, with the sheets that it imports written in."""
    files = static_files()
    return STYLE_IMPORT.sub(
        lambda found: files[f"css/{found[1]}"]().decode(), files["css/player.css"]().decode()
    )


def import_map(entry: str) -> dict[str, str]:
    """This script and all that it imports, each as a data: URL under the name "plystep/its/path.js".

    Browsers load no modules from a disk. Imports are renamed, as a data: URL has no folder to be relative to.
    """
    files = static_files()
    modules: dict[str, str] = {}

    def add(name: str) -> str:
        if f"plystep/{name}" not in modules:
            modules[f"plystep/{name}"] = ""
            source = IMPORT.sub(
                lambda found: f"{found[1]}{add(posixpath.normpath(posixpath.join(name, '..', found[2])))}",
                files[f"js/{name}"]().decode(),
            )
            modules[f"plystep/{name}"] = (
                "data:text/javascript;base64," + base64.b64encode(source.encode()).decode()
            )
        return f"plystep/{name}"

    add(entry)
    return modules
