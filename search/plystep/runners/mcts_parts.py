"""Switches a recorder on for the iterations of MCTS around one step, and samples the root's progress."""

from math import ceil
from typing import Any

from plystep.algorithms.mcts import Mcts, MctsWatcher
from plystep.recording.mcts_part import MctsPartRecorder
from plystep.runners.parts import Outline, Sizes
from plystep.runners.subject import Subject
from plystep.trace.parts import Part, Progress
from plystep.trace.results import Result

USUAL_STEPS = 10  # in an iteration
SAMPLES = 60
# A stretch's steps times the root's moves. Each selection records a score for every child.
MOST_SCORES = 400_000


class PartTaker:
    def __init__(
        self, subject: Subject, search: Mcts[Any, Any], recorder: MctsPartRecorder, sizes: Sizes
    ) -> None:
        self.subject, self.search, self.recorder, game = subject, search, recorder, subject.game
        width = 1 if game.is_over(game.start) else len(game.moves(game.start))
        self.sizes = sizes._replace(stretch=min(sizes.stretch, max(USUAL_STEPS, MOST_SCORES // width)))
        self.around, self.iterations = subject.request.around or 0, subject.request.iterations
        self.stride = ceil(self.iterations / SAMPLES)
        self.history: list[Progress] = []
        self.steps = self.longest = 0  # so far, and in any one iteration
        self.start: tuple[int, int] | None = None  # the iterations and steps before the recording
        self.first, self.is_done = 0, False
        subject.opened_paths()  # only to check them: the recorder follows their indices
        self.after(0)

    def after(self, done: int) -> None:
        """Call this after each iteration."""
        search, sizes = self.search, self.sizes
        if done and ((done - 1) % self.stride == 0 or done == self.iterations):
            records = [child.record for child in search.root.children]
            self.history.append(Progress(done, [r.visits for r in records], [r.total for r in records]))
        if self.start is None:
            self.longest, self.steps = max(self.longest, search.steps - self.steps), search.steps
            # The next iteration goes at most one ply deeper than any before it, and so may the one after.
            is_near = self.steps + 4 * self.longest + 8 >= self.around - sizes.lead
            if is_near or self.iterations - done <= 2 + sizes.stretch // USUAL_STEPS:
                self.start, search.watch = (done, search.steps), self.recorder
                self.recorder.start(search.root, self.subject.leaves is not None)
                for path in self.subject.request.open:
                    self.recorder.open(search.root, path)
        elif not self.is_done:
            # The move that leads so far is known only from the end of an iteration.
            self.first = self.first or (search.steps if self.start[0] else 0)
            if search.steps >= self.around + sizes.stretch - sizes.lead and done < self.iterations:
                self.is_done, search.watch = True, MctsWatcher()

    def part(self, result: Result, outline: Outline | None) -> Part:
        assert self.start  # at the latest, for the last iterations
        (iteration, before), count = self.start, len(self.recorder.events)
        end, history = self.search.steps + 1, self.history
        if outline:
            end, history = outline.notes[0], [Progress(**each) for each in outline.notes[1]]
        if not self.is_done:
            self.recorder.open(self.search.root, result.path)
        written = Outline(result, [end, history]).written(self.subject.request)
        steps, last = list(range(before + 1, before + count + 1)), before + count if self.is_done else end
        return Part(min(self.around, end), self.first, last, end, steps, written, iteration, history)
