"""A reply as it travels from a worker to the client, and the one shape that every refusal has."""

from typing import NamedTuple

from msgspec import Struct

from plystep.errors import Alternative, InputError
from plystep.values import to_json


class Reply(NamedTuple):
    status: int
    content: bytes
    gzipped: bool = False
    repeatable: bool = False
    """Whether the same request always gets this reply, however busy or slow the server is."""


class Fault(Struct, omit_defaults=True):
    """`loc` leads to the field at fault. `line` and `column`, from 1, point into pasted text."""

    type: str
    msg: str
    loc: list[str | int]
    line: int | None = None
    column: int | None = None
    alternatives: list[Alternative] = []


class Refusal(Struct):
    """Why a request was not served."""

    detail: list[Fault]


def refuse(status: int, *faults: Fault) -> Reply:
    return Reply(status, to_json(Refusal(list(faults))))


def refuse_input(status: int, error: InputError) -> Reply:
    loc = ["body", *error.loc]
    return refuse(
        status, Fault("value_error", error.message, loc, error.line, error.column, error.alternatives)
    )


def too_large(limit: int) -> Reply:
    return refuse_input(413, InputError(f"The request is larger than {limit:,} bytes, which is the limit."))


def too_slow(seconds: float) -> Reply:
    message = f"The search took more than {seconds:g} seconds, which is the limit."
    return refuse_input(422, InputError(f"{message} Try a smaller depth or fewer iterations."))


BUSY = refuse(503, Fault("busy", "The server is busy. Please try again.", []))
INTERRUPTED = refuse(503, Fault("interrupted", "The search was interrupted. Please try again.", []))
FAILED = refuse(
    500, Fault("bug", "Plystep has a bug that this request met. The server’s log says where.", [])
)
