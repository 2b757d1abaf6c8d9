"""Pseudocode and captions for minimax, and the parts that alpha-beta shares."""

from dataclasses import dataclass

from search.captions import Caption, Row, Script, build_script
from search.game import Player, Players, Turn
from search.trace import Result


@dataclass(frozen=True)
class Side:
    """The words that differ between MAX's half of a script and MIN's mirror image."""

    turn: Player
    name: str
    rival: str
    best: str
    worst_value: str


def sides(players: Players) -> tuple[Side, Side]:
    return (
        Side("max", players.max, players.min, "highest", "−∞"),
        Side("min", players.min, players.max, "lowest", "+∞"),
    )


def opening_rows(turn: Turn, arguments: str, limited: bool) -> list[Row]:
    limit = [(f"{turn}.limit", "  if depth = 0: return eval")] if limited else []
    return [
        (f"{turn}.enter", f"{turn}_value({arguments}):"),
        (f"{turn}.leaf", "  if leaf: return its value"),
        *limit,
    ]


def player_rows(side: Side, arguments: str, limited: bool, pruning: list[Row], result: str) -> list[Row]:
    turn = side.turn
    return [
        *opening_rows(turn, f"node{arguments}", limited),
        ("", f"  v ← {side.worst_value}"),
        ("", "  for each child:"),
        ("", f"    r ← value(child{arguments})"),
        (f"{turn}.v", f"    v ← {turn}(v, r)"),
        *pruning,
        (f"{turn}.return", f"  return {result}"),
        ("", ""),
    ]


def chance_rows(arguments: str, child_arguments: str, limited: bool, result: str) -> list[Row]:
    return [
        *opening_rows("chance", f"node{arguments}", limited),
        ("", "  v ← 0"),
        ("", "  for each child:"),
        ("", f"    r ← value(child{child_arguments})"),
        ("chance.v", "    v ← v + P(child) · r"),
        ("chance.return", f"  return {result}"),
    ]


def node_captions(turn: Turn, is_game: bool) -> dict[str, Caption]:
    """What any node says when it is a leaf, at the depth limit, or folded."""
    return {
        f"{turn}.leaf": (
            f"{turn}.leaf",
            "Leaf",
            "The game is over, with the score {value}." if is_game else "This leaf is worth {value}.",
        ),
        f"{turn}.limit": (
            f"{turn}.limit",
            "Depth limit",
            "The search may go no deeper, so it takes the estimate for {node:name}: {value}.",
        ),
        f"{turn}.folded": (
            f"{turn}.return",
            "Folded",
            "Stepping over {nodes_below:count:node/nodes} below {node:name}, which is worth {value:bound}.",
        ),
        f"{turn}.enter.leaf": (f"{turn}.enter", "Visit", "The search goes one level down, to {node:name}."),
    }


def chance_captions(is_game: bool) -> dict[str, Caption]:
    return node_captions("chance", is_game) | {
        "chance.enter": (
            "chance.enter",
            "Visit",
            "Chance decides {node:at}, so its value is the weighted average of its outcomes.",
        ),
        "chance.add": (
            "chance.v",
            "Update",
            "With probability {child:probability}, the outcome is {returned}. "
            "That brings the weighted sum {node:at} to {value}.",
        ),
        "chance.exact": ("chance.return", "Return", "On average, {node:name} is worth {value}."),
    }


def player_captions(side: Side, is_game: bool) -> dict[str, Caption]:
    turn, name = side.turn, side.name
    gets = f"{name} gets {{returned:bound}} from {{child:name}}"
    return node_captions(turn, is_game) | {
        f"{turn}.enter": (
            f"{turn}.enter",
            "Visit",
            f"{name} moves {{node:at}}, and will take the {side.best} value among its children.",
        ),
        f"{turn}.better": (
            f"{turn}.v",
            "Update",
            f"{gets}, the {side.best} so far {{node:at}}, so v becomes {{value}}.",
        ),
        f"{turn}.keep": (
            f"{turn}.v",
            "Update",
            f"{gets}. That is no improvement, so v stays {{value}} {{node:at}}.",
        ),
        f"{turn}.exact": (
            f"{turn}.return",
            "Return",
            f"{name} can do no better {{node:at}}: it is worth exactly {{value}}.",
        ),
    }


def closing_caption(result: Result, mover: str, root: Turn) -> Caption:
    if result.move is None:
        sentence = "The value is {value}, and there is no move to choose."
    else:
        sentence = f"The value is {{value}}, and {mover}’s best move is {{move:text}}."
    if len(result.principal_variation) > 1:
        sentence += " Best play: {principal_variation:list}."
    if result.leaves_total is None:
        sentence += " The search visited {nodes_visited:count:position/positions}."
    elif saved := result.leaves_total - result.leaves_evaluated:
        sentence += f" It read {{leaves_evaluated:count:leaf/leaves}}, and pruning saved {saved:,}."
    else:
        sentence += " It read every leaf: {leaves_evaluated} in all."
    return f"{root}.return", "Result", sentence


def minimax_script(players: Players, root: Turn, result: Result, limited: bool) -> Script:
    is_game = result.leaves_total is None
    rows = [row for side in sides(players) for row in player_rows(side, "", limited, [], "v")]
    captions = chance_captions(is_game)
    for side in sides(players):
        captions |= player_captions(side, is_game)
    captions["start"] = (
        f"{root}.enter",
        "Start",
        f"Minimax reads every leaf, left to right. {players.max} takes the highest value on offer, "
        f"and {players.min} the lowest.",
    )
    captions["end"] = closing_caption(result, players.min if root == "min" else players.max, root)
    return build_script(rows + chance_rows("", "", limited, "v"), captions)
