"""What PGN and PDN have in common: tags, comments, and variations in round brackets."""

import re
from collections.abc import Iterable, Iterator

from plystep.errors import InputError
from plystep.text.source import Source

COMMENT = r"\{[^}]*\}|;.*|^%.*"
TAG = r'\[\s*+(?P<name>\w++)\s++"(?P<value>.{0,1000}?)"\s*+\]'
BRACKETS = {"opener": r"[({]", "closer": r"\)"}
REMARKS = {"comment": "a comment", "annotation": "an annotation", "result": "the result"}


def tokeniser(patterns: dict[str, str]) -> re.Pattern[str]:
    """A token is the first of these that matches, and its `lastgroup` says which."""
    return re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in patterns.items()), re.M)


def without_brackets(tokens: Iterable[re.Match[str]], source: Source) -> Iterator[tuple[re.Match[str], bool]]:
    """Each other token, and whether it is in a variation. The variations are listed as ignored."""
    openers, last_kind = list[int](), None
    for token in tokens:
        if token[0] == "{":
            raise InputError("This comment is never closed.", at=token.start())
        if token.lastgroup == "opener":
            openers.append(token.start())
        elif token.lastgroup != "closer":
            yield token, bool(openers)
        elif openers:
            source.ignore(openers.pop(), token.end(), "a variation")
        elif last_kind != "number":  # as in "1) e4"
            raise InputError("This bracket closes no variation.", at=token.start())
        last_kind = token.lastgroup
    if openers:
        raise InputError("This variation is never closed.", at=openers[-1])


def only_a_variation() -> InputError:
    return InputError("Moves in round brackets are a variation, and are not played. Remove the brackets.")


def second_game(kind: str, at: int) -> InputError:
    return InputError(f"This {kind} has more than one game: another starts here. Paste just one.", at=at)


def second_position(at: int) -> InputError:
    return InputError("A second position starts here. Paste just one.", at=at)
