"""The `plystep` command."""

import sys
from contextlib import suppress
from typing import Annotated

import typer

from app.cli_input import read_request
from app.settings import Settings
from search.dispatch import run_request
from search.errors import InputError

cli = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


@cli.callback(invoke_without_command=True)
def main(context: typer.Context) -> None:
    """Game-tree search, one step at a time. With no command, serves the pages and opens a browser."""
    if context.invoked_subcommand is None:
        serve()


@cli.command()
def serve(
    host: Annotated[str, typer.Option(help="Use 0.0.0.0 to let other machines in.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free port.")] = 8000,
    browser: Annotated[bool, typer.Option(help="Open the Trees page.")] = True,
) -> None:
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
    try:
        result = run_request(read_request(source, options, fields or []), Settings().limits)
    except InputError as error:
        typer.echo(f"plystep: {error}", err=True)
        raise typer.Exit(2) from None
    # Bytes, since α and ≥ are not in every console's code page.
    output = (
        "\n".join(line.replace("\n", " ") for line in result.captions()).encode()
        if text
        else result.to_json()
    )
    sys.stdout.buffer.write(output + b"\n")
