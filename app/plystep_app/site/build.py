"""Puts the static site together, and moves it into place."""

import hashlib
import json
import shutil
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from plystep.assets import static_files
from plystep.errors import InputError
from plystep.service.replies import too_slow
from plystep_app.pages import render, templates
from plystep_app.settings import Settings
from plystep_app.site.downloads import Tools
from plystep_app.site.lessons import replies_for, with_examples
from plystep_app.site.licences import licences
from plystep_app.site.runtime import Files, build_runtime

# Lists what was written, so that the next build can tell this folder from one that holds someone's work.
MANIFEST = ".plystep-site"


def build_site(folder: Path, examples: Path | None, settings: Settings, report: Callable[[str], None]) -> int:
    """Returns the site's size in bytes."""
    folder = folder.resolve()
    _refuse_others_files(folder)
    pages, tools = with_examples(examples), Tools()
    files = {f"static/{name}": read() for name, read in static_files().items() if not name.endswith(".ts")}

    report("Running the examples")
    ready: dict[str, list[object]] = {path: [] for path in pages}
    for path, page in pages.items():
        for call, content in replies_for(path, page, settings.limits):
            files[file := f"replies/{_digest(content)}.json"] = content
            ready[path].append({**call._asdict(), "file": file})

    with TemporaryDirectory() as scratch:
        runtime, modules = build_runtime(tools, Path(scratch), report)
        files |= _under("licences/", licences(tools, Path(scratch)))
    given = {"modules": modules, "limits": settings.limits.model_dump(), "body_bytes": settings.body_bytes}
    runtime["settings.json"] = json.dumps(given).encode()
    # Named for its contents, so that a browser never mixes an old runtime with a new site.
    home = f"runtime/{_digest(b''.join(runtime.values()))}/"
    files |= _under(home, runtime)

    site = {
        "runtime": home,
        "sizes": {name: len(content) for name, content in runtime.items()},
        "deadline": settings.deadline_seconds,
        "tooSlow": json.loads(too_slow(settings.deadline_seconds).content)["detail"][0],
    }
    for path, page in pages.items():
        name = path.strip("/")
        files[f"{name or 'index'}.html"] = render(page, settings.body_bytes, site | {"ready": ready[path]})
        if name:  # a link from the server says `games#…`, which a plain host takes for a folder
            files[f"{name}/index.html"] = templates.get_template("moved.html").render(name=name).encode()
    files[".nojekyll"] = b""  # or GitHub Pages would leave out what starts with _
    report(f"Writing {folder}")
    _replace(folder, files)
    return sum(map(len, files.values()))


def _under(folder: str, files: Files) -> Files:
    return {folder + name: content for name, content in files.items()}


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _refuse_others_files(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Give a new or empty folder.")
    manifest = folder / MANIFEST
    ours = {MANIFEST, *manifest.read_text(encoding="utf-8").splitlines()} if manifest.is_file() else set()
    for file in folder.rglob("*"):
        name = file.relative_to(folder).as_posix()
        if (file.is_symlink() or not file.is_dir()) and name not in ours and file.name != ".DS_Store":
            raise InputError(
                f"{folder} holds {name}, which “plystep site” did not make. Give a new or empty folder."
            )


def _replace(folder: Path, files: Files) -> None:
    """The new site is written whole before any of the old is removed. The folder itself keeps its rights."""
    _refuse_others_files(folder)
    folder.mkdir(parents=True, exist_ok=True)
    old = list(folder.iterdir())
    with TemporaryDirectory(dir=folder) as draft:
        for name, content in (files | {MANIFEST: "\n".join(files).encode()}).items():
            Path(draft, name).parent.mkdir(parents=True, exist_ok=True)
            Path(draft, name).write_bytes(content)
        for each in old:
            shutil.rmtree(each) if each.is_dir() else each.unlink()
        for each in list(Path(draft).iterdir()):
            each.rename(folder / each.name)
