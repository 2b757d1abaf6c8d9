"""Reads a table in which each node lists its children by name."""

from collections import Counter
from typing import Any

from msgspec.structs import replace

from plystep.errors import Alternative, InputError, excerpt
from plystep.limits import Limits, too_deep
from plystep.text.located import Call, Fields, Pair, place, placed
from plystep.text.source import Source
from plystep.text.statements import ignore_variable
from plystep.text.words import is_list, is_name, is_number, label
from plystep.trees.model import Tree, why_empty
from plystep.trees.notation.bystanders import ignore_entry
from plystep.trees.notation.nested import NestedReader, set_value
from plystep.trees.notation.node_types import type_named
from plystep.trees.notation.reading import Options, offer
from plystep.trees.notation.styles import Style

Table = dict[str, Tree]


def read_adjacency(entries: list[Pair], root: Any, options: Options, limits: Limits, source: Source) -> Tree:
    """`root` names the root. If it is None, the root is the one node that no other lists."""
    tree = _linked(entries, root, options, limits)
    reached = {node.at: node.name for node in tree.distinct_nodes() if node.name} if source.text else {}
    starts: dict[str, int | None] = {}  # a node starts at the first of its entries
    for entry in entries if source.text else []:
        start = starts.setdefault(name_of(entry), entry.at)
        if start not in reached:
            ignore_entry(source, entry, "not below the root")
        elif reached[start] != name_of(entry):
            ignore_variable(source, entry)
    return tree


def _linked(entries: list[Pair], root: Any, options: Options, limits: Limits) -> Tree:
    ids = {name_of(entry) for entry in entries if is_number(entry.key)}
    listed = (item for entry in entries if is_list(entry.value) for item in entry.value)
    if not ids or not (numbers := list(filter(is_number, listed))):
        return link(tabulate(entries, limits), root, options, limits)
    if any(is_number(entry.value) for entry in entries):
        # Values have entries of their own, so the numbers in the lists are ids.
        return link(tabulate(_with_links(entries, set(map(label, numbers))), limits), root, options, limits)

    alternatives: list[Alternative] = []
    for once in (False, True):
        which = "the first time that it appears" if once else "wherever it appears"
        try:
            tree = link(tabulate(_with_links(entries, set(ids), once), limits), root, options, limits)
        except InputError:
            continue
        offered = offer(
            f"A number with an entry is that node {which}; the rest are leaves", tree, options, limits
        )
        alternatives += [new for new in offered if all(new.text != old.text for old in alternatives)]
    message = "The nodes are numbered, so a number in a list could be a node or a leaf’s value."
    advice = "Give the nodes names, or list the values in a second dict."
    raise InputError(f"{message} {advice}", at=place(numbers[0]), alternatives=alternatives)


def _with_links(entries: list[Pair], ids: set[str | None], once: bool = False) -> list[Pair]:
    """The entries, with these numbers marked as names."""
    if once:
        ids.discard(name_of(entries[0]))

    def linked(item: Any) -> Any:
        if not is_number(item) or label(item) not in ids:
            return item
        if once:
            ids.discard(label(item))
        return placed(Fields(name=label(item)), place(item))

    return [replace(e, value=list(map(linked, e.value))) if is_list(e.value) else e for e in entries]


def unknown_leaves(entries: list[Pair]) -> list[str]:
    """The names that are listed as children and have no entry, from left to right in the tree."""
    children: dict[str, list[str]] = {}
    for entry in entries:
        items = entry.value if is_list(entry.value) else [entry.value]
        children.setdefault(name_of(entry), []).extend(
            each for each in items if is_name(each) and not type_named(each)
        )
    listed = {name for names in children.values() for name in names}
    waiting, seen = [name for name in reversed(children) if name not in listed], dict[str, None]()
    while waiting:
        if (name := waiting.pop()) not in seen:
            seen[name] = None
            waiting += reversed(children.get(name, []))
    return [name for name in seen if name not in children]


def name_of(entry: Pair) -> str:
    name = entry.key.name if isinstance(entry.key, Call) else label(entry.key)
    if name is None:
        raise InputError("A node’s name cannot be empty.", at=entry.at)
    return name


