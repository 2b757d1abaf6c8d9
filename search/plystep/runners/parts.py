"""What every search that comes in parts shares: how long a part is, and the outline that its reply carries.

The server stores nothing, so what one part finds out travels to the client and back.
"""

import json
from typing import Any, NamedTuple
from zlib import crc32

from plystep.errors import InputError
from plystep.limits import Limits
from plystep.runners.loading import read_as
from plystep.runners.request import SearchRequest
from plystep.runners.subject import Subject
from plystep.trace.results import Result
from plystep.values import to_json

# At the fastest playback a stretch lasts 20 seconds. A slow game's nodes are slow to describe too.
STRETCH, SLOW_STRETCH = 1_000, 300
# A stretch takes at most this share of the limit on events, since cuts list nodes that have no events.
LIMIT_SHARE = 20
# These say which part is wanted, and nothing about the search.
PART_FIELDS = {"around", "stretch", "outline", "open", "counts_folded"}


class Sizes(NamedTuple):
    """In steps."""

    whole: int  # the most in a search that comes whole
    stretch: int

    @property
    def lead(self) -> int:
        """How much of a stretch comes before the step that was asked for, for stepping back."""
        return self.stretch // 10


def sizes(subject: Subject, limits: Limits) -> Sizes:
    stretch = subject.request.stretch or (SLOW_STRETCH if subject.is_slow else STRETCH)
    most = limits.trace_events // subject.game.node_cost
    return Sizes(min(4 * stretch, most), max(1, min(stretch, most // LIMIT_SHARE)))


class Outline(NamedTuple):
    """`notes` are the algorithm's own, as plain JSON data."""

    result: Result
    notes: Any

    def written(self, request: SearchRequest) -> str:
        text = to_json(self).decode()
        return f"{_check(request, text)} {text}"


def outline_in(request: SearchRequest) -> Outline | None:
    if request.outline is None or request.around is None or request.counts_folded or not request.events:
        return None
    check, _, text = request.outline.partition(" ")
    if check != _check(request, text):
        raise InputError("This outline is damaged, or is another search’s. Leave it out.", "outline")
    result, notes = json.loads(text)
    return Outline(read_as(Result, result), notes)


def _check(request: SearchRequest, text: str) -> str:
    fields = [(name, value) for name, value in request if name not in PART_FIELDS]
    return f"{crc32(ascii((fields, text)).encode()):08x}"
