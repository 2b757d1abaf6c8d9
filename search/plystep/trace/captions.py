"""Pseudocode and caption templates, which a trace carries once, and how to fill them.

A placeholder is `{field}` or `{field:style}`. docs/api.md lists the styles, and
static/js/captions.js fills the same templates in the browser.
"""

import re
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from plystep.trace.equations import Equation, bracketed, worked_together
from plystep.trace.nodes import Node
from plystep.values import as_tuple, decimals_apart, in_full, show

PLACEHOLDER = re.compile(r"\{(\w+)(?::(\w+))?(?::([\w ]+)/([\w ]+))?\}")
NUMBER = r"\{\w+(?::(?:rounded|chosen|probability))?\}"
TERM = rf"[−(√]*(?:ln )?(?:{NUMBER}|\d[\d.]*(?:e[-+]\d+)?)\)*"
EQUATION = re.compile(rf"({TERM}(?:(?: [+−×/] |[ /]){TERM})+) = {NUMBER}")
BOUND_WORDS = {"exact": "", "lower": "at least ", "upper": "at most "}
LONGEST_LIST = 9


class Line(Struct):
    """What to show for an event: the pseudocode rows to mark, a short heading and a template."""

    rows: list[int]
    phase: str
    caption: str


class Script(Struct):
    """`lines` is keyed by an event's `line`; "start" and "end" are filled from the result."""

    pseudocode: list[str]
    lines: dict[str, Line]


def fill(template: str, source: Any, trace: Any) -> str:
    """The caption for `source`, one of the trace's events or its result."""
    nodes, in_equations = trace.nodes, _equation_texts(template, source, trace)

    def text(match: re.Match[str]) -> str:
        if match[0] in in_equations:
            return bracketed(in_equations[match[0]], template[: match.start()], template[match.end() :])
        field, style, one, many = match.groups()
        value = getattr(source, field)
        match style:
            case "name":
                return name_of(nodes[value])
            case "player":
                return f"Player {nodes[value].player + 1}"
            case "tuple":
                return as_tuple(value)
            case "negated":
                return in_full(-value + 0)
            case "source":
                return nodes[value].name or "the leaf"
            case "at":
                node = nodes[value]
                if node.changes is None:
                    return f"at {node.name}"
                # In a game, "O moves at cell 5" would read as O taking that cell.
                mover = nodes[node.parent].type
                whose = "" if mover == "chance" else f"{trace.players.name(mover)}’s "
                return f"after {whose}{node.name}"
            case "route":
                if nodes[value].changes is None:
                    return f"at {nodes[value].name}"
                moves: list[str] = []
                while value:
                    moves.insert(0, str(nodes[value].move))
                    value = nodes[value].parent
                return f"after {_listed(moves)}"
            case "probability":
                return in_full(nodes[value].probability or 0)
            case "text":
                return str(value)
            case "count":
                count = len(value) if isinstance(value, list) else value
                return f"{count:,} {one if count == 1 else many}"
            case "bound":
                return BOUND_WORDS[source.kind] + in_full(value)
            case "chosen":
                return show(value[source.children.index(source.chosen)], 2)
            case "rounded":
                return re.sub(r"\.00$|(?<=\.\d)0$", "", show(value, 2))
            case "list":
                return _listed(value)
        return str(trace.number(value))

    return PLACEHOLDER.sub(text, template)


def name_of(node: Node) -> str:
    return node.name or f"the leaf {as_tuple(node.utilities) if node.utilities else in_full(node.value or 0)}"


def _equation_texts(template: str, source: Any, trace: Any) -> dict[str, str]:
    """The text of each placeholder that is part of an equation. It holds for the whole caption."""

    def number(match: re.Match[str]) -> Any:
        value = getattr(source, match[1])
        if match[2] == "probability":
            return trace.nodes[value].probability or 0
        return value[source.children.index(source.chosen)] if match[2] == "chosen" else value

    equations: list[Equation] = []
    numbers: dict[str, float] = {}
    for equation in EQUATION.finditer(template) if " = {" in template else ():
        *_, result = matches = list(PLACEHOLDER.finditer(equation[0]))
        rivals = getattr(source, result[1]) if result[2] == "chosen" else []
        decimals = decimals_apart(rivals, 2 if result[2] else 3)
        equations.append(
            Equation(PLACEHOLDER.sub("{}", equation[1]), [each[0] for each in matches], decimals)
        )
        numbers |= {match[0]: number(match) for match in matches}
    return worked_together(equations, numbers) if equations else {}


def _listed(labels: Sequence[str]) -> str:
    return " → ".join(labels[:LONGEST_LIST]) + (" → …" if len(labels) > LONGEST_LIST else "")
