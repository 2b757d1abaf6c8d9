"""Parses bracketed text into lists, dicts, strings and numbers that remember where they stood."""

import json
import re
from contextlib import suppress
from functools import cache
from importlib.resources import files
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedToken

from search.errors import InputError, excerpt
from search.games.tree import too_deep, too_many_nodes
from search.limits import Limits
from search.notation.noise import STRING
from search.notation.numbers import NUMBER, read_number

CLOSER = {"[": "]", "(": ")", "{": "}"}
BRACKET = re.compile(rf"{STRING}|[\[\](){{}}]")
TOKEN = re.compile(r"\w+|[,:]")
MOST_TOKENS_PER_NODE = 24


class Number(float):
    at: int


class Text(str):
    at: int


class Items(list[Any]):
    at: int


class Fields(dict[Any, Any]):
    at: int


def place(data: object) -> int | None:
    """Where `data` starts in the text. Data that arrived as JSON has no place."""
    return getattr(data, "at", None)


def _at(data: Any, token: Token) -> Any:
    data.at = token.start_pos
    return data


class _Build(Transformer[Token, Any]):
    def start(self, parts: list[Any]) -> Any:
        return parts[0]

    def number(self, parts: list[Token]) -> Any:
        return _at(Number(read_number(parts[0].value, parts[0].start_pos) or 0), parts[0])

    def string(self, parts: list[Token]) -> Any:
        return _at(Text(unquote(parts[0])), parts[0])

    def word(self, parts: list[Token]) -> Any:
        return None if parts[0].lower() in ("none", "null") else _at(Text(parts[0].value), parts[0])

    def pair(self, parts: list[Any]) -> Any:
        return parts

    def map(self, parts: list[Any]) -> Any:
        fields = Fields()
        for key, value in parts[1:-1]:
            if key in fields:
                raise InputError(f"{excerpt(key)} is given twice.", at=place(key))
            fields[key] = value
        return _at(fields, parts[0])

    def list(self, parts: list[Any]) -> Any:
        return _at(Items(parts[1:-1]), parts[0])


def unquote(quoted: str) -> str:
    inner = quoted[1:-1]
    if "\\" in inner:
        with suppress(ValueError):  # LaTeX in a name, such as \alpha, stays as it is
            as_json = re.sub(r'\\.|"', lambda part: {"\\'": "'", '"': '\\"'}.get(part[0], part[0]), inner)
            return str(json.loads(f'"{as_json}"').encode().decode())
    return inner


@cache
def _parser() -> Lark:
    grammar = files(__package__).joinpath("literals.lark").read_text(encoding="utf-8")
    shared = {"NUMBER.2": NUMBER, "STRING": STRING}
    grammar += "".join(name + ": /" + pattern.replace("/", r"\/") + "/\n" for name, pattern in shared.items())
    return Lark(grammar, parser="lalr", transformer=_Build())


def parse_literal(text: str, limits: Limits) -> Any:
    _check_brackets(text, limits)
    try:
        return _parser().parse(text)
    except UnexpectedCharacters as error:
        at = error.pos_in_stream or 0
    except UnexpectedToken as error:
        at = len(text.rstrip()) if error.token.type == "$END" else error.token.start_pos or 0
    found = re.compile(r"[-+\w.]+|.").match(text, at)
    if found is None:
        raise InputError("The text ends before the tree does.", at=at)
    if found[0] in "\"'":
        raise InputError("This quotation mark is never closed.", at=at)
    raise InputError(f"{excerpt(found[0])} was not expected here. A tree looks like [[3, 5], [2, 9]].", at=at)


def _check_brackets(text: str, limits: Limits) -> None:
    """A quick pass that refuses oversized text before it is parsed, and finds the bracket at fault."""
    if TOKEN.subn("", text)[1] > MOST_TOKENS_PER_NODE * limits.tree_nodes:
        raise too_many_nodes(limits)
    deepest = 2 * limits.tree_levels + 4  # a node object opens two brackets a level
    opened: list[re.Match[str]] = []
    for count, bracket in enumerate(BRACKET.finditer(text)):
        if bracket[0] in CLOSER:
            opened.append(bracket)
            if len(opened) > deepest:
                raise too_deep(limits, bracket.start())
        elif len(bracket[0]) == 1:
            if not opened:
                raise InputError(f"This “{bracket[0]}” closes nothing.", at=bracket.start())
            if (due := CLOSER[opened.pop()[0]]) != bracket[0]:
                raise InputError(f"A “{due}” is due before this “{bracket[0]}”.", at=bracket.start())
        if count > MOST_TOKENS_PER_NODE * limits.tree_nodes:
            raise too_many_nodes(limits)
    if opened:
        last = opened[-1]
        raise InputError(
            f"This “{last[0]}” is never closed: a “{CLOSER[last[0]]}” is missing.", at=last.start()
        )
