"""The `plystep` command."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from typing import Annotated

import typer

from app.cli_input import read_request
from app.settings import Settings
from search.dispatch import run_request
from search.errors import Alternative, InputError
from search.random_trees import random_tree
from search.request import RandomRequest

RANDOM = RandomRequest()

cli = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


Host = Annotated[str, typer.Option(help="Use 0.0.0.0 to let other machines in.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free port.")]
Browser = Annotated[bool, typer.Option(help="Open the Trees page.")]


@cli.callback(invoke_without_command=True)
def main(
    context: typer.Context,
    port: Port = 8000,
    show_version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Game-tree search, one step at a time. With no command, serves the pages and opens a browser."""
    if show_version:
        typer.echo(version("plystep"))
    elif context.invoked_subcommand is None:
        serve(port=port)


@cli.command()
def serve(host: Host = "127.0.0.1", port: Port = 8000, browser: Browser = True) -> None:
    """Serve the pages and the API."""
    from app.server import Server  # the web stack takes longer to import than most searches take

    with suppress(KeyboardInterrupt):
        Server(host, port, browser).run()


@cli.command()
def trace(
    source: Annotated[
        str | None,
        typer.Argument(help="A tree, or a file with a tree or a JSON request. By default, standard input."),
    ] = None,
    algorithm: Annotated[
        str | None, typer.Option("--algorithm", "-a", help="minimax, alphabeta or mcts.")
    ] = None,
    game: Annotated[str | None, typer.Option(help="Search this game instead of a tree.")] = None,
    position: Annotated[str | None, typer.Option(help="The game's position.")] = None,
    depth: Annotated[int | None, typer.Option(help="How many plies to search.")] = None,
    fields: Annotated[
        list[str] | None,
        typer.Option("--set", "-s", metavar="FIELD=VALUE", help="Any request field, such as -s root=min."),
    ] = None,
    text: Annotated[bool, typer.Option("--text", help="Print the captions instead of JSON.")] = False,
) -> None:
    """Run a search and print its trace."""
    options = {"algorithm": algorithm, "game": game, "position": position, "depth": depth}
    with reporting_errors():
        result = run_request(read_request(source, options, fields or []), Settings().limits)
    for assumption in result.assumptions or []:
        typer.echo(f"plystep: {assumption}", err=True)
    if result.alternatives:
        typer.echo(f"plystep: read as {result.notation}.", err=True)
        print_alternatives(result.alternatives)
    # Bytes, since α and ≥ are not in every console's code page.
    output = (
        "\n".join(line.replace("\n", " ") for line in result.captions()).encode()
        if text
        else result.to_json()
    )
    sys.stdout.buffer.write(output + b"\n")


@cli.command("random")
def print_random_tree(
    depth: int = RANDOM.depth,
    branching: int = RANDOM.branching,
    low: Annotated[int, typer.Option(help="The lowest leaf value.")] = RANDOM.low,
    high: Annotated[int, typer.Option(help="The highest leaf value.")] = RANDOM.high,
    unevenness: Annotated[float, typer.Option(help="From 0 to 1.")] = RANDOM.unevenness,
    seed: int = RANDOM.seed,
) -> None:
    """Print a seeded random tree."""
    fields = {
        "depth": depth,
        "branching": branching,
        "low": low,
        "high": high,
        "unevenness": unevenness,
        "seed": seed,
    }
    with reporting_errors():
        typer.echo(random_tree(RandomRequest.read(fields), Settings().limits).text)


@contextmanager
def reporting_errors() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        typer.echo(f"plystep: {error}", err=True)
        print_alternatives(error.alternatives)
        raise typer.Exit(2) from None


def print_alternatives(alternatives: list[Alternative]) -> None:
    for alternative in alternatives:
        typer.echo(f"\nAnother reading. {alternative.description}:\n{alternative.text}", err=True)
