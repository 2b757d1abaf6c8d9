"""Grid worlds, and policies on them."""

from typing import Any

from plystep.errors import InputError, excerpt
from plystep.learning.pasted_grid import START, WALL, read_grid, read_rows
from plystep.learning.world import Outcome, World
from plystep.text.grid_text import Shape
from plystep.text.source import Source
from plystep.text.tables import ignore_cells

FOUR_BY_THREE = "_ _ _ +1\n_ # _ -1\nS _ _ _"
MOVES = {"north": (0, 1), "south": (0, -1), "east": (1, 0), "west": (-1, 0)}
ARROWS = {
    "north": "^ ↑ ⬆ n u up",
    "south": "v ↓ ⬇ s d down",
    "east": "> → ➡ e r right",
    "west": "< ← ⬅ w l left",
}
ACTION_OF = {word: action for action, words in ARROWS.items() for word in (action, *words.split())}


def is_blank(source: Any) -> bool:
    return not (source.strip() if isinstance(source, str) else source)


def grid_world(grid: Any, noise: float, living_reward: float, assumptions: list[str]) -> World:
    """`grid` is a `Source`, or lists of rows, or None for the 4×3 world."""
    rows = read_grid(Source(FOUR_BY_THREE, "grid") if grid is None else grid, living_reward, assumptions)
    width, height = len(rows[0]), len(rows)
    written = {(x + 1, height - y): cell for y, row in enumerate(rows) for x, cell in enumerate(row)}
    places = [place for place, cell in written.items() if cell != WALL]
    state_at = {place: state for state, place in enumerate(places)}
    if not places:
        raise InputError("The grid is all walls.", "grid")

    def outcomes(x: int, y: int, dx: int, dy: int) -> list[Outcome]:
        chances: dict[int, float] = {}
        for p, (across, up) in ((1 - noise, (dx, dy)), (noise / 2, (-dy, dx)), (noise / 2, (dy, -dx))):
            after = state_at.get((x + across, y + up), state_at[x, y])  # a wall or the edge stops the move
            chances[after] = chances.get(after, 0) + p
        return [Outcome(p, after, living_reward) for after, p in chances.items() if p]

    def actions(x: int, y: int) -> dict[str, list[Outcome]]:
        if isinstance(cell := written[x, y], str):
            return {action: outcomes(x, y, *move) for action, move in MOVES.items()}
        return {"exit": [Outcome(1, None, cell)]}

    return World(
        names=[f"{x},{y}" for x, y in places],
        model=[actions(x, y) for x, y in places],
        columns=width,
        cells=[state_at.get(place) for place in written],
        starts=[state_at[place] for place in places if written[place] == START],
        features=[(1, x, y) for x, y in places],
        feature_names=("1", "x", "y"),
        across=[str(x + 1) for x in range(width)],
        down=[str(height - y) for y in range(height)],
    )


def read_policy(policy: Any, world: World, assumptions: list[str]) -> list[str]:
    """Each state's action. Whatever is written on a wall or a terminal is ignored."""
    shape = Shape(len(world.cells) // world.columns, world.columns)
    rows = read_rows(policy, "policy", lambda cell: str(cell).lower() in ACTION_OF, assumptions, shape)
    if list(map(len, rows)) != [shape.columns] * shape.rows:
        raise InputError("The policy must have the same rows and columns as the grid.", "policy")
    actions = []
    for state, cell in zip(world.cells, (cell for row in rows for cell in row), strict=True):
        if state is None or "exit" in world.model[state]:
            actions += [] if state is None else ["exit"]
            if isinstance(policy, Source):
                ignore_cells(policy, [cell], "on a wall or a terminal")
        elif action := ACTION_OF.get(str(cell).lower()):
            actions.append(action)
        else:
            raise InputError(
                f"The policy at {world.names[state]} is {excerpt(cell)}. Use ^ v < or >.", "policy"
            )
    return actions
