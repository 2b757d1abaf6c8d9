"""`-s FIELD=VALUE`. The request's model says what kind of value each field takes."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple, get_origin

from pydantic import TypeAdapter, ValidationError

from plystep.errors import InputError, excerpt
from plystep.request import Request, decode
from plystep_app.cli.files import read_text


class Assignment(NamedTuple):
    field: str
    keys: list[str]  # in `weights.centre=2`, the way into the field's object
    text: str

    @classmethod
    def read(cls, argument: str) -> "Assignment":
        name, equals, text = unquoted(argument).partition("=")
        if not equals:
            raise InputError(f"--set takes FIELD=VALUE, such as root=min, and not {excerpt(argument)}.")
        field, *keys = name.split(".")
        return cls(field, keys, unquoted(text))

    @property
    def file(self) -> str | None:
        return self.text[1:] if self.text.startswith("@") else None


def unquoted(argument: str) -> str:
    """Windows cmd passes on the single quotes that other shells remove."""
    return re.sub(r"\A'([^']*)'\Z", r"\1", argument)


def assign(fields: dict[str, Any], assignments: Iterable[Assignment], model: type[Request]) -> dict[str, Any]:
    for each in assignments:
        text = read_text(each.file) if each.file else each.text
        value = text if each.keys else _value(text, each.field, model)
        fields = _with_entry(fields, [each.field, *each.keys], value)
    return fields


def _with_entry(entries: object, keys: list[str], value: object) -> dict[str, Any]:
    known, (key, *deeper) = entries if isinstance(entries, dict) else {}, keys
    return known | {key: _with_entry(known.get(key), deeper, value) if deeper else value}


def _value(text: str, field: str, model: type[Request]) -> object:
    """A value that fits no reading stays as it is, for the request to refuse in its own words."""
    if field not in model.model_fields or field == "tree":  # JSON is one of a tree's notations already
        return text
    kind: Any = model.model_fields[field].annotation
    if kind is not Any:
        with suppress(ValidationError):
            return TypeAdapter(kind).validate_python(text)
    with suppress(InputError):
        data = decode(text)
        if data is None or isinstance(data, list | dict):
            return data
    if get_origin(kind) is list:  # this spelling needs no quotes, which each shell escapes in its own way
        return re.findall(r"[^\s,]+", text.removeprefix("[").removesuffix("]"))
    if get_origin(kind) is dict:
        raise InputError(f"{field} takes a JSON object, or one entry at a time: -s {field}.NAME=VALUE.")
    return text
