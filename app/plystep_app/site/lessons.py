"""The examples' replies, made while the site is built, so that nobody waits for Python to see a lesson."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from plystep.errors import InputError
from plystep.limits import Limits
from plystep.registry import ALGORITHMS, DEFAULT
from plystep.request import decode
from plystep.runners.dispatch import read_any_request
from plystep.runners.rivals import CONVENTIONS
from plystep.service.endpoints import answer
from plystep.values import to_json
from plystep_app.pages import PAGES, Page

PRACTICE = "/practice"
EVERY_OPTION = {option for algorithm in ALGORITHMS.values() for option in algorithm.options}
FAMILY_PAGES = {"bandit": "/bandits", "learning": "/learning"}


class Call(NamedTuple):
    path: str
    request: dict[str, Any]


def with_examples(folder: Path | None) -> dict[str, Page]:
    """The pages, with a course's saved requests in their menus, each under its file's name."""
    pages = {path: page._replace(examples=dict(page.examples)) for path, page in PAGES.items()}
    if folder is None:
        return pages
    files = sorted(
        file for file in folder.rglob("*") if file.suffix.lower() == ".json" and not file.name.startswith(".")
    )
    if not files:
        raise InputError(
            f"{folder} has no saved requests. They are the .json files that a page’s Save writes."
        )
    for file in files:
        try:
            fields: Any = decode(file.read_bytes())
            algorithm = ALGORITHMS[read_any_request(fields).algorithm]
        except InputError as error:
            raise InputError(f"{file}: {error}") from None
        # As a page would send it. With no algorithm named, the tree's text may choose any.
        unused = {"events"} | (EVERY_OPTION - algorithm.options if "algorithm" in fields else set())
        request = {
            field: value for field, value in fields.items() if field not in unused and value is not None
        }
        page = FAMILY_PAGES.get(algorithm.family, "/games" if "game" in request else "/")
        if file.parent != folder and file.parent.name.lower() == "practice" and page == "/":
            page = PRACTICE
        if file.stem in pages[page].examples and file.stem not in PAGES[page].examples:
            raise InputError(f"Two examples for one page are called “{file.stem}”. Rename {file}.")
        pages[page].examples[file.stem] = request
    return pages


def replies_for(path: str, page: Page, limits: Limits) -> Iterator[tuple[Call, bytes]]:
    for title, example in page.examples.items():
        for call in _calls(path, example):
            status, content, _ = answer(f"/{call.path}", to_json(call.request), limits)
            if status != 200:
                raise InputError(
                    f"The example “{title}” does not run: {json.loads(content)['detail'][0]['msg']}"
                )
            yield call, content


def _calls(path: str, example: dict[str, Any]) -> Iterator[Call]:
    """What a page asks when it opens an example. A test opens every one with Python out of reach."""
    preset = CONVENTIONS[example["preset"]].fields if "preset" in example else {}
    request, options = preset | example, ALGORITHMS[example.get("algorithm", DEFAULT.name)].options
    always = {"baselines": True} if "baselines" in options else {}
    always |= {"pause": True} if "tree" in request else {}
    in_parts = {"around": 0} if "around" in options and path != PRACTICE else {}
    yield Call("traces", always | request | {"events": True} | in_parts)
    if "game" in request:
        board = {field: request[field] for field in ("game", "position") if field in request}
        yield Call("positions", board | {"moves": []})
    if path == PRACTICE:
        yield Call("exercises/questions", {"request": request})
