"""What a command says on standard error: its faults, and how it read its input."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import typer

from plystep.errors import Alternative, InputError
from plystep.learning.trace import LearningTrace
from plystep.trace.trace import SearchTrace, Trace


def note(message: str) -> None:
    typer.echo(f"plystep: {message}", err=True)


@contextmanager
def reporting_errors() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        note(" ".join([str(error), *getattr(error, "__notes__", [])]))
        print_alternatives(error.alternatives)
        raise typer.Exit(2) from None
    except OSError as error:
        note(str(error))
        raise typer.Exit(2) from None


def print_reading(trace: Trace[Any, Any]) -> None:
    for part in trace.ignored or []:
        note(f"ignored “{part.text}” on line {part.line} of the {part.field} ({part.why}).")
    if not isinstance(trace, SearchTrace | LearningTrace):
        return
    for assumption in trace.assumptions or []:
        note(assumption)
    if isinstance(trace, SearchTrace) and trace.alternatives:
        note(f"read as {trace.notation}.")
        print_alternatives(trace.alternatives)


def print_alternatives(alternatives: list[Alternative]) -> None:
    for alternative in alternatives:
        options = " ".join(f"-s {field}={value}" for field, value in alternative.fields.items())
        typer.echo(f"\nAnother reading. {alternative.description}:\n{options or alternative.text}", err=True)
