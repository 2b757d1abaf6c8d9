"""Recognises notations that are not read, so that the refusal can say what would work."""

import re

from plystep.errors import InputError

SIGNS = {
    "Graphviz DOT": r"^[ \t]*+(?:strict[ ]+)?(?:di)?graph\b[ \w\"]*+\s*+\{",
    "Mermaid": r"^[ \t]*+(?:graph|flowchart)[ ]+(?:TD|TB|BT|LR|RL)\b",
    "LaTeX": r"^[ \t]*+\\(?:begin|node|Tree|tikz|documentclass)\b",
    "a Gambit file": r"\A\s*EFG[ ]2\b",
    "XML or HTML": r"\A\s*<[?!a-zA-Z]",
    "a picture made of characters": r"^[ \t|_-]*+[/\\╱╲┌][ \t|/\\_╱╲─┬┴┼┐┌-]*+$(?<!//)",
}
ANY_SIGN = {notation: re.compile(sign, re.M) for notation, sign in SIGNS.items()}
WHAT_WORKS = (
    "Write the tree as a nested list, such as [[3, 5], [2, 9]], or as lines such as A: [B, C] and B = 3."
)


def refuse_foreign(text: str) -> None:
    for notation, sign in ANY_SIGN.items():
        if found := sign.search(text):
            raise InputError(f"This looks like {notation}, which is not read. {WHAT_WORKS}", at=found.start())
