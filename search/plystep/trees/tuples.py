"""A tree whose leaves have a utility for each of several players."""

from plystep.errors import InputError
from plystep.limits import Limits
from plystep.trees.game import TreeGame
from plystep.trees.model import Tree
from plystep.values import as_fraction, as_tuple, in_full

Utilities = tuple[float, ...]


class TupleGame(TreeGame):
    """Players take turns from the first, and chance takes none. Each maximises, so every node is MAX's."""

    def __init__(self, tree: Tree, limits: Limits, letters_leaves: bool) -> None:
        super().__init__(tree, limits=limits, letters_leaves=letters_leaves)
        self.player_count = len(self.utilities(self.nodes[-1]))
        self.players = [0] * len(self.nodes)  # from 0
        for node in self.nodes:
            if self.written[node].type == "min":
                raise self.error(
                    node, "is a MIN node. With utility tuples, each player takes their own highest."
                )
            if self.turns[node] != "chance":
                self.turns[node] = "max"
            for child in self.children[node]:
                self.players[child] = (self.players[node] + (self.turns[node] == "max")) % self.player_count

    def utilities(self, state: int) -> Utilities:
        return self.written[state].utilities or ()

    def label(self, state: int, move: int) -> str:
        child = self.play(state, move)
        return self.written[child].move or self.names[child] or f"leaf {as_tuple(self.utilities(child))}"

    def require_sum(self, most: float) -> None:
        for node in self.nodes:
            if (utilities := self.utilities(node)) and min(utilities) < 0:
                problem = "has a negative utility, and cuts by a bound on the sum need none"
            elif utilities and (
                max(utilities) > most or sum(map(as_fraction, utilities)) > as_fraction(most)
            ):
                problem = f"has utilities that add up to more than {in_full(most)}"
            else:
                continue
            raise InputError(self.error(node, f"{problem}: {as_tuple(utilities)}.").message, "utility_sum")
