"""Shows a trace from Python: in a notebook's cell, or in a browser."""

import html
import tempfile
from pathlib import Path
from typing import Any

from plystep.errors import InputError
from plystep.export.html import MOST_STEPS, Rival, player_page
from plystep.trace.abridging import abridged
from plystep.trace.trace import Trace

# With the player's own code, and the notebook's escaping, a cell then stays under 2 MB.
CELL_BYTES = 1_200_000
BROWSER_BYTES = 60 * MOST_STEPS
FRAME = (
    "title='Plystep' sandbox='allow-scripts' "
    "style='width:100%;height:600px;border:1px solid #8886;border-radius:6px;box-sizing:border-box'"
)


def cell(words: str, trace: Trace[Any, Any], step: int = 0, rival: Rival | None = None) -> str:
    """The player has a frame to itself. Where a notebook is not trusted to run it, the words remain."""
    text = f'<pre style="white-space:pre-wrap">{html.escape(words)}</pre>'
    trace, step = abridged(trace, CELL_BYTES, step)
    if not trace.events:
        return text
    # Single quotes, since the trace is full of double ones.
    source = player_page(trace, step, rival).decode().replace("&", "&amp;").replace("'", "&#39;")
    return f"{text}<iframe {FRAME} srcdoc='{source}'></iframe>"


def page(trace: Trace[Any, Any], step: int = 0, rival: Rival | None = None) -> bytes:
    if not trace.events:
        raise InputError("This trace has only a result. Run it with events to show it.", "events")
    return player_page(*abridged(trace, BROWSER_BYTES, step), rival)


def open_in_browser(trace: Trace[Any, Any], step: int = 0, rival: Rival | None = None) -> Path:
    """The file is left in the temporary folder, since a script may end before the browser has read it."""
    import webbrowser

    content = page(trace, step, rival)
    with tempfile.NamedTemporaryFile(prefix="plystep-", suffix=".html", delete=False) as file:
        file.write(content)
    if not webbrowser.open((path := Path(file.name)).as_uri()):
        print(f"No browser was found. Open {path} in one.")
    return path
