"""What `check` and `watch` return."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from types import CodeType
from typing import Any

from plystep.errors import InputError, excerpt
from plystep.export import viewing
from plystep.export.html import Rival
from plystep.trace.trace import SearchTrace


@dataclass(repr=False)
class Report:
    """Print it for the verdict. In a notebook, or after `show`, the player is paused at the fault."""

    ok: bool
    text: str
    trace: SearchTrace  # the user's own run
    step: int = 0  # where in it the fault is
    cause: str | None = None
    # From `check`: the smallest tree that fails, the right run on that, and any exception.
    tree: Any = None
    right: SearchTrace | None = None
    error: BaseException | None = None
    # From `watch`: what the search returned.
    returned: Any = None

    def __repr__(self) -> str:
        return self.text

    def __bool__(self) -> bool:
        return self.ok

    def show(self) -> Path:
        """Open the player in a browser. Returns the temporary file that holds it."""
        return viewing.open_in_browser(self.trace, self.step, self._rival())

    def save(self, path: str | PathLike[str]) -> None:
        """Write the player, as `show` opens it, to an .html file."""
        if Path(path).suffix.lower() != ".html":
            raise InputError(
                f"A report is saved as .html, and not as {excerpt(Path(path).name)}. Try report.trace.save."
            )
        Path(path).write_bytes(viewing.page(self.trace, self.step, self._rival()))

    def _repr_html_(self) -> str:
        return viewing.cell(self.text, self.trace, self.step, self._rival())

    def _rival(self) -> Rival | None:
        return ("Your search", "A right search", self.right) if self.right else None


def place(code: CodeType, line: int) -> str:
    """As a traceback writes it, so that an editor makes a link of it."""
    return f'File "{code.co_filename}", line {line}, in {code.co_name}'
