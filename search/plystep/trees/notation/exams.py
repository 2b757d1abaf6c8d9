"""Reads what exam questions add to a tree: settings, unknown leaves, MCTS counts and utility tuples.

Each is first written over with a plain number or with spaces, so that every notation can hold it and no
offset moves. It is put back on the node whose value stands at that offset.
"""

import re
from collections.abc import Collection
from contextlib import suppress
from math import fsum
from typing import Any

from plystep.errors import Alternative, InputError
from plystep.registry import MAXN, MCTS
from plystep.text.noise import visible
from plystep.text.numbers import DECIMAL
from plystep.trees.model import Tree
from plystep.trees.notation.reading import Options, Read, Reading
from plystep.trees.notation.styles import MOST_PLAYERS
from plystep.trees.notation.unknowns import with_unknowns

NUMBERS = r"""[\[(]?(?:[-−+\d.,;/ ∞"']|inf|to|and)+[\])]?"""
SETTINGS = {
    "bounds": NUMBERS,
    "window": NUMBERS,
    "playouts": NUMBERS,
    "utility_sum": DECIMAL,
    "form": "negamax",
    "order": "given|reversed|best|worst|fewest",
    "rewards": "scaled|raw",
    "counts_for": "chooser|max",
}
# Elsewhere these could be nodes, or a program's variables.
SETTINGS_BESIDE_COUNTS = {"c": r"[\d.√/()*a-z]+(?<!/\d)(?<!/\d\d)", "iterations": r"\d+"}
UNREAD_SETTING = re.compile(r"^(bounds|window|playouts) ?=", re.I | re.M)
ASKS_MCTS = re.compile(r"""\balgorithm\W+(?:is\W+)?mcts\b""", re.I)
COUNT = re.compile(rf"(?<![\w./])[-−]?{DECIMAL}( ?/ ?(\d{{1,15}}))(?=[)\]]?[ \t\r]*(?:#.*)?$)", re.M)
TUPLE = re.compile(r"(?<![\w(])\((?:[-−+\d./ ]++,){1,5}[-−+\d./ ]++\)")


def read_question(given: Any, read: Read, algorithm: str | None, unknowns: Collection[str]) -> Reading:
    """`algorithm` is the one that the request names, if it does."""
    options: Options = {}
    whole = given
    if isinstance(given, str):
        given = _without_settings(visible(given), SETTINGS, options)
    try:
        reading = _read_tree(given, whole, read, algorithm, unknowns)
    except InputError:
        if isinstance(given, str) and (line := UNREAD_SETTING.search(given)):
            raise InputError(f"“{line[1]}” takes numbers, as in {line[1]} = 0, 1.", at=line.start()) from None
        raise
    if (algorithm or reading.options.get("algorithm")) == MAXN.name:
        _fold_tuples(reading)
    elif isinstance(given, str) and _has_tuples(given, reading.tree):
        offer = Alternative(
            "Each tuple has a utility for each player: use maxⁿ", whole, {"algorithm": MAXN.name}
        )
        reading.alternatives.insert(0, offer)
    header = "".join(f"{field} = {value}\n" for field, value in options.items())
    for each in reading.alternatives:
        if each.text == given:
            each.text = whole
        elif not each.fields:
            each.text = header + each.text
    reading.options = reading.options | options
    return reading


def _read_tree(
    given: Any, whole: Any, read: Read, algorithm: str | None, unknowns: Collection[str]
) -> Reading:
    """As counts, or with unknowns. `whole` still has its settings."""
    is_mcts = algorithm == MCTS.name or bool(
        not algorithm and isinstance(given, str) and ASKS_MCTS.search(given)
    )
    counted = _as_counts(given, read, is_mcts) if isinstance(given, str) and not unknowns else None
    if counted and is_mcts and counted.tree.visits is not None:
        reading = counted
        with suppress(InputError):
            read(given)
            reading.alternatives = _as_decimals(given)
    else:
        offers = _offer_counts(whole, counted.tree, is_mcts) if counted else []
        try:
            reading = with_unknowns(given, read, unknowns)
        except InputError as error:
            error.alternatives[:0] = offers
            raise
        reading.alternatives[:0] = offers
    return reading


def _without_settings(text: str, settings: dict[str, str], options: Options) -> str:
    def take(line: re.Match[str]) -> str:
        field = line[1].lower().replace(" ", "_")
        if not re.fullmatch(settings[field], line[2], re.I):
            return line[0]
        value = re.sub(r" (?:to|and) ", ", ", line[2].lower())
        if options.setdefault(field, value) != value:
            raise InputError(f"The text gives two different settings for {field}.", at=line.start())
        return " " * len(line[0])

    names = "|".join(settings).replace("_", "[_ ]")
    return re.sub(rf"(?im)^({names}) ?[:=] ?(\S[^\r\n]{{0,2000}}?)[ \t]*(?=\r?$)", take, text)


