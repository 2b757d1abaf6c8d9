"""The files that a request can be exported as, from the API and the command line alike."""

from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple

from plystep.errors import InputError
from plystep.export.dot import dot
from plystep.export.drawing import View
from plystep.export.html import standalone_page
from plystep.export.latex import beamer, forest
from plystep.export.steps import as_csv, as_markdown
from plystep.limits import Limits
from plystep.registry import MINIMAX
from plystep.runners.dispatch import run_search
from plystep.runners.request import SearchRequest
from plystep.trace.trace import SearchTrace

Format = Literal["forest", "beamer", "dot", "csv", "markdown", "html"]


class Kind(NamedTuple):
    media_type: str
    extension: str


KINDS: dict[Format, Kind] = {
    "forest": Kind("application/x-tex", "tex"),
    "beamer": Kind("application/x-tex", "tex"),
    "dot": Kind("text/vnd.graphviz", "dot"),
    "csv": Kind("text/csv", "csv"),
    "markdown": Kind("text/markdown", "md"),
    "html": Kind("text/html", "html"),
}


def export(request: SearchRequest, limits: Limits, format: Format, view: View, step: int | None) -> bytes:
    """`view` and `step` choose what forest and DOT draw; the other formats have every step."""
    fields: dict[str, object] = {"events": True}
    if view == "blank" and format in ("forest", "dot"):
        # A worksheet has every node, and so cannot hint at what the search would skip.
        fields |= {"algorithm": MINIMAX.name, "table": False, "budget": None}
    return write(run_search(request.model_copy(update=fields), limits), format, view, step)


def write(trace: SearchTrace, format: Format, view: View = "key", step: int | None = None) -> bytes:
    if not trace.events:
        raise InputError(
            "This trace has only a result. Run it with events to draw it or list its steps.", "events"
        )
    if format in ("forest", "dot"):
        return (forest if format == "forest" else dot)(trace, view, step).encode()
    if format == "html":
        return standalone_page(trace)
    writers = {"beamer": beamer, "csv": as_csv, "markdown": as_markdown}
    return writers[format](trace).encode()


# For `trace.save`. A .tex file is the picture, not the slides.
BY_SUFFIX: dict[str, Callable[[SearchTrace], bytes]] = {
    f".{kind.extension}": partial(write, format=format)
    for format, kind in KINDS.items()
    if format != "beamer"
}
