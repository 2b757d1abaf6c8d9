"""Nim: take any number of objects from one heap. Whoever takes the last object wins."""

import math
import re
from collections.abc import Sequence
from functools import cache, reduce
from operator import xor

from plystep.errors import InputError, excerpt
from plystep.games.board_game import BoardGame
from plystep.games.evaluation import Feature
from plystep.games.protocol import OPPONENT, Board, MoveView, Player, Players
from plystep.text.grid_text import symbol
from plystep.text.located import locating
from plystep.text.source import Source
from plystep.text.tables import Row, find_list, ignore_cells, read_table, without_heading, without_margins

State = tuple[tuple[int, ...], Player, int]  # the heaps, who moves, and the plies since the start
Move = tuple[int, int]  # a heap, and how many to take

MOST_HEAPS, LARGEST_HEAP, MOST_OBJECTS = 10, 50, 150
LABEL = re.compile(r"\b(?:(?:heap|pile|row) ?\w{1,2}|[a-z]\w*+) ?[=:]|^ *+\d\d?(?::|[.)] )", re.I | re.M)
NAMED_ROW = re.compile(r"(?:(?:heap|pile|row) ?\w{1,2}|[a-z])\t(?![a-z]$).*", re.I)
NUMBER_NEXT = re.compile(r"[\s,;\[(]*+\d")
TITLE = re.compile(r"\A\s*+(?:heaps|piles)\b(?! ?[=:])", re.I)
MOVER = re.compile(
    r"(?<![\s,;/(])[ ,;/(]*+\s*+[ (]*+\b(max|min)"
    r"(?:(?: to (?:move|play)| moves)(?: first)?| first|(?=\)?\.?\s*+\Z))\)?\.?",
    re.I,
)
SIZES = re.compile(r"[\s\[(]*[0-9]{1,9}(?:(?:[\s,;/]++(?:and )?|-)[0-9]{1,9})*+[\s,;\])]*")
TAKES = [[(heap, count) for count in range(1, LARGEST_HEAP + 1)] for heap in range(MOST_HEAPS)]
# By default, a game of up to WHOLE_SEARCH_NODES is searched to the end, and a larger one to the
# depth that has about SHALLOW_SEARCH_NODES.
WHOLE_SEARCH_NODES, SHALLOW_SEARCH_NODES = 1_100_000, 30_000


