"""The 69 lines of four cells, and tallies of how many discs a player has in each.

A tally has one octal digit for each line. So one addition counts a new disc in all of its lines,
where looking along each line at every move would take most of a search's time.

>>> from plystep.games.builtin.connect4.bitboards import bit
>>> three_high = tally(bit(0, 0) | bit(0, 1) | bit(0, 2))
>>> oct(three_high)[-3:]  # the lines that run up the first column from rows 2, 1 and 0
'123'
>>> bool(three_high & FOUR_IN_A_LINE), bool((three_high + tally(bit(0, 3))) & FOUR_IN_A_LINE)
(False, True)
"""

from plystep.games.builtin.connect4.bitboards import BOARD, DIRECTIONS

LINES = [
    line
    for step in DIRECTIONS
    for first in range(BOARD.bit_length())
    if not (line := sum(1 << (first + along * step) for along in range(4))) & ~BOARD
]


def tally(discs: int) -> int:
    return sum((discs & line).bit_count() * 8**digit for digit, line in enumerate(LINES))


# A set of lines is a tally whose digits are all 0 or 1.
EVERY_LINE = sum(8**digit for digit in range(len(LINES)))
FOUR_IN_A_LINE = 4 * EVERY_LINE


def threes_and_twos(blue: int, orange: int) -> tuple[int, int]:
    """From two tallies: Blue's unblocked lines of three, and of two, each less Orange's.

    >>> from plystep.games.builtin.connect4.bitboards import bit
    >>> blue = tally(bit(0, 0) | bit(1, 0) | bit(2, 0))
    >>> threes_and_twos(blue, 0)
    (1, 1)
    >>> threes_and_twos(blue, tally(bit(3, 0)))
    (0, 0)
    """
    # In binary, 2 and 3 are the counts with the second bit set, and 1 and 3 those with the first.
    blue_several, orange_several = (blue >> 1) & EVERY_LINE, (orange >> 1) & EVERY_LINE
    blue_open = blue_several ^ (blue_several & (orange | orange_several))
    orange_open = orange_several ^ (orange_several & (blue | blue_several))
    threes = (blue_open & blue).bit_count() - (orange_open & orange).bit_count()
    return threes, blue_open.bit_count() - orange_open.bit_count() - threes
