"""Records MCTS."""

from fractions import Fraction
from typing import Any

from plystep.algorithms.mcts import ROUNDING, MctsNode, MctsWatcher, Record
from plystep.recording.listing import Listing
from plystep.trace.events import Event, Expand, MctsBackup, Rollout, Sample, Ucb

STEPS = ("unvisited", "exploit", "explore", "backup")
LINES = {player: {step: f"{player}.{step}" for step in STEPS} for player in ("max", "min")}


class MctsRecorder(MctsWatcher):
    def __init__(self, listing: Listing, has_table: bool) -> None:
        self.listing = listing
        self.has_table = has_table
        self.events: list[Event] = []
        self.child_ids: dict[int, list[int]] = {}  # shared by all of a node's UCB events
        self.first_with: dict[Record, int] = {}

    def ucb(
        self, node: MctsNode, means: list[Any], bonuses: list[float], scores: list[float], chosen: MctsNode
    ) -> None:
        total, visits = chosen.record.total, chosen.record.visits
        if visits == 0:
            step = "unvisited"
        else:
            step = "exploit" if chosen.record.mean + ROUNDING >= max(means) else "explore"
        line, children = LINES[chosen.chooser][step], self.child_ids[node.id]
        self.events.append(
            Ucb(node.id, line, node.record.visits, children, means, bonuses, scores, chosen.id, total, visits)
        )

    def sample(self, node: MctsNode, chosen: MctsNode, probability: Fraction) -> None:
        self.events.append(Sample(node.id, "sample", chosen.id, float(probability)))

    def expand(self, node: MctsNode, added: list[MctsNode], chosen: MctsNode) -> None:
        listed, ids = self.listing.add(node.id, node.state, [child.move for child in added]), []
        for child, entry in zip(added, listed, strict=True):
            child.id = entry.id
            ids.append(entry.id)
        if self.has_table:
            self.first_with.setdefault(node.record, node.id)
            for child, entry in zip(added, listed, strict=True):
                if (first := self.first_with.setdefault(child.record, child.id)) != child.id:
                    entry.same_as = first
        self.child_ids.setdefault(node.id, []).extend(ids)
        self.events.append(Expand(node.id, "expand", ids, chosen.id))

    def rollout(
        self, node: MctsNode, states: list[Any], moves: list[Any], value: float, reward: float, is_over: bool
    ) -> None:
        line = "rollout.stopped" if not is_over else "rollout" if moves else "rollout.none"
        event = Rollout(node.id, line, [], value, reward)
        self.listing.describe_playout(event, states, moves)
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
