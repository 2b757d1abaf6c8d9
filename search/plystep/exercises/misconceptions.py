"""Known ways to get a search wrong. One is named only if carrying it out gives what the student wrote."""

from contextlib import suppress
from typing import Literal

from msgspec import Struct

from plystep.exercises.habits import Habit, Working, simulate
from plystep.exercises.marking import Fault, find_faults
from plystep.exercises.rounding import Claim
from plystep.exercises.sheet import Mark, Sheet
from plystep.exercises.solution import Solution
from plystep.values import UndefinedMeanError

Name = Literal["swapped", "ties", "missed-deep-cut", "carried-up", "early-cut", "bound-as-value"]
EXPLANATIONS: dict[Name, str] = {
    "swapped": "MAX and MIN are swapped. ▲ takes the highest value below it, and ▼ the lowest.",
    "ties": "This comes of the other rule for ties. Check whether your convention cuts when α = β.",
    "missed-deep-cut": "A deep cut was missed. "
    "α and β are handed all the way down, so a bound from any ancestor can cut.",
    "carried-up": "α or β was carried upward. "
    "They only travel down: a child hands back its value and nothing else.",
    "early-cut": "A cut came too early. Having both an α and a β is not enough: α must reach β.",
    "bound-as-value": "A bound was taken for the value. "
    "After a cut, a node is known only to be at least, or at most, its result.",
}
HABITS: dict[Habit, Name] = {
    Habit(swaps_players=True): "swapped",
    Habit(flips_tie_rule=True): "ties",
    Habit(forgets_ancestors=True): "missed-deep-cut",
    Habit(carries_alpha=True): "carried-up",
    Habit(carries_beta=True): "carried-up",
    Habit(carries_alpha=True, carries_beta=True): "carried-up",
    Habit(cuts_once_bounded=True): "early-cut",
    Habit(drops_signs=True): "bound-as-value",
    Habit(takes_last_tie=True): "bound-as-value",
}


class Misconception(Struct):
    name: Name
    message: str


def diagnose(solution: Solution, sheet: Sheet, faults: list[Fault]) -> tuple[list[Name], set[Mark]]:
    """The misconceptions that give the whole sheet, or else its first fault; and the marks explained."""
    if not sheet.filled_in and not sheet.cut_leaves:  # a blank sheet shows no habit
        return [], set()
    classmates = []
    for habit in HABITS:
        with suppress(UndefinedMeanError):
            classmates.append(Classmate(habit, solution, sheet))
    wrong = {fault.mark for fault in faults}
    if alike := [each for each in classmates if each.wrote_the_same(wrong)]:
        explained = {fault.mark for fault in alike[0].faults}
    else:
        # Swapping changes nearly everything, so it would share a first fault with many a mere slip.
        explained = {faults[0].mark}
        alike = [
            each
            for each in classmates
            if each.slips_first_at(faults[0].mark) and not each.habit.swaps_players
        ]
    return list(dict.fromkeys(HABITS[each.habit] for each in alike)), explained


class Classmate:
    """Has one wrong habit, fills in the same boxes as the student, and is marked in the same way."""

    def __init__(self, habit: Habit, solution: Solution, student: Sheet) -> None:
        self.habit, self.student, self.rounding = habit, student, solution.rounding
        working = simulate(
            solution.tree, habit, solution.convention if solution.trace.method.prunes else None
        )
        self.numbers = {
            mark: _number(working, mark) for mark, _ in student.filled_in if mark[1] in working.returned
        }
        self.sheet = Sheet(
            [(mark, Claim("", number, None)) for mark, number in self.numbers.items()],
            set(solution.leaves) - working.returned.keys(),
            None if student.move is None else working.choices.get(0),
            student.needs_signs and habit.drops_signs,  # any other classmate is excused from signs
        )
        self.faults = find_faults(solution, self.sheet)

    def wrote_the_same(self, wrong: set[Mark]) -> bool:
        """`wrong` are the student's faults. Where both are right, they may have put it differently."""
        if not self.faults or self.sheet.cut_leaves != self.student.cut_leaves:
            return False
        disputed = wrong | {fault.mark for fault in self.faults}
        if self.sheet.move != self.student.move and any(part == "move" for part, _ in disputed):
            return False
        return all(self._agrees(mark, claim) for mark, claim in self.student.filled_in if mark in disputed)

    def slips_first_at(self, slip: Mark) -> bool:
        if not self.faults or self.faults[0].mark != slip:
            return False
        return all(self._agrees(mark, claim) for mark, claim in self.student.filled_in if mark == slip)

    def _agrees(self, mark: Mark, claim: Claim) -> bool:
        if mark not in self.numbers or (claim.sign and self.habit.drops_signs):
            return False
        return self.rounding.accepts(claim, self.numbers[mark])


def _number(working: Working, mark: Mark) -> float:
    part, node = mark
    return working.returned[node] if part == "value" else working.windows[node]["αβ".index(part)]
