"""A bitboard is a set of cells held in an integer, one bit for each cell:

     6 13 20 27 34 41 48    <- spare bits, which keep a column from running into the next
     5 12 19 26 33 40 47    <- TOP
     4 11 18 25 32 39 46
     3 10 17 24 31 38 45
     2  9 16 23 30 37 44
     1  8 15 22 29 36 43
     0  7 14 21 28 35 42    <- BOTTOM

`|` is the union of two sets, `&` is their intersection, and a shift slides a set across the board.
"""

ROWS, COLUMNS = 6, 7
DIRECTIONS = (1, ROWS + 1, ROWS, ROWS + 2)  # the shift for one step up, right, and along each diagonal


def bit(column: int, row: int) -> int:
    """The set with this cell alone. Row 0 is the bottom.

    >>> bit(1, 2) == 1 << 9
    True
    """
    return 1 << (column * (ROWS + 1) + row)


COLUMN = [sum(bit(column, row) for row in range(ROWS)) for column in range(COLUMNS)]
BOTTOM = sum(bit(column, 0) for column in range(COLUMNS))
TOP = BOTTOM << (ROWS - 1)
ABOVE_TOP = TOP << 1
CENTRE = COLUMN[COLUMNS // 2]
BOARD = sum(COLUMN)


def has_four(discs: int) -> bool:
    """
    >>> has_four(bit(0, 0) | bit(1, 1) | bit(2, 2) | bit(3, 3))
    True
    >>> has_four(bit(0, 4) | bit(0, 5) | bit(1, 0) | bit(1, 1))
    False
    """
    for step in DIRECTIONS:
        pairs = discs & (discs >> step)
        if pairs & (pairs >> 2 * step):
            return True
    return False
