"""Pseudocode and captions for maxⁿ."""

from plystep.narration.script import Caption, Row, build_script
from plystep.trace.captions import Script
from plystep.trace.results import Result
from plystep.values import in_full

CHANCE_ROWS = [
    ("", ""),
    ("chance.enter", "chance_value(node):"),
    ("", "  v ← (0, 0, …)"),
    ("", "  for each child:"),
    ("chance.v", "    v ← v + P(child)·maxn(child)"),
    ("chance.return", "  return v"),
]
CAPTIONS: dict[str, Caption] = {
    "max.enter": (
        "enter",
        "Visit",
        "{node:player} moves {node:at}, and will take the child that is highest in their own place.",
    ),
    "max.enter.leaf": ("enter", "Visit", "The search goes one level down, to {node:name}."),
    "max.leaf": ("leaf", "Leaf", "This leaf gives the players {utilities:tuple}."),
    "max.better": (
        "best",
        "Update",
        "{node:player} would get {returned} from {offered:tuple}, the most so far {node:at}.",
    ),
    "max.keep": (
        "best",
        "Update",
        "{node:player} would get {returned} from {offered:tuple}. That does not beat {value}, "
        "so {utilities:tuple} stays.",
    ),
    "max.exact": (
        "return",
        "Return",
        "{node:player} can do no better {node:at}: it is worth {utilities:tuple}.",
    ),
    "chance.enter": (
        "chance.enter",
        "Visit",
        "Chance decides {node:at}, so each player’s utility is averaged.",
    ),
    "chance.add": (
        "chance.v",
        "Update",
        "With probability {child:probability}, the outcome is {offered:tuple}. "
        "That brings the weighted sums {node:at} to {utilities:tuple}.",
    ),
    "chance.exact": ("chance.return", "Return", "On average, {node:name} is worth {utilities:tuple}."),
}


def rows(prunes: bool) -> list[Row]:
    return [
        ("enter", f"maxn(node{', enough' * prunes}):"),
        ("leaf", "  if leaf: return its tuple"),
        ("", "  i ← the player to move"),
        ("", "  for each child:"),
        ("", f"    r ← maxn(child{', sum − v[i]' * prunes})"),
        ("best", "    if r[i] > v[i]: v ← r"),
        *[("test", "    if v[i] ≥ enough: break")] * prunes,
        ("return", "  return v"),
        *CHANCE_ROWS,
    ]


def cut_captions(most: str) -> dict[str, Caption]:
    skipped = "{skipped:count:branch is/branches are} cut"
    return {
        "max.cut": (
            "test",
            "Cut",
            f"{{node:player}} gets at least {{value}} of the {most} {{node:at}}. "
            "What is left cannot beat the "
            f"{{bound}} that {{ancestor:player}} has {{ancestor:at}}, so {skipped}.",
        ),
        "max.cut.outright": ("test", "Cut", f"{{node:player}} has all {most} {{node:at}}, so {skipped}."),
        "max.lower": (
            "return",
            "Return",
            "All that is known {node:at} is that {node:player} gets at least {value}.",
        ),
        "max.last": (
            "best",
            "Update",
            "{child:name} leaves {node:player} {returned:bound}, so {utilities:tuple} stays.",
        ),
    }


def maxn_script(result: Result, players: int, utility_sum: float | None) -> Script:
    start = (
        f"Each leaf has a utility for each of {players} players. They take turns, "
        "and each wants only their own."
    )
    move = "there is no move to choose" if result.move is None else "Player 1’s best move is {move:text}"
    end = (
        f"The utilities are {{utilities:tuple}}, and {move}. "
        f"The search read {{leaves_evaluated:count:leaf/leaves}}"
    )
    captions = dict(CAPTIONS)
    if utility_sum is not None:
        captions |= cut_captions(in_full(utility_sum))
        start += f" They add up to {in_full(utility_sum)} at most."
        end += f", and skipped {(result.leaves_total or 0) - result.leaves_evaluated or 'none'}"
    captions |= {"start": ("enter", "Start", start), "end": ("return", "Result", f"{end}.")}
    return build_script(rows(utility_sum is not None), captions)
