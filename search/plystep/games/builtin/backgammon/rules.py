"""The rules of backgammon, with no doubling cube.

A side is the number of its checkers on each point, counted its own way: they move from 24 down to 1.
So its point p is the other side's 25 − p. Those on the bar are at 25, and those borne off at 0.
"""

from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct

from plystep.games.protocol import OPPONENT, Player

OFF, HOME, BAR, CHECKERS = 0, 6, 25, 15

Side = bytes
Roll = tuple[int, int]  # the larger die first
Hop = tuple[int, int]  # one checker's move by one die, from a point to a point

ROLLS: list[Roll] = [(high, low) for high in range(1, 7) for low in range(1, high + 1)]
ODDS = [Fraction(1 if high == low else 2, 36) for high, low in ROLLS]


class Position(Struct, frozen=True, gc=False):
    """`own` is the side of the `player` whose turn it is. There are no `dice` before the roll."""

    own: Side
    theirs: Side
    player: Player
    dice: Roll | None = None

    def sides(self) -> tuple[Side, Side]:
        """MAX's, and then MIN's."""
        return (self.own, self.theirs) if self.player == "max" else (self.theirs, self.own)


class Play(Struct, frozen=True, gc=False):
    """The sides after some hops. With none, it is a pass."""

    own: Side
    theirs: Side
    hops: tuple[Hop, ...] = ()


def side_of(points: dict[int, int]) -> Side:
    """Whatever is not on the board has been borne off."""
    return bytes([CHECKERS - sum(points.values()), *(points.get(point, 0) for point in range(1, BAR + 1))])


def rearmost(side: Side) -> int:
    return len(side.rstrip(b"\0")) - 1


def hopped(play: Play, origin: int, to: int) -> Play:
    """A lone checker of the other side is hit, and goes to the bar."""
    own, theirs = bytearray(play.own), play.theirs
    own[origin] -= 1
    own[to] += 1
    if to != OFF and theirs[BAR - to]:
        hit = bytearray(theirs)
        hit[BAR - to] -= 1
        hit[BAR] += 1
        theirs = bytes(hit)
    return Play(bytes(own), theirs, (*play.hops, (origin, to)))


def with_die(play: Play, die: int, highest: int = BAR) -> Iterator[Play]:
    """Each way to go on by one die, from the point `highest` or below."""
    own, theirs, last = play.own, play.theirs, rearmost(play.own)
    # Checkers on the bar must enter before any other moves.
    for origin in range(min(last, highest), BAR - 1 if last == BAR else OFF, -1):
        if not own[origin]:
            continue
        if origin > die:
            if theirs[BAR - origin + die] < 2:
                yield hopped(play, origin, origin - die)
        elif last <= HOME and origin in (die, last):
            yield hopped(play, origin, OFF)


def legal_plays(position: Position, dice: Roll) -> list[Play]:
    """One for each position that can be reached. As many dice must be played as can be."""
    (high, low), start = dice, Play(position.own, position.theirs)
    if high == low:
        plays = [start]
        for _ in range(4):
            # The order of equal hops does not matter, so they are made from the highest point down.
            further = [
                each
                for play in plays
                for each in with_die(play, high, play.hops[-1][0] if play.hops else BAR)
            ]
            if not further:
                break
            plays = further
        return plays
    high_first, low_first = list(with_die(start, high)), list(with_die(start, low))
    both: dict[tuple[Side, Side], Play] = {}
    for firsts, other in ((high_first, low), (low_first, high)):
        for first in firsts:
            for play in with_die(first, other, first.hops[0][0]):
                both.setdefault((play.own, play.theirs), play)
    return list(both.values()) or high_first or low_first or [start]


def after(position: Position, play: Play) -> Position:
    return Position(play.theirs, play.own, OPPONENT[position.player])


def points_lost(loser: Side) -> int:
    """A gammon if it has borne off none; a backgammon if it is also on the bar or in the winner's home."""
    return 1 if loser[OFF] else 3 if rearmost(loser) >= BAR - HOME else 2


OPENING = side_of({24: 2, 13: 5, 8: 3, 6: 5})
START = Position(OPENING, OPENING, "max")
