"""What an export may be asked to show, besides its request."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from pydantic import ConfigDict

from plystep.errors import InputError
from plystep.request import Index, Request
from plystep.trace.events import Backup, Event, Hit, MctsBackup, Prune
from plystep.trace.snapshot import last_step
from plystep.trace.trace import SearchTrace

View = Literal["key", "blank"]
Choice = Literal["blank", "step", "key_steps", "against"]
CHOICE_WORDS: dict[Choice, str] = {
    "blank": "a blank worksheet",
    "step": "a single step",
    "key_steps": "only the key steps",
    "against": "a second run",
}


class ExportOptions(Request):
    model_config = ConfigDict(frozen=True)

    view: View = "key"
    """forest, dot, beamer: `blank` is a worksheet, with no answers."""
    step: Index | None = None
    """forest, dot, beamer: only this step. html: the step to open at."""
    key_steps: bool = False
    """beamer, csv, markdown: only the start, the cuts and returns or each iteration's end, and the result."""
    against: str | None = None
    """html: a second run to play beside this one, such as `minimax` or `reversed`."""

    def choice(self) -> Choice | None:
        """Which steps to show. Only one way of choosing them can be followed."""
        blank = self.view == "blank"
        asked: dict[Choice, bool] = {
            "blank": blank,
            "step": self.step is not None and not (blank and self.step == 0),  # a worksheet is step 0
            "key_steps": self.key_steps,
        }
        chosen = [choice for choice in asked if asked[choice]]
        if len(chosen) > 1:
            raise InputError(f"Ask for {CHOICE_WORDS[chosen[0]]} or for {CHOICE_WORDS[chosen[1]]}, not both.")
        return chosen[0] if chosen else None

    def steps(self, trace: SearchTrace) -> Sequence[int]:
        """The steps to show. A format that draws one picture draws the last of them."""
        last = last_step(trace)
        match self.choice():
            case "blank":
                return [0]
            case "key_steps":
                return [0, *(step for step, event in enumerate(trace.events, 1) if _is_key(event)), last]
        return range(last + 1) if self.step is None else [self.step_up_to(last)]

    def step_up_to(self, last: int) -> int:
        if (self.step or 0) > last:
            raise InputError(f"There is no step {self.step:,}: the last is {last:,}.", "step")
        return self.step or 0


def _is_key(event: Event) -> bool:
    """A cut, or an inner node's return, which may be from the table. An iteration ends at the root."""
    return isinstance(event, Prune | Backup | Hit) or (isinstance(event, MctsBackup) and event.node == 0)


class Material(NamedTuple):
    """What a file is made from."""

    trace: SearchTrace
    options: ExportOptions = ExportOptions()
    task: str = ""  # what a blank worksheet asks for
    rival: tuple[str, SearchTrace] | None = None  # the second run of a comparison, after its title
