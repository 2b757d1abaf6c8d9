"""Tells a tree from what a program or a wrapper has beside it: calls, constants, a title."""

import math
import re
from collections.abc import Iterable, Iterator
from typing import Any

from plystep.errors import InputError, excerpt
from plystep.text.literals import item_end
from plystep.text.located import Call, Pair, Word, place
from plystep.text.program import CODE
from plystep.text.source import Source
from plystep.text.words import is_list, is_name, is_number, keyword, number
from plystep.trees.notation.node_types import NODE_NAME, makes_a_node, type_named

TREE_KEYS = ("tree", "gametree", "graph", "leaves", "leafvalues", "root")
REMARKS = ("title", "name", "id", "description", "comment", "note", "notes", "author", "version", "source")
COULD_BE_A_SETTING = re.compile(
    r"player|turn|first|start|^(?:is)?m(?:ax|in)imi|ply|plies|level|depth|^alpha$|^beta$"
)
REORDERS = re.compile(r"shuffle|reversed|sorted")
ENDLESS = 999  # a program's stand-in for infinity is at least this


def parts_of(data: Any) -> Iterator[Any]:
    """The data and all that is inside it, each list once."""
    waiting, seen = [data], set()
    while waiting:
        yield (each := waiting.pop())
        if isinstance(each, Pair):
            waiting.append(each.value)
        elif isinstance(each, list | tuple | dict | Call) and id(each) not in seen:
            seen.add(id(each))
            waiting += (
                each.arguments
                if isinstance(each, Call)
                else each.values()
                if isinstance(each, dict)
                else each
            )


def mentioned(values: Iterable[Any]) -> set[str]:
    """The names that these lists, dicts and nodes give as their parts."""
    structures = [value for value in values if not is_atom(value) and not _is_code(value)]
    return {part for part in parts_of(structures) if isinstance(part, str)}


def is_atom(data: Any) -> bool:
    return data is None or isinstance(data, (str, int, float))


def without_code(items: list[Any], source: Source) -> list[Any]:
    """Without the calls that use a tree and make none. If the only tree is written inside one, it stays."""
    values = [item.value if isinstance(item, Pair) else item for item in items]
    if not any(isinstance(value, Call) for value in values):
        return items
    listed, kept, calls = mentioned(values), list[Any](), list[Any]()
    for item, value in zip(items, values, strict=True):
        name = item.key if isinstance(item, Pair) and isinstance(item.key, str) else ""
        is_statement = not isinstance(item, Pair) or (item.sign == "=" and name and name not in listed)
        is_code = is_statement and (_is_code(value) or wraps_a_variable(value, name))
        (calls if is_code else kept).append(item)
    if all(is_atom(item.value) if isinstance(item, Pair) else False for item in kept):
        return kept + _tree_inside(calls, source)
    for call in calls:
        is_print = isinstance(call, Call) and call.name == "print"
        changing = () if is_print else parts_of(call)
        if reordering := next(
            (each for each in changing if isinstance(each, Call) and REORDERS.search(each.name)), None
        ):
            message = (
                f"{excerpt(reordering.name)} may change the order of the leaves, and programs are never run."
            )
            raise InputError(f"{message} Print the finished tree, and paste that.", at=reordering.at)
        source.ignore(call.at, item_end(source.text, place(getattr(call, "value", call)) or 0), CODE)
    return kept


def _tree_inside(calls: list[Any], source: Source) -> list[Any]:
    """As in `print(minimax([[3, 5], [2, 9]], True))`. Failing that, the calls are read, and refused."""
    found, waiting = [], [(call, call.value if isinstance(call, Pair) else call) for call in calls]
    for statement, each in waiting:
        if isinstance(each, Call) and _is_code(each):
            waiting += [(statement, argument) for argument in each.arguments]
        elif not is_atom(each) and not isinstance(each, Pair):
            found.append((statement, each))
    if len(found) != 1:
        return calls
    ((holder, tree),) = found
    for call in calls:
        end = item_end(source.text, call.at)
        for span in (
            [(call.at, tree.at), (item_end(source.text, tree.at), end)]
            if call is holder
            else [(call.at, end)]
        ):
            source.ignore(*span, CODE)
    return [tree]


def _is_code(data: Any) -> bool:
    return isinstance(data, Call) and not makes_a_node(data.name)


def wraps_a_variable(data: Any, name: str) -> bool:
    """As `game = GameTree(root)` and `best = max(scores)` do, but not `A = max(B)` or `top = Node(child)`."""
    if not isinstance(data, Call) or NODE_NAME.fullmatch(name) or keyword(data.name).endswith("node"):
        return False
    return len(data.arguments) == 1 and isinstance(data.arguments[0], Word)


def without_constants(
    entries: list[Pair], are_variables: bool, source: Source, has_tree: bool = False
) -> list[Pair]:
    """Without the entries beside a tree that it does not use. One that may be meant as a setting asks."""
    if len(entries) == 1 and not has_tree:
        return entries
    structures = [entry for entry in entries if not is_atom(entry.value)]
    is_program = are_variables and all(entry.sign == "=" for entry in entries)
    if not (
        has_tree
        or (structures and is_program)
        or any(keyword(entry.key) in TREE_KEYS for entry in structures)
    ):
        return entries
    listed = mentioned(entry.value for entry in entries)
    variables = {entry.key for entry in entries if isinstance(entry.key, str)}
    has_leaves = any(
        is_number(entry.value) for entry in entries if isinstance(entry.key, str) and entry.key in listed
    )
    kept = []
    for entry in entries:
        key, value = keyword(entry.key), entry.value
        is_unused = isinstance(entry.key, str) and entry.key not in listed
        if (
            not is_unused
            or not (is_atom(value) or (is_program and _lists_no_node(value, variables)))
            or (has_leaves and is_number(value) and NODE_NAME.fullmatch(entry.key))
        ):
            kept.append(entry)
        elif key in REMARKS or not _could_matter(key, value, is_program):
            ignore_entry(source, entry, "not part of the tree")
        else:
            advice = (
                "The search starts with α = −∞ and β = +∞. For another start, write window = 0, 1."
                if key in ("alpha", "beta")
                else "To let MIN start, write root = min."
            )
            raise InputError(f"{excerpt(entry.key)} is not understood. {advice}", at=entry.at)
    return kept if has_tree or not all(is_atom(entry.value) for entry in kept) else entries


def _lists_no_node(data: Any, variables: set[str]) -> bool:
    """As `pruned = []` and `names = ["A", "B"]` do not."""
    is_words = is_list(data) and all(is_name(item) and not isinstance(item, Word) for item in data)
    return data == {} or (is_words and variables.isdisjoint(data))


def _could_matter(key: str, value: Any, is_program: bool) -> bool:
    if key in ("alpha", "beta") and is_number(value):
        return not (number(value) if key == "beta" else -number(value)) >= ENDLESS
    if (
        key in ("alpha", "beta", "max", "min")
        or not is_atom(value)
        or (is_number(value) and math.isinf(number(value)))
    ):
        return False
    return not is_program or bool(type_named(value) or COULD_BE_A_SETTING.search(key))


def ignore_entry(source: Source, entry: Pair, why: str) -> None:
    """Its last value may come after a comma, as in `B: 3, 5`."""
    last = (
        entry.value[-1]
        if is_list(entry.value) and entry.value and not hasattr(entry.value, "bracket")
        else entry.value
    )
    if entry.at is not None:
        source.ignore(entry.at, item_end(source.text, max(entry.at, place(last) or 0)), why)
