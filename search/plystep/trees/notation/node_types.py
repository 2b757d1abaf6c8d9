"""The words that say who moves at a node, and those that make one."""

import re

from plystep.games.protocol import Turn
from plystep.text.words import keyword

TYPE_WORDS: dict[Turn | None, str] = {
    "max": "max maximizer maximiser maximizing maximising maximize maximise ▲ △",
    "min": "min minimizer minimiser minimizing minimising minimize minimise ▼ ▽",
    "chance": "chance expect expectation expected avg average mean random ●",
    None: "node leaf terminal",
}
TYPES = {word: turn for turn, words in TYPE_WORDS.items() for word in words.split()}
NODE_NAME = re.compile(r"[A-Z]\d*")  # as in A(B(3, 5), C(2, 9))
CONSTRUCTOR = re.compile(r"(?:node|tree|leaf|terminal|state)$", re.I)
# A function that ends like a constructor, such as print_tree or evaluateNode, but makes no node.
PROCEDURE = re.compile(r"(?!(?:make|new|create|max|min|chance)_?(?:[nN]ode|[lL]eaf))[a-z]+(?:_|[A-Z])\w*")
ANNOUNCED = re.compile(r"(?i:max|min|chance)(?![a-z])(?<![A-Z](?=[A-Z]))")


def type_named(data: object) -> Turn | None:
    return TYPES.get(keyword(data).removesuffix("node").removeprefix("math."))


def type_in_name(name: str | None) -> Turn | None:
    """The type that a name such as MIN, Max2 or min_left announces."""
    announced = ANNOUNCED.match(name or "")
    return type_named(announced[0]) if announced else None


def makes_a_node(callee: str) -> bool:
    is_constructor = CONSTRUCTOR.search(callee) and not PROCEDURE.fullmatch(callee.rpartition(".")[2])
    return bool(is_constructor or type_named(callee) or NODE_NAME.fullmatch(callee))
