"""The `plystep` command. Imports take longer than most searches, so a command loads what only it needs."""

import sys
from contextlib import redirect_stdout, suppress
from importlib.metadata import version
from itertools import chain
from pathlib import Path
from typing import Annotated, Any

import typer

from plystep.errors import InputError
from plystep.export.formats import Format, export
from plystep.export.options import ExportOptions
from plystep.limits import Limits
from plystep.own.requests import read_request, run_any, searchable
from plystep.runners.dispatch import read_any_request
from plystep.runners.families import AnyRequest
from plystep.trace.trace import SearchTrace
from plystep.trees.random_trees import RandomRequest, random_tree
from plystep_app.cli.assignments import Assignment, assign, unquoted
from plystep_app.cli.files import read_text, refuse_to_overwrite, write
from plystep_app.cli.input import request_fields
from plystep_app.cli.messages import note, print_reading, reporting_errors
from plystep_app.cli.own_game import split, with_own_game
from plystep_app.settings import SearchSettings, Settings

RANDOM = RandomRequest.model_construct()  # a random tree's default options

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
    from plystep_app.web.server import Server

    with reporting_errors(), suppress(KeyboardInterrupt):
        Server(Settings.read(), host, port, browser).run()


Source = Annotated[
    str | None,
    typer.Argument(
        help="A tree, position, arms, grid, transitions or JSON request, or a file that holds one. "
        "By default, standard input."
    ),
]
Algorithm = Annotated[
    str | None, typer.Option("--algorithm", "-a", help="Any that the API has, such as alphabeta.")
]
GameName = Annotated[
    str | None, typer.Option(help="Search this game instead of a tree: a built-in one, or FILE.py:NAME.")
]
Position = Annotated[str | None, typer.Option(help="The game's position.")]
Depth = Annotated[int | None, typer.Option(help="How many plies to search.")]
Fields = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        "-s",
        metavar="FIELD=VALUE",
        help="Any field of the API's request: root=min, mine=0,1, weights.NAME=2, JSON, or grid=@FILE.",
    ),
]
Out = Annotated[
    Path | None, typer.Option("--out", "-o", help="Write this file, in UTF-8, and print nothing.")
]


def _request(
    source: str | None, options: dict[str, Any], settings: list[str] | None, out: Path | None, limits: Limits
) -> AnyRequest:
    fields = request_fields(source, options, settings or [], out)
    if own := split(unquoted(options["game"] or "")):
        return read_request(with_own_game(fields, *own), limits)
    return read_any_request(fields)


@cli.command()
def trace(
    source: Source = None,
    algorithm: Algorithm = None,
    game: GameName = None,
    position: Position = None,
    depth: Depth = None,
    fields: Fields = None,
    text: Annotated[bool, typer.Option("--text", help="Print the captions instead of JSON.")] = False,
    out: Out = None,
) -> None:
    """Run a search and print its trace."""
    options = {"algorithm": algorithm, "game": game, "position": position, "depth": depth}
    with reporting_errors():
        limits = SearchSettings.read().limits
        with redirect_stdout(sys.stderr):  # where a user's own game prints
            result = run_any(_request(source, options, fields, out, limits), limits)
        print_reading(result)
        conditions = result.conditions() if isinstance(result, SearchTrace) else []
        captions = (line.replace("\n", " ") for line in chain(result.captions(), conditions))
        write(("\n".join(captions).encode() if text else result.to_json()) + b"\n", out)


@cli.command("export")
def export_a_search(
    format: Annotated[Format, typer.Argument(help="The kind of file.")],
    source: Source = None,
    algorithm: Algorithm = None,
    game: GameName = None,
    position: Position = None,
    depth: Depth = None,
    fields: Fields = None,
    blank: Annotated[bool, typer.Option("--blank", help="forest, dot, beamer: a worksheet.")] = False,
    step: Annotated[
        int | None, typer.Option(min=0, help="forest, dot, beamer: only this step. html: open at it.")
    ] = None,
    key_steps: Annotated[
        bool, typer.Option("--key-steps", help="beamer, csv, markdown: only cuts and returns, or iterations.")
    ] = False,
    against: Annotated[str | None, typer.Option(help="html: a second run, such as minimax.")] = None,
    out: Out = None,
) -> None:
    """Print a search as LaTeX, Graphviz, a table, or one HTML file with the player."""
    options = {"algorithm": algorithm, "game": game, "position": position, "depth": depth}
    with reporting_errors():
        limits = SearchSettings.read().limits
        shown = ExportOptions(
            view="blank" if blank else "key", step=step, key_steps=key_steps, against=against
        )
        with redirect_stdout(sys.stderr):
            request = searchable(_request(source, options, fields, out, limits))
            content, searched = export(request, limits, format, shown, run_any)
        print_reading(searched)
        write(content, out)


