"""Pseudocode and captions for minimax, and the parts that alpha-beta shares."""

from dataclasses import dataclass

from plystep.games.protocol import OPPONENT, Player, Players, Turn
from plystep.narration.script import Caption, Row, build_script
from plystep.narration.setting import Setting
from plystep.trace.captions import Script
from plystep.trace.results import Deepening, Result
from plystep.values import in_full, show


@dataclass(frozen=True)
class Side:
    """The words that differ between MAX's half of a script and MIN's mirror image."""

    turn: Player
    name: str
    rival: str
    best: str
    worst_value: str
    is_negamax: bool = False

    @property
    def gets(self) -> str:
        if self.is_negamax:
            return f"{self.name} negates the result of {{child:source}} and gets {{returned:bound}}"
        return f"{self.name} gets {{returned:bound}} from {{child:source}}"


def sides(players: Players) -> tuple[Side, Side]:
    return (
        Side("max", players.max, players.min, "highest", "−∞"),
        Side("min", players.min, players.max, "lowest", "+∞"),
    )


def opening_rows(setting: Setting, turn: Turn, arguments: str) -> list[Row]:
    limit = [(f"{turn}.limit", "  if depth = 0: return eval")] if setting.limited else []
    return [
        (f"{turn}.enter", f"{turn}_value(node{arguments}):"),
        (f"{turn}.leaf", "  if leaf: return its value"),
        *limit,
        *[(f"{turn}.probe", "  if table settles it: return")] * setting.has_table,
    ]


def player_rows(setting: Setting, side: Side, arguments: str, pruning: list[Row], result: str) -> list[Row]:
    turn = side.turn
    callee = f"{OPPONENT[turn]}_value" if setting.alternates else "value"
    return [
        *opening_rows(setting, turn, arguments),
        ("", f"  v ← {side.worst_value}"),
        ("", "  for each child:"),
        ("", f"    r ← {callee}(child{arguments})"),
        (f"{turn}.v", f"    v ← {turn}(v, r)"),
        *pruning,
        *[(f"{turn}.store", "  store v in the table")] * setting.has_table,
        (f"{turn}.return", f"  return {result}"),
        ("", ""),
    ]


def chance_rows(setting: Setting, arguments: str, child_arguments: str, result: str) -> list[Row]:
    return [
        *opening_rows(setting, "chance", arguments),
        ("", "  v ← 0"),
        ("", "  for each child:"),
        ("", f"    r ← value(child{child_arguments})"),
        ("chance.v", "    v ← v + P(child) · r"),
        *[("chance.store", "  store v in the table")] * setting.has_table,
        ("chance.return", f"  return {result}"),
    ]


def node_captions(setting: Setting, turn: Turn) -> dict[str, Caption]:
    """What any node says when it is a leaf, at the depth limit, or folded."""
    endings = {
        "leaf": "it is a draw",
        "leaf.max": f"{setting.players.max} has won",
        "leaf.min": f"{setting.players.min} has won",
    }
    leaves: dict[str, Caption] = {
        f"{turn}.{step}": (
            f"{turn}.leaf",
            "Leaf",
            f"The game is over and {ending}, which scores {{value}}.{setting.scoring * (step != 'leaf')}"
            if setting.has_board
            else "This leaf is worth {value}.",
        )
        for step, ending in endings.items()
    }
    return (
        leaves
        | (table_captions(turn) if setting.has_table else {})
        | {
            f"{turn}.limit": (
                f"{turn}.limit",
                "Depth limit",
                "The search may go no deeper, so the position {node:at} gets the estimate {value}.",
            ),
            f"{turn}.folded": (
                f"{turn}.return",
                "Folded",
                "Stepping over {nodes_below:count:node/nodes} below {node:name}, worth {value:bound}.",
            ),
            f"{turn}.enter.leaf": (
                f"{turn}.enter",
                "Visit",
                "The search goes one level down, to {node:name}.",
            ),
        }
    )


def table_captions(turn: Turn) -> dict[str, Caption]:
    settled = "It is worth {value:bound}, so it is not searched again."
    stored = "The same position was searched before, {source:route}, and stored as {stored:bound}."
    return {
        f"{turn}.miss": (
            f"{turn}.probe",
            "Probe",
            "The table, with {entries:count:entry/entries}, lacks the position {node:at} at this depth.",
        ),
        f"{turn}.miss.bound": (
            f"{turn}.probe",
            "Probe",
            "The table has only a bound for the position {node:at}, and not one outside this window.",
        ),
        f"{turn}.hit": (
            f"{turn}.probe",
            "Hit",
            f"The same position was searched before, {{source:route}}. {settled}",
        ),
        f"{turn}.hit.sooner": (
            f"{turn}.probe",
            "Hit",
            f"{stored} Here it took fewer plies to reach, so the win is quicker: {{value:bound}}.",
        ),
        f"{turn}.hit.later": (
            f"{turn}.probe",
            "Hit",
            f"{stored} Here it took more plies to reach, so the win is slower: {{value:bound}}.",
        ),
        f"{turn}.hit.folded": (
            f"{turn}.probe",
            "Hit",
            f"The same position was searched before, inside a folded subtree. {settled}",
        ),
        f"{turn}.recalled": (
            f"{turn}.probe",
            "Return",
            "The result {node:at} is the table’s: {value:bound}.",
        ),
        f"{turn}.store": (
            f"{turn}.store",
            "Store",
            "The table notes that the position {node:at} is worth {value:bound}, in case it recurs.",
        ),
    }


