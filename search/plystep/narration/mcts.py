"""Pseudocode and captions for MCTS."""

from plystep.algorithms.mcts import MctsOptions
from plystep.games.protocol import Player, Players
from plystep.games.rewards import RewardScale
from plystep.narration.script import Caption, Row, build_script
from plystep.narration.setting import Setting
from plystep.trace.captions import Script
from plystep.trace.results import Result
from plystep.values import in_full, short_form


def rows(options: MctsOptions, is_dictated: bool) -> list[Row]:
    grow = "add a visited leaf’s children" if options.expand == "all" else "add one untried child"
    play = "play on at random" if options.playout == "random" else "play on, mostly by heuristic"
    return [
        ("repeat", f"repeat {options.iterations:,} times:" if options.iterations > 1 else "do once:"),
        ("select", "  go down by the highest"),
        ("select", "    mean + c·√(ln N / n)"),
        ("expand", f"  {grow}"),
        ("simulate", f"  {'take the given playout' if is_dictated else play}"),
        ("backup", "  add the reward to the path"),
        ("return", "return the move with the"),
        ("return", "  most visits" if options.final == "visits" else "  highest mean"),
    ]


def constant(c: float) -> str:
    """Never rounded, since every score depends on it: 0.004, or √2."""
    square = short_form(c * c)
    is_root = square and "/" not in square and not short_form(c)
    return f"√{square}" if is_root else in_full(c)


def player_captions(turn: Player, name: str, c: float, mean: str) -> dict[str, Caption]:
    tries = f"{name} tries {{chosen:name}}"
    formula = f"\n{mean} + {constant(c)} × √(ln {{visits}} / {{chosen_visits}}) = {{scores:chosen}}"
    return {
        f"{turn}.unvisited": (
            "select",
            "Select",
            f"{tries}, the first child of {{node:name}} with no visits: its UCB score is ∞.",
        ),
        f"{turn}.exploit": ("select", "Select", f"{tries}: it has the best mean and the top score.{formula}"),
        f"{turn}.explore": (
            "select",
            "Select",
            f"{tries}: a lower mean, but a big bonus for few visits.{formula}",
        ),
        f"{turn}.backup": (
            "backup",
            "Back up",
            f"With this reward for {name}, {{node:name}} has "
            "{before} + {reward} = {total:rounded} from {visits:count:visit/visits}.",
        ),
    }


def scale_sentence(scale: RewardScale, players: Players, is_game: bool) -> str:
    if scale.raw:
        return f"Values are {players.max}’s rewards as they are, and {players.min}’s are their negatives."
    if is_game and scale.win:
        return "A win is a reward of 1, a draw ½ and a loss 0."
    low, high = in_full(scale.low), in_full(scale.high)
    if scale.low == scale.high:
        finite = "every finite leaf counts as a reward of ½"
    else:
        ends = "¼ to ¾" if scale.infinite else "0 to 1"
        finite = f"{'values' if is_game else 'leaves'} from {low} to {high} are scaled to rewards from {ends}"
    return f"For {players.max}, {finite}" + (", −∞ is 0 and +∞ is 1." if scale.infinite else ".")


def closing_sentence(setting: Setting, result: Result, options: MctsOptions, tied: bool) -> str:
    rule = "most visited" if options.final == "visits" else "best on average"
    if setting.has_board and setting.is_over:
        return "The game is already over, so there is no move to choose. Its value is {value}."
    if result.move is None:
        choice = f"there is no move to choose. The mean reward for {setting.mover} is"
    else:
        which = f"the first of those that tie as {rule}" if tied else f"the {rule}"
        choice = f"{setting.mover}’s move is {setting.move_word}{{move:text}}, {which}."
        choice += f" Its mean reward for {setting.mover} is"
    if result.root_for:
        return f"After {{iterations:count:iteration/iterations}}, {choice} {{mean_reward}}."
    searches = len(result.root_moves[0].visits_by_search) if result.root_moves else 1
    merged = f"merging {searches} searches of " if searches > 1 else ""
    players = setting.players
    units = (
        f"from −1 ({players.min} wins) to 1 ({players.max} wins)"
        if result.scale and result.scale.win
        else f"in points for {players.max}"
        if setting.has_board and not options.is_raw
        else "in the leaves’ units"
    )
    return (
        f"After {merged}{{iterations:count:iteration/iterations}}, {choice} {{mean_reward}}: "
        f"a value of {{value}}, {units}."
    )


def mcts_script(
    setting: Setting, result: Result, options: MctsOptions, scale: RewardScale, tied: bool, is_dictated: bool
) -> Script:
    players, is_game = setting.players, setting.has_board
    reward = f"a reward of {{reward}} for {players.max}"
    kind = "random" if options.playout == "random" else "guided"
    outcome = reward if is_game else f"{{value}}, {reward}"
    captions: dict[str, Caption] = {
        "start": (
            "repeat",
            "Start",
            f"MCTS grows a tree by sampling random games. {scale_sentence(scale, players, is_game)}",
        ),
        "sample": (
            "select",
            "Select",
            "Chance decides at {node:name}, and draws {chosen:name} (probability {probability}).",
        ),
        "expand": (
            "expand",
            "Expand",
            "The tree grows by {children:count:child/children} below {node:name}. "
            "The playout starts from {chosen:name}.",
        ),
        "rollout": (
            "simulate",
            "Simulate",
            f"From {{node:name}}, {{moves:count:{kind} move ends/{kind} moves end}} in {outcome}.",
        ),
        "rollout.stopped": (
            "simulate",
            "Simulate",
            f"From {{node:name}}, play stops after {{moves:count:move/moves}}. "
            f"The estimate is {{value}}, {reward}.",
        ),
        "rollout.none": (
            "simulate",
            "Simulate",
            f"There is nothing to play out from {{node:name}}: the result is {outcome}.",
        ),
        "end": ("return", "Result", closing_sentence(setting, result, options, tied)),
    }
    mean = "{chosen_total:rounded}/{chosen_visits}"
    # Where a total is MAX's, MIN chooses by the other side of it.
    for_min = mean if not result.counts_for else f"−({mean})" if scale.raw else f"(1 − {mean})"
    captions |= player_captions("max", players.max, options.c, mean)
    captions |= player_captions("min", players.min, options.c, for_min)
    if is_dictated:
        captions["rollout.dictated"] = (
            "simulate",
            "Simulate",
            f"The playout from {{node:name}} is given: {reward}.",
        )
    if result.root_for:
        whose = f"for {players.max}" if result.counts_for else "for the player who chose it"
        root = f"The root’s is for {players.name(result.root_for)}, as its children’s show."
        captions["start"] = (
            "repeat",
            "Start",
            f"Each node has its total reward {whose}, and its visits. {root}",
        )
    if result.needs_playout is not None:
        ask = (
            f"What does the playout from {{needs_playout:name}} give {players.max}? "
            "Add that reward to the playouts."
        )
        captions["end"] = "simulate", "Your turn", ask
    return build_script(rows(options, is_dictated), captions)
