"""Writes one tree in each notation, as people do and without any of the product's code."""

import json
from collections.abc import Callable, Iterator
from itertools import count

Nested = float | list["Nested"]
Named = tuple[str, float | None, list["Named"]]  # a name, a value if it is a leaf, and its children


def named(tree: Nested, names: Iterator[str] | None = None) -> Named:
    names = names or (f"né{number}" for number in count())
    if isinstance(tree, list):
        return next(names), None, [named(child, names) for child in tree]
    return next(names), tree, []


def flattened(node: Named) -> list[Named]:
    return [node, *(each for child in node[2] for each in flattened(child))]


def lisp(tree: Nested) -> str:
    return f"({' '.join(map(lisp, tree))})" if isinstance(tree, list) else str(tree)


def calls(tree: Nested, ply: int = 0) -> str:
    if not isinstance(tree, list):
        return str(tree)
    return f"{('max', 'MIN')[ply % 2]}({', '.join(calls(child, ply + 1) for child in tree)})"


def named_list(node: Named) -> object:
    return [node[0], *map(named_list, node[2])] if node[2] else node[:2]


def mit(node: Named) -> object:
    return (node[0], node[1], *map(mit, node[2]))


def boxed(node: Named) -> object:
    return (node[0], list(map(boxed, node[2]))) if node[2] else node[:2]


def objects(node: Named) -> object:
    return {"name": node[0], "children": list(map(objects, node[2]))} if node[2] else {"value": node[1]}


def inline_dict(root: Named) -> str:
    inner = [node for node in flattened(root) if node[2]]
    return repr(
        {name: [child[0] if child[2] else child[1] for child in children] for name, _, children in inner}
    )


def two_dicts(root: Named) -> str:
    graph = {name: [child[0] for child in children] for name, _, children in flattened(root) if children}
    values = {name: value for name, value, children in flattened(root) if not children}
    return f"graph = {graph}\nvalues = {values}"


def lines(root: Named) -> str:
    return "\n".join(
        f"{name}: [{', '.join(child[0] for child in children)}]" if children else f"{name} = {value}"
        for name, value, children in reversed(flattened(root))
    )


def outline(node: Named, indent: str, bullet: str, ply: int = 0) -> str:
    line = indent * ply + bullet + (node[0] if node[2] else f"{node[0]}: {node[1]}")
    return "\n".join([line, *(outline(child, indent, bullet, ply + 1) for child in node[2])])


def berkeley(root: Named) -> str:
    nodes = flattened(root)
    moves = "\n".join(f"{name} to{child[0]} {child[0]}" for name, _, children in nodes for child in children)
    values = "\n".join(f"{name} {value}" for name, value, children in nodes if not children)
    head = f'class: "GraphGameTreeTest"\nalg: "MinimaxAgent"\ndepth: "9"\nstart_state: "{root[0]}"'
    return f'{head}\nsuccessors: """\n{moves}\n"""\nevaluation: """\n{values}\n"""'


NOTATIONS: dict[str, Callable[[Nested], str]] = {
    "python": lambda tree: f"tree = {tree}  # isn't [checked]",
    "javascript": lambda tree: f"const t = {json.dumps(tree, indent=2)}; // done",
    "lisp": lambda tree: f";; week 3\n'{lisp(tree)}",
    "calls": calls,
    "named list": lambda tree: repr(named_list(named(tree))),
    "mit": lambda tree: repr(mit(named(tree))),
    "name and children": lambda tree: repr(boxed(named(tree))),
    "objects": lambda tree: json.dumps({"root": "Max", "tree": objects(named(tree))}, ensure_ascii=False),
    "inline dict": lambda tree: inline_dict(named(tree)),
    "two dicts": lambda tree: two_dicts(named(tree)),
    "lines": lambda tree: lines(named(tree)),
    "outline": lambda tree: outline(named(tree), "  ", ""),
    "tabs and bullets": lambda tree: outline(named(tree), "\t", "- "),
    "berkeley": lambda tree: berkeley(named(tree)),
}
