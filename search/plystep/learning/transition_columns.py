"""Says which part of a transition is which: by its name, by a header, or by how the transitions chain."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any

from plystep.errors import InputError, excerpt
from plystep.text.located import Text, place
from plystep.text.source import Source
from plystep.text.tables import DECIMAL_COMMA, ignore_cells
from plystep.text.words import is_list, is_number, keyword, label, number

# A transition's parts, by their roles.
Step = dict[str, Any]
Order = Sequence[str]  # with "" for a column that has no role

ROLES = {
    "state": ("state", "s", "st", "from", "obs", "observation", "currentstate", "fromstate"),
    "action": ("action", "a", "at", "act", "move"),
    "next": (
        "next",
        "s'",
        "state'",
        "s2",
        "sp",
        "sprime",
        "st+1",
        "to",
        "tostate",
        "newstate",
        "nextstate",
        "next_state",
        "nexts",
        "snext",
        "nextobs",
    ),
    "reward": ("reward", "r", "rt", "rt+1"),
    "done": ("done", "terminal", "terminated"),
}
ROLE_OF = {word: role for role, words in ROLES.items() for word in words}
USUAL = ("state", "action", "next", "reward")
REWARD_THIRD = ("state", "action", "reward", "next")
NEXT_SECOND = ("state", "next", "action", "reward")
ENDS = ("none", "null", "end", "-")
FLAGS = {"true": True, "false": False}


class Parts(list[Text]):
    """A line of text. `keys` has the role of each part that names its own, as r=5 does."""

    def __init__(self, parts: Iterable[Text] = ()) -> None:
        super().__init__(parts)
        self.keys: list[str] = []
        self.has_early_arrow = False  # as in A → B, east, 5


def role_of(name: object) -> str:
    """Of a name such as “Next state (s')”, the part before the bracket."""
    return ROLE_OF.get(keyword(name).partition("(")[0], "")


def is_header(row: Any) -> bool:
    return is_list(row) and set(map(role_of, row)) >= set(USUAL) and not any(map(_is_reward, row))


def steps_of(rows: list[Any], source: Source) -> list[Step]:
    """Each has the four usual roles, and perhaps `done`."""
    rows = list(_without_episodes(rows))
    headers = [index for index, row in enumerate(rows) if is_header(row)]
    order: Order = ()
    if headers and all(_is_title(row) for row in rows[: headers[0]]):
        ignore_cells(source, (cell for title in rows[: headers[0]] for cell in title), "a title")
        rows = rows[headers[0] :]
    else:
        order = _order_of([row for row in rows[: min(headers, default=len(rows))] if _is_unnamed(row)])
    steps: list[Step] = []
    for row in rows:
        if is_header(row):
            order = [role_of(name) for name in row]
            ignore_cells(source, (name for name in row if not role_of(name)), "another column")
        else:
            steps.append(_step(row, order, len(steps), source))
    return steps


def refusal(message: str, index: int, part: Any) -> InputError:
    """In text it points to the part, and in JSON to the transition."""
    at = place(part)
    return InputError(message, "transitions", index) if at is None else InputError(message, at=at)


def name_of(written: Any) -> str:
    """(1, 2) is the state 1,2, whether it is a list or text."""
    if is_list(written):
        return ",".join(str(label(part)) for part in written)
    name = "" if written is None else label(written) or ""
    return re.sub(r"[][() ]", "", name) if re.fullmatch(r"[(\[][-\d ]+,[-\d, ]+[)\]]", name) else name


def is_end(written: Any) -> bool:
    return written is None or name_of(written).lower() in ("", *ENDS)


def _without_episodes(rows: list[Any]) -> Iterator[Any]:
    for row in rows:
        is_episode = is_list(row) and row and all(is_list(each) or isinstance(each, dict) for each in row)
        yield from row if is_episode else [row]


def _is_title(row: Any) -> bool:
    return isinstance(row, Parts) and not (len(row) in (4, 5) and any(map(_is_reward, row[2:4])))


def _is_reward(part: Any) -> bool:
    return is_number(part) or (isinstance(part, str) and bool(DECIMAL_COMMA.fullmatch(part)))


def _is_unnamed(row: Any) -> bool:
    """Whether its order is open. In A → B, east, r=5 it still is."""
    keys = row.keys if isinstance(row, Parts) else []
    return is_list(row) and len(row) in (4, 5) and not any(keys[:3] if _has_early_arrow(row) else keys)


def _has_early_arrow(row: Any) -> bool:
    return isinstance(row, Parts) and row.has_early_arrow


def _step(row: Any, order: Order, index: int, source: Source) -> Step:
    parts = list(row.values()) if isinstance(row, dict) else row if is_list(row) else [row]
    roles = list(order)
    if isinstance(row, dict):
        roles = [role_of(key) or f"{key}?" for key in row]
    elif any(keys := getattr(row, "keys", ())):
        unnamed = (role for role in order if role not in keys)
        roles = [key or next(unnamed, "") for key in keys]
    elif len(parts) == len(roles) + 1 and str(parts[-1]).lower() in FLAGS:
        roles.append("done")
    step = dict(zip(roles, parts, strict=False))
    named = sorted(role for role in roles if role not in ("", "done"))
    if len(roles) != len(parts) or named != sorted(USUAL) or not _is_reward(step["reward"]):
        form = "must be a state, an action, the next state (or none) and a reward"
        found = excerpt(" ".join(str(number(part) if isinstance(part, float) else part) for part in parts))
        culprit = step.get("reward") if len(roles) == len(parts) else None
        located = next((each for each in (culprit, row, *parts) if place(each) is not None), None)
        raise refusal(f"Transition {index + 1} {form}, and not {found}.", index, located)
    ignore_cells(
        source, (part for role, part in zip(roles, parts, strict=True) if not role), "another column"
    )
    return step


def _order_of(rows: list[Any]) -> Order:
    """Books write (s, a, s′, r) and programs (s, a, r, s′). Names show which; numbers must chain."""
    if early := list(filter(_has_early_arrow, rows)):
        order = _chaining(rows, NEXT_SECOND)
        return order if order and (order == USUAL or early == rows) else _ask(early, NEXT_SECOND)
    if not rows or not all(_is_reward(row[2]) for row in rows):
        return USUAL
    if not any(_is_reward(row[0]) for row in rows) and not any(_is_reward(row[3]) for row in rows):
        return REWARD_THIRD
    if all(name_of(row[2]) == name_of(row[3]) for row in rows):
        return USUAL
    if order := _chaining(rows, REWARD_THIRD):
        return order
    if place(rows[0][2]) is None:  # JSON has no place in a text, and its order is the API's own
        return USUAL
    origins = {name_of(row[0]) for row in rows}
    third, fourth = (
        all(is_end(row[at]) or name_of(row[at]) in origins or _is_state_number(row[at]) for row in rows)
        for at in (2, 3)
    )
    # Rows of bare numbers come from programs, so the usual order is no safe guess for them.
    is_bare = all(is_number(row[1]) for row in rows)
    is_tied = _links(rows, 3) >= max(1, (len(rows) - 1) / 2)
    return (
        USUAL
        if not is_tied and (third > fourth or (third == fourth and not is_bare))
        else _ask(rows, REWARD_THIRD)
    )


def _chaining(rows: list[Any], other: Order) -> Order | None:
    """The order in which more transitions, and at least half, lead to the next one's state."""
    usual, rival = (_links(rows, order.index("next")) for order in (USUAL, other))
    moves = sum(name_of(row[0]) != name_of(following[0]) for row, following in pairwise(rows))
    if usual == rival or 2 * max(usual, rival) < moves:
        return None
    return USUAL if usual > rival else other


def _links(rows: list[Any], column: int) -> int:
    """Staying put shows nothing, since many transitions from the state 0 may each pay 0."""
    return sum(
        name_of(row[0]) != name_of(following[0]) and name_of(row[column]) == name_of(following[0])
        for row, following in pairwise(rows)
    )


def _is_state_number(part: Any) -> bool:
    return bool(re.fullmatch(r"\d+(?:,\d+)*", name_of(part)))


def _ask(rows: list[Any], other: Order) -> Order:
    column = other.index("next")
    row = next((row for row in rows if row[2] != row[column]), rows[0])
    either = f"{excerpt(name_of(row[2]))} or {excerpt(name_of(row[column]))}"
    headers = f"“{' '.join(USUAL)}” or “{' '.join(other)}”"
    raise refusal(f"Is the next state {either}? Say so in a first row: {headers}.", rows.index(row), row[0])
