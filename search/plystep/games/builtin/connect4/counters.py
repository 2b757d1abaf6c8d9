"""A Connect Four position as one integer made of small counters, so that a move is a single addition.

From the lowest bit up, they count each column's discs, all the discs, each player's discs in each
cell, and each player's discs in each of the 69 lines of four. A counter's top bit says when it is full.
"""

from itertools import product

from plystep.games.builtin.connect4.bits import COLUMNS, ROWS

PLACES = list(product(range(COLUMNS), range(ROWS)))  # (column, row), with row 0 at the bottom
LINES = [
    line
    for (column, row), (right, up) in product(PLACES, ((0, 1), (1, 0), (1, 1), (1, -1)))
    if (line := {(column + step * right, row + step * up) for step in range(4)}) <= set(PLACES)
]

# The lowest bit of each counter. Those that come in pairs are Blue's, then Orange's.
HEIGHT = [1 << 4 * column for column in range(COLUMNS)]
PLY = HEIGHT[-1] << 4
DISC = [{place: PLY << 7 + 2 * at + player for at, place in enumerate(PLACES)} for player in (0, 1)]
LINE_BITS = 3
IN_LINE = [
    [DISC[1][PLACES[-1]] << 1 + LINE_BITS * (2 * at + player) for at in range(len(LINES))]
    for player in (0, 1)
]

EMPTY_BOARD = (8 - ROWS) * sum(HEIGHT) + (64 - len(PLACES)) * PLY
FULL_COLUMN = [8 * height for height in HEIGHT]
FULL_BOARD = 64 * PLY
BLUE_LINES, ORANGE_LINES = map(sum, IN_LINE)
BLUE_FOUR, ORANGE_FOUR = 4 * BLUE_LINES, 4 * ORANGE_LINES

# `state & LANDING[column]` keeps who moves and how high the column is, which say what disc a move drops.
LANDING = [PLY + 15 * height for height in HEIGHT]
LANDINGS = {
    player * PLY + (8 - ROWS + row) * HEIGHT[column]: (player, column, row)
    for player in (0, 1)
    for column, row in PLACES
}


def disc(player: int, column: int, row: int) -> int:
    """What this disc adds to a position."""
    lines = (unit for unit, line in zip(IN_LINE[player], LINES, strict=True) if (column, row) in line)
    return HEIGHT[column] + PLY + DISC[player][column, row] + sum(lines)


def count_discs(state: int) -> int:
    return (state & 127 * PLY) // PLY - (64 - len(PLACES))
