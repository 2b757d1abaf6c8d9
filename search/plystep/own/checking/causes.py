"""Names a mistake only if a search that makes it repeats the user's run on tree after tree."""

from collections.abc import Callable
from itertools import product

from plystep.exercises.habits import Fork
from plystep.own.checking.answers import Answers, roughly
from plystep.own.checking.cuts import backwards
from plystep.own.checking.slips import (
    FIRST_ONLY,
    NO_CUTS,
    PLACES,
    SLIPS,
    SOUND,
    TIED_BOUND,
    Programmer,
    Slip,
    Style,
    styles,
)
from plystep.own.checking.trials import Trial, Trials
from plystep.own.observing.calls import as_number


class Diagnosis:
    """`runs` must have had their calls read. The quickest to tell slips apart come first."""

    def __init__(self, runs: list[Trial], trials: Trials, answers: Answers, prunes: bool) -> None:
        self.cases = [(trial, trial.tree.fork(backwards if trials.is_reversed else list)) for trial in runs]
        self.trials, self.answers, self.prunes = trials, answers, prunes

    def cause(self) -> str | None:
        if self.answers.move_keys and self.explains(
            SOUND
        ):  # among the styles, only taking the last of a tie can be wrong
            return TIED_BOUND
        causes = [cause for cause, slips in SLIPS.items() if any(map(self.explains, slips))]
        if plain := [cause for cause in causes if cause in (FIRST_ONLY, NO_CUTS)]:
            return plain[0]
        return " Or else: ".join(causes) or None

    def explains(self, slip: Slip) -> bool:
        if slip.needs_negamax and self.trials.sees_leaves and not self.trials.negates:
            return False
        is_local = (
            slip.starts is not None or slip.hands or slip.takes or slip.stops or slip.narrows_other_bound
        )
        ways = product(PLACES if is_local else PLACES[:1], styles(bool(self.answers.move_keys)))
        return any(self.repeats_all(slip, place, style) for place, style in ways)

    def repeats_all(self, slip: Slip, place: Callable[[Fork], bool], style: Style) -> bool:
        for index, (trial, fork) in enumerate(self.cases):
            programmer = Programmer(slip, place, style, self.prunes)
            programmer.run(fork)
            if not self.repeats(trial, programmer):
                self.cases.insert(0, self.cases.pop(index))  # it will likely rule out the next style too
                return False
        return True

    def repeats(self, trial: Trial, programmer: Programmer) -> bool:
        answers, working = self.answers, programmer.working
        if answers.value_keys and roughly(as_number(answers.value(trial))) != roughly(working.returned[0]):
            return False
        # A search that never takes a move is left with none, or with the first.
        choice, indices = working.choices.get(0), answers.indices(trial)
        due = trial.tree.children[0].index(choice) if choice else 0
        if answers.move_keys and due not in indices and (choice or indices):
            return False
        if trial.visited is None:
            return True
        if not self.trials.agrees(trial, set(working.returned)):
            return False
        return all(
            tuple(map(roughly, seen.window)) == tuple(map(roughly, programmer.entered[seen.node]))
            for seen in (trial.calls.walk() if trial.calls else ())
            if seen.window
        )
