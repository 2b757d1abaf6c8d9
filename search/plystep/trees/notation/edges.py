"""Turns a list of edges into the entries of an adjacency table."""

import re
from collections import Counter
from typing import Any

from plystep.errors import InputError, excerpt
from plystep.text.located import Fields, Pair, place, placed
from plystep.text.source import Source
from plystep.text.tables import ignore_cells, read_table, without_margins
from plystep.text.words import is_list, is_name, is_number, keyword, label
from plystep.trees.notation.node_types import type_named
from plystep.trees.notation.objects import FIELDS

COLUMNS = {name: field for name, field in FIELDS.items() if field in ("value", "type", "move", "probability")}
COLUMNS |= dict.fromkeys(["parent", "from", "source"], "parent")
COLUMNS |= dict.fromkeys(["child", "to", "target", "node", "name", "label", "id"], "name")
HEADER = re.compile(
    r"^[^\n:=(\[{]{0,80}?\b(?:parent|from|source)\b\W*?[,;|\t \n][^\n:=(\[{]{0,80}$", re.I | re.M
)


def is_edge(row: Any) -> bool:
    return is_list(row) and len(row) == 2 and is_name(row[0]) and (is_name(row[1]) or is_number(row[1]))


def is_edge_list(data: Any) -> bool:
    """In `[("D", 3), ("E", 5)]` those are leaves, so some pair must join two names."""
    return is_list(data) and all(map(is_edge, data)) and any(is_name(child) for _, child in data)


def edge_entries(rows: list[Any]) -> list[Pair]:
    """A number is a leaf below its node, or the node's own value if it has no other edge."""
    edges = Counter(parent for parent, child in rows if not type_named(child))
    return [
        Pair(parent, "=", child, place(parent))
        if type_named(child) or (is_name(parent) and is_number(child) and edges[parent] == 1)
        else Pair(parent, "->", [child], place(parent))
        for parent, child in rows
    ]


def has_edge_header(text: str) -> bool:
    """Whether one of the first lines names a column of parents and a column of children."""
    header = HEADER.search(text[:1_000])
    words = re.findall(r"\w+", header[0]) if header else []
    return {"parent", "name"} <= set(map(_column, words))


def read_edge_table(source: Source) -> list[Pair]:
    rows = [row for row in without_margins(read_table(source)) if any(row)]
    first = next((index for index, row in enumerate(rows) if "parent" in map(_column, row)), 0)
    for title in rows[:first]:
        ignore_cells(source, title, "a heading")
    header, *rows = rows[first:]
    columns = [_column(cell) for cell in header]
    for index, (heading, column) in enumerate(zip(header, columns, strict=True)):
        below = [row[index] for row in rows if index < len(row)]
        if column is None and not any(map(is_number, below)):
            ignore_cells(source, [heading, *below], "a column of remarks")
        elif column is None or columns.count(column) > 1:
            known = "parent, child, value, type, move and probability"
            raise InputError(
                f"{excerpt(heading)} is not understood as a column. They are {known}.", at=heading.at
            )
    entries = []
    for row in rows:
        if any(row[len(columns) :]):
            raise InputError("This row has more cells than the table has columns.", at=row.at)
        cells = {
            column: cell
            for column, cell in zip(columns, row, strict=False)
            if column and keyword(cell) not in ("", "none", "null")
        }
        entries += _row_entries(cells, "value" in columns, row.at)
    return entries


def _column(heading: str) -> str | None:
    return COLUMNS.get(keyword(heading))


def _row_entries(cells: dict[Any, Any], has_values: bool, at: int) -> list[Pair]:
    """With no column of values, a child that is a number is a leaf."""
    parent, child = cells.pop("parent", None), cells.pop("name", None)
    if child is None:
        raise InputError("This row names no child.", at=at)
    is_leaf = is_number(child) and not has_values
    own = (
        []
        if is_leaf
        else [Pair(child, "=", cells.pop(field), child.at) for field in ("value", "type") if field in cells]
    )
    link = placed(Fields(cells | ({"value": child} if is_leaf else {"name": label(child)})), child.at)
    if parent is None and (cells or is_leaf):
        raise InputError("This row names no parent.", at=at)
    if parent is None:
        return own or [Pair(child, "=", None, child.at)]
    return [Pair(parent, "->", [child if is_leaf and not cells else link], parent.at), *own]
