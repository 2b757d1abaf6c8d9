"""Finds the words that stand for leaves of unknown value, such as the x in [[5, 8], [6, x]]."""

import re
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from plystep.errors import Alternative, InputError, excerpt
from plystep.text.located import Number, placed
from plystep.text.numbers import DECIMAL, read_lone_number
from plystep.trees.model import Tree
from plystep.trees.notation.reading import Read, Reading

MOST_UNKNOWNS = 20
FEW_UNKNOWNS = 3
CAPITAL_PAIR = re.compile(r"\[([A-Z]), ?-?\d")
GIVEN_VALUE = re.compile(rf"^(\w+) ?= ?([-−]?{DECIMAL}(?:/[1-9]\d*)?)[ \t]*(?=\r?$)", re.M)
# l and o are left out, as likely slips for 1 and 0. In `x 3`, x is a name.
USUAL_UNKNOWN = r"[a-km-np-zXYZ]\d?(?! +[-\d])"


def with_unknowns(given: Any, read: Read, named: Collection[str]) -> Reading:
    """A line such as `x = 3` gives an unknown its value."""
    reading = _find_unknowns(given, read, named)
    if not isinstance(given, str):
        return reading
    if not reading.ignored:
        reading.alternatives += _capitals_as_unknowns(given, reading.tree)
        return reading
    names = {node.unknown for node in reading.tree.distinct_nodes()}
    values = {line[1]: line[2] for line in GIVEN_VALUE.finditer(given) if line[1] in names}
    if values:
        rest = GIVEN_VALUE.sub(lambda line: " " * len(line[0]) if line[1] in names else line[0], given)
        reading = _find_unknowns(rest, read, named)
        reading.options["unknowns"] = {name: read_lone_number(text) for name, text in values.items()}
    return reading


def _capitals_as_unknowns(text: str, root: Tree) -> list[Alternative]:
    """[[A, 8], [B, 6]] is two named leaves, or else two nodes with an unknown each."""
    if root.name or not (pairs := CAPITAL_PAIR.findall(text)) or len(pairs) > FEW_UNKNOWNS:
        return []
    if sorted(pairs) != sorted(node.name for node in root.distinct_nodes() if node.name):
        return []
    label = f"{' and '.join(pairs)}: unknown values, and not names"
    return [Alternative(label, text, {"unknowns": dict.fromkeys(pairs, 0)})]


def _find_unknowns(given: Any, read: Read, named: Collection[str]) -> Reading:
    """Words that are not `named` are unknowns too, if they look it and the tree would otherwise be faulty."""
    if not isinstance(given, str):
        places: dict[int, str] = {}
        return _marked(read(_stood_in(given, named, places)) if named else read(given), places, named)
    failure = None
    try:
        reading = _read_with(given, read, named, "|".join(map(re.escape, named)))
        if not _occurrences(given, USUAL_UNKNOWN, first_only=True) or _is_whole(reading.tree):
            return reading
    except InputError as error:
        failure = error
    with suppress(InputError):
        guessed = _read_with(given, read, named, "|".join([*map(re.escape, named), USUAL_UNKNOWN]))
        nodes = list(guessed.tree.distinct_nodes())
        # Among nodes that are named by letters, a lone letter is one whose value was forgotten.
        is_lettered = any(re.fullmatch("[a-z][0-9]?", node.name or "") for node in nodes)
        if (
            len(nodes) > 1
            and not is_lettered
            and _is_whole(guessed.tree)
            and any(node.unknown for node in nodes)
        ):
            guessed.alternatives += (failure.alternatives if failure else []) or _as_slips(
                given, guessed, named
            )
            return guessed
    if failure:
        raise failure
    return reading


def _as_slips(text: str, reading: Reading, named: Collection[str]) -> list[Alternative]:
    places = {
        node.value_at: node.unknown
        for node in reading.tree.distinct_nodes()
        if node.unknown not in (None, *named)
    }
    for at, word in sorted(places.items(), reverse=True):
        text = f"{text[:at]}0{text[(at or 0) + len(word or '') :]}"
    return (
        [
            Alternative(
                f"No unknown is meant: write 0 for {', '.join(sorted(map(str, set(places.values()))))}", text
            )
        ]
        if places
        else []
    )


def _occurrences(text: str, words: str, first_only: bool = False) -> dict[int, str]:
    """Where one of the words stands as a value would, by itself."""
    pattern = rf"""(?<![^\s\[(,;:=])(["']?)({words})\1(?=[\]),;]|\s|$)(?![ \t]*(?:[:=(]|->|→))"""
    found = {}
    for each in re.finditer(pattern, text) if words else ():
        found[each.start()] = each[0]
        if first_only:
            break
    return found


def _read_with(text: str, read: Read, named: Collection[str], words: str) -> Reading:
    places = {
        at: word
        for at, word in _occurrences(text, words).items()
        if word[0] not in "\"'" or word[1:-1] in named
    }
    while True:
        characters = list(text) if places else []
        for at, word in places.items():
            characters[at : at + len(word)] = "0".ljust(len(word))
        reading = read("".join(characters) or text)
        leaves = (
            {node.value_at for node in reading.tree.distinct_nodes() if not node.children}
            if places
            else set()
        )
        if leaves.issuperset(places):
            return _marked(reading, {at: word.strip("\"'") for at, word in places.items()}, named)
        places = {
            at: word for at, word in places.items() if at in leaves
        }  # the others are in comments or names


def _stood_in(data: Any, named: Collection[str], places: dict[int, str]) -> Any:
    """JSON has no offsets, so each unknown is given a negative one."""
    if isinstance(data, str) and data in named:
        places[-1 - len(places)] = data
        return placed(Number(0), -len(places))
    if isinstance(data, dict):
        return {
            key: item if key in ("name", "move") else _stood_in(item, named, places)
            for key, item in data.items()
        }
    return [_stood_in(item, named, places) for item in data] if isinstance(data, list | tuple) else data


def _marked(reading: Reading, places: dict[int, str], named: Collection[str]) -> Reading:
    if missing := [name for name in named if name not in places.values()]:
        raise InputError(f"The tree has no leaf {excerpt(missing[0])}.", "unknowns", missing[0])
    if len(set(places.values())) > MOST_UNKNOWNS:
        raise InputError(f"A tree may have {MOST_UNKNOWNS} unknowns at most.")
    for node in reading.tree.distinct_nodes() if places else ():
        node.unknown = places.get(node.value_at) if node.value_at is not None else None
    if places:
        reading.alternatives = []  # they would have 0 for each unknown
    return reading


def _is_whole(tree: Tree) -> bool:
    return all(node.children or node.value is not None for node in tree.distinct_nodes())
