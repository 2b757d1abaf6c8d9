"""Grid worlds, and policies on them."""

import re
from typing import Any

from plystep.errors import InputError, excerpt
from plystep.learning.world import Outcome, World
from plystep.text.noise import clean
from plystep.text.words import is_list, is_number, number

FOUR_BY_THREE = "_ _ _ +1\n_ # _ -1\nS _ _ _"
LONGEST_SIDE, LARGEST_REWARD = 15, 1e9
MOVES = {"north": (0, 1), "south": (0, -1), "east": (1, 0), "west": (-1, 0)}
ARROWS = {"north": "^↑nu", "south": "v↓sd", "east": ">→er", "west": "<←wl"}


def is_blank(source: Any) -> bool:
    return not (source.strip() if isinstance(source, str) else source)


def read_rows(source: Any, field: str) -> list[list[Any]]:
    """A rectangle of cells, from lists or from text."""
    rows = source
    if isinstance(source, str):
        text = clean(source, may_be_quoted=field != "policy")  # there, every row may start with the arrow >
        if comma := re.search(r"^[^,\n]*[ \t][-+]?\d+,\d+(?:[ \t][^,\n]*)?$", text, re.M):
            raise InputError(
                f"In {excerpt(comma[0])}, write numbers without commas, such as 0.5 or 1000.", field
            )
        lines = re.split(r"\n|\]\s*,\s*\[", text)
        rows = [cells for line in lines if (cells := re.findall(r"[^\s,;|\[\]\"']+", line))]
        is_unspaced = all(len(row) == 1 and re.fullmatch(r"[^\d]{2,}", row[0]) for row in rows)
        if is_unspaced:
            rows = [list(row[0]) for row in rows]
    if not is_list(rows) or not rows or not all(is_list(row) and row for row in rows):
        raise InputError(f"The {field} must be rows of cells.", field)
    for ordinal, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(
                f"Row {ordinal} has {len(row)} cells and the first has {len(rows[0])}. An open cell is _.",
                field,
            )
    if max(len(rows), len(rows[0])) > LONGEST_SIDE:
        raise InputError(f"A grid is limited to {LONGEST_SIDE} cells each way.", field)
    return list(rows)


def grid_world(source: Any, noise: float, living_reward: float) -> World:
    if source is not None and is_blank(source):
        raise InputError("The grid is empty. Write rows of cells, such as S _ +1.", "grid")
    rows = read_rows(FOUR_BY_THREE if source is None else source, "grid")
    width, height = len(rows[0]), len(rows)
    written = {(x + 1, height - y): cell for y, row in enumerate(rows) for x, cell in enumerate(row)}
    places = [place for place, cell in written.items() if cell != "#"]
    state_at = {place: state for state, place in enumerate(places)}
    if not places:
        raise InputError("The grid is all walls.", "grid")

    def outcomes(x: int, y: int, dx: int, dy: int) -> list[Outcome]:
        chances: dict[int, float] = {}
        for p, (across, up) in ((1 - noise, (dx, dy)), (noise / 2, (-dy, dx)), (noise / 2, (dy, -dx))):
            after = state_at.get((x + across, y + up), state_at[x, y])  # a wall or the edge stops the move
            chances[after] = chances.get(after, 0) + p
        return [Outcome(p, after, living_reward) for after, p in chances.items() if p]

    model = []
    for x, y in places:
        cell = written[x, y]
        if is_number(cell) and abs(number(cell)) <= LARGEST_REWARD:
            model.append({"exit": [Outcome(1, None, number(cell))]})
        elif cell in ("_", ".", "-", " ", "", "S", "s"):
            model.append({action: outcomes(x, y, *move) for action, move in MOVES.items()})
        else:
            message = f"Cell {x},{y} is {excerpt(cell)}. Use _ for open, # for a wall, S for the start"
            raise InputError(f"{message}, or a reward of at most {LARGEST_REWARD:,.0f}.", "grid")
    if len(model) > 1 and all("exit" in actions for actions in model):
        raise InputError(
            "Every cell is a number, and so a terminal. Write _ for an open cell, not 0.", "grid"
        )
    return World(
        names=[f"{x},{y}" for x, y in places],
        model=model,
        columns=width,
        cells=[state_at.get(place) for place in written],
        starts=[state_at[place] for place in places if written[place] in ("S", "s")],
        features=[(1, x, y) for x, y in places],
        feature_names=("1", "x", "y"),
        across=[str(x + 1) for x in range(width)],
        down=[str(height - y) for y in range(height)],
    )


def read_policy(source: Any, world: World) -> list[str]:
    """Each state's action. Whatever is written on a wall or a terminal is ignored."""
    rows = read_rows(source, "policy")
    if len(rows[0]) != world.columns or len(rows) * world.columns != len(world.cells):
        raise InputError("The policy must have the same rows and columns as the grid.", "policy")
    actions = []
    for state, cell in zip(world.cells, (cell for row in rows for cell in row), strict=True):
        if state is None:
            continue
        word = str(cell).lower()
        named = [action for action, marks in ARROWS.items() if word == action or word in tuple(marks)]
        if "exit" not in world.model[state] and not named:
            raise InputError(
                f"The policy at {world.names[state]} is {excerpt(cell)}. Use ^ v < or >.", "policy"
            )
        actions.append("exit" if "exit" in world.model[state] else named[0])
    return actions
