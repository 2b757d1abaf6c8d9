"""Parses data as Python, JSON, JavaScript and Lisp write it.

    statement = items, up to a line break or a semicolon
    items     = item, item, …  or  item item …
    item      = value  or  value sign value
    value     = number, string, word, [items], (items), {items}  or  callee(items)

One loop over the tokens is several times as fast as a generated parser, and has nothing to build at start-up.
"""

import re
from typing import Any

from msgspec import Struct

from plystep.errors import InputError, excerpt
from plystep.limits import Limits
from plystep.text.brackets import CLOSER, join_bracketed_lines
from plystep.text.located import Call, Fields, Items, Number, Pair, Text, Word, placed
from plystep.text.noise import STRING
from plystep.text.numbers import NUMBER, read_number
from plystep.text.words import NOTHING, is_list, is_number, label, number, unquote

# A token is the first of these patterns that matches. Line breaks inside brackets have been blanked,
# so one that remains ends a statement.
TOKENS = {
    "comma": ",",
    "opener": r"[\[({]",
    "closer": r"[\])}]",
    "sign": r"(?:-{1,2}>|=>|→|:=|[:=])\s*",
    "string": STRING,
    "number": NUMBER,
    "callee": r"(?:new\s++)?[^\W\d][\w.]*+[ \t]*+\(",
    "word": r"[^\W\d](?:[\w.']++|-(?=[^\W\d]))*+|[▲△▼▽●]",
    "end": r"[;\n][;\s]*|\Z",
    "stray": ".",
}
CONSTANTS = {"true": True, "false": False} | dict.fromkeys(NOTHING)
TREE_MAKERS = ("make_tree", "build_tree")
WRAPPERS = ("float", "int", "number", "list", "tuple", "np.array", "numpy.array", "array", *TREE_MAKERS)


class Group(Struct):
    """A statement, or what follows an opening bracket, as far as it has been read."""

    opener: str
    at: int
    items: list[Any] = []
    commas: int = 0
    open_pair: Pair | None = None  # a `key:` whose value has not been read yet

    def takes_value(self) -> bool:
        return self.commas in (0, len(self.items)) or self.open_pair is not None

    def takes_comma(self) -> bool:
        return self.commas + 1 == len(self.items) and self.open_pair is None

    def takes_sign(self) -> bool:
        return self.commas < len(self.items) and not isinstance(self.items[-1], Pair)

    def add(self, value: Any) -> None:
        if self.open_pair is None:
            self.items.append(value)
        else:
            self.open_pair.value, self.open_pair = value, None

    def start_pair(self, sign: str, at: int) -> None:
        key = self.items[-1]
        self.items[-1] = self.open_pair = Pair(key, sign, None, getattr(key, "at", at))


def parse_statements(text: str, limits: Limits) -> list[list[Any]]:
    """The items of each statement."""
    text = join_bracketed_lines(text, limits)
    is_lisp = text.lstrip().startswith("(") and not re.search(r"[,:=\[{]|\)[^\S\n]*+\n\s*+\S", text)
    statements: list[list[Any]] = []
    group, outer = Group("", 0), list[Group]()
    for token in _lexer(is_lisp).finditer(text):
        kind: Any = token.lastgroup
        if kind == "comma" and group.takes_comma():
            group.commas += 1
        elif kind in ATOMS and group.takes_value():
            group.add(ATOMS[kind](token[kind], token.start(kind)))
        elif kind == "sign" and group.takes_sign():
            group.start_pair(token[kind].rstrip(), token.start(kind))
        elif kind in ("opener", "callee") and group.takes_value():
            outer.append(group)
            group = Group(token[kind], token.start(kind))
        elif kind == "closer" and CLOSER.get(group.opener[-1:]) == token[kind] and group.open_pair is None:
            closed, group = group, outer.pop()
            group.add(_bracketed(closed) if closed.opener in CLOSER else _called(closed))
            if is_lisp and not outer and (extra := re.compile(r"[^\s;]").search(text, token.end())):
                raise _unexpected(text, extra.start())
        elif kind == "end" and not outer and group.open_pair is None:
            statements += [group.items] if group.items else []
            group = Group("", 0)
        else:
            raise _unexpected(text, token.start(kind) if token[kind] else len(text.rstrip()))
    return statements


def _lexer(is_lisp: bool) -> re.Pattern[str]:
    """In Lisp, `(a (b 1))` has no calls."""
    kinds = [kind for kind in TOKENS if not (is_lisp and kind in ("callee", "sign"))]
    any_token = "|".join(f"(?P<{kind}>{TOKENS[kind]})" for kind in kinds)
    return re.compile(rf"[^\S\n]*+(?:{any_token})")


def _number(spelling: str, at: int) -> Number:
    return placed(Number(read_number(spelling, at) or 0), at)


def _string(quoted: str, at: int) -> Text:
    return placed(Text(unquote(quoted)), at)


def _word(word: str, at: int) -> Text | bool | None:
    return CONSTANTS.get(word.lower(), placed(Word(word), at))


ATOMS = {"number": _number, "string": _string, "word": _word}


def _bracketed(group: Group) -> Fields | Items:
    if group.opener == "{" and all(isinstance(item, Pair) for item in group.items):
        return as_fields(group.items, group.at)
    items = placed(Items(group.items), group.at)
    items.bracket = group.opener
    return items


def _called(group: Group) -> Any:
    name, arguments = group.opener[:-1].split()[-1], group.items
    if name == "dict" and all(isinstance(item, Pair) for item in arguments):
        return as_fields(arguments, group.at)
    if (
        name.lower() in WRAPPERS
        and len(arguments) == 1
        and (is_number(arguments[0]) or is_list(arguments[0]))
    ):
        return arguments[0]
    if name == "Fraction" and len(arguments) == 2:
        return placed(Text("/".join(str(number(part)) for part in arguments)), group.at)
    return Call(name, arguments, group.at)


def as_fields(pairs: list[Pair], at: int | None) -> Fields:
    fields = placed(Fields(), at)
    for pair in pairs:
        name = label(pair.key)
        if pair.key in fields:
            raise InputError(f"{excerpt(name)} is given twice.", at=pair.at)
        fields[pair.key] = pair.value
    return fields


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
