"""Reads an XGID or a GNU Backgammon position ID, and writes an XGID."""

import re
from base64 import b64decode

from msgspec.structs import replace

from plystep.errors import InputError, excerpt
from plystep.games.builtin.backgammon.notation import read_roll
from plystep.games.builtin.backgammon.rules import (
    BAR,
    CHECKERS,
    HOME,
    OFF,
    START,
    Position,
    Roll,
    Side,
    side_of,
)
from plystep.games.protocol import Player
from plystep.text.records import second_position
from plystep.text.source import Source

DIGIT = "[A-Za-z0-9+/]"  # of base 64
# Without its label, it must have a checker in it, or a rule of dashes would count.
XGID = re.compile(
    r"(?:(?i:xgid)[ ]*[=:]?[ ]*|(?<![\w+|-])(?=-*+[a-pA-P])(?=[a-pA-P-]{20,}+(?![\w+|])))"
    r"(?P<points>[\w-]++)(?P<fields>(?:\s*+:-?\w*+)*+)"
)
GNU_ID = re.compile(
    rf"(?P<label>(?i:(?:gnu[ ]?(?:backgammon|bg)[ ]*)?(?:position)?[ ]?id)[ ]*[=:]?[ ]*)?"
    rf"(?<!{DIGIT})(?P<key>{DIGIT}{{13}}[AQgw])(?!{DIGIT})(?:==)?(?::\s*+(?P<match>{DIGIT}{{12}})(?!{DIGIT}))?"
)
MATCH_ID = re.compile(rf"(?i:match[ ]?id)[ ]*[=:]?[ ]*(?P<match>{DIGIT}*)")
TURN = re.compile(
    r"[\s,;(]*(?:(?P<side>white|black)[ ]*)?(?:to[ ](?:play|roll|move)|on[ ]roll|roll(?:s|ed)?|dice)?"
    r"[ :=]*(?P<dice>[1-6][-, ]*[1-6])?[\s.)?]*",
    re.I,
)
EXAMPLE = "XGID=--A--A------------------a-:0:0:1:00:0:0:0:0:10"
ADVICE = f"Paste an XGID, such as {EXAMPLE}, or a GNU Backgammon position ID."
NAMES: dict[Player, str] = {"max": "White", "min": "Black"}
SIDES = {name.lower(): player for player, name in NAMES.items()}

Points = dict[int, int]


def xgid(position: Position) -> str:
    white, black = position.sides()
    # It starts at Black's bar, goes along White's points, and ends at White's bar.
    counts = zip([0, *white[1:]], [*black[:0:-1], 0], strict=True)
    points = "".join(
        chr(64 + ours) if ours else chr(96 + theirs) if theirs else "-" for ours, theirs in counts
    )
    dice = "".join(map(str, position.dice or (0, 0)))
    return f"XGID={points}:0:0:{1 if position.player == 'max' else -1}:{dice}:0:0:0:0:10"


def read_position(source: Source, assumptions: list[str]) -> Position:
    if not source.text.strip():
        return START
    found = list(XGID.finditer(source.text)) or list(GNU_ID.finditer(source.text))
    if not found:
        raise InputError(f"{excerpt(source.text.strip())} is not a backgammon position. {ADVICE}")
    if len(found) > 1:
        raise second_position(found[1].start())
    (written,) = found
    source.use([written.span()])
    position, is_told = _from_xgid(written, source) if written.re is XGID else _from_gnu(written, source)
    return _with_turn_in_words(position, is_told, written, source, assumptions)


def _from_xgid(written: re.Match[str], source: Source) -> tuple[Position, bool]:
    """And whether it says whose turn it is."""
    points, at = written["points"], written.start("points")
    if len(points) != 26 or not re.fullmatch("[a-pA-P-]*", points):
        problem = f"has {len(points)}" if len(points) != 26 else "has other characters"
        hint = " A word processor may have joined its dashes." * (len(points) < 26)
        raise InputError(
            f"An XGID starts with 26 letters from A to O and dashes, and this {problem}.{hint}", at=at
        )
    if points[0].isupper() or points[BAR].islower():
        raise _impossible(
            "an XGID starts with Black’s bar, in lower case, and ends with White’s, in capitals", at
        )
    white = {point: ord(mark) - 64 for point, mark in enumerate(points) if mark.isupper()}
    black = {BAR - point: ord(mark) - 96 for point, mark in enumerate(points) if mark.islower()}
    fields = list(re.compile(r":([^:\s]*)").finditer(written.string, *written.span("fields")))
    if 0 < len(fields) < 4:
        raise InputError(f"This XGID is cut short before its dice. {ADVICE}", at=written.end())
    for number, field in enumerate(fields):
        if number not in (2, 3) and field[1] != ("10" if number == 8 else "0"):
            source.ignore(*field.span(1), "about the cube or the match")
    turn, dice = (field[1] for field in fields[2:4]) if fields else ("1", "00")
    if turn not in ("1", "-1"):
        raise InputError("An XGID’s turn is 1 for White or -1 for Black.", at=fields[2].start(1))
    if dice != "00" and not read_roll(dice):
        problem = (
            "There is no doubling cube here."
            if dice in ("D", "B", "R")
            else f"{excerpt(dice)} is not a roll."
        )
        raise InputError(
            f"{problem} The dice are two digits from 1 to 6, or 00 before the roll.", at=fields[3].start(1)
        )
    return _set_up(white, black, "max" if turn == "1" else "min", read_roll(dice), at), bool(fields)


