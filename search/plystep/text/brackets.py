"""A first look at bracketed text, before it is parsed."""

import re
from collections import Counter

from plystep.errors import InputError, excerpt
from plystep.limits import Limits, too_deep, too_many_nodes
from plystep.text.noise import STRING
from plystep.text.numbers import NUMBER

CLOSER = {"[": "]", "(": ")", "{": "}"}
BRACKET = re.compile(rf"""(?=["'\[\](){{}}])(?:{STRING}|[\[\](){{}}])""")
BRACKET_OR_NUMBER = re.compile(rf"{STRING}|[\[\](){{}}]|(?P<number>{NUMBER})")
COMMA = re.compile(r"\s*,")
WORD_OR_OPENER = re.compile(r"\w+|[\[({]")
NUMERAL = re.compile(r"\d(?<![\w.]\d)")
# Numbers are counted as leaves, less those that these signs could make ids, probabilities or names.
NUMBER_SIGNS = ":=>./%'\""
MOST_TOKENS_PER_NODE = 16  # a node object has up to seven fields
FILLED_LINE = re.compile(r"\S.*")
MOST_LINES_PER_NODE = 3  # a node's edge, type and value may each have a line


def refuse_oversized(text: str, limits: Limits) -> None:
    """A quick count, so that a text that is far too big is never parsed."""
    leaves = NUMERAL.subn("", text)[1] - 3 * sum(map(text.count, NUMBER_SIGNS))
    tokens = WORD_OR_OPENER.subn("", text)[1]
    if leaves > limits.tree_nodes or tokens > MOST_TOKENS_PER_NODE * limits.tree_nodes + 100:
        raise too_many_nodes(limits)


def join_bracketed_lines(text: str, limits: Limits) -> str:
    """This quick pass also refuses oversized text before it is parsed, and finds a bracket at fault."""
    refuse_oversized(text, limits)
    deepest = 2 * limits.tree_levels + 4  # a node object opens two brackets a level
    opened: list[re.Match[str]] = []
    parts, done, statement_start = [], 0, 0
    for bracket in BRACKET.finditer(text):
        if bracket[0] in CLOSER:
            statement_start = statement_start if opened or _goes_on(text, done, bracket) else bracket.start()
            opened.append(bracket)
            if len(opened) > deepest:
                raise too_deep(limits, bracket.start())
        elif len(bracket[0]) == 1:
            if not opened:
                raise _closes_nothing(text, bracket, statement_start)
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
        raise _never_closed(text, opened[-1])
    joined = "".join(parts) + text[done:]
    if FILLED_LINE.subn("", joined)[1] > MOST_LINES_PER_NODE * limits.tree_nodes + 100:
        raise too_many_nodes(limits)
    return joined


def _goes_on(text: str, closed_at: int, opener: re.Match[str]) -> bool:
    """Whether a comma joins this list to the one that has just been closed."""
    return closed_at > 0 and COMMA.match(text, closed_at, opener.start()) is not None


def _never_closed(text: str, opener: re.Match[str]) -> InputError:
    closer = CLOSER[opener[0]]
    if gap := _likeliest_gap(text, opener.start(), len(text), too_deep_by=1):
        message = f"A “{closer}” is missing, most likely after this {excerpt(gap[0][0])}."
        return InputError(message, at=gap[0].start())
    return InputError(f"This “{opener[0]}” is never closed: a “{closer}” is missing.", at=opener.start())


def _closes_nothing(text: str, closer: re.Match[str], start: int) -> InputError:
    opener = next(opener for opener in CLOSER if CLOSER[opener] == closer[0])
    if gap := _likeliest_gap(text, start, closer.start(), too_deep_by=-1):
        message = f"A “{opener}” is missing, most likely before this {excerpt(gap[1][0])}."
        return InputError(message, at=gap[1].start())
    return InputError(
        f"This “{closer[0]}” closes nothing: remove it, or add a “{opener}”.", at=closer.start()
    )


def _likeliest_gap(
    text: str, start: int, end: int, too_deep_by: int
) -> tuple[re.Match[str], re.Match[str]] | None:
    """The two numbers between which one more bracket would leave the most numbers equally deep.

    None if it would do as well at the very end, or the very start.
    """
    numbers, depths, depth = [], [], 0
    for part in BRACKET_OR_NUMBER.finditer(text, start, end):
        depth += (part[0] in CLOSER) - (part[0] in CLOSER.values())
        if part["number"]:
            numbers.append(part)
            depths.append(depth)
    # The numbers after a missing bracket are all one level out.
    before, after = Counter[int](), Counter(depth - too_deep_by for depth in depths)
    best, gap = max(after.values(), default=0), None
    for index, depth in enumerate(depths[:-1]):
        before[depth] += 1
        after[depth - too_deep_by] -= 1
        if depths[index + 1] == depth + too_deep_by and before[depth] + after[depth] > best:
            best, gap = before[depth] + after[depth], (numbers[index], numbers[index + 1])
    return gap
