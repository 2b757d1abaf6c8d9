"""Records MCTS."""

from collections.abc import Callable
from fractions import Fraction
from operator import sub
from typing import Any

from plystep.algorithms.mcts import ROUNDING, MctsNode, MctsOptions, MctsWatcher, Record, best_child
from plystep.games.protocol import Player
from plystep.recording.listing import Listing
from plystep.trace.events import Event, Expand, MctsBackup, Rollout, Sample, Ucb
from plystep.trace.nodes import Node
from plystep.values import INF, tidy

STEPS = ("unvisited", "exploit", "explore", "backup")
LINES = {player: {step: f"{player}.{step}" for step in STEPS} for player in ("max", "min")}


class MctsRecorder(MctsWatcher):
    def __init__(
        self, listing: Listing, options: MctsOptions, owner: Callable[[MctsNode], Player] | None
    ) -> None:
        """`owner` says whose rewards a node's total is shown for, if not always its chooser's."""
        self.listing = listing
        self.owner = owner
        self.options = options
        self.events: list[Event] = []
        self.child_ids: dict[int, list[int]] = {}  # shared by all of a node's UCB events
        self.first_with: dict[Record, int] = {}
        self.totals: dict[Record, float] = {}

    def select(self, node: MctsNode, scores: list[float], chosen: MctsNode) -> None:
        visits, picked = node.record.visits, chosen.record
        means: list[Any] = [child.record.mean for child in node.children]
        bonuses = list(map(sub, scores, means))
        if picked.visits == 0:  # it goes first if any child is unvisited, and those have no mean
            step = "unvisited"
            for index, score in enumerate(scores):
                if score is INF:
                    means[index], bonuses[index] = None, INF
        else:
            step = "exploit" if picked.mean + ROUNDING >= max(means) else "explore"
        line, children = LINES[chosen.chooser][step], self.child_ids[node.id]
        total = self.as_shown(chosen, picked.total, picked.visits) if self.owner else picked.total
        self.events.append(
            Ucb(
                node.id,
                line,
                visits,
                children,
                means,
                bonuses,
                scores,
                chosen.id,
                total,
                picked.visits,
            )
        )

    def sample(self, node: MctsNode, chosen: MctsNode, probability: Fraction) -> None:
        self.events.append(Sample(node.id, "sample", chosen.id, float(probability)))

    def expand(self, node: MctsNode, added: list[MctsNode], chosen: MctsNode) -> None:
        self.add(node, added)
        self.events.append(Expand(node.id, "expand", self.child_ids[node.id][-len(added) :], chosen.id))

    def add(self, node: MctsNode, added: list[MctsNode]) -> list[Node]:
        """List these children, and give them their ids."""
        listed = self.listing.add(node.id, node.state, [child.move for child in added])
        ids = self.child_ids.setdefault(node.id, [])
        for child, entry in zip(added, listed, strict=True):
            child.id = entry.id
            ids.append(entry.id)
        if self.options.table:
            self.first_with.setdefault(node.record, node.id)
            for child, entry in zip(added, listed, strict=True):
                if (first := self.first_with.setdefault(child.record, child.id)) != child.id:
                    entry.same_as = first
        return listed

    def rollout(
        self, node: MctsNode, states: list[Any], moves: list[Any], value: float, reward: float, is_over: bool
    ) -> None:
        line = "rollout.stopped" if not is_over else "rollout" if moves else "rollout.none"
        event = Rollout(node.id, line, [], value, reward, stopped=not is_over)
        self.listing.describe_playout(event, states, moves)
        self.events.append(event)

    def dictated(self, node: MctsNode, value: float, reward: float) -> None:
        self.events.append(Rollout(node.id, "rollout.dictated", [], value, reward, dictated=True))

    def plant(self, nodes: list[MctsNode]) -> None:
        for node in nodes:
            self.child_ids[node.id] = [child.id for child in node.children]
            self.totals[node.record] = self.as_shown(node, node.record.total, node.record.visits)

    def as_shown(self, node: MctsNode, total: float, visits: int) -> float:
        """The search sums the chooser's rewards. Twelve digits drop the noise that turning them adds."""
        if self.owner and self.owner(node) != node.chooser:
            total = visits * (not self.options.is_raw) - total
        return tidy(float(f"{total:.12g}"))

    def backup(self, node: MctsNode, reward: float) -> None:
        owner, visits, total = node.chooser, node.record.visits, node.record.total
        if self.owner:
            owner, reward, total = (
                self.owner(node),
                self.as_shown(node, reward, 1),
                self.as_shown(node, total, visits),
            )
        event = MctsBackup(node.id, LINES[owner]["backup"], reward, visits, total)
        event.before = self.totals.get(node.record, 0)
        self.totals[node.record] = total
        if node.id == 0 and (best := best_child(node, self.options.final)):
            event.best = best.id
        self.events.append(event)
