"""Settings that come with a tree: who moves first, its depth, its branching, and search options."""

import re
from typing import Any

from plystep.errors import InputError, excerpt
from plystep.registry import SEARCHES
from plystep.text.located import place
from plystep.text.source import Source, Span
from plystep.text.words import is_list, is_number, keyword, number
from plystep.trees.notation.node_types import type_named
from plystep.trees.notation.reading import Options

CHOICES = {
    "algorithm": tuple(SEARCHES),
    "cutoff": (">=", ">"),
    "returns": ("fail-soft", "fail-hard"),
}
NAMES = {
    "root": "root rootplayer roottype player "
    "first firstplayer start starts startswith startingplayer turn tomove",
    "maximizing": "ismax maximizing maximising maximizingplayer ismaximizing maxturn maxfirst rootismax",
    "depth": "depth treedepth maxdepth searchdepth depthlimit height levels plies",
    "branching": "branching branchingfactor branchfactor shape",
    "update_first": "updatefirst",
    **{field: field for field in CHOICES},
}
SETTINGS = {name: field for field, names in NAMES.items() for name in names.split()}

_NAME = "|".join("[-_ ]?".join(name) for name in sorted(SETTINGS, key=len, reverse=True))
_VALUE = r"\d+(?:[ ]?[x×][ ]?\d+)*+|>=?|[a-z][-a-z]*"
# One setting, as code ("depth = 3") or as prose ("MIN moves first").
PHRASE = re.compile(
    rf"""[ \t]*(?:(?:use|assume|the|a)[ ])*(?:
          (?P<name>{_NAME})(?:[ ]*[:=][ ]*|[ ]+(?:is[ ](?:an?[ ])?|of[ ])?)
          ["']?(?P<value>{_VALUE})["']?(?:[ ]node)?
        | (?P<player>max|min)[a-z]*[ ](?:player[ ])?
          (?:(?:moves|goes|plays|starts|is)[ ]first|starts|first|to[ ]move
            |(?:is[ ])?(?:at[ ])?(?:the[ ])?(?:root|top))
        | (?P<binary>binary[ ]tree)
    )[ \t]*(?:[,;:]|\.(?!\d)|and\b|with\b|of\b|$)""",
    re.I | re.M | re.X,
)
LEAVES_LABEL = re.compile(
    r"^[ \t]*+(?=[a-z ()-]{0,60}:)(?!.*(?:right.to.left|reverse))"
    r"[a-z ]*\b(?:leaves|leaf|values|utilities)\b[^:]*:(?=\s*[-+\d])",
    re.I | re.M,
)
# A comment that says so, or a call of the search for the minimiser that is not a recursive one.
MIN_FIRST = re.compile(
    r"\b(?:min(?:imi[sz]\w+)? (?:\w+ ){0,3}(?:first|starts|root|top)|(?:root|first)\b.{0,12}\bmin\b)"
    r"|^(?![ \t]{5}).{0,80}(?:minimax|alpha_?beta)\w*\((?![^\n]{0,80}\bdepth ?[-+])[^\n]{0,80}\bfalse\b",
    re.I | re.M,
)
# An indented or bulleted next line, which shows that this line is an outline's root and not a setting.
NESTED_LINE = re.compile(r"\s*?\n(?:[ \t]++(?![\[({\n])|[-*•+]\s|[├└]|[|+]--)")


def read_setting(key: object, data: Any) -> Options:
    """What `key: data` sets, or nothing if it is not a setting. "branching" shapes a flat list."""
    field = SETTINGS.get(keyword(key))
    if field == "root" and type_named(data) in ("max", "min"):
        return {"root": type_named(data)}
    if field == "maximizing" and isinstance(data, bool):
        return {"root": "max" if data else "min"}
    if field == "update_first" and isinstance(data, bool):
        return {field: data}
    if field in CHOICES:
        return next(({field: choice} for choice in CHOICES[field] if keyword(choice) == keyword(data)), {})
    if field == "depth" and is_number(data):
        return {field: _whole(key, data, least=0)}
    if field == "branching" and (is_number(data) or (is_list(data) and data and all(map(is_number, data)))):
        return {field: [_whole(key, each, least=1) for each in (data if is_list(data) else [data])]}
    return {}


def _whole(key: object, data: Any, least: int) -> int:
    value = number(data)
    if not isinstance(value, int) or value < least:
        raise InputError(f"{excerpt(key)} must be a whole number, {least} or more.", at=place(data))
    return value


class Settings:
    """The settings that a text has given so far."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.options: Options = {}
        self.branchings: list[Span] = []

    def add(self, setting: Options, span: Span | None) -> None:
        for field, value in setting.items():
            if self.options.setdefault(field, value) != value:
                raise InputError(f"The text gives two different settings for {field}.", at=span and span[0])
        self.branchings += [span] if span and "branching" in setting else []

    def for_written_tree(self) -> Options:
        for span in self.branchings:
            self.source.ignore(*span, "a tree that is written out has its own branching")
        return {field: value for field, value in self.options.items() if field != "branching"}

    def take_from_prose(self) -> None:
        """Read the settings that lines begin with, and blank them."""
        text, spans = self.source.text, []
        listed = set(re.findall(r"[\[,] ?([a-z]+)(?= ?[,\]])", text))  # a node may be called depth
        for line in re.finditer(r"^[A-Za-z]", text, re.M):
            at = line.start()
            while (phrase := PHRASE.match(text, at)) and (setting := _setting_in(phrase)):
                if ("root" in setting and NESTED_LINE.match(text, phrase.end())) or phrase["name"] in listed:
                    break
                self.add(setting, phrase.span())
                spans.append(phrase.span())
                at = phrase.end()
        self.source.use(spans)


def drop_leaves_label(source: Source) -> None:
    """The words in `Leaves from left to right: 3, 5, 2, 9`."""
    if source.text.count(":") + source.text.count("=") == 1:
        source.drop(LEAVES_LABEL, "a label")


def _setting_in(phrase: re.Match[str]) -> Options:
    if phrase["player"]:
        return {"root": phrase["player"].lower()}
    if phrase["binary"]:
        return {"branching": [2]}
    value = phrase["value"].lower()
    counts = re.split(r" ?[x×] ?", value) if value[0].isdigit() else []
    return read_setting(
        phrase["name"], counts if len(counts) > 1 else {"true": True, "false": False}.get(value, value)
    )
