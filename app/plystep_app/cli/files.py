"""The text that a command reads, and the files that it writes."""

import os
import shutil
import sys
from pathlib import Path

from plystep.errors import InputError


def read_text(name: str) -> str:
    """A file's text; "-" is standard input."""
    if name == "-" and sys.stdin is None:
        raise InputError("Standard input is closed.")
    try:
        return (sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()).decode("utf-8-sig")
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise InputError("The input is not UTF-8 text. Save it as UTF-8, and try again.") from None


def write(content: bytes, out: Path | None) -> None:
    """Bytes, since α and ≥ are not in every console's code page."""
    if out is None or str(out) == "-":
        sys.stdout.buffer.write(content)
        return
    try:
        if out.exists() and not out.is_file():  # a device or a pipe
            out.write_bytes(content)
        else:
            _replace(out.resolve(), content)
    except OSError as error:
        raise InputError(f"Cannot write {out}: {error.strerror}.") from None


def _replace(path: Path, content: bytes) -> None:
    """All at once, so that a full disk or Ctrl-C leaves the old file whole."""
    draft = path.with_name(f".plystep-{os.urandom(6).hex()}")
    try:
        draft.write_bytes(content)
        if path.exists():
            path.open("ab").close()  # fails if the file is read-only, which a rename would not notice
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def refuse_to_overwrite(inputs: list[str], out: Path | None) -> None:
    for name in inputs:
        if out and out.is_file() and os.path.isfile(name) and out.samefile(name):  # noqa: PTH113
            raise InputError(f"{out} is this command’s input. Give --out another name.")