@cli.command()
def worksheet(
    count: Annotated[int, typer.Argument(min=1, max=1000, help="How many different exercises.")],
    folder: Annotated[Path, typer.Option("--out", help="Where to write the files.")] = Path(),
    depth: int = RANDOM.depth,
    branching: int = RANDOM.branching,
    seed: int = RANDOM.seed,
    fields: Fields = None,
    force: Annotated[bool, typer.Option("--force", help="Replace files that are there.")] = False,
) -> None:
    """Write seeded exercises for a class, and their keys. Constraints go in -s, as in -s cuts=3."""
    from plystep.exercises.requests import ExerciseRequest
    from plystep.exercises.worksheets import class_set

    paths = [folder / "worksheet.tex", folder / "key.tex", folder / "key.json"]
    with reporting_errors():
        if not force and (existing := [path for path in paths if path.exists()]):
            raise InputError(f"{existing[0]} exists. Use --force to replace it, or --out for another folder.")
        given = {"depth": depth, "branching": branching, "seed": seed}
        given = assign(given, map(Assignment.read, fields or []), ExerciseRequest)
        documents = class_set(ExerciseRequest.read(given), count)
        folder.mkdir(parents=True, exist_ok=True)
        for path, document in zip(paths, documents, strict=True):
            write(document.encode(), path)
    typer.echo(
        f"Wrote {paths[0]} and {paths[1]}. Compile them with pdflatex. {paths[2]} is for “plystep grade”."
    )


@cli.command()
def grade(
    key: Annotated[str, typer.Argument(help="The key.json that “plystep worksheet” wrote.")],
    answers: Annotated[
        str, typer.Argument(help="A CSV file with a row for each student, or - for standard input.")
    ],
    signs: Annotated[bool, typer.Option(help="Whether a bound needs its ≥ or ≤.")] = True,
    out: Out = None,
) -> None:
    """Mark a class's answers, and print them as CSV with a score and the first mistake for each."""
    from plystep.exercises.class_answers import Key, mark_class

    with reporting_errors():
        refuse_to_overwrite([key, answers], out)
        marked, remarks = mark_class(
            Key(read_text(key), SearchSettings.read().limits), read_text(answers), signs
        )
        for remark in remarks:
            note(remark)
        write(marked.encode(), out)


@cli.command()
def site(
    folder: Annotated[Path, typer.Argument(help="A new or empty folder, or one that this command made.")],
    examples: Annotated[
        Path | None,
        typer.Option(exists=True, file_okay=False, help="A folder of saved requests, for the menus."),
    ] = None,
) -> None:
    """Write a site that needs no server, for GitHub Pages or any web folder. Needs Node.js and pip."""
    from plystep_app.site.build import build_site

    with reporting_errors():
        size = build_site(folder, examples, Settings.read(), lambda step: note(f"{step}…"))
    typer.echo(f"Wrote {size / 1e6:.0f} MB to {folder}. Copy it to any web host, or try it with:")
    typer.echo(f'python -m http.server --bind 127.0.0.1 --directory "{folder}"')


@cli.command("random")
def print_random_tree(
    depth: int = RANDOM.depth,
    branching: int = RANDOM.branching,
    low: Annotated[int, typer.Option(help="The lowest leaf value.")] = RANDOM.low,
    high: Annotated[int, typer.Option(help="The highest leaf value.")] = RANDOM.high,
    unevenness: Annotated[float, typer.Option(help="From 0 to 1.")] = RANDOM.unevenness,
    seed: int = RANDOM.seed,
    out: Out = None,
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
        tree = random_tree(RandomRequest.read(fields), SearchSettings.read().limits)
        write(f"{tree.text}\n".encode(), out)
