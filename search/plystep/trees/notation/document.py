"""Finds the tree among a text's statements or a wrapper's keys, and picks the reader for it."""

from contextlib import suppress
from functools import cache
from itertools import takewhile
from typing import Any

from msgspec.structs import replace

from plystep.errors import InputError
from plystep.limits import Limits
from plystep.text.literals import ignore_item, item_end
from plystep.text.located import Call, Items, Pair, Statement, Word, place, placed
from plystep.text.statements import ignore_variable
from plystep.text.words import is_list, is_name, is_number, keyword
from plystep.trees.notation.adjacency import read_adjacency, two_roots, unknown_leaves
from plystep.trees.notation.building import Builder, is_built
from plystep.trees.notation.bystanders import TREE_KEYS, is_atom, mentioned, without_code, without_constants
from plystep.trees.notation.edges import edge_entries, is_edge, is_edge_list
from plystep.trees.notation.flat import read_flat
from plystep.trees.notation.nested import NestedReader, pairs_in, read_nested
from plystep.trees.notation.node_types import NODE_NAME, type_named
from plystep.trees.notation.objects import is_node_object
from plystep.trees.notation.reading import Reading, offer
from plystep.trees.notation.settings import Settings, read_setting
from plystep.trees.notation.styles import Style

ROOT_KEYS = ("root", "rootnode", "rootid", "start", "startnode", "startstate", "initial", "initialstate")
VALUE_KEYS = ("leaves", "leafvalues", "values", "scores", "utilities", "terminals")
# Dicts under these keys describe the same nodes: one their children, another their values.
COLUMN_KEYS = ("graph", "tree", "children", "edges", "successors", "adjacency", "nodes", *VALUE_KEYS)
# Beside a flat list.
SHORT_SETTINGS = {
    "b": "branching",
    "children": "branching",
    "branches": "branching",
    "d": "depth",
    "h": "depth",
}


