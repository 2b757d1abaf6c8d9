"""What an export may be asked to show, besides its request."""

from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel, ConfigDict

from plystep.errors import InputError
from plystep.request import Index
from plystep.trace.events import Backup, Event, Hit, MctsBackup, Prune
from plystep.trace.snapshot import last_step
from plystep.trace.trace import SearchTrace

View = Literal["key", "blank"]
Choice = Literal["blank", "step", "key_steps"]
CHOICE_WORDS: dict[Choice, str] = {
    "blank": "a blank worksheet",
    "step": "a single step",
    "key_steps": "only the key steps",
}


class ExportOptions(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True)

    view: View = "key"
    """forest, dot, beamer: `blank` is a worksheet, with no answers."""
    step: Index | None = None
    """forest, dot, beamer: only this step."""
    key_steps: bool = False
    """beamer, csv, markdown: only the start, the cuts and returns or each iteration's end, and the result."""

    def choice(self) -> Choice | None:
        """Each option chooses which steps are shown, so only one can be followed."""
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
        if self.step is None:
            return range(last + 1)
        if self.step > last:
            raise InputError(f"There is no step {self.step:,}: the last is {last:,}.", "step")
        return [self.step]


def _is_key(event: Event) -> bool:
    """A cut, or an inner node's return, which may be from the table. An iteration ends at the root."""
    return isinstance(event, Prune | Backup | Hit) or (isinstance(event, MctsBackup) and event.node == 0)


EVERYTHING = ExportOptions()
