"""`plystep.check`."""

from collections.abc import Callable
from traceback import walk_tb
from typing import Any, Literal, NamedTuple

from plystep.errors import InputError
from plystep.own.checking.answers import Answers, best_moves
from plystep.own.checking.causes import Diagnosis
from plystep.own.checking.comparison import compare
from plystep.own.checking.cuts import needless, pruning_seen
from plystep.own.checking.givens import ACTIONS, Given, Handover
from plystep.own.checking.trees import is_full_binary, leaves, seeded_trees, shrink
from plystep.own.checking.trials import Trial, Trials
from plystep.own.observing.calls import as_number
from plystep.own.observing.locating import Lists
from plystep.own.observing.readings import offers
from plystep.own.observing.tracer import LIBRARIES, Stopped
from plystep.own.report import Report, place
from plystep.own.words import as_label, printed, shortened
from plystep.values import in_full

TREES, TREES_WITH_TWO_GHOSTS, RUNS_STUDIED = 400, 100, 80
Kind = Literal["endless", "crash", "value", "move", "cut"]
WORST_FIRST: tuple[Kind, ...] = ("endless", "crash", "value", "move", "cut")


class Failure(NamedTuple):
    kind: Kind
    sentence: str  # it follows "your search"


def check(search: Callable[..., Any], given: Given = "lists", algorithm: str = "alphabeta") -> Report:
    """Try a search on hundreds of small trees with MAX at the root. It may return a value, a move, or both.

    >>> def minimax(tree, is_max=True):
    ...     if isinstance(tree, int):
    ...         return tree
    ...     return (max if is_max else min)(minimax(child, not is_max) for child in tree)
    >>> check(minimax, algorithm="minimax").ok, check(minimax).ok
    (True, False)
    """
    if algorithm not in ("alphabeta", "minimax"):
        raise InputError("The algorithm to check against is alphabeta or minimax.", "algorithm")
    return Check(Trials(search, Handover(search, given)), algorithm).report()


