"""The board as two rows of cells, and the hops between those that make up each play.

Black's dice   13 14 15 16 17 18   White's bar   19 20 21 22 23 24   Black's borne off
White's dice   12 11 10  9  8  7   Black's bar    6  5  4  3  2  1   White's borne off

Those are White's numbers. A cell has checkers, as in "W3" or "B1", or dice: "31", or "?" before the roll.
"""

from functools import lru_cache

from msgspec.structs import replace

from plystep.games.builtin.backgammon import notation
from plystep.games.builtin.backgammon.rules import (
    BAR,
    CHECKERS,
    OFF,
    Play,
    Position,
    Roll,
    legal_plays,
    with_die,
)
from plystep.games.protocol import Changes, Player, changed
from plystep.games.stages import Stage, stages_from

COLUMNS = 15
TOP_ROW = [*range(13, 19), BAR, *range(19, 25)]
BOTTOM_ROW = [*range(12, 6, -1), None, *range(6, -1, -1)]
_WHITES = {
    point: first + at
    for first, row in ((1, TOP_ROW), (COLUMNS + 1, BOTTOM_ROW))
    for at, point in enumerate(row)
}
# For each player, the cell of each of its points. Black's are White's, mirrored from top to bottom.
CELLS: dict[Player, list[int]] = {
    "max": [_WHITES[point] for point in range(BAR + 1)],
    "min": [(_WHITES[point] + COLUMNS) % (2 * COLUMNS) for point in range(BAR + 1)],
}
DICE_CELL: dict[Player, int] = {"max": COLUMNS, "min": 0}

Midway = tuple[Play, tuple[int, ...]]  # with the dice that are left


@lru_cache(64)  # each of a node's children is compared with it
def cells(position: Position) -> tuple[str, ...]:
    drawn = [""] * (2 * COLUMNS)
    for mark, places, side in zip("WB", CELLS.values(), position.sides(), strict=True):
        for cell, count in zip(places, side, strict=True):
            if count:
                drawn[cell] = f"{mark}{count}"
    if CHECKERS not in (position.own[OFF], position.theirs[OFF]):
        drawn[DICE_CELL[position.player]] = "".join(map(str, position.dice or "?"))
    return tuple(drawn)


def stages(position: Position, dice: Roll) -> list[Stage]:
    """A play's hops may be entered in any order that the rules allow."""
    plays = {(play.own, play.theirs): play for play in legal_plays(position, dice)}
    places = CELLS[position.player]

    def hops(midway: Midway) -> dict[Midway, tuple[str, int, int]]:
        (begun, left), onward = midway, {}
        for index, die in enumerate(left):
            for play in with_die(begun, die):
                ((origin, to),) = play.hops
                label = f"{notation.point_name(origin)}/{notation.point_name(to)}"
                onward[replace(play, hops=()), left[:index] + left[index + 1 :]] = (
                    label,
                    places[origin],
                    places[to],
                )
        return onward

    def move(midway: Midway) -> str | None:
        play = plays.get((midway[0].own, midway[0].theirs))
        return notation.label(position, play) if play else None

    def changes(midway: Midway) -> Changes:
        return changed(cells(position), cells(replace(position, own=midway[0].own, theirs=midway[0].theirs)))

    start: Midway = Play(position.own, position.theirs), dice * 2 if dice[0] == dice[1] else dice
    return stages_from(start, hops, move, changes)
