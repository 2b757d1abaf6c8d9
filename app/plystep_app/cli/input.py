"""Builds a request from the command line: a page's input or a saved request, with options laid over it."""

import os.path
import re
from pathlib import Path
from typing import Any

from plystep.errors import InputError, excerpt
from plystep.games.builtin import GAMES
from plystep.registry import ALGORITHMS, DEFAULT
from plystep.request import decode
from plystep.runners.dispatch import read_any_request, run_request
from plystep.runners.families import models_of
from plystep.runners.request import SearchRequest
from plystep_app.cli.assignments import Assignment, assign, unquoted
from plystep_app.cli.files import read_text, refuse_to_overwrite
from plystep_app.cli.messages import note
from plystep_app.cli.stdin import state_of_stdin

LOOKS_LIKE_A_FILE = re.compile(r"[\w .:~/\\-]*\.[A-Za-z]\w*")
# Positions such as XX./OO./..X and 1.e4 look like files too.
LOOKS_LIKE_A_GAME_FILE = re.compile(r".*\.(txt|json|csv|pgn|fen|epd)", re.I)
# How long a command that could do without input waits for a pipe's first byte.
PATIENCE_SECONDS = 2
# The inputs that have no default, and what to say if one is missing.
NEEDED = {
    "tree": 'Give a tree, a file or --game. For example: plystep trace "[[3,5],[2,9]]" --text',
    "arms": 'Give the arms, or a file. For example: plystep trace "0.3 0.8" -a bandit --text',
}
Fields = dict[str, Any]


def request_fields(source: str | None, options: Fields, settings: list[str], out: Path | None) -> Fields:
    options = {field: value for field, value in options.items() if value is not None}
    assignments = [Assignment(field, [], unquoted(str(value))) for field, value in options.items()]
    assignments += map(Assignment.read, settings)
    files = [each.file for each in assignments if each.file]
    refuse_to_overwrite([*files, source or ""], out)
    if [source, *files].count("-") > 1:
        raise InputError("Standard input can be read only once. Give the other input as a file.")

    given = {each.field: each.text for each in assignments}
    wanted = [field for field in _inputs(given) if field not in given]
    text = None if source is None else _source_text(unquoted(source), "game" in given)
    if "-" not in (source, *files):
        if text is None and wanted:
            text = _piped_text(wanted)
        elif state_of_stdin() == "text":  # it is left where it is, since it may belong to a shell's loop
            note("standard input is not read, since the arguments give all the input.")

    saved = None if text is None else _saved_request(text, given)
    model = models_of(((saved or {}) | given).get("algorithm", DEFAULT.name)).request
    fields = assign(saved or {}, assignments, model)
    if text is None or saved is not None:
        return fields
    return fields | {_field_for(text, wanted, fields): text}


def _inputs(given: Fields) -> list[str]:
    """The fields that a page's text could be meant for."""
    options = ALGORITHMS.get(given.get("algorithm", ""), DEFAULT).options
    world = given.get("world", "grid")
    applies = {
        "tree": "game" not in given,
        "position": "game" in given,
        "arms": True,
        "grid": world == "grid",
        "transitions": world not in GAMES,
    }
    return [field for field in applies if applies[field] and field in options]


def _source_text(source: str, in_a_game: bool) -> str:
    file_name = LOOKS_LIKE_A_GAME_FILE if in_a_game else LOOKS_LIKE_A_FILE
    # Unlike Path.exists, this accepts a tree too long to be a file name.
    is_file = source == "-" or os.path.exists(source) or file_name.fullmatch(source)  # noqa: PTH110
    return read_text(source) if is_file else source


def _piped_text(wanted: list[str]) -> str | None:
    """Scripts and CI often leave a pipe open, so only input that is needed is awaited for ever."""
    if wanted[0] in NEEDED:
        if state_of_stdin() == "nothing":
            raise InputError(NEEDED[wanted[0]])
        return read_text("-")
    state = state_of_stdin(PATIENCE_SECONDS)
    if state == "idle":
        note(
            f"no {' or '.join(wanted)} came on standard input in {PATIENCE_SECONDS} seconds, so it is not "
            "read. To wait for it, give - as the source."
        )
    text = read_text("-") if state == "text" else ""
    return text if text.strip() else None


def _saved_request(text: str, given: Fields) -> Fields | None:
    try:
        fields = decode(text)
    except InputError:
        return None
    if not isinstance(fields, dict):
        return None
    if "algorithm" in fields or "game" in fields:
        return fields
    if "tree" in _inputs(given):
        return fields if _has_options(fields) else None
    known = models_of(given.get("algorithm", DEFAULT.name)).request.model_fields
    return fields if any(field in known for field in fields) else None


def _has_options(fields: Fields) -> bool:
    """A wrapper's root and depth belong to its tree, and are read with it."""
    others = set(SearchRequest.model_fields) - {"tree", "root", "depth"}
    return "tree" in fields and (isinstance(fields["tree"], str) or not others.isdisjoint(fields))


def _field_for(text: str, wanted: list[str], fields: Fields) -> str:
    """A learner takes a grid or transitions. The text is whichever of them it reads as."""
    if not wanted:
        raise InputError(f"The options leave nothing to read from {excerpt(text.strip())}. Give input once.")
    if len(wanted) == 1:
        return wanted[0]
    faults = {field: _fault_in(field, text, fields) for field in wanted}
    readable = [field for field in wanted if faults[field] is None]
    if len(readable) == 1:
        note(f"read as {readable[0]}.")
        return readable[0]
    if readable:
        ways = " or ".join(f"-s {field}=@FILE" for field in readable)
        raise InputError(f"This input reads as {' and as '.join(readable)}. Say which, with {ways}.")
    reasons = "".join(f"\n  As {field}: {fault}" for field, fault in faults.items())
    raise InputError(f"This input cannot be read.{reasons}")


def _fault_in(field: str, text: str, fields: Fields) -> InputError | None:
    """Found by a run of one episode, without the options, which might hide or add one."""
    trial = {name: fields[name] for name in ("algorithm", "world") if name in fields}
    try:
        run_request(read_any_request(trial | {field: text, "episodes": 1, "events": False}))
    except InputError as error:
        return error
    return None
