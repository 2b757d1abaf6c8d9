"""Builds a request from the command line: a source, with options laid over it."""

import os.path
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from plystep.errors import InputError, excerpt
from plystep.registry import of_family
from plystep.request import decode
from plystep.runners.request import SearchRequest

LOOKS_LIKE_A_FILE = re.compile(r"[\w .:~/\\-]*\.[A-Za-z]\w*")


def request_fields(source: str | None, options: dict[str, Any], assignments: list[str]) -> dict[str, Any]:
    given = {field: value for field, value in options.items() if value is not None}
    given |= dict(map(assignment, assignments))
    has_subject = given.get("algorithm") in of_family("learning") or not given.keys().isdisjoint(
        ("game", "tree", "arms")
    )
    if source is None and has_subject:
        return given
    return _fields(_text(source or "-")) | given


def assignment(text: str) -> tuple[str, object]:
    field, equals, value = text.partition("=")
    if not equals:
        raise InputError(f"--set takes FIELD=VALUE, such as root=min, and not {excerpt(text)}.")
    return field, decode(value) if field in ("open", "weights", "compare", "mine", "initial") else value


def _text(source: str) -> str:
    if source == "-" and sys.stdin.isatty():
        raise InputError("Give a tree, a file or --game. For example: plystep trace '[[3,5],[2,9]]' --text")
    # Unlike Path.exists, this accepts a tree too long to be a file name.
    if source != "-" and not os.path.exists(source) and not LOOKS_LIKE_A_FILE.fullmatch(source):  # noqa: PTH110
        return source
    try:
        return (sys.stdin.buffer.read() if source == "-" else Path(source).read_bytes()).decode("utf-8-sig")
    except OSError as error:
        raise InputError(f"Cannot read {source}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise InputError("The input is not UTF-8 text. Save it as UTF-8, and try again.") from None


def _fields(text: str) -> dict[str, Any]:
    """The text as a request if it is one, and otherwise as a request's tree."""
    with suppress(InputError):
        fields = decode(text)
        if isinstance(fields, dict) and ("algorithm" in fields or "game" in fields or _has_options(fields)):
            return fields
    return {"tree": text}


def _has_options(fields: dict[str, Any]) -> bool:
    """A wrapper's root and depth belong to its tree, and are read with it."""
    others = set(SearchRequest.model_fields) - {"tree", "root", "depth"}
    return "tree" in fields and (isinstance(fields["tree"], str) or not others.isdisjoint(fields))
