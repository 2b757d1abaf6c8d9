"""Courses use the same brackets in different ways. This finds the styles that fit a whole tree."""

import re
from dataclasses import dataclass, replace
from typing import Any

from plystep.limits import Limits, too_many_nodes
from plystep.text.located import Items, Name, Number, Text, Word, place, placed
from plystep.text.words import is_list, is_name, is_number, label, number
from plystep.trees.notation.node_types import type_named

MOST_PLAYERS = 6
MISTYPED = re.compile(r"[lI]+0[\dOo]*|[Oo]\d+")  # l0 for 10; but l1 and l2 are usual names
UNKNOWN_OR_MISTYPED = re.compile(rf"[a-zXYZ]\d*|{MISTYPED.pattern}")


@dataclass(frozen=True)
class Style:
    description: str = "Every number is a leaf, and every list a node"
    valued: bool = False  # ('B', 4, child, child): 4 is B's own value
    boxed: bool = False  # ('B', [child, child]): the list holds B's children
    numbered: bool = False  # [4, child, child]: 4 is the node's own value, so [4] is a leaf
    weighted: bool = False  # [(0.25, child), (0.75, child)] is a chance node
    without_empty: bool = False  # [] is no node
    bare_names: bool = False  # [B, 3, 5]: B is a name, although it has no quotation marks
    tuples: bool = False  # (1, 2, 6) is one leaf, with a utility for each player


def fitting_styles(data: Any, limits: Limits) -> list[Style]:
    """The likeliest first."""
    lists = _lists_in(data, limits)
    _mark_numbered_names(lists)
    named = [items for items in lists if items and is_name(items[0])]
    styles = _named_styles(named) if named else [Style()]
    if named:
        styles = _with_bare_names(styles, lists, named)
    if _is_labelled(lists):
        styles.append(
            Style(
                "A list starts with its node’s own label or value, as in LaTeX forest",
                numbered=True,
                bare_names=True,
            )
        )
    elif not named and _is_value_and_children(data) and any(map(is_list, data[1])):
        # An empty list, or tuples that alternate with lists, would make no sense as plain nesting.
        is_sure = not all(lists) or (_bracket(data), _bracket(data[1])) == ("(", "[")
        pairs = Style("Each pair is a node’s own value and its children", boxed=True, numbered=True)
        styles = [pairs, Style(without_empty=True)] if is_sure else [*styles, pairs]
    elif _has_utility_tuples(lists):
        description = "Each tuple is one leaf with a utility for each player: MAX’s is the first"
        styles.append(Style(description, tuples=True))
    if any(map(is_weighted, lists)):
        styles.append(replace(styles[0], description="Pairs are probabilities and outcomes", weighted=True))
    return styles


def is_weighted(items: Any) -> bool:
    pairs = all(
        is_list(item) and len(item) == 2 and is_number(item[0]) and 0 < number(item[0]) < 1 for item in items
    )
    return pairs and abs(sum(number(item[0]) for item in items) - 1) < 0.02


def is_utility_tuple(items: Any) -> bool:
    return _bracket(items) == "(" and 2 <= len(items) <= MOST_PLAYERS and all(map(is_number, items))


def _has_utility_tuples(lists: list[Any]) -> bool:
    """Square lists within square lists, whose numbers are all in tuples of one length."""
    tuples, others = (
        [each for each in lists if is_utility_tuple(each)],
        [each for each in lists if not is_utility_tuple(each)],
    )
    is_uniform = len(set(map(len, tuples))) == 1
    return (
        is_uniform
        and len(others) > 1
        and all(_bracket(each) == "[" and all(map(is_list, each)) for each in others)
    )


def _bracket(items: Any) -> str:
    return getattr(items, "bracket", "(" if isinstance(items, tuple) else "[")


def _with_bare_names(styles: list[Style], lists: list[Any], named: list[Any]) -> list[Style]:
    """A word with no quotation marks is taken for a name only where it could not be meant as a leaf."""
    words = [items[0] for items in named if isinstance(items[0], Word) and not type_named(items[0])]
    doubtful = MISTYPED if len(named) == len(lists) > 1 else UNKNOWN_OR_MISTYPED
    as_names = [replace(style, bare_names=True) for style in styles]
    is_usual = named[0] is lists[0] or all(is_name(items[0]) for items in lists if any(map(is_number, items)))
    if not words or (is_usual and not any(map(doubtful.fullmatch, words))):
        return as_names
    return [Style(), Style("A word that starts a list is that node’s name", bare_names=True)]


