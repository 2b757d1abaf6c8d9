"""The files that a request can be exported as, from the API and the command line alike."""

from typing import Literal, NamedTuple

from plystep.export.dot import dot
from plystep.export.drawing import View
from plystep.export.html import standalone_page
from plystep.export.latex import beamer, forest
from plystep.export.steps import as_csv, as_markdown
from plystep.limits import Limits
from plystep.runners.dispatch import run_request
from plystep.runners.request import SearchRequest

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
        fields |= {"algorithm": "minimax", "table": False, "budget": None}
    trace = run_request(request.model_copy(update=fields), limits)
    if format in ("forest", "dot"):
        return (forest if format == "forest" else dot)(trace, view, step).encode()
    if format == "html":
        return standalone_page(trace)
    writers = {"beamer": beamer, "csv": as_csv, "markdown": as_markdown}
    return writers[format](trace).encode()