class DocumentReader:
    def __init__(self, settings: Settings, limits: Limits) -> None:
        self.settings = settings
        self.source = settings.source
        self.limits = limits

    def statements(self, statements: list[Statement]) -> Reading:
        items = edge_entries([each for each in statements if is_edge(each)])
        items += [item for each in statements if not is_edge(each) for item in self.items(each)]
        items.sort(key=lambda item: place(item) or 0)
        items = without_code(Builder(self.source).follow(items) if is_built(items) else items, self.source)
        entries = [item for item in items if isinstance(item, Pair)]
        loose = [item for item in items if not isinstance(item, Pair)]
        if len(loose) > 1 and all(map(_is_column, loose)):
            entries += [Pair("graph", "=", item, place(item)) for item in loose]
            loose = []
        if not loose:
            return self.table(entries, are_variables=True)
        if without_constants(
            self.without_settings(entries, beside_list=True), True, self.source, has_tree=True
        ):
            message = "This has no name, so it is not clear how it belongs with the lines that have."
            raise InputError(message, at=place(loose[0]))
        if len(loose) == 1:
            return self.data(loose[0])
        if all(map(is_number, loose)):  # a column of leaves
            return self.data(_together(loose))
        if self.settings.options.keys() & {"depth", "branching"}:  # a flat list that runs over several lines
            return self.data(
                _together([item for row in loose for item in (row if isinstance(row, list) else [row])])
            )
        roots = [NestedReader(self.limits, Style()).read(row) for row in loose]
        error = two_roots(roots, self.settings.options, self.limits)
        error.message = (
            "The tree has ended, and another starts here. Put one pair of brackets around them all."
        )
        raise error

    def items(self, statement: Statement) -> list[Any]:
        """What comes before the statement's first pair, as one item, and then its pairs."""
        items, first = list(statement), statement[0]
        if isinstance(first, Pair) and isinstance(first.key, Call) and type_named(first.key.name):
            items[0] = first.key  # max(…) = 3
            ignore_item(self.source, place(first.value), "the answer")
        bare = list(takewhile(lambda item: not isinstance(item, Pair), items))
        if bare and all(map(is_name, bare)):
            message = "These words are not part of a tree. Remove them; to let MIN start, write root = min."
            raise InputError(message, at=place(bare[0]))
        entries = _entries(items[len(bare) :])
        for row in [bare, *(entry.value for entry in entries if entry.sign == "=")] * (
            not statement.has_commas
        ):
            self.refuse_stray_number(row)
        return [*(bare if all(map(_is_column, bare)) else [_together(bare)]), *entries]

    def refuse_stray_number(self, row: Any) -> None:
        """In `[[3, 5], [2, 9]] 4` and the like, it could be a leaf, an answer or a question's marks."""
        if not is_list(row) or hasattr(row, "bracket") or not any(map(is_list, row)):
            return
        bracket = getattr(max(filter(is_list, row), key=len), "bracket", None)
        if strays := [item for item in row if is_number(item) or (is_list(item) and item.bracket != bracket)]:
            message = "This is outside the tree’s brackets. Remove it, or put it inside them."
            error = InputError(message, at=place(strays[0]))
            with suppress(InputError):
                tree = NestedReader(self.limits, Style()).read(row)
                error.alternatives = offer(
                    "It is a child of the root", tree, self.settings.options, self.limits
                )
            raise error

    def data(self, data: Any, is_declared: bool = False) -> Reading:
        """`is_declared` if a program keeps it in a variable for its leaves."""
        if isinstance(data, dict) and data and _is_table(data):
            return self.table(pairs_in(data.items()), are_variables=False)
        if is_edge_list(data):
            return self.adjacency(edge_entries(data), None)
        if (
            is_list(data)
            and data
            and all(map(is_number, data))
            and (self.source.text or self.settings.options)
        ):
            row = NestedReader(self.limits, Style()).read(data)
            return read_flat(row, self.settings.options, self.limits, is_declared)
        return read_nested(data, self.settings.for_written_tree(), self.limits)

    def table(self, entries: list[Pair], are_variables: bool) -> Reading:
        """Entries hold one tree and its settings, or they are the nodes of an adjacency table."""
        lists = [entry for entry in entries if is_list(entry.value)]
        is_flat = len(lists) == 1 and all(map(is_number, lists[0].value))
        at = entries[0].at if entries else 0
        entries = self.without_settings(entries, beside_list=is_flat)
        pointers = [entry for entry in entries if _points_to_root(entry)]
        for pointer in pointers[1:]:
            if pointer.value != pointers[0].value:
                raise InputError("The text names two different roots.", at=pointer.at)
        root = pointers[0].value if pointers else None
        entries = without_constants(
            [each for each in entries if not _points_to_root(each)], are_variables, self.source
        )
        if not entries:
            raise InputError(
                "There is no tree here, only settings. A tree looks like [[3, 5], [2, 9]].", at=at
            )

        first = entries[0]
        is_variable = are_variables and first.sign == "="
        is_holder = is_variable or keyword(first.key) in (*TREE_KEYS, "values", "scores", "data")
        if len(entries) > 1 or root is not None or not is_holder or keyword(first.key) == "edges":
            return self.adjacency(self.merge_columns(entries, are_variables), root)
        if is_name(first.value):
            message = "This is text, not a tree. If it is in a saved request, that must be strict JSON."
            raise InputError(message, at=place(first.value))
        ignore_variable(self.source, first)
        names_a_node = keyword(first.key) in ("tree", "gametree", "root") or NODE_NAME.fullmatch(
            str(first.key)
        )
        return self.data(
            first.value, is_variable and (not names_a_node or getattr(first.value, "bracket", "") == "{")
        )

    def merge_columns(self, entries: list[Pair], are_variables: bool) -> list[Pair]:
        """`graph = {…}`, `edges = […]` and `Leaves: D=3, E=5` are no nodes, but hold entries for nodes."""
        listed, merged = mentioned(entry.value for entry in entries), []
        structures = [entry for entry in entries if not is_atom(entry.value)]
        are_columns = all(_column_entries(entry) is not None for entry in structures) and (
            are_variables or any(keyword(entry.key) in COLUMN_KEYS for entry in structures)
        )
        for entry in entries:
            held = _column_entries(entry) if isinstance(entry.key, str) and entry.key not in listed else None
            if held is not None and (
                keyword(entry.key) in VALUE_KEYS
                or (are_columns and not is_list(entry.value))
                or is_edge_list(entry.value)
                or keyword(entry.key) == "edges"
            ):
                ignore_variable(self.source, entry)
                merged += held
            else:
                merged.append(entry)
        if not merged:
            raise InputError("This dict is empty.", at=entries[0].at)
        return merged

    def adjacency(self, entries: list[Pair], root: Any) -> Reading:
        options, entries = self.settings.for_written_tree(), self.with_row_of_leaves(entries)
        return Reading(
            read_adjacency(entries, root, options, self.limits, self.source), "adjacency list", options
        )

    def with_row_of_leaves(self, entries: list[Pair]) -> list[Pair]:
        """`Leaves: 3, 5, 2, 9` gives the values of the names that have no entry, from left to right."""
        rows = [
            each
            for each in entries
            if keyword(each.key) in VALUE_KEYS and is_list(each.value) and all(map(is_number, each.value))
        ]
        if len(rows) != 1 or rows[0].key in mentioned(each.value for each in entries):
            return entries
        row, rest = rows[0], [each for each in entries if each is not rows[0]]
        if not (names := unknown_leaves(rest)):
            return entries
        if len(names) != len(row.value):
            raise InputError(
                f"There are {len(row.value):,} values here, for {len(names):,} leaves.", at=row.at
            )
        ignore_variable(self.source, row)
        return rest + [
            Pair(name, "=", value, place(value)) for name, value in zip(names, row.value, strict=True)
        ]

    def without_settings(self, entries: list[Pair], beside_list: bool) -> list[Pair]:
        rest, listed = [], cache(lambda: mentioned(entry.value for entry in entries))
        for entry in entries:
            key = entry.key
            if beside_list and is_number(entry.value):
                key = SHORT_SETTINGS.get(keyword(key), key)
            if (setting := read_setting(key, entry.value)) and entry.key not in listed():  # or it is a node
                span = None if entry.at is None else (entry.at, item_end(self.source.text, entry.at))
                self.settings.add(setting, span)
            else:
                rest.append(entry)
        return rest


