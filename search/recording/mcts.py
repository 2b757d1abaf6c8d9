"""Records MCTS."""

from fractions import Fraction
from typing import Any

from search.algorithms.mcts import MctsNode, MctsWatcher, Record
from search.events import Event, Expand, MctsBackup, Rollout, Sample, Ucb
from search.nodes import Listing

STEPS = ("unvisited", "exploit", "explore", "backup")
LINES = {player: {step: f"{player}.{step}" for step in STEPS} for player in ("max", "min")}


class MctsRecorder(MctsWatcher):
    def __init__(self, listing: Listing) -> None:
        self.listing = listing
        self.events: list[Event] = []
        self.child_ids: dict[int, list[int]] = {}  # shared by all of a node's UCB events
        self.first_with: dict[Record, int] = {}

    def ucb(self, node: MctsNode, bonuses: list[float], scores: list[float], chosen: MctsNode) -> None:
        records = [child.record for child in node.children]
        means = [each.total / each.visits if each.visits else None for each in records]
        total, visits = chosen.record.total, chosen.record.visits
        if visits == 0:
            step = "unvisited"
        else:
            step = "exploit" if total / visits == max(filter(None, means), default=0.0) else "explore"
        line, children = LINES[chosen.chooser][step], self.child_ids[node.id]
        self.events.append(
            Ucb(node.id, line, node.record.visits, children, means, bonuses, scores, chosen.id, total, visits)
        )

    def sample(self, node: MctsNode, chosen: MctsNode, probability: Fraction) -> None:
        self.events.append(Sample(node.id, "sample", chosen.id, float(probability)))

    def expand(self, node: MctsNode, added: list[MctsNode], chosen: MctsNode) -> None:
        ids = list(self.listing.add(node.id, node.state, [child.move for child in added]))
        self.first_with.setdefault(node.record, node.id)
        for child, child_id in zip(added, ids, strict=True):
            child.id = child_id
            if (first := self.first_with.setdefault(child.record, child_id)) != child_id:
                self.listing.nodes[child_id].same_as = first
        self.child_ids.setdefault(node.id, []).extend(ids)
        self.events.append(Expand(node.id, "expand", ids, chosen.id))

    def rollout(self, node: MctsNode, moves: list[Any], value: float, reward: float, is_over: bool) -> None:
        line = "rollout.stopped" if not is_over else "rollout" if moves else "rollout.none"
        event = Rollout(node.id, line, [], value, reward)
        self.listing.describe_playout(event, node.state, moves)
        self.events.append(event)

    def backup(self, node: MctsNode, reward: float) -> None:
        record = node.record
        self.events.append(
            MctsBackup(node.id, LINES[node.chooser]["backup"], reward, record.visits, record.total)
        )

    def note_best(self, best: MctsNode | None) -> None:
        """Call after each iteration, whose last event is the root's backup."""
        event = self.events[-1]
        if best and isinstance(event, MctsBackup):
            event.best = best.id
