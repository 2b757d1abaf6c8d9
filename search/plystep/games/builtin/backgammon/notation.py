"""Writes and reads plays as books do, such as 13/7* 8/7, with points counted the mover's way."""

import re
from collections import Counter
from itertools import pairwise

from plystep.games.builtin.backgammon.rules import BAR, HOME, OFF, Play, Position, Roll, hopped, rearmost

NAMES = {BAR: "bar", OFF: "off"}
POINT = r"(?:bar|off|2[0-5]|1?[0-9])\*?"
JOURNEY = re.compile(rf"({POINT}(?:[/-]{POINT})+)(?: ?\(([1-4])\))?(?:[ ,]+|$)")


def point_name(point: int) -> str:
    return NAMES.get(point, str(point))


def roll_label(roll: Roll) -> str:
    return f"{roll[0]}-{roll[1]}"


def read_roll(text: str) -> Roll | None:
    dice = re.fullmatch(r"([1-6])[-, ]*([1-6])", text)
    return (int(max(dice.groups())), int(min(dice.groups()))) if dice else None


def label(position: Position, play: Play) -> str:
    """One checker's hops are joined, and show the points between only where they hit. * marks a hit."""
    hits = {to for _, to in play.hops if to != OFF and position.theirs[BAR - to]}
    journeys: list[list[int]] = []
    for origin, to in sorted(play.hops, reverse=True):
        if begun := next((journey for journey in journeys if journey[-1] == origin), None):
            begun.append(to)
        else:
            journeys.append([origin, to])
    written = Counter[str]()
    for origin, *between, to in journeys:
        stops = [*(point for point in between if point in hits), to]
        text = "/".join([point_name(origin), *(point_name(point) + "*" * (point in hits) for point in stops)])
        hits -= set(stops)
        written[next((other for other in written if other.replace("*", "") == text), text)] += 1
    return " ".join(text + f"({count})" * (count > 1) for text, count in written.items()) or "pass"


def play_or_reason(position: Position, plays: list[Play], text: str) -> Play | str:
    """The play that leaves the checkers where `text` does, in whatever order; or what is wrong."""
    text, made = text.lower(), Play(position.own, position.theirs)
    if text != "pass" and (not text or JOURNEY.sub("", text)):
        return "a play is written like 13/10 bar/22 6/off, or is pass"
    numbers = {name: point for point, name in NAMES.items()}
    hops = [
        hop
        for journey, count in JOURNEY.findall(text)
        for hop in pairwise(
            numbers[word] if word in numbers else int(word) for word in re.findall(r"\w+", journey)
        )
        for _ in range(int(count or 1))
    ]
    for origin, to in sorted(hops, reverse=True):
        if reason := _why_not(made, origin, to):
            return reason
        made = hopped(made, origin, to)
    alike = [play for play in plays if play.own == made.own]
    # A hit on the way need not be written, if the checker could go by no other point.
    meant = [play for play in alike if play.theirs == made.theirs] or alike
    if len(meant) == 1:
        return meant[0]
    if meant:
        return "it does not say which point the checker hits on its way"
    assert position.dice
    return f"it does not play the roll {roll_label(position.dice)} as fully as it can be played"


def _why_not(made: Play, origin: int, to: int) -> str:
    if to >= origin:
        return "checkers move from higher points to lower ones, counted the mover’s way"
    if not made.own[origin]:
        return f"the mover has no checker on {'the bar' if origin == BAR else origin}"
    if made.own[BAR] and origin != BAR:
        return "a checker on the bar must enter first"
    if to != OFF and made.theirs[BAR - to] > 1:
        return f"point {to} is blocked"
    if to == OFF and origin <= HOME < rearmost(made.own):
        return "every checker must be home before any is borne off"
    return ""