def _is_table(data: dict[Any, Any]) -> bool:
    """Whether a dict is a wrapper or an adjacency table, rather than the root node itself."""
    keys = set(map(keyword, data))
    if not keys.isdisjoint(TREE_KEYS):
        return True
    if is_node_object(data):
        lists = (value for key, value in data.items() if key != "children" and is_list(value))
        return any(isinstance(item, str) and item in data for items in lists for item in items)
    is_typed = len(data) == 1 and type_named(*data)
    return not is_typed and not keys <= {"left", "right"}


def _is_column(data: Any) -> bool:
    return (isinstance(data, dict) and not is_node_object(data)) or is_edge_list(data)


def _column_entries(entry: Pair) -> list[Pair] | None:
    """The entries that this one holds, if it is of a form that can."""
    data = entry.value
    if isinstance(data, dict):
        return (
            pairs_in(data.items()) if keyword(entry.key) in COLUMN_KEYS or not is_node_object(data) else None
        )
    items = data if is_list(data) else [data]
    if items and all(isinstance(item, Pair) for item in items):
        return list(items)
    are_pairs = all(is_list(item) and len(item) == 2 and all(map(is_atom, item)) for item in items)
    is_edges = is_edge_list(data) or (are_pairs and keyword(entry.key) == "edges")
    return (
        edge_entries(data)
        if is_edges or (keyword(entry.key) in VALUE_KEYS and all(map(is_edge, items)))
        else None
    )


def _entries(items: list[Any]) -> list[Pair]:
    """In `A: B, C`, what follows a pair belongs to it; and in `B: D=3, E=5`, so does the next pair."""
    groups: list[tuple[Pair, list[Any]]] = []
    for item in items:
        owner, values = groups[-1] if groups else (None, [])
        is_child = (
            owner and isinstance(item, Pair) and item.sign != owner.sign != "=" and not is_number(values[0])
        )
        if isinstance(item, Pair) and not (is_child and not is_list(values[0])):
            groups.append((item, [item.value]))
        else:
            values.append(item)
    return [replace(pair, value=_together(values)) for pair, values in groups]


def _together(items: list[Any]) -> Any:
    return items[0] if len(items) == 1 else placed(Items(items), place(items[0]))


def _points_to_root(entry: Pair) -> bool:
    """As `start = "A"` does, and `tree = A`."""
    key, value = keyword(entry.key), entry.value
    is_alias = key in TREE_KEYS and entry.sign == "=" and isinstance(value, Word)
    return is_alias or (key in ROOT_KEYS and entry.sign in ":=" and is_atom(value) and value is not None)
