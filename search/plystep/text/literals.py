"""Parses data as JSON, JavaScript, Java, C, Lisp and people write it. `python.py` gives the same forms.

    statement = items, up to a line break or a semicolon
    items     = item, item, …  or  item item …
    item      = value  or  value sign value  or, as in `B: D=3`,  value sign value sign value
    value     = number, string, word, [items], (items), {items}  or  callee(items)

One loop over the tokens is several times as fast as a generated parser, and has nothing to build at start-up.
"""

import re
from typing import Any

from msgspec import Struct

from plystep.errors import InputError, excerpt
from plystep.limits import Limits
from plystep.text.brackets import CLOSER, join_bracketed_lines
from plystep.text.located import Call, Fields, Items, Number, Pair, Statement, Text, Word, place, placed
from plystep.text.noise import STRING
from plystep.text.numbers import NUMBER, read_number
from plystep.text.source import Source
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
# Calls that leave their first argument as it is, and calls that make a list of their arguments.
WRAPPER = re.compile(
    r"(?:np\.|numpy\.|torch\.)?(?:(?:float|int)\d*|number|list|tuple|(?:as)?array|tensor)|(?:make|build)_tree",
    re.I,
)
LIST_MAKERS = ("List.of", "Arrays.asList", "listOf", "arrayOf")
ITEM_PART = re.compile(rf"{STRING}|[\[\](){{}},;\n]")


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

    def takes_sign(self, sign: str) -> bool:
        if self.commas == len(self.items) or self.open_pair:
            return False
        last = self.items[-1]
        return not isinstance(last, Pair) or (sign != last.sign != "=" and isinstance(last.value, str))

    def add(self, value: Any) -> None:
        if self.open_pair is None:
            self.items.append(value)
        else:
            self.open_pair.value, self.open_pair = value, None

    def start_pair(self, sign: str, at: int) -> None:
        last = self.items[-1]
        if isinstance(last, Pair):
            last.value = self.open_pair = Pair(last.value, sign, None, place(last.value))
        else:
            self.items[-1] = self.open_pair = Pair(last, sign, None, getattr(last, "at", at))

    def statement(self) -> Statement:
        statement = Statement(self.items)
        statement.has_commas = self.commas > 0
        return statement


def parse_statements(source: Source, limits: Limits) -> list[Statement]:
    text = join_bracketed_lines(source.text, limits)
    is_lisp = text.lstrip().startswith("(") and not re.search(r"[,:=\[{]|\)[^\S\n]*+\n\s*+\S", text)
    statements: list[Statement] = []
    group, outer = Group("", 0), list[Group]()
    for token in _lexer(is_lisp).finditer(text):
        kind: Any = token.lastgroup
        if kind == "comma" and group.takes_comma():
            group.commas += 1
        elif kind in ATOMS and group.takes_value():
            group.add(ATOMS[kind](token[kind], token.start(kind)))
        elif kind == "sign" and group.takes_sign(token[kind].rstrip()):
            group.start_pair(token[kind].rstrip(), token.start(kind))
        elif kind in ("opener", "callee") and group.takes_value():
            outer.append(group)
            group = Group(token[kind], token.start(kind))
        elif kind == "closer" and CLOSER.get(group.opener[-1:]) == token[kind] and group.open_pair is None:
            closed, group = group, outer.pop()
            if closed.opener in CLOSER:
                group.add(bracketed(closed.opener, closed.items, closed.at))
            else:
                group.add(called(closed.opener[:-1].split()[-1], closed.items, closed.at, source))
            if is_lisp and not outer and (extra := re.compile(r"[^\s;]").search(text, token.end())):
                raise _unexpected(text, extra.start())
        elif kind == "end" and not outer and group.open_pair is None:
            statements += [group.statement()] if group.items else []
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


def word_at(word: str, at: int) -> Text | bool | None:
    return CONSTANTS.get(word.lower(), placed(Word(word), at))


ATOMS = {"number": _number, "string": _string, "word": word_at}


def bracketed(opener: str, contents: list[Any], at: int) -> Fields | Items:
    if opener == "{" and all(isinstance(item, Pair) for item in contents):
        return as_fields(contents, at)
    items = placed(Items(contents), at)
    items.bracket = opener
    return items


def called(name: str, arguments: list[Any], at: int, source: Source) -> Any:
    """The call, or the data that it plainly stands for."""
    if name == "dict" and all(isinstance(item, Pair) for item in arguments):
        return as_fields(arguments, at)
    if name in LIST_MAKERS:
        return bracketed("[", arguments, at)
    if name == "Fraction" and len(arguments) == 2 and all(map(is_number, arguments)):
        return placed(Text("/".join(str(number(part)) for part in arguments)), at)
    if arguments and WRAPPER.fullmatch(name) and (is_number(arguments[0]) or is_list(arguments[0])):
        first, *rest = arguments
        if all(isinstance(item, Pair) and item.key == "dtype" for item in rest):
            for item in rest:
                ignore_item(source, item.at, "a declaration")
            return first
    return Call(name, arguments, at)


def ignore_item(source: Source, at: int | None, why: str) -> None:
    """Ignore the item that starts here. Data that came as JSON has no place in a text."""
    if at is not None:
        source.ignore(at, item_end(source.text, at), why)


def item_end(text: str, at: int) -> int:
    depth = 0
    for part in ITEM_PART.finditer(text, at):
        depth += (part[0] in CLOSER) - (part[0] in CLOSER.values())
        if depth < 0 or (depth == 0 and part[0] in ",;\n"):
            return part.start()
    return len(text)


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
        return InputError("The text ends in the middle of something.", at=at)
    if found[0] in "\"'" and not re.compile(STRING).match(text, at):
        return InputError("This quotation mark is never closed.", at=at)
    if re.match(r"[\w\[({\"']|[-+][\d.]", found[0]) or found[0] == ",":
        advice = "Check the commas and brackets: a list has a comma between every two items, or only spaces."
    else:
        advice = "A list looks like [[3, 5], [2, 9]]."
    return InputError(f"{excerpt(found[0])} was not expected here. {advice}", at=at)
