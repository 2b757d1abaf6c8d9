"""Reads the GraphGameTreeTest files of Berkeley's Pacman autograder."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from plystep.errors import InputError, excerpt
from plystep.games.protocol import Turn
from plystep.limits import Limits, too_many_nodes
from plystep.registry import ALPHA_BETA, MINIMAX
from plystep.text.located import Text, placed
from plystep.text.source import Source
from plystep.trees.model import Tree
from plystep.trees.notation.adjacency import Table, link
from plystep.trees.notation.nested import set_value
from plystep.trees.notation.reading import Options, Reading

MARK = re.compile(r'^[ \t]*+(?:class:[ \t]*"\w+Test"|successors:[ \t]*""")', re.M)
FIELD = re.compile(r'^[ \t]*+(\w+):[ \t]*(?:"""((?s:.*?))"""|"(.*)")', re.M)
USED = (
    "alg",
    "depth",
    "num_agents",
    "start_state",
    "win_states",
    "lose_states",
    "successors",
    "evaluation",
)
WORD = re.compile(r"\S+")
AGENTS = {"MinimaxAgent": MINIMAX.name, "AlphaBetaAgent": ALPHA_BETA.name, "ExpectimaxAgent": MINIMAX.name}


def is_berkeley(text: str) -> bool:
    return MARK.search(text) is not None


def read_berkeley(source: Source, limits: Limits) -> Reading:
    text = source.text
    fields = {
        field[1]: placed(Text(field[2] or field[3] or ""), max(field.start(2), field.start(3)))
        for field in FIELD.finditer(text)
    }
    if fields.get("class", "GraphGameTreeTest") != "GraphGameTreeTest":
        message = f"{excerpt(fields['class'])} has no tree in it. Only GraphGameTreeTest files do."
        raise InputError(message, at=fields["class"].at)
    for required in ("start_state", "successors", "evaluation"):
        if required not in fields:
            raise InputError(
                f"This autograder file has no {required}, or its quotation marks are not closed."
            )
    agent = fields.get("alg")
    if agent is not None and agent not in AGENTS:
        raise InputError(f"The agent {excerpt(agent)} is not one of {', '.join(AGENTS)}.", at=agent.at)

    agents = _count(fields, "num_agents", least=1) or 2
    depth = _count(fields, "depth", least=0)
    options: Options = {"algorithm": AGENTS[agent]} if agent else {}
    options |= {"cutoff": ">", "update_first": False} | ({} if depth is None else {"depth": depth * agents})
    start = placed(Text(fields["start_state"].strip()), fields["start_state"].at)
    try:
        tree = link(_states(fields), start, options, limits)
    except InputError:
        if depth is None or depth * agents > limits.tree_levels:
            raise
        # The autograder never looks past its depth, so a loop or a missing value there is no fault.
        tree = _down_to(Tree(name=str(start), at=start.at), depth * agents, _states(fields), _Copies(limits))
    ghost: Turn = "chance" if agent == "ExpectimaxAgent" else "min"
    tree = _take_turns(tree, 0, ["max", ghost], agents, _Copies(limits))
    _ignore_the_rest(source, fields, tree)
    return Reading(tree, "Berkeley autograder file", options)


def _ignore_the_rest(source: Source, fields: dict[str, Text], tree: Tree) -> None:
    used = [
        each.span()
        for each in FIELD.finditer(source.text)
        if each[1] in USED and each.start() < fields[each[1]].at < each.end()
    ]
    source.keep_only(used, "not part of the tree")
    nodes = list(tree.distinct_nodes())
    reached = {
        "successors": {node.name for node in nodes if node.children},
        "evaluation": {node.name for node in nodes},
    }
    for field, states in reached.items():
        for row in re.finditer(r"(\S+).*", fields[field]):
            if row[1] not in states:
                source.ignore(fields[field].at + row.start(), fields[field].at + row.end(), "never reached")


def _count(fields: dict[str, Text], name: str, least: int) -> int | None:
    if name not in fields:
        return None
    if not re.fullmatch(r" *[0-9]{1,6} *", fields[name]) or int(fields[name]) < least:
        raise InputError(f"{name} must be a whole number, {least} or more.", at=fields[name].at)
    return int(fields[name])


def _rows(block: Text, form: str) -> Iterator[list[Text]]:
    width = len(form.split())
    for line in re.finditer(r"\S.*", block):
        at = block.at + line.start()
        words = [placed(Text(word[0]), at + word.start()) for word in WORD.finditer(line[0])]
        if len(words) != width:
            raise InputError(f"{excerpt(line[0])} should have the form: {form}.", at=at)
        yield words


def _states(fields: dict[str, Text]) -> Table:
    table: Table = {}
    ended = {state for name in ("win_states", "lose_states") for state in fields.get(name, "").split()}
    for state, action, successor in _rows(fields["successors"], "state action next_state"):
        node = table.setdefault(str(state), Tree(name=str(state), at=state.at))
        if state not in ended:
            node.children.append(Tree(name=str(successor), move=str(action), at=successor.at))
    for state, value in _rows(fields["evaluation"], "state value"):
        set_value(table.setdefault(str(state), Tree(name=str(state), at=state.at)), value)
    return table


class _Copies(dict[object, list[Tree]]):
    """Lists of children that have been copied. A state may be copied for every ply, so they are counted."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.size = 0

    def count(self, children: list[Tree]) -> list[Tree]:
        self.size += len(children)
        if self.size > self.limits.tree_nodes:
            raise too_many_nodes(self.limits)
        return children


def _down_to(step: Tree, plies: int, states: Table, copies: _Copies) -> Tree:
    state = states.get(step.name or "", step)
    if (state.name, plies) not in copies:
        below = copies.count(state.children) if plies else []
        copies[state.name, plies] = [_down_to(child, plies - 1, states, copies) for child in below]
    return replace(state, move=step.move, children=copies[state.name, plies])


def _take_turns(node: Tree, agent: int, types: list[Turn], agents: int, copies: _Copies) -> Tree:
    """A copy in which agent 0 is MAX, and the others follow in turn."""
    if not node.children:
        return node
    key = (id(node.children), agent)
    if key not in copies:
        following, below = (agent + 1) % agents, copies.count(node.children)
        copies[key] = [_take_turns(child, following, types, agents, copies) for child in below]
    return replace(node, type=types[agent > 0], children=copies[key])
