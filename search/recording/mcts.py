"""Records MCTS."""

from fractions import Fraction
from typing import Any

from search.algorithms.mcts import MctsNode, MctsWatcher
from search.events import Event, Expand, MctsBackup, Rollout, Sample, Ucb
from search.nodes import Listing

STEPS = ("unvisited", "exploit", "explore", "backup")
LINES = {player: {step: f"{player}.{step}" for step in STEPS} for player in ("max", "min")}


class MctsRecorder(MctsWatcher):
    def __init__(self, listing: Listing) -> None:
        self.listing = listing
        self.events: list[Event] = []
        self.child_ids: dict[int, list[int]] = {}  # shared by all of a node's UCB events

    def ucb(self, node: MctsNode, bonuses: list[float], scores: list[float], chosen: MctsNode) -> None:
        means = [child.total / child.visits if child.visits else None for child in node.children]
        if chosen.visits == 0:
            step = "unvisited"
        else:
            best_mean = max(filter(None, means), default=0.0)
            step = "exploit" if chosen.total / chosen.visits == best_mean else "explore"
        line, children = LINES[chosen.chooser][step], self.child_ids[node.id]
        self.events.append(
            Ucb(
                node.id,
                line,
                node.visits,
                children,
                means,
                bonuses,
                scores,
                chosen.id,
                chosen.total,
                chosen.visits,
            )
        )

    def sample(self, node: MctsNode, chosen: MctsNode, probability: Fraction) -> None:
        self.events.append(Sample(node.id, "sample", chosen.id, float(probability)))

    def expand(self, node: MctsNode, added: list[MctsNode], chosen: MctsNode) -> None:
        for child in added:
            child.id = self.listing.add(node.id, node.state, child.move, child.state)
        ids = [child.id for child in added]
        self.child_ids.setdefault(node.id, []).extend(ids)
        self.events.append(Expand(node.id, "expand", ids, chosen.id))

    def rollout(self, node: MctsNode, moves: list[Any], value: float, reward: float) -> None:
        event = Rollout(node.id, "rollout" if moves else "rollout.none", [], value, reward)
        self.listing.describe_playout(event, node.state, moves)
        self.events.append(event)

    def backup(self, node: MctsNode, reward: float) -> None:
        self.events.append(
            MctsBackup(node.id, LINES[node.chooser]["backup"], reward, node.visits, node.total)
        )
