"""Records MCTS from some iteration on. The tree so far may be huge, so only what the steps pass is listed."""

from collections.abc import Iterable
from fractions import Fraction

from plystep.algorithms.mcts import MctsNode
from plystep.recording.mcts import MctsRecorder
from plystep.trace.nodes import Node


class MctsPartRecorder(MctsRecorder):
    """A node from before the part is listed with the statistics that it had then, as if they were given."""

    def start(self, root: MctsNode, is_all_listed: bool) -> None:
        """A pasted tree is drawn whole, so all of its statistics are needed."""
        self.carry_over(root, self.listing.nodes[0])
        self.first_with[root.record] = 0
        nodes = [root]
        for node in nodes:  # the list grows as children are found
            self.unfold(node, node.children)
            nodes += node.children if is_all_listed else []

    def open(self, node: MctsNode, path: Iterable[int]) -> None:
        """List the children of each node along a path, as far as the tree has grown."""
        for index in path:
            if index >= len(node.children):
                return
            node = node.children[index]
            self.unfold(node, node.children)

    def unfold(self, node: MctsNode, children: list[MctsNode]) -> None:
        """No step has passed through a folded node, so its children are as they were at the start."""
        if self.listing.nodes[node.id].folded:
            self.listing.nodes[node.id].folded = False
            for child, entry in zip(children, self.add(node, children), strict=True):
                self.carry_over(child, entry)

    def carry_over(self, node: MctsNode, entry: Node) -> None:
        entry.folded, record = bool(node.children), node.record
        if entry.same_as is not None:  # its record may have changed by way of that node
            twin = self.listing.nodes[entry.same_as]
            entry.total, entry.visits = twin.total or 0, twin.visits or 0
        elif record.visits:
            total = self.as_shown(node, record.total, record.visits) if self.owner else record.total
            entry.total = self.totals[record] = total
            entry.visits = record.visits
        else:
            entry.total = entry.visits = 0

    def select(self, node: MctsNode, scores: list[float], chosen: MctsNode) -> None:
        self.unfold(node, node.children)
        super().select(node, scores, chosen)

    def sample(self, node: MctsNode, chosen: MctsNode, probability: Fraction) -> None:
        self.unfold(node, node.children)
        super().sample(node, chosen, probability)

    def expand(self, node: MctsNode, added: list[MctsNode], chosen: MctsNode) -> None:
        self.unfold(node, node.children[: -len(added)])
        super().expand(node, added, chosen)
        for child in added:
            # With a table, a new node may share the record of one that is folded away.
            if child.record.visits and (entry := self.listing.nodes[child.id]).same_as is None:
                self.carry_over(child, entry)