def tabulate(entries: list[Pair], limits: Limits) -> Table:
    """One node for each name. Its children, its value and its type may each have an entry."""
    table: Table = {}
    names = list(map(name_of, entries))
    nodes = [
        table.setdefault(name, Tree(name=name, at=entry.at))
        for name, entry in zip(names, entries, strict=True)
    ]
    reader = NestedReader(limits, Style(), table)
    for node, entry in zip(nodes, entries, strict=True):
        data = entry.value
        if isinstance(entry.key, Call):  # B (min): ...
            node.type = type_named(entry.key.arguments[0]) if len(entry.key.arguments) == 1 else None
            if node.type is None:
                raise InputError("Only max, min or chance may follow a name in brackets.", at=entry.at)
        is_edge = entry.sign not in (":", "=", ":=")
        if is_number(data) and not is_edge:
            if node.value is not None:
                raise InputError(f"{excerpt(node.name)} is given two values.", at=entry.at)
            set_value(node, data)
        elif type_named(data) and data not in table:
            node.type = type_named(data)
        elif not (data is None or (isinstance(data, list | tuple | dict) and not data)):
            if node.children and not is_edge:
                raise InputError(f"{excerpt(node.name)} is given children twice.", at=entry.at)
            _describe(node, data, reader)
    return table


def _describe(node: Tree, data: Any, reader: NestedReader) -> None:
    if not isinstance(data, Call | dict):
        reader.adopt(node, data if is_list(data) else [data])
        return
    reader.size -= 1  # its parent's list has already counted this node
    read = reader.node(data)
    node.children, node.type, node.name = read.children, read.type or node.type, read.name or node.name
    if read.value is not None:
        node.value, node.value_at = read.value, read.value_at
    node.move, node.probability = read.move, read.probability


def _is_link(node: Tree) -> bool:
    return node.name is not None and node.value is None and not node.children


def link(table: Table, root: Any, options: Options, limits: Limits) -> Tree:
    """Replace each link by the node that it names."""
    listed = Tree(children=[child for entry in table.values() for child in entry.children])
    parents = Counter(node.name for node in listed.walk() if _is_link(node))
    linker = _Linker(table, limits)
    if root is not None:
        if label(root) not in table:
            raise InputError(f"The root, {excerpt(label(root))}, has no entry.", at=place(root))
        tops = [str(label(root))]
    else:
        tops = [name for name in table if name not in parents]
    trees = [linker.resolve(table[name]) for name in tops]
    if root is None:
        # An entry that no root reaches is on a cycle or below one, and resolving it reports that.
        for entry in table.values():
            linker.resolve(entry)
    if len(trees) > 1:
        raise two_roots(trees, options, limits)
    if shared := {table[name or ""].name for name, count in parents.items() if count > 1 and name in table}:
        _key_shared(trees[0], shared)
    return trees[0]


def two_roots(roots: list[Tree], options: Options, limits: Limits) -> InputError:
    first, second = (excerpt(root.name or root.type or root.value) for root in roots[:2])
    message = f"The tree has more than one root: neither {first} nor {second} is the child of another node."
    joined = offer("Put them all under one new root", Tree(children=roots), options, limits)
    return InputError(message, at=roots[1].at, alternatives=joined)


class _Linker:
    def __init__(self, table: Table, limits: Limits) -> None:
        self.table = table
        self.limits = limits
        self.done: set[int] = set()
        self.path: dict[int, Tree] = {}  # by id, from the root down

    def resolve(self, node: Tree) -> Tree:
        if id(node) in self.done:
            return node
        if len(self.path) > self.limits.tree_levels:
            raise too_deep(self.limits, node.at)
        self.path[id(node)] = node
        for index, child in enumerate(node.children):
            node.children[index] = self.follow(child) if _is_link(child) else self.resolve(child)
        self.done.add(id(self.path.pop(id(node))))
        return node

    def follow(self, link: Tree) -> Tree:
        target = self.table.get(link.name or "")
        if target is None or _is_link(target):
            written = Tree(children=list(self.table.values())).distinct_nodes()
            raise InputError(f"{excerpt(link.name)} {why_empty(link.name, written)}", at=link.at)
        if id(target) in self.path:
            loop = list(self.path.values())[list(self.path).index(id(target)) :]
            cycle = " → ".join(node.name for node in [*loop, target] if node.name)
            raise InputError(f"{excerpt(link.name)} is its own descendant: {excerpt(cycle)}.", at=link.at)
        self.resolve(target)
        probability = target.probability if link.probability is None else link.probability
        return replace(target, move=link.move or target.move, probability=probability)


def _key_shared(root: Tree, shared: set[str | None]) -> None:
    """Key every node that there are several ways to. Copies share their list of children."""
    seen: set[int] = set()
    waiting = [(root, False)]
    while waiting:
        node, below_shared = waiting.pop()
        is_shared = below_shared or node.name in shared
        if is_shared and node.name is not None:
            node.key = node.name
        if id(node.children) not in seen:
            seen.add(id(node.children))
            waiting += [(child, is_shared) for child in node.children]
