"""Writes one tree in each notation, as people do and without any of the product's code."""

import json
from itertools import count

from hypothesis import strategies as st

leaves = st.integers(-30, 30) | st.sampled_from([0.5, -2.25])
nested_lists = st.lists(
    st.recursive(leaves, lambda inner: st.lists(inner, min_size=1, max_size=3), max_leaves=10),
    min_size=1,
    max_size=3,
)


def as_lists(node):
    return [as_lists(child) for child in node.children] if node.children else node.value


def named(tree, names=None):
    """(name, value, children), with a value only on leaves."""
    names = names or (f"né{number}" for number in count())
    if isinstance(tree, list):
        return next(names), None, [named(child, names) for child in tree]
    return next(names), tree, []


def flattened(node):
    return [node, *(each for child in node[2] for each in flattened(child))]


def lisp(tree):
    return f"({' '.join(map(lisp, tree))})" if isinstance(tree, list) else str(tree)


def calls(tree, ply=0):
    if not isinstance(tree, list):
        return str(tree)
    return f"{('max', 'MIN')[ply % 2]}({', '.join(calls(child, ply + 1) for child in tree)})"


def named_list(node):
    return [node[0], *map(named_list, node[2])] if node[2] else node[:2]


def mit(node):
    return (node[0], node[1], *map(mit, node[2]))


def boxed(node):
    return (node[0], list(map(boxed, node[2]))) if node[2] else node[:2]


def objects(node):
    return {"name": node[0], "children": list(map(objects, node[2]))} if node[2] else {"value": node[1]}


def inline_dict(root):
    inner = [node for node in flattened(root) if node[2]]
    return repr(
        {name: [child[0] if child[2] else child[1] for child in children] for name, _, children in inner}
    )


def two_dicts(root):
    graph = {name: [child[0] for child in children] for name, _, children in flattened(root) if children}
    values = {name: value for name, value, children in flattened(root) if not children}
    return f"graph = {graph}\nvalues = {values}"


def lines(root):
    return "\n".join(
        f"{name}: [{', '.join(child[0] for child in children)}]" if children else f"{name} = {value}"
        for name, value, children in reversed(flattened(root))
    )


def outline(node, indent, bullet, ply=0):
    line = indent * ply + bullet + (node[0] if node[2] else f"{node[0]}: {node[1]}")
    return "\n".join([line, *(outline(child, indent, bullet, ply + 1) for child in node[2])])


def berkeley(root):
    nodes = flattened(root)
    moves = "\n".join(f"{name} to{child[0]} {child[0]}" for name, _, children in nodes for child in children)
    values = "\n".join(f"{name} {value}" for name, value, children in nodes if not children)
    head = f'class: "GraphGameTreeTest"\nalg: "MinimaxAgent"\ndepth: "9"\nstart_state: "{root[0]}"'
    return f'{head}\nsuccessors: """\n{moves}\n"""\nevaluation: """\n{values}\n"""'


NOTATIONS = {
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
