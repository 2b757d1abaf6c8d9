"""Parses bracketed text into statements made of lists, dicts, calls, strings and numbers."""

import re
from functools import cache
from importlib.resources import files
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedToken

from search.errors import InputError, excerpt
from search.games.tree import too_deep, too_many_nodes
from search.limits import Limits
from search.notation.located import Call, Fields, Items, Number, Pair, Text, place, placed
from search.notation.noise import STRING
from search.notation.numbers import NUMBER, read_number
from search.notation.words import NOTHING, is_list, is_number, label, number, unquote

CLOSER = {"[": "]", "(": ")", "{": "}"}
BRACKET = re.compile(rf"{STRING}|[\[\](){{}}]")
TOKEN = re.compile(r"\w+|[\[({]")
NUMERAL = re.compile(r"(?<![\w.])\d")
# A number is a node unless one of these makes it an id, a probability or part of a name.
NUMBER_SIGNS = ":=>./%'\""
MOST_TOKENS_PER_NODE = 16  # a node object has up to seven fields
CONSTANTS = {"true": True, "false": False} | dict.fromkeys(NOTHING)
TREE_MAKERS = ("make_tree", "build_tree")
WRAPPERS = ("float", "int", "number", "list", "tuple", "np.array", "numpy.array", "array", *TREE_MAKERS)


class _Build(Transformer[Token, Any]):
    def NUMBER(self, token: Token) -> Any:  # noqa: N802
        return placed(Number(read_number(token.value, token.start_pos) or 0), token.start_pos)

    def STRING(self, token: Token) -> Any:  # noqa: N802
        return placed(Text(unquote(token.value)), token.start_pos)

    def WORD(self, token: Token) -> Any:  # noqa: N802
        return CONSTANTS.get(token.lower(), placed(Text(token.value), token.start_pos))

    def program(self, statements: list[Any]) -> Any:
        return statements

    statement = program

    def lisp(self, parts: list[Any]) -> Any:
        return [parts]

    def pair(self, parts: list[Any]) -> Any:
        key, sign, value = parts
        return Pair(key, sign.strip(), value, sign.start_pos if place(key) is None else place(key))

    def group(self, parts: list[Any]) -> Any:
        opener, *items = parts
        if opener == "{" and all(isinstance(item, Pair) for item in items):
            return as_fields(items, opener.start_pos)
        group = placed(Items(items), opener.start_pos)
        group.bracket = opener.value
        return group

    def call(self, parts: list[Any]) -> Any:
        callee, *arguments = parts
        name = callee[:-1].split()[-1]
        if name == "dict" and all(isinstance(item, Pair) for item in arguments):
            return as_fields(arguments, callee.start_pos)
        if (
            name.lower() in WRAPPERS
            and len(arguments) == 1
            and (is_number(arguments[0]) or is_list(arguments[0]))
        ):
            return arguments[0]
        if name == "Fraction" and len(arguments) == 2:
            ratio = "/".join(str(number(part)) for part in arguments)
            return placed(Text(ratio), callee.start_pos)
        return Call(name, arguments, callee.start_pos)


def as_fields(pairs: list[Pair], at: int | None) -> Fields:
    fields = placed(Fields(), at)
    for pair in pairs:
        name = label(pair.key)
        if pair.key in fields:
            raise InputError(f"{excerpt(name)} is given twice.", at=pair.at)
        fields[pair.key] = pair.value
    return fields


@cache
def _parser() -> Lark:
    grammar = files(__package__).joinpath("literals.lark").read_text(encoding="utf-8")
    shared = {"NUMBER.2": NUMBER, "STRING": STRING}
    grammar += "".join(name + ": /" + pattern.replace("/", r"\/") + "/\n" for name, pattern in shared.items())
    return Lark(grammar, parser="lalr", start=["program", "lisp"], transformer=_Build())


def parse_statements(text: str, limits: Limits) -> list[list[Any]]:
    """The items of each statement."""
    text = _join_bracketed_lines(text, limits)
    is_lisp = text.lstrip().startswith("(") and not re.search(r"[,:=\[{]|\)\s*\n\s*\S", text)
    try:
        statements: Any = _parser().parse(text, "lisp" if is_lisp else "program")
    except UnexpectedCharacters as error:
        raise _unexpected(text, error.pos_in_stream or 0) from None
    except UnexpectedToken as error:
        at = len(text.rstrip()) if error.token.type == "$END" else error.token.start_pos or 0
        raise _unexpected(text, at) from None
    return list(statements)


def _unexpected(text: str, at: int) -> InputError:
    found = re.compile(r"[-+\w.]+|.").match(text, at)
    if found is None:
        return InputError("The text ends before the tree does.", at=at)
    if found[0] in "\"'" and not re.compile(STRING).match(text, at):
        return InputError("This quotation mark is never closed.", at=at)
    if re.match(r"[\w\[({\"']|[-+][\d.]", found[0]) or found[0] == ",":
        advice = "Check the commas and brackets: a list has a comma between every two items, or only spaces."
    else:
        advice = "A tree looks like [[3, 5], [2, 9]]."
    return InputError(f"{excerpt(found[0])} was not expected here. {advice}", at=at)


def _join_bracketed_lines(text: str, limits: Limits) -> str:
    """This quick pass also refuses oversized text before it is parsed, and finds a bracket at fault."""
    leaves = NUMERAL.subn("", text)[1] - 3 * sum(map(text.count, NUMBER_SIGNS))
    if leaves > limits.tree_nodes or TOKEN.subn("", text)[1] > MOST_TOKENS_PER_NODE * limits.tree_nodes + 100:
        raise too_many_nodes(limits)
    deepest = 2 * limits.tree_levels + 4  # a node object opens two brackets a level
    opened: list[re.Match[str]] = []
    parts, done = [], 0
    for bracket in BRACKET.finditer(text):
        if bracket[0] in CLOSER:
            opened.append(bracket)
            if len(opened) > deepest:
                raise too_deep(limits, bracket.start())
        elif len(bracket[0]) == 1:
            if not opened:
                raise InputError(f"This “{bracket[0]}” closes nothing.", at=bracket.start())
            opener = opened.pop()
            if CLOSER[opener[0]] != bracket[0]:
                raise InputError(
                    f"A “{CLOSER[opener[0]]}” is due before this “{bracket[0]}”.", at=bracket.start()
                )
            if not opened:
                parts += [
                    text[done : opener.start()],
                    text[opener.start() : bracket.end()].replace("\n", " "),
                ]
                done = bracket.end()
    if opened:
        last = opened[-1]
        raise InputError(
            f"This “{last[0]}” is never closed: a “{CLOSER[last[0]]}” is missing.", at=last.start()
        )
    return "".join(parts) + text[done:]
