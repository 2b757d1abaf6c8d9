"""Gives ids to the positions that a search reaches, and lists them as a trace's nodes."""

from collections.abc import Sequence
from typing import Any

from plystep.games.board_game import BoardGame
from plystep.games.protocol import Changes, Game, Turn
from plystep.trace.events import Rollout
from plystep.trace.nodes import Node
from plystep.trees.counts import CountedGame
from plystep.trees.game import TreeGame
from plystep.trees.tuples import TupleGame

# The fields of a Node that do not depend on its place in the tree: from `type` to `probability`.
Looks = tuple[Turn, str | None, str | None, float | None, bool, Changes | None, float | None]


class Listing:
    """A game's tree may be far too big to list, so nodes are added as the search meets them."""

    def __init__(self, game: Game[Any, Any]) -> None:
        self.game = game
        over = game.is_over(game.start)
        value = game.utility(game.start) if over else None
        self.nodes = [Node(0, None, game.turn(game.start), "the start", None, value, over)]

    def add(self, parent: int, state: Any, moves: Sequence[Any]) -> list[Node]:
        """The children that `moves` reach from node `parent`, which is `state`. Chance's come all at once."""
        nodes, first = self.nodes, len(self.nodes)
        for turn, name, label, value, over, changes, probability in self.looks(state, moves):
            nodes.append(Node(len(nodes), parent, turn, name, label, value, over, changes, probability))
        return nodes[first:]

    def looks(self, state: Any, moves: Sequence[Any]) -> list[Looks]:
        game, children = self.game, list[Looks]()
        odds = game.probabilities(state) if game.turn(state) == "chance" else None
        for index, move in enumerate(moves):
            child = game.play(state, move)
            over = game.is_over(child)
            name, label, changes = self.describe(state, move, child)
            value, probability = game.utility(child) if over else None, float(odds[index]) if odds else None
            children.append((game.turn(child), name, label, value, over, changes, probability))
        return children

    def describe(self, state: Any, move: Any, child: Any) -> tuple[str, str, Changes]:
        """The name of the node that a move leads to, the move's label, and the cells that it sets."""
        raise NotImplementedError

    def features(self, state: Any) -> Sequence[float] | None:
        """What the evaluation of this state is made of, if it is a weighted sum."""
        return None

    def count_leaves(self, ids: Sequence[int]) -> int | None:
        """How many leaves a full search would read under these nodes, if that is known."""
        return None

    def describe_playout(self, event: Rollout, states: list[Any], moves: list[Any]) -> None:
        """Add to `event` what a page needs to replay `moves`, played from each of `states` in turn."""
        event.moves = list(map(self.game.label, states, moves))


class BoardListing(Listing):
    game: BoardGame[Any, Any]

    def __init__(self, game: BoardGame[Any, Any]) -> None:
        super().__init__(game)
        # Searches come back to a position by many routes, and its children look the same each time.
        self.seen: dict[Any, tuple[Sequence[Any], list[Looks]]] = {}

    def looks(self, state: Any, moves: Sequence[Any]) -> list[Looks]:
        seen = self.seen.get(state)
        if seen is None or seen[0] != moves:
            seen = self.seen[state] = moves, super().looks(state, moves)
        return seen[1]

    def describe(self, state: Any, move: Any, child: Any) -> tuple[str, str, Changes]:
        view = self.game.view(state, move)
        return view.name, view.label, view.changes

    def features(self, state: Any) -> Sequence[float]:
        return self.game.measure(state)

    def describe_playout(self, event: Rollout, states: list[Any], moves: list[Any]) -> None:
        event.changes = changes = []
        for state, move in zip(states, moves, strict=False):
            view = self.game.view(state, move)
            event.moves.append(view.label)
            changes.append(view.changes)


class TreeListing(Listing):
    """All of a pasted tree's nodes are known at once, and a state is already an id."""

    game: TreeGame

    def __init__(self, game: TreeGame) -> None:
        self.game = game
        self.nodes = [
            Node(
                node,
                parent,
                turn,
                name,
                tree.move,
                value,
                not tree.children,
                key=tree.key,
                unknown=tree.unknown,
            )
            for node, parent, turn, name, value, tree in zip(
                game.nodes, game.parents, game.turns, game.names, game.values, game.written, strict=True
            )
        ]
        for node, odds in game.odds.items():
            for child, probability in zip(game.children[node], odds, strict=True):
                self.nodes[child].probability = float(probability)

    def add(self, parent: int, state: int, moves: Sequence[int]) -> list[Node]:
        first = self.game.children[state].start
        return self.nodes[first + moves[0] : first + moves[-1] + 1]

    def count_leaves(self, ids: Sequence[int]) -> int:
        return sum(self.game.leaves_under[node] for node in ids)

    def describe_playout(self, event: Rollout, states: list[int], moves: list[int]) -> None:
        super().describe_playout(event, states, moves)
        event.path = states[1:]


class TupleListing(TreeListing):
    def __init__(self, game: TupleGame) -> None:
        super().__init__(game)
        for node in self.nodes:
            node.player, node.utilities = game.players[node.id], list(game.utilities(node.id)) or None


class CountedListing(TreeListing):
    """The tree grows at its open ends."""

    def __init__(self, game: CountedGame) -> None:
        super().__init__(game)
        for node in self.nodes:
            node.terminal = game.is_over(node.id)
            node.total, node.visits = game.counts.get(node.id, (None, None))

    def add(self, parent: int, state: int, moves: Sequence[int]) -> list[Node]:
        if (child := self.game.play(state, 0)) == len(self.nodes):
            self.nodes.append(Node(child, parent, self.game.turns[child], self.game.names[child], None, None))
        return super().add(parent, state, moves)
