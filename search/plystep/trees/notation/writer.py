"""Writes a tree as text that reads back equal: a nested list if that says it all, or else an outline."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any

from plystep.text.noise import visible
from plystep.text.numbers import read_number
from plystep.text.words import HEADING, NOTHING, keyword
from plystep.trees.model import Tree
from plystep.trees.notation.comments import Comments
from plystep.trees.notation.node_types import TYPES, type_in_name, type_named
from plystep.values import as_fraction

WIDTH = 28  # the characters that fit on a line of the page's text box
DEEPEST_COMMENT = 16  # the most spaces by which a comment is indented
BARE_WORD = re.compile(
    r"(?!(?:const|let|var|import|from|return)$)[A-Za-z\xc0-\xd6\xd8-\xf6\xf8-\xff]\w*", re.A | re.I
)


def write_tree(tree: Tree, options: Mapping[str, Any] | None = None, comments: Comments | None = None) -> str:
    """`options` are request fields, which go in lines above the tree.

    A comment goes above its node, or at the end if it has none.
    """
    unwritten = dict(comments or {})
    header = _comment_lines(unwritten.pop(tree.at, []), 0)
    header += [f"{field} = {str(value).lower()}" for field, value in (options or {}).items()]
    # Above a flat list, "depth = 2" would be read as the shape of the tree, not as a limit.
    would_reshape = "depth" in (options or {}) and not any(child.children for child in tree.children)
    is_plain = all(map(_is_plain, tree.walk())) and not would_reshape
    body = [_nested(tree, 0, unwritten)] if is_plain else list(_outline(tree, unwritten))
    return "\n".join([*header, *body, *_comment_lines(chain(*unwritten.values()), 0)])


def write_number(value: float) -> str:
    if isinstance(value, int) or abs(value) == float("inf") or len(repr(value)) < 12:
        return repr(value)
    fraction = as_fraction(value)
    return str(fraction) if 1 < fraction.denominator <= 1_000_000 and abs(value) < 1e9 else repr(value)


def _value_of(node: Tree) -> str:
    if node.utilities:
        return f"({','.join(map(write_number, node.utilities))})"
    return node.unknown or write_number(node.value or 0)


def _is_plain(node: Tree) -> bool:
    extras = (node.name, node.move, node.type, node.probability, node.key)
    return extras == (None,) * 5 and (node.value is None) == bool(node.children)


def _comment_lines(comments: Iterable[str], indent: int) -> list[str]:
    return [f"{' ' * min(indent, DEEPEST_COMMENT)}# {comment}" for comment in comments]


def _nested(node: Tree, depth: int, unwritten: Comments) -> str:
    if node.value is not None:
        return _value_of(node)
    indent, parts = " " * min(depth + 1, DEEPEST_COMMENT), []
    for child in node.children:
        above = _comment_lines(unwritten.pop(child.at, []), 0) if unwritten else []
        parts.append(f"\n{indent}".join([*above, _nested(child, depth + 1, unwritten)]))
    is_short = sum(map(len, parts)) + len(parts) + depth < WIDTH and depth > 0
    # Deep indentation would make the text grow faster than the tree.
    one_line = is_short or depth > 3 or not any(child.children for child in node.children)
    line = ",".join(parts)
    return f"[{line}]" if one_line and "#" not in line else "[" + f",\n{indent}".join(parts) + "]"


def _outline(root: Tree, unwritten: Comments) -> Iterator[str]:
    waiting = [(root, 0)]
    while waiting:
        node, depth = waiting.pop()
        yield from _comment_lines(unwritten.pop(node.at, []), 2 * depth)
        yield "  " * depth + _line(node, is_root=node is root)
        waiting += [(child, depth + 1) for child in reversed(node.children)]


def _line(node: Tree, is_root: bool) -> str:
    attributes: list[str] = [node.type] if node.type else []
    is_bare = node.children and (node.value, node.move, node.probability, node.key) == (None,) * 4
    if is_root and not attributes and not is_bare:
        # An attribute keeps the root's line from being read as a setting or a variable.
        attributes.append("node" if node.children else "leaf")
    if node.probability is not None:
        attributes.append(f"p={write_number(node.probability)}")
    if node.key is not None:
        attributes.append(f"key={_word(node.key)}")
    parts = [f"{_word(node.move)} ->"] if node.move is not None else []
    value = "" if node.value is None else _value_of(node)
    bracket = [f"({', '.join(attributes)})"] if attributes else []
    if node.name is None and not node.children:
        return " ".join([*parts, value, *bracket])
    if node.name is not None:
        parts.append(_word(node.name))
    elif not attributes:
        parts.append("node")
    return " ".join(parts + bracket) + (f": {value}" if value else "")


def _word(text: str) -> str:
    """Quoted, unless it could only be read as itself."""
    is_special = (
        keyword(text) in (*TYPES, *NOTHING, "nan", "value")
        or type_named(text)
        or type_in_name(text)
        or HEADING.search(text)
    )
    if BARE_WORD.fullmatch(text) and not is_special and read_number(text) is None:
        return text
    survives = text.isprintable() and visible(text) == text and "\ufffd" not in text
    return json.dumps(text, ensure_ascii=not survives)
