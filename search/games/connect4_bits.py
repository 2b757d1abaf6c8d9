"""Connect Four bitboards. A column is seven bits, bottom first; the spare one stops lines wrapping."""

State = tuple[int, int, int]

ROWS, COLUMNS = 6, 7
DIRECTIONS = (1, ROWS + 1, ROWS, ROWS + 2)  # up, right, and the two diagonals


def bit(column: int, row: int) -> int:
    return 1 << column * (ROWS + 1) + row


COLUMN = [sum(bit(column, row) for row in range(ROWS)) for column in range(COLUMNS)]
CELLS = sum(COLUMN)
BOTTOM = sum(bit(column, 0) for column in range(COLUMNS))
TOP_ROW = BOTTOM << ROWS - 1


def has_four(discs: int) -> bool:
    for step in DIRECTIONS:
        pairs = discs & discs >> step
        if pairs & pairs >> 2 * step:
            return True
    return False
