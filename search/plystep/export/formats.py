"""The files that a request can be exported as, from the API and the command line alike."""

from bisect import bisect
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, Literal, NamedTuple

from plystep.errors import InputError, excerpt
from plystep.export.dot import dot
from plystep.export.html import MOST_STEPS, standalone_page
from plystep.export.latex import beamer, forest
from plystep.export.options import CHOICE_WORDS, Choice, ExportOptions, Material
from plystep.export.steps import as_csv, as_markdown
from plystep.export.task import task
from plystep.limits import Limits
from plystep.registry import MINIMAX, SEARCHES
from plystep.runners.dispatch import run_search
from plystep.runners.request import SearchRequest
from plystep.runners.rivals import rivals
from plystep.trace.parts import Part
from plystep.trace.trace import SearchTrace

Format = Literal["forest", "beamer", "dot", "csv", "markdown", "html"]
Runner = Callable[[SearchRequest, Limits], Any]


class Kind(NamedTuple):
    media_type: str
    extension: str
    writer: Callable[[Material], str | bytes]
    choices: tuple[Choice, ...]  # what the writer can be asked for; anything else is refused


KINDS: dict[Format, Kind] = {
    "forest": Kind("application/x-tex", "tex", forest, ("blank", "step")),
    "beamer": Kind("application/x-tex", "tex", beamer, ("blank", "step", "key_steps")),
    "dot": Kind("text/vnd.graphviz", "dot", dot, ("blank", "step")),
    "csv": Kind("text/csv", "csv", as_csv, ("key_steps",)),
    "markdown": Kind("text/markdown", "md", as_markdown, ("key_steps",)),
    "html": Kind("text/html", "html", standalone_page, ("step", "against")),
}


def export(
    request: SearchRequest, limits: Limits, format: Format, options: ExportOptions, run: Runner = run_search
) -> tuple[bytes, SearchTrace]:
    """The file, and the search that it shows."""
    choice = options.choice()
    _refuse_unless_shown(format, choice)
    _refuse_unless_shown(format, "against" if options.against else None)
    recorded = request.model_copy(update={"events": True} | _part_to_show(request, options))
    trace = _uncut(recorded, limits, run) if choice == "blank" else run(recorded, limits)
    if trace.part and format != "html":  # only the player counts the steps of the whole search
        options = options.model_copy(update={"step": _step_in_part(trace.part)})
    asked = task(request, trace) if choice == "blank" else ""
    rival = _second_run(recorded, options.against, limits, run) if options.against else None
    return _write(Material(trace, options, asked, rival), format), trace


def _part_to_show(request: SearchRequest, options: ExportOptions) -> dict[str, object]:
    """With `around`, the step counts as in the whole search. A file cannot ask for more, so it gets much."""
    # At its start, a depth-first search is best shown by its top plies.
    is_top = options.step == 0 and not (SEARCHES[request.algorithm].samples or options.against)
    around = None if request.around is None or is_top else options.step
    return {"around": around, "stretch": MOST_STEPS // (8 if options.against else 4), "outline": None}


def _step_in_part(part: Part) -> int:
    return len(part.steps) + 1 if part.around == part.end else bisect(part.steps, part.around)


def _uncut(request: SearchRequest, limits: Limits, run: Runner) -> SearchTrace:
    """A worksheet has every node, and so cannot hint at what the search would skip."""
    if request.tree is not None:
        with suppress(InputError):  # tuples and counts mean something only to their own algorithms
            own: SearchTrace = run(request.model_copy(update={"pause": True}), limits)
            if own.result.utilities or own.result.root_for:
                return own
    fields = {"algorithm": MINIMAX.name, "table": False, "budget": None, "form": "minimax"}
    trace: SearchTrace = run(request.model_copy(update=fields), limits)
    return trace


def _refuse_unless_shown(format: Format, choice: Choice | None) -> None:
    if choice and choice not in KINDS[format].choices:
        *others, last = (name for name, kind in KINDS.items() if choice in kind.choices)
        formats = f"{', '.join(others)} or {last}" if others else last
        raise InputError(f"The {format} format cannot show {CHOICE_WORDS[choice]}. Use {formats}.")


def _second_run(request: SearchRequest, key: str, limits: Limits, run: Runner) -> tuple[str, SearchTrace]:
    if key not in rivals():
        raise InputError(
            f"{excerpt(key)} is not a run to compare with. Use {', '.join(rivals())}.", "against"
        )
    title, changes = rivals()[key]
    given = {field: getattr(request, field) for field in request.model_fields_set}
    return title, run(
        request.read(given | changes | {"open": [], "baselines": False, "events": True}),
        limits,
    )


def _write(material: Material, format: Format) -> bytes:
    if not material.trace.events:
        raise InputError(
            "This trace has only a result. Run it with events to draw it or list its steps.", "events"
        )
    content = KINDS[format].writer(material)
    return content.encode() if isinstance(content, str) else content


def _saved(trace: SearchTrace, format: Format) -> bytes:
    return _write(Material(trace), format)


# For `trace.save`. A .tex file is the picture, not the slides.
BY_SUFFIX: dict[str, Callable[[SearchTrace], bytes]] = {
    f".{kind.extension}": partial(_saved, format=format)
    for format, kind in KINDS.items()
    if format != "beamer"
}