def is_box(items: Any) -> bool:
    """Whether a node's whole content is one list that has no name."""
    return len(items) == 1 and is_list(items[0]) and not (items[0] and is_name(items[0][0]))


def _lists_in(data: Any, limits: Limits) -> list[Any]:
    found = [data]
    for each in found:
        if len(found) > 3 * limits.tree_nodes:  # Python data may even contain itself
            raise too_many_nodes(limits)
        inside = each.values() if isinstance(each, dict) else each if is_list(each) else ()
        found += [item for item in inside if isinstance(item, (list, tuple, dict))]
    return list(filter(is_list, found))


def _mark_numbered_names(lists: list[Any]) -> None:
    """In pasted text, the 1 in `(1, None, …)` is a name; so is the one in `('1', 3)` if no leaf is quoted."""

    def is_quoted(item: Any) -> bool:
        return isinstance(item, Text) and item.isdecimal()

    quotes_leaves = any(isinstance(item, Text) and is_number(item) for items in lists for item in items[1:])
    has_bare_leaves = any(isinstance(item, Number) for items in lists for item in items)
    for items in lists:
        if isinstance(items, Items) and len(items) > 1 and is_number(items[0]):
            is_id = is_quoted(items[0]) and has_bare_leaves and not quotes_leaves
            if is_id or (items[1] is None and len(items) > 2 and is_list(items[2])):
                items[0] = placed(Name(label(items[0])), place(items[0]))
    if any(isinstance(items[0], Name) and items[1] is None for items in lists if len(items) > 1):
        # One tuple like (name, None, …) shows that the number which starts any other is an id.
        for items in lists:
            if len(items) > 1 and isinstance(items[0], Number):
                items[0] = placed(Name(label(items[0])), place(items[0]))


def _named_styles(named: list[Any]) -> list[Style]:
    inner = [items[1:] for items in named if any(map(is_list, items[1:]))]
    stray_numbers = any(is_number(item) for items in named for item in items[2:])
    marked = any(tail[0] is None for tail in inner)
    could_be_valued = (
        inner and not stray_numbers and all(tail[0] is None or is_number(tail[0]) for tail in inner)
    )
    valued = bool(marked or could_be_valued)

    contents = [tail[1:] if valued and not is_list(tail[0]) else tail for tail in inner]
    boxes = sum(map(is_box, contents))
    unnamed_nodes = any(len(items) > 1 and any(is_box([item]) for item in items) for items in contents)
    first = Style(
        "The number after a name is that node’s own value", valued, boxed=boxes > 0 and not unnamed_nodes
    )
    styles = [first]
    if valued and not marked:
        styles.append(Style("The number after a name is the node’s first leaf"))
        if not first.boxed and _bracket(named[0]) == "[":
            # A value after the name is MIT's custom for tuples. In a list, a leaf is likelier.
            styles.reverse()
    if boxes and (boxes < len(inner) or len(named) == 1):
        meaning = "is its only child" if first.boxed else "holds its children"
        styles.append(
            replace(first, description=f"A lone list after a name {meaning}", boxed=not first.boxed)
        )
    return styles


def _is_labelled(lists: list[Any]) -> bool:
    if not lists or not all(items and not is_list(items[0]) for items in lists):
        return False
    if _bracket(lists[0]) == "(" and is_number(lists[0][0]) and len(lists[0]) > 2:
        return all(map(is_list, lists[0][1:]))  # as in (0 (0 3 5) (0 2 9)), where 0 is a label
    sizes = set(map(len, lists))
    return 1 in sizes and max(sizes) > 2 and all(is_list(item) for items in lists for item in items[1:])


def _is_value_and_children(data: Any) -> bool:
    pairs = [data]
    for pair in pairs:
        if not (is_list(pair) and len(pair) == 2 and is_number(pair[0]) and is_list(pair[1])):
            return False
        pairs += [child for child in pair[1] if not is_number(child)]
    return True