def _from_gnu(written: re.Match[str], source: Source) -> tuple[Position, bool]:
    """Each point has a 1 for each checker and then a 0. The side that is on roll comes second."""
    at, counts = written.start("key"), list(map(len, _bits(written["key"]).split("0")))
    if len(counts) < 2 * BAR or any(counts[2 * BAR :]):
        raise InputError(f"{excerpt(written['key'])} is not a position ID. {ADVICE}", at=at)
    waiting, on_roll = (dict(enumerate(counts[first : first + BAR], 1)) for first in (0, BAR))
    match = written if written["match"] else MATCH_ID.search(source.text)
    if not match:
        return _set_up(on_roll, waiting, "max", None, at), False
    source.use([match.span()])
    if len(match["match"]) != 12:
        raise InputError("A match ID has 12 letters and digits.", at=match.start("match"))
    bits = _bits(match["match"])
    first, second = (int(bits[start : start + 3][::-1], 2) for start in (15, 18))
    dice = read_roll(f"{first}{second}")
    if (first or second) and not dice:
        raise InputError(f"{excerpt(match['match'])} is not a match ID.", at=match.start("match"))
    sides = (on_roll, waiting) if bits[6] == "1" else (waiting, on_roll)
    return _set_up(*sides, "max" if bits[6] == "1" else "min", dice, at), True


def _bits(key: str) -> str:
    """Each byte's lowest bit first."""
    return "".join(f"{byte:08b}"[::-1] for byte in b64decode(f"{key}=="))


def _turn_in_words(written: re.Match[str], source: Source) -> re.Match[str]:
    """Such as "Black to play 3-1", beside the ID or on a line to itself. Other lines have no effect."""
    if words := TURN.fullmatch(" ".join(source.text.split())):
        return words
    found: list[re.Match[str]] = []
    for line in re.finditer(".+", source.text):
        text = " ".join(line[0].strip("\"'` \t").split())
        words, is_beside = TURN.fullmatch(text), line.start() < written.end() and written.start() < line.end()
        if words and (is_beside or re.search("(?i)to |roll|dice", text)):
            found.append(words)
        elif is_beside:
            raise InputError(f"{excerpt(text)} is not part of the position. {ADVICE}", at=line.start())
        else:
            source.ignore(*line.span(), "beside the position’s ID")
    if len(said := [words for words in found if words["side"] or words["dice"]]) > 1:
        raise InputError("The text gives the turn or the roll more than once.", at=written.end())
    return (said or found)[0]


def _with_turn_in_words(
    position: Position, is_told: bool, written: re.Match[str], source: Source, assumptions: list[str]
) -> Position:
    words = _turn_in_words(written, source)
    said: Player | None = SIDES.get((words["side"] or "").lower())
    dice = read_roll(words["dice"] or "")
    if (is_told and said not in (None, position.player)) or (dice and position.dice not in (None, dice)):
        raise InputError("The words beside the ID give another turn or roll than it does.", at=written.end())
    if said == "min" and not is_told:
        own, theirs = (
            (position.theirs, position.own) if written.re is XGID else (position.own, position.theirs)
        )
        position = Position(own, theirs, said)
    elif not (is_told or said):
        assumptions.append(
            "The side on roll is taken to be White." + " Add a roll, such as 3-1, to play it." * (not dice)
        )
    return replace(position, dice=dice or position.dice)


def _set_up(white: Points, black: Points, player: Player, dice: Roll | None, at: int) -> Position:
    for name, points in zip(NAMES.values(), (white, black), strict=True):
        if sum(points.values()) > CHECKERS:
            raise _impossible(f"{name} has {sum(points.values())} checkers, and a side has {CHECKERS}", at)
    ours, theirs = side_of(white), side_of(black)
    if shared := [point for point in range(1, BAR) if ours[point] and theirs[BAR - point]]:
        raise _impossible(f"both sides are on White’s point {shared[0]}", at)
    if ours[OFF] == theirs[OFF] == CHECKERS:
        raise _impossible("the board is empty", at)
    if _shuts_out(ours, theirs) and _shuts_out(theirs, ours):
        raise _impossible("both sides are on the bar, and neither can ever enter", at)
    return Position(ours, theirs, player, dice) if player == "max" else Position(theirs, ours, player, dice)


def _shuts_out(side: Side, other: Side) -> bool:
    return bool(other[BAR]) and min(side[1 : HOME + 1]) > 1


def _impossible(reason: str, at: int) -> InputError:
    return InputError(f"This position cannot happen: {reason}.", at=at)