def chance_captions(setting: Setting) -> dict[str, Caption]:
    return node_captions(setting, "chance") | {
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


def player_captions(setting: Setting, side: Side) -> dict[str, Caption]:
    turn, name, gets = side.turn, side.name, side.gets
    worth = "as far as this search looks, it is worth" if setting.limited else "it is worth exactly"
    return node_captions(setting, turn) | {
        f"{turn}.enter": (
            f"{turn}.enter",
            "Visit",
            f"{name} moves {{node:at}}, and will take the {side.best} value on offer.",
        ),
        f"{turn}.better": (
            f"{turn}.v",
            "Update",
            f"{gets}, the {side.best} so far {{node:at}}, so v is now {{value}}.",
        ),
        f"{turn}.keep": (
            f"{turn}.v",
            "Update",
            f"{gets}. That is no improvement, so v stays {{value}} {{node:at}}.",
        ),
        f"{turn}.exact": (
            f"{turn}.return",
            "Return",
            f"{name} can do no better {{node:at}}: {worth} {{value}}.",
        ),
    }


def closing_caption(setting: Setting, result: Result) -> Caption:
    sentence = (
        f"To depth {setting.depth}, the value is {{value}}" if setting.limited else "The value is {value}"
    )
    if result.low != result.high:
        return f"{setting.root}.return", "Result", outside_the_window(setting, result)
    if setting.has_board and not setting.alternates and round(result.value, 3) != result.value:
        sentence += f" (about {show(result.value, 3)})"  # an average over dice has many digits
    if result.forced == "draw":
        sentence += " (a draw)"
    elif result.forced:
        sentence += f" ({setting.wins.get(result.value, f'{setting.players.name(result.forced)} wins')})"
    if result.move is None:
        sentence += ", and there is no move to choose."
    else:
        sentence += f", and {setting.mover}’s best move is {setting.move_word}{{move:text}}."
    earlier = result.deepening.answers[-2:-1] if result.deepening and setting.has_board else []
    if earlier and earlier[0].move != result.move:
        move, value = earlier[0].move, in_full(earlier[0].value)
        sentence += f" One ply less chose {move}, for {value}: it could not see this far."
    elif len(result.principal_variation) > 1 and len("".join(result.principal_variation)) < 50:
        sentence += " Best play: {principal_variation:list}."
    if result.deepening:
        sentence += deepening_work(setting, result.deepening)
    elif result.leaves_total is None:
        sentence += " The search visited {nodes_visited:count:position/positions}."
    else:
        saved = result.leaves_total - result.leaves_evaluated
        read = (
            "scored {leaves_evaluated:count:node/nodes}"
            if setting.limited
            else "read {leaves_evaluated:count:leaf/leaves}"
        )
        sentence += f" The search {read}, and skipped {f'{saved:,}' if saved else 'none'}."
    return f"{setting.root}.return", "Result", sentence


def outside_the_window(setting: Setting, result: Result) -> str:
    is_high = result.high != result.value
    bound = "at least {low}" if is_high else "at most {high}"
    sentence = (
        f"The search fails {'high' if is_high else 'low'}. It returns {{value}}, "
        "which is not inside its window, "
        f"and so proves only that the value is {bound}."
    )
    if result.move is None:
        return f"{sentence} No move is known to be best."
    return (
        f"{sentence} {setting.mover}’s move {setting.move_word}{{move:text}} shows that, but may not be best."
    )


def deepening_work(setting: Setting, deepening: Deepening) -> str:
    visited = f"{{nodes_visited:count:{'position/positions' if setting.has_board else 'node/nodes'}}}"
    if deepening.unfinished:
        return f" The budget ran out during depth {deepening.unfinished}, after {visited}."
    depths = len(deepening.answers)
    return f" The search visited {visited}{f' over {depths} depths' if depths > 1 else ''}."


def minimax_script(setting: Setting, result: Result) -> Script:
    players = setting.players
    rows = [row for side in sides(players) for row in player_rows(setting, side, "", [], "v")]
    captions = chance_captions(setting)
    for side in sides(players):
        captions |= player_captions(setting, side)
    reach = f"to depth {setting.depth}" if setting.limited else "to its end"
    captions["start"] = (
        f"{setting.root}.enter",
        "Start",
        f"Minimax follows every line of play {reach}. {players.max} takes the highest value on offer, "
        f"and {players.min} the lowest.",
    )
    captions["end"] = closing_caption(setting, result)
    return build_script(rows + chance_rows(setting, "", "", "v"), captions)