class Check:
    def __init__(self, trials: Trials, algorithm: str) -> None:
        self.trials, self.algorithm, self.given = trials, algorithm, trials.handover.given
        self.prunes = algorithm == "alphabeta"
        cases = [(tree, 1) for tree in seeded_trees(TREES, self.given == "leaves", seed=1)]
        if self.given == "pacman":
            cases += [(tree, 2) for tree in seeded_trees(TREES_WITH_TWO_GHOSTS, False, seed=2)]
        self.runs: list[Trial] = []
        for case in cases:
            self.runs.append(trials.on(*case))
            if self.runs[-1].error:
                break
        self.answers = None if self.runs[-1].error else Answers(self.runs, self.given)
        self.sample = self.runs[:: 1 + len(self.runs) // RUNS_STUDIED]

    def report(self) -> Report:
        failures = [(failure.kind, trial) for trial in self.runs if (failure := self.failure(trial))]
        if not failures:
            self.trials.read_calls([self.trials.probe, *self.sample])
            text = "\n".join([f"Your search is right on all {len(self.runs)} trees.", *self.remarks()])
            probe = self.trials.probe
            shown = compare(probe, self.trials, self.answers, self.algorithm, "Your search is right.")
            return Report(True, text, shown.theirs)

        kind, trial = min(failures, key=lambda each: WORST_FIRST.index(each[0]))
        trial = self.smallest(trial, kind)
        failure = self.failure(trial) or Failure(kind, "went wrong")
        wrong = [each for _, each in failures]
        studied = list(
            {id(each): each for each in [trial, *wrong[: RUNS_STUDIED // 4], *self.sample]}.values()
        )
        self.trials.read_calls(studied)
        cause = Diagnosis(studied, self.trials, self.answers, self.prunes).cause() if self.answers else None
        tree = trial.tree.lists[0]
        written = f"the leaves {leaves(tree)}" if self.given == "leaves" else f"the tree {tree}"
        ghosts = ", with two ghosts and so two MIN plies in a row" * (trial.tree.mins > 1)
        lines = [f"On {written}{ghosts}, your search {failure.sentence}"]
        lines += [f"Cause: {cause}"] if cause else []
        if not trial.error and self.trials.remembers():
            lines.append(
                "It answers one tree differently at different times. Is a global left from the last search?"
            )
        lines += [f"It fails on {len(failures)} of {len(self.runs)} trees."] if self.answers else []
        end = f"Your search {failure.sentence.splitlines()[0]}"
        theirs, right, step = compare(trial, self.trials, self.answers, self.algorithm, end)
        theirs.script.lines["end"].phase = "Fault"
        error = None if trial.is_endless else trial.error
        return Report(False, "\n".join(lines), theirs, step, cause, tree, right, error)

    def smallest(self, trial: Trial, kind: Kind) -> Trial:
        failed = {repr(trial.tree.lists[0]): trial}

        def fails(tree: Lists) -> bool:
            if self.given == "leaves" and not is_full_binary(tree):
                return False
            failure = self.failure(attempt := self.trials.on(tree, trial.tree.mins))
            if failure and failure.kind == kind:
                failed[repr(tree)] = attempt
            return repr(tree) in failed

        return failed[repr(shrink(trial.tree.lists[0], fails))]

    def failure(self, trial: Trial) -> Failure | None:
        if trial.error:
            return _stopped(trial.error)
        if (answers := self.answers) is None:
            return None
        true_value = in_full(trial.values[0])
        if answers.value_keys and as_number(value := answers.value(trial)) != trial.values[0]:
            if (number := as_number(value)) is None:
                return Failure(
                    "value",
                    f"returns {as_label(trial.returned)}, where the value {true_value} or a move is due.",
                )
            return Failure("value", f"returns {in_full(number)}, but the value is {true_value}.")
        if answers.move_keys and set(best := best_moves(trial)).isdisjoint(indices := answers.indices(trial)):
            right = f"{self.move_name(best[0])} is worth {true_value}"
            if not indices:
                return Failure(
                    "move",
                    f"gives {as_label(answers.move(trial))} as its move, but {right}.",
                )
            worth = in_full(trial.values[trial.tree.children[0][indices[0]]])
            return Failure(
                "move", f"chooses {self.move_name(indices[0])}, which is worth {worth}, but {right}."
            )
        if self.prunes and (extra := needless(trial)):
            first = trial.tree.lists[extra[0]]
            what = f"searches {first}" if isinstance(first, list) else f"reads the leaf {in_full(first)}"
            return Failure(
                "cut",
                f"misses a cut: it {what}, at {_path(trial, extra[0])}, which cannot change the result.",
            )
        return None

    def move_name(self, index: int) -> str:
        return f"move {ACTIONS[self.given][index] if self.given in ACTIONS else index}"

    def remarks(self) -> list[str]:
        """What was checked, and the convention that the search follows."""
        assert self.answers is not None
        checked = ["values"] * bool(self.answers.value_keys) + ["moves"] * bool(self.answers.move_keys)
        checked += ["cuts"] * (self.prunes and bool(self.trials.sees))
        remarks = [f"Checked: {', '.join(checked)}."]
        if self.prunes and not self.trials.sees:
            remarks.append("Which leaves it reads could not be seen, so a missed cut would go unnoticed.")
        habits = []
        if self.prunes and (seen := pruning_seen(self.runs, self.trials)):
            convention, restarts = seen
            habits.append(
                "cuts on a tie (α ≥ β)" if convention.cut_on_ties else "does not cut on a tie (α > β)"
            )
            if restarts:
                remarks.append(
                    "Each move at the root starts with a full window. Handing α on would cut more."
                )
        nodes = [seen for trial in self.sample if trial.calls for seen in trial.calls.walk()]
        if self.prunes and self.trials.sees_leaves:
            results = [
                (seen.value, offers(seen)) for seen in nodes if seen.children and seen.value is not None
            ]
            if results:
                habits.append("fail-soft" if all(value in given for value, given in results) else "fail-hard")
        habits += ["negamax"] * self.trials.negates
        habits += ["from right to left"] * self.trials.is_reversed
        return remarks + ([f"Its convention: {'; '.join(habits)}."] if habits else [])


def _stopped(error: BaseException) -> Failure:
    theirs = [
        (frame.f_code, line)
        for frame, line in walk_tb(error.__traceback__)
        if str(frame.f_globals.get("__name__")).partition(".")[0] not in LIBRARIES
    ]
    where = "".join(f"\n  {place(*last)}" for last in theirs[-1:])
    if isinstance(error, Stopped) and error.bound != "levels":
        return Failure("endless", f"does not finish: it is in an endless loop.{where}")
    if isinstance(error, Stopped | RecursionError):
        return Failure("endless", f"does not finish: its recursion is endless.{where}")
    return Failure("crash", f"crashes with {type(error).__name__}: {shortened(printed(error), 200)}{where}")


def _path(trial: Trial, node: int) -> str:
    """As Python would index it."""
    for parent, children in enumerate(trial.tree.children):
        if node in children:
            return f"{_path(trial, parent)}[{children.index(node)}]"
    return "tree"
