"""Makes a user's game ready for any algorithm, and lists its states with their pictures."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import isqrt
from typing import Any

from plystep.errors import InputError
from plystep.games.protocol import Changes, changed
from plystep.limits import Limits
from plystep.narration.setting import Setting
from plystep.own.games.game import OwnGame, unguarded
from plystep.own.games.guard import GuardedGame
from plystep.own.games.rehearsal import rehearse
from plystep.own.games.rules import Rules
from plystep.own.pictures import Easel
from plystep.own.words import printed
from plystep.recording.listing import Listing, Looks
from plystep.registry import SEARCHES
from plystep.runners.request import SearchRequest
from plystep.runners.subject import Subject, plies
from plystep.trace.captions import Script
from plystep.trace.events import Rollout
from plystep.trace.results import Result
from plystep.trace.trace import SearchTrace

LONGEST_PLAYOUT = 10_000  # plies
# Random games give only a rough size, so a search must seem this many times too big to be refused untried.
MARGIN = 100


class OwnSubject(Subject):
    game: OwnGame

    def __init__(self, rules: Rules, request: SearchRequest, limits: Limits) -> None:
        method, depth = SEARCHES[request.algorithm], plies(request.depth)
        most_plies = LONGEST_PLAYOUT if method.samples else limits.tree_levels
        # Deepening must know a state again, and bounds must be checked. The guard does both.
        if (
            rules.history
            and min(depth, rules.longest) <= most_plies
            and not (request.budget or request.bounds)
        ):
            self.game = unguarded(rules)
        else:
            self.game = GuardedGame(rules, request.root, most_plies, request.table)
        rehearsal = rehearse(rules, request.root, min(depth, limits.tree_levels))
        super().__init__(request, request.depth, min(most_plies, rules.longest))
        self.refuse_another_root()
        self.game.bounds = self.bounds
        self.samples = rehearsal.shown
        self.easel: Easel | None = None

        leaves = isqrt(max(rehearsal.sizes)) if method.prunes else max(rehearsal.sizes)
        is_whole = not (method.samples or request.table or request.budget)
        if is_whole and leaves > MARGIN * limits.search_nodes:
            message = f"This search would visit far more than {limits.search_nodes:,} nodes, the limit."
            advice = "Give a smaller depth." if self.limited else "The game is too long, or has no end."
            raise InputError(
                f"{message} {advice}{' Give a depth, and evaluate=….' * (not self.limited)}", "depth"
            )

    def new_listing(self) -> Listing:
        self.easel = Easel([self.game.shown(self.game.start), *self.samples])
        return PictureListing(self.game, self.easel)

    def setting(self) -> Setting:
        self.players = self.game.players()
        return super().setting()

    def undefined_mean(self, state: Any) -> InputError:
        return super().undefined_mean(printed(self.game.own(state)))

    def is_solved(self, line: Iterable[Any], estimates: int) -> bool:
        return not estimates

    def trace(self, result: Result, script: Script) -> SearchTrace:
        self.board = self.easel.board(self.game.shown(self.game.start)) if self.easel else None
        return super().trace(result, script)


class PictureListing(Listing):
    game: OwnGame

    def __init__(self, game: OwnGame, easel: Easel) -> None:
        super().__init__(game)
        self.easel = easel
        self.parent_cells: list[str] = []

    def cells(self, state: Any) -> list[str]:
        return self.easel.cells(self.game.shown(state))

    def looks(self, state: Any, moves: Sequence[Any]) -> list[Looks]:
        self.parent_cells = self.cells(state)
        return super().looks(state, moves)

    def describe(self, state: Any, move: Any, child: Any) -> tuple[str, str, Changes]:
        label = self.game.label(state, move)
        name = f"{'outcome' if self.game.turn(state) == 'chance' else 'move'} {label}"
        return name, label, changed(self.parent_cells, self.cells(child))

    def describe_playout(self, event: Rollout, states: list[Any], moves: list[Any]) -> None:
        super().describe_playout(event, states, moves)
        event.changes = [changed(*pair) for pair in pairwise(map(self.cells, states))]
