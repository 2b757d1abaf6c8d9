"""`--game my_file.py:MyGame`. Only this option runs a file: a saved request never does."""

import ast
import sys
from importlib.util import module_from_spec, spec_from_file_location
from inspect import isroutine, signature
from pathlib import Path
from types import ModuleType
from typing import Any

from plystep.errors import InputError, excerpt


def split(reference: str) -> tuple[Path, str] | None:
    """The file and the name in it, if this is not a built-in game's name."""
    file, suffix, name = reference.rpartition(".py")
    return (Path(file + suffix), name[1:]) if suffix and name[:1] in ("", ":") else None


def with_own_game(fields: dict[str, Any], file: Path, name: str) -> dict[str, Any]:
    """The fields, with the objects that the text of `game`, `position` and `evaluate` stands for."""
    module = _imported(file)
    game = _named(module, name) if name else module
    if isinstance(game, type) or isroutine(game):
        # An easyAI game asks for its players, though a search needs none.
        needs_players = hasattr(game, "possible_moves") and "players" in signature(game).parameters
        game = game([None, None]) if needs_players else game()
    own = {field: value for field, value in fields.items() if field != "position"} | {"game": game}
    if "evaluate" in fields:
        own["evaluate"] = _named(module, fields["evaluate"])
    if (text := fields.get("position", fields.get("state"))) is not None:
        try:
            own["state"] = getattr(module, text) if text.isidentifier() else ast.literal_eval(text.strip())
        except (AttributeError, ValueError, SyntaxError):
            message = (
                f"{excerpt(text)} is neither a Python value, such as [1, 2] or 'X..', nor a name in {file}."
            )
            raise InputError(message, "position") from None
    return own


def _imported(file: Path) -> ModuleType:
    spec = spec_from_file_location(file.stem, file)
    if not (file.is_file() and spec and spec.loader):
        raise InputError(f"There is no file {file}.", "game")
    sys.path.insert(0, str(file.resolve().parent))  # as when it is run, it may import its neighbours
    module = module_from_spec(spec)
    sys.modules.setdefault(file.stem, module)
    spec.loader.exec_module(module)
    return module


def _named(module: ModuleType, name: str) -> Any:
    if not hasattr(module, name):
        raise InputError(f"{Path(module.__file__ or '').name} has nothing called {excerpt(name)}.", "game")
    return getattr(module, name)