class Nim(BoardGame[State, Move]):
    title = "Nim"
    players = Players()
    alternates = True
    features = (
        Feature("odd_heaps", "+1 if MAX would win by always taking a whole heap, else −1", 0.1, 1),
        Feature("nim_sum", "+1 if the nim-sum says that MAX wins, else −1; a perfect guide", 0.5, 1),
    )
    advantage = 1

    def read(self, text: str) -> State:
        if re.search(r"mis[eè]re", self.source.text, re.I):
            raise InputError(
                "Only the normal game is played here: whoever takes the last object wins.", "position"
            )
        is_blank, mover = not self.source.text.strip(), MOVER.search(self.source.text)
        self.source.use([mover.span()] if mover else [])
        with locating(None, "position"):
            heaps = (3, 4, 5) if is_blank else read_heaps(self.source)
        if not heaps or len(heaps) > MOST_HEAPS or max(heaps) > LARGEST_HEAP or sum(heaps) > MOST_OBJECTS:
            limit = f"{MOST_HEAPS} heaps, {LARGEST_HEAP} objects in a heap and {MOST_OBJECTS} in all"
            raise InputError(f"Nim is limited to {limit}. Put spaces between the heaps.", "position")
        if not mover:
            self.assumptions.append("MAX is taken to move first. Add “MIN” to change that.")
        self.longest = sum(heaps)
        # A node has one move for each object, so more objects make it slower.
        self.node_cost, self.playout_cost = 1 + self.longest // 30, 4 + self.longest // 5
        return heaps, "min" if mover and mover[1].lower() == "min" else "max", 0

    def default_depth(self) -> int | None:
        @cache
        def nodes(heaps: tuple[int, ...]) -> int:
            rests = (
                (*heaps[:at], left, *heaps[at + 1 :]) for at, size in enumerate(heaps) for left in range(size)
            )
            return 1 + sum(nodes(tuple(sorted(rest))) for rest in rests)

        # n objects give at least 2ⁿ nodes, which rules out a large game before its nodes are counted.
        if 2**self.longest <= WHOLE_SEARCH_NODES and nodes(self.start[0]) <= WHOLE_SEARCH_NODES:
            return None
        return max(2, int(math.log(SHALLOW_SEARCH_NODES, self.longest)))

    def is_over(self, state: State) -> bool:
        return not any(state[0])

    def turn(self, state: State) -> Player:
        return state[1]

    def moves(self, state: State) -> list[Move]:
        return [move for takes, size in zip(TAKES, state[0], strict=False) for move in takes[:size]]

    def promising_first(self, state: State) -> list[Move]:
        """Whole heaps first, then the rest from the most objects down."""
        heaps = state[0]
        return sorted(self.moves(state), key=lambda move: (move[1] < heaps[move[0]], -move[1]))

    def play(self, state: State, move: Move) -> State:
        (heaps, turn, plies), (heap, count) = state, move
        return (*heaps[:heap], heaps[heap] - count, *heaps[heap + 1 :]), OPPONENT[turn], plies + 1

    def winner(self, state: State) -> int:
        return -1 if state[1] == "max" else 1

    def plies(self, state: State) -> int:
        return state[2]

    def key(self, state: State) -> tuple[tuple[int, ...], Player]:
        return state[:2]

    def rebase(self, value: float, found_at: State, state: State) -> float:
        """The same heaps can be reached in more or fewer plies, which moves a win by as many."""
        delay = self.ply_penalty * (state[2] - found_at[2])
        if not delay or abs(value) <= self.evaluation.largest or math.isinf(value):
            return value
        return value - delay if value > 0 else value + delay

    def measure(self, state: State) -> tuple[int, int]:
        heaps, turn, _ = state
        mover = 1 if turn == "max" else -1
        return mover if sum(map(bool, heaps)) % 2 else -mover, mover if reduce(xor, heaps) else -mover

    def view(self, state: State, move: Move) -> MoveView:
        heap, count = move
        label = f"{count} from {chr(ord('A') + heap)}"
        return MoveView(label, label, ((heap, str(state[0][heap] - count)),))

    def board(self, state: State) -> Board:
        return Board("nim", 1, list(map(str, state[0])))

    def write(self, moves: Sequence[Move]) -> str:
        heaps, turn, _ = reduce(self.play, moves, self.start)
        return f"{' '.join(map(str, heaps))}, {turn.upper()} to move"


def read_heaps(source: Source) -> tuple[int, ...]:
    if (literal := find_list(source)) is not None:
        literal = literal[0] if len(literal) == 1 and isinstance(literal[0], list) else literal
        return _sizes(" ".join(symbol(item) or "?" for item in literal))
    labels = sum(bool(NUMBER_NEXT.match(source.text, label.end())) for label in LABEL.finditer(source.text))
    source.drop(LABEL, "a label")
    source.drop(TITLE, "a heading")
    if re.fullmatch(r"[|Io*●\s]+", marks := source.text.strip()):
        return tuple(
            len("".join(row.split())) for row in (marks.splitlines() if "\n" in marks else marks.split())
        )
    rows = without_heading(source, without_margins(read_table(source, decimal_commas=False)), _may_be_heaps)
    if rows and all(map(_is_named, rows)):
        ignore_cells(source, (cell for row in rows for cell in row[:-1]), "a label")
        rows = [row.with_cells([row[-1] or row[0]]) for row in rows]
    heaps = _sizes(" ".join(symbol(cell) if "." in cell else cell for row in rows for cell in row))
    if 1 < labels != len(heaps) or (labels == 1 and re.search(r"\A\s*+\d", source.whole)):
        raise InputError(
            "Label every heap or none. No other number, such as a most to take, is used.", "position"
        )
    return heaps


def _is_named(row: Row) -> bool:
    """As `A, 3` and `Heap 1, 3` are."""
    return len(row) > 1 and bool(NAMED_ROW.fullmatch(f"{' '.join(row[:-1])}\t{row[-1]}"))


def _may_be_heaps(row: Row) -> bool:
    return _is_named(row) or bool(re.search(r"\d|\b(?:min|[Io]+)\b|[*●]", " ".join(row), re.I))


def _sizes(text: str) -> tuple[int, ...]:
    if not SIZES.fullmatch(text):
        stray = next((word for word in text.split() if not SIZES.fullmatch(word)), text)
        advice = "Give the size of each heap as a whole number, 0 or more, such as 3 4 5."
        raise InputError(f"{excerpt(stray)} is not a size. {advice}" if stray else advice, "position")
    return tuple(map(int, re.findall(r"\d+", text)))
