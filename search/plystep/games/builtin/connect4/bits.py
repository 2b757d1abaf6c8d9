"""Bitboards for checking a pasted position. A column is seven bits; the spare one stops lines wrapping."""

ROWS, COLUMNS = 6, 7
DIRECTIONS = (1, ROWS + 1, ROWS, ROWS + 2)  # up, right, and the two diagonals


def bit(column: int, row: int) -> int:
    return 1 << column * (ROWS + 1) + row


COLUMN = [sum(bit(column, row) for row in range(ROWS)) for column in range(COLUMNS)]
BOTTOM = sum(bit(column, 0) for column in range(COLUMNS))


def has_four(discs: int) -> bool:
    for step in DIRECTIONS:
        pairs = discs & discs >> step
        if pairs & pairs >> 2 * step:
            return True
    return False