def _offer_counts(text: str, root: Tree, is_mcts: bool) -> list[Alternative]:
    label, fields = "They are MCTS counts: total / visits", {"algorithm": MCTS.name}
    if root.visits is not None:
        return [Alternative(label, text, fields)]
    if not (is_mcts and root.name and root.at is not None):
        return []
    total, visits = (
        fsum(each.total or 0 for each in root.children),
        sum(each.visits or 0 for each in root.children),
    )
    named = re.compile(rf"{re.escape(root.name)}:?")
    with_counts = text[: root.at] + named.sub(f"\\g<0>: {total:.12g}/{visits}", text[root.at :], count=1)
    return [Alternative(f"{label}, and the root has their sum", with_counts.replace("::", ":"), fields)]


def _as_counts(text: str, read: Read, is_mcts: bool) -> Reading | None:
    """If every node has the form total/visits, but perhaps for a bare root."""
    if "/" not in text:
        return None
    options: Options = {}
    text = _without_settings(text, SETTINGS_BESIDE_COUNTS, options)
    visits = {found.start(): int(found[2]) for found in COUNT.finditer(text)}
    if len(visits) < 2:
        return None
    totals = COUNT.sub(lambda found: found[0].removesuffix(found[1]).ljust(len(found[0])), text)
    try:  # in `A 7/10` the space becomes a colon, or the 7 would be part of an inner node's name
        reading = read(re.sub(r"(?<=\w) (?=[-−\d])", lambda gap: ":" if gap.end() in visits else " ", totals))
    except InputError:
        return None
    nodes = list(reading.tree.distinct_nodes())
    nodes = [node for node in nodes if node is not reading.tree or node.value is not None]
    uncounted = [node for node in nodes if node.value_at not in visits]
    if uncounted and is_mcts and reading.tree.value_at in visits:
        message = "The root has MCTS counts, but this has none. Write total/visits, as in 1.5/4."
        raise InputError(message, at=min(node.at or 0 for node in uncounted))
    if len(nodes) < 2 or uncounted:
        return None
    for node in nodes:
        node.total, node.visits, node.value = node.value, visits[node.value_at or 0], None
    return Reading(reading.tree, "MCTS counts", reading.options | options, ignored=reading.ignored)


def _as_decimals(text: str) -> list[Alternative]:
    """Written so that they cannot be taken for counts."""

    def decimal(found: re.Match[str]) -> str:
        return repr(float(found[0].removesuffix(found[1]).replace("−", "-")) / int(found[2]))

    return [Alternative("They are fractions: the nodes’ values", COUNT.sub(decimal, text))]


def _is_tuple(node: Tree) -> bool:
    return bool(node.children) and all(
        each == Tree(each.value, unknown=each.unknown) and each.value is not None for each in node.children
    )


def _has_tuples(text: str, tree: Tree) -> bool:
    """Whether all the numbers are in round brackets of one size, which are not simply how the text nests."""
    if not TUPLE.search(text) or "((" in text:
        return False
    lowest = [node for node in tree.distinct_nodes() if any(not child.children for child in node.children)]
    is_alike = all(map(_is_tuple, lowest)) and len({len(node.children) for node in lowest}) == 1
    return is_alike and len(TUPLE.findall(text)) == len(lowest) > 1


def _fold_tuples(reading: Reading) -> None:
    """Each node that holds only plain numbers becomes one leaf."""
    nodes = sorted(reading.tree.distinct_nodes(), key=lambda node: node.at or 0)
    tuples = [node for node in nodes if _is_tuple(node) and node.type is None and node.value is None]
    inside = {id(number) for node in tuples for number in node.children}
    advice = "Under maxⁿ every leaf is a tuple with a utility for each player, as in [(1,2,6), (4,2,3)]."
    for node in nodes:
        if not node.children and id(node) not in inside:
            raise InputError(f"This leaf is not a tuple. {advice}", at=node.at)
    count = len(tuples[0].children)
    for node in tuples:
        if len(node.children) != count or not 2 <= count <= MOST_PLAYERS:
            due = (
                f"another has {count}"
                if len(node.children) != count
                else f"there may be 2 to {MOST_PLAYERS} players"
            )
            raise InputError(f"This tuple has {len(node.children)} numbers, but {due}. {advice}", at=node.at)
        if any(number.unknown for number in node.children):
            raise InputError("A tuple of utilities cannot hold an unknown.", at=node.at)
        node.utilities = tuple(number.value or 0 for number in node.children)
        node.value, node.children = node.utilities[0], []
    reading.notation, reading.alternatives = f"utility tuples for {count} players", []
