"""A first look at bracketed text, before it is parsed."""

import re

from plystep.errors import InputError
from plystep.limits import Limits, too_deep, too_many_nodes
from plystep.text.noise import STRING

CLOSER = {"[": "]", "(": ")", "{": "}"}
BRACKET = re.compile(rf"""(?=["'\[\](){{}}])(?:{STRING}|[\[\](){{}}])""")
WORD_OR_OPENER = re.compile(r"\w+|[\[({]")
NUMERAL = re.compile(r"\d(?<![\w.]\d)")
# Numbers are counted as leaves, less those that these signs could make ids, probabilities or names.
NUMBER_SIGNS = ":=>./%'\""
MOST_TOKENS_PER_NODE = 16  # a node object has up to seven fields
FILLED_LINE = re.compile(r"\S.*")
MOST_LINES_PER_NODE = 3  # a node's edge, type and value may each have a line


def join_bracketed_lines(text: str, limits: Limits) -> str:
    """This quick pass also refuses oversized text before it is parsed, and finds a bracket at fault."""
    leaves = NUMERAL.subn("", text)[1] - 3 * sum(map(text.count, NUMBER_SIGNS))
    if (
        leaves > limits.tree_nodes
        or WORD_OR_OPENER.subn("", text)[1] > MOST_TOKENS_PER_NODE * limits.tree_nodes + 100
    ):
        raise too_many_nodes(limits)
    deepest = 2 * limits.tree_levels + 4  # a node object opens two brackets a level
    opened: list[re.Match[str]] = []
    parts, done = [], 0
    for bracket in BRACKET.finditer(text):
        if bracket[0] in CLOSER:
            opened.append(bracket)
            if len(opened) > deepest:
                raise too_deep(limits, bracket.start())
        elif len(bracket[0]) == 1:
            if not opened:
                raise InputError(f"This “{bracket[0]}” closes nothing.", at=bracket.start())
            opener = opened.pop()
            if CLOSER[opener[0]] != bracket[0]:
                raise InputError(
                    f"A “{CLOSER[opener[0]]}” is due before this “{bracket[0]}”.", at=bracket.start()
                )
            if not opened:
                parts += [
                    text[done : opener.start()],
                    text[opener.start() : bracket.end()].replace("\n", " "),
                ]
                done = bracket.end()
    if opened:
        last = opened[-1]
        raise InputError(
            f"This “{last[0]}” is never closed: a “{CLOSER[last[0]]}” is missing.", at=last.start()
        )
    joined = "".join(parts) + text[done:]
    if FILLED_LINE.subn("", joined)[1] > MOST_LINES_PER_NODE * limits.tree_nodes + 100:
        raise too_many_nodes(limits)
    return joined
