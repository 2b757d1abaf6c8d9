"""Finds the tree among a text's statements or a wrapper's keys, and picks the reader for it."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import takewhile
from typing import Any

from msgspec.structs import replace

from plystep.errors import Alternative, InputError, excerpt
from plystep.limits import Limits
from plystep.text.located import Call, Items, Pair, Statement, place, placed
from plystep.text.words import is_list, is_name, is_number, keyword, number
from plystep.trees.model import Tree
from plystep.trees.notation.adjacency import name_of, read_adjacency, two_roots
from plystep.trees.notation.flat import read_flat
from plystep.trees.notation.nested import NestedReader, pairs_in
from plystep.trees.notation.node_types import type_named
from plystep.trees.notation.objects import is_node_object
from plystep.trees.notation.reading import Options, Reading, offer
from plystep.trees.notation.settings import add_setting, read_setting
from plystep.trees.notation.styles import Style, fitting_styles

TREE_KEYS = ("tree", "gametree", "graph", "leaves", "leafvalues")
TREE_MAKERS = ("make_tree", "build_tree")
ROOT_KEYS = ("root", "rootnode", "start", "startstate", "initial")
REMARKS = ("title", "name", "id", "description", "comment", "note", "notes", "author", "version", "source")
FULL_WINDOW = (("alpha", float("-inf")), ("beta", float("inf")))
SHORT_SETTINGS = {"b": "branching", "d": "depth", "h": "depth"}


class DocumentReader:
    def __init__(self, options: Options, limits: Limits, is_text: bool) -> None:
        self.options = options
        self.limits = limits
        self.is_text = is_text

    def statements(self, statements: list[Statement]) -> Reading:
        entries: list[Pair] = []
        loose: list[Any] = []
        for statement in statements:
            items = list(statement)
            if len(items) == 2 and is_name(items[0]) and is_number(items[1]):  # D 3
                items = [Pair(items[0], "=", items[1], place(items[0]))]
            first = items[0]
            if isinstance(first, Pair) and isinstance(first.key, Call) and type_named(first.key.name):
                items = [first.key, *items[1:]]  # max(…) = 3, with its answer
            bare = list(takewhile(lambda item: not isinstance(item, Pair), items))
            if bare and all(map(is_name, bare)):
                message = (
                    "These words are not part of a tree. Remove them; to let MIN start, write root = min."
                )
                raise InputError(message, at=place(bare[0]))
            loose += bare if all(isinstance(item, dict) for item in bare) else [_together(bare)]
            entries += _entries(items[len(bare) :])
        if len(loose) > 1 and all(isinstance(item, dict) and not is_node_object(item) for item in loose):
            entries += [Pair("graph", "=", item, place(item)) for item in loose]
            loose = []
        if not loose:
            return self.table(entries, are_variables=True)
        if self.without_settings(entries, beside_list=True):
            message = "This has no name, so it is not clear how it belongs with the lines that have."
            raise InputError(message, at=place(loose[0]))
        if len(loose) == 1:
            return self.data(loose[0])
        if all(map(is_number, loose)):  # a column of leaves
            return self.data(_together(loose))
        if "depth" in self.options or "branching" in self.options:  # a flat list that runs over several lines
            return self.data(_together([item for row in loose for item in (row if is_list(row) else [row])]))
        roots = [NestedReader(self.limits, Style()).read(row) for row in loose]
        error = two_roots(roots, self.options, self.limits)
        error.message = (
            "The tree has ended, and another starts here. Put one pair of brackets around them all."
        )
        raise error

    def data(self, data: Any) -> Reading:
        if isinstance(data, dict) and data and _is_table(data):
            return self.table(pairs_in(data.items()), are_variables=False)
        return self.nested(data)

    def nested(self, data: Any) -> Reading:
        first, *others = fitting_styles(data, self.limits)
        if is_list(data) and data and all(map(is_number, data)) and (self.is_text or self.options):
            return read_flat(NestedReader(self.limits, first).read(data), self.options, self.limits)
        trees: list[tuple[Style, Tree]] = []
        for style in others:
            with suppress(InputError):
                trees.append((style, NestedReader(self.limits, style).read(data)))

        def offers(read: Tree | None) -> list[Alternative]:
            options = self.search_options()
            different = [(style, tree) for style, tree in trees if tree != read]
            return [
                each
                for style, tree in different
                for each in offer(style.description, tree, options, self.limits)
            ]

        try:
            tree = NestedReader(self.limits, first).read(data)
        except InputError as error:
            error.alternatives = offers(None)
            raise
        return Reading(tree, _notation(data, first), self.search_options(), offers(tree))

    def table(self, entries: list[Pair], are_variables: bool) -> Reading:
        """Entries hold one tree and its settings, or they are the nodes of an adjacency table."""
        lists = [entry for entry in entries if is_list(entry.value)]
        is_flat = len(lists) == 1 and all(map(is_number, lists[0].value))
        at = entries[0].at if entries else 0
        entries = self.without_settings(entries, beside_list=is_flat)
        entries = _without_bystanders(entries)
        pointers = [entry for entry in entries if _points_to_root(entry)]
        entries = [entry for entry in entries if not _points_to_root(entry)]
        root = pointers[0].value if pointers else None
        if not entries:
            raise InputError(
                "There is no tree here, only settings. A tree looks like [[3, 5], [2, 9]].", at=at
            )

        first = entries[0]
        is_holder = keyword(first.key) in (*TREE_KEYS, "root", "values", "scores", "data")
        if len(entries) == 1 and root is None and (is_holder or (are_variables and first.sign == "=")):
            if is_name(first.value):
                message = "This is text, not a tree. If it is in a saved request, that must be strict JSON."
                raise InputError(message, at=place(first.value))
            return self.data(first.value)
        if all(isinstance(entry.value, dict) for entry in entries) and (
            are_variables or _are_columns(entries)
        ):
            entries = [pair for entry in entries for pair in pairs_in(entry.value.items())]
        if not entries:
            raise InputError("This dict is empty.", at=first.at)
        options = self.search_options()
        return Reading(read_adjacency(entries, root, options, self.limits), "adjacency list", options)

    def without_settings(self, entries: list[Pair], beside_list: bool) -> list[Pair]:
        rest, listed = [], _listed(entry.value for entry in entries)
        for entry in entries:
            if isinstance(entry.key, str) and entry.key in listed and is_name(entry.key):
                rest.append(entry)
                continue
            is_short = beside_list and is_number(entry.value) and keyword(entry.key) in SHORT_SETTINGS
            if setting := read_setting(
                SHORT_SETTINGS[keyword(entry.key)] if is_short else entry.key, entry.value
            ):
                add_setting(self.options, setting, entry.at)
            else:
                rest.append(entry)
        return rest

    def search_options(self) -> Options:
        """A tree that is written out has its own branching."""
        return {field: value for field, value in self.options.items() if field != "branching"}


def _listed(values: Iterable[Any]) -> set[str]:
    """The names that these entries give as children."""
    return {item for value in values if is_list(value) for item in value if isinstance(item, str)}


def _is_table(data: dict[Any, Any]) -> bool:
    """Whether a dict is a wrapper or an adjacency table, rather than the root node itself."""
    keys = set(map(keyword, data))
    if not keys.isdisjoint((*TREE_KEYS, "root")):
        return True
    if is_node_object(data):
        return not _listed(value for key, value in data.items() if key != "children").isdisjoint(data)
    is_typed = len(data) == 1 and type_named(*data)
    return not is_typed and not keys <= {"left", "right"}


def _without_bystanders(entries: list[Pair]) -> list[Pair]:
    """Drop what a program or a wrapper has beside its tree: a title, a full window, `tree = make_tree(t)`."""
    variables = {entry.key for entry in entries if _is_atom(entry.key)}

    def is_alias(data: Any) -> bool:
        return (
            isinstance(data, Call)
            and data.name in TREE_MAKERS
            and any(_is_atom(each) and each in variables for each in data.arguments)
        )

    entries = [entry for entry in entries if not is_alias(entry.value)]
    holders = [
        entry for entry in entries if keyword(entry.key) in (*TREE_KEYS, "root") and not _is_atom(entry.value)
    ]
    if not holders:
        return entries
    listed, kept = _listed(entry.value for entry in entries), []
    for entry in entries:
        key = keyword(entry.key)
        is_loose = _is_atom(entry.value) and name_of(entry) not in listed and not _points_to_root(entry)
        if is_loose and (
            key in REMARKS or (is_number(entry.value) and (key, number(entry.value)) in FULL_WINDOW)
        ):
            continue
        if is_loose and is_list(holders[0].value) and not listed:
            message = f"{excerpt(name_of(entry))} is not understood. To let MIN start, write root = min."
            raise InputError(message, at=entry.at)
        kept.append(entry)
    return kept


def _entries(items: list[Any]) -> list[Pair]:
    """In `A: B, C`, what follows a pair belongs to it."""
    groups: list[tuple[Pair, list[Any]]] = []
    for item in items:
        if isinstance(item, Pair):
            groups.append((item, [item.value]))
        else:
            groups[-1][1].append(item)
    return [replace(pair, value=_together(values)) for pair, values in groups]


def _together(items: list[Any]) -> Any:
    return items[0] if len(items) == 1 else placed(Items(items), place(items[0]))


def _is_atom(data: Any) -> bool:
    return data is None or isinstance(data, (str, int, float))


def _points_to_root(entry: Pair) -> bool:
    return (
        keyword(entry.key) in ROOT_KEYS
        and entry.sign in ":="
        and _is_atom(entry.value)
        and entry.value is not None
    )


def _are_columns(entries: list[Pair]) -> bool:
    """Whether these dicts describe the same nodes: one their children, another their values."""
    words = (
        "graph",
        "tree",
        "children",
        "edges",
        "successors",
        "adjacency",
        "nodes",
        "values",
        "leaves",
        "scores",
        "utilities",
    )
    return any(keyword(entry.key) in words for entry in entries)


def _notation(data: Any, style: Style) -> str:
    if isinstance(data, dict):
        return "node objects"
    if isinstance(data, Call):
        return "nested calls"
    if is_list(data) and is_name(data[0]):
        return "named list with inner values" if style.valued else "named list"
    return "nested list"
