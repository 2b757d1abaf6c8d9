"""Packs Pyodide and the packages into bundles: what a first search needs, and what comes only on demand."""

import gzip
import io
import json
import re
import shutil
from collections.abc import Callable
from operator import methodcaller
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from plystep.assets import ASSETS, PACKAGE
from plystep_app.site.downloads import PYODIDE, Tools, run

Files = dict[str, bytes]  # by their paths

HERE = Path(__file__).parent
# Bundles that come on demand, and the folders in each. Only an HTML export needs jinja2 and the pages' files.
GAMES = "plystep/games/builtin/"
# The modules in these folders come one by one, and not with their whole package.
PIECEMEAL = (GAMES, "pydantic/")
LATE = {
    "numpy": ("numpy/",),
    "chess": ("chess/", f"{GAMES}chess/"),
    "classics": (f"{GAMES}checkers/", f"{GAMES}backgammon/"),
    "jinja2": ("jinja2/", "markupsafe/", "plystep/static/"),
}
UNUSED = re.compile(
    r"""(?:^|/)(?:__pycache__|tests|include|f2py|bin)/ | \.dist-info/ | \.(?:pyi|pxd|a|h|c)$ | /$
      | ^pydantic/(?:v1/|mypy|experimental/|color|networks) | ^markupsafe/_speedups | /__main__\.py$
      | ^logging/(?:config|handlers) | ^urllib/(?:request|response|robotparser) | ^pyodide/console
      | ^asyncio/(?:windows_|proactor_|tools) | ^concurrent/(?:interpreters/|futures/(?:interpreter|process))
      | ^email/(?:mime/|_header_value_parser|headerregistry|contentmanager)
      | ^encodings/(?!__init__|aliases|ascii|latin_1|utf_|cp437|\w*unicode_escape)""",
    re.X,
)


def build_runtime(tools: Tools, scratch: Path, report: Callable[[str], None]) -> tuple[Files, dict[str, str]]:
    """The runtime's files, and for each module that is not there at the start, the file that has it."""
    report(f"Getting {PYODIDE} with npm")
    pyodide = tools.npm_package(PYODIDE, scratch / "pyodide")
    report("Getting Python packages with pip")
    folder, compiled = scratch / "packages", scratch / "compiled"
    tools.install_packages(folder)
    _add_plystep(folder)

    report("Compiling them in Pyodide")
    compiled.mkdir()
    run(
        [tools.node, str(HERE / "compile.mjs"), *map(str, (pyodide, folder, compiled))],
        "Node could not run Pyodide. It must be version 20 or newer",
    )
    report("Packing them")
    with ZipFile(pyodide / "python_stdlib.zip") as archive:
        standard = {name: archive.read(name) for name in archive.namelist() if not UNUSED.search(name)}
    standard = _with_bytecode(standard, _files_in(compiled / "standard"))
    packages = _with_bytecode(_files_in(folder), _files_in(compiled / "packages"))
    first = set(map(_module, json.loads((compiled / "first.json").read_bytes())))

    late = {bundle: _take(packages, methodcaller("startswith", folders)) for bundle, folders in LATE.items()}
    late["pydantic"] = _take(
        packages, lambda name: name.startswith("pydantic/") and _module(name) not in first
    )
    late["library"] = _take(standard, lambda name: _module(name) not in first)
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    # Plain hosts compress nothing, and may not know .wasm or .mjs. So the names are dull, and all is packed.
    files = {
        "pyodide.js": (pyodide / "pyodide.mjs").read_bytes(),
        "emscripten.bin": gzip.compress((pyodide / "pyodide.asm.mjs").read_bytes(), mtime=0),
        "python.bin": gzip.compress((pyodide / "pyodide.asm.wasm").read_bytes(), mtime=0),
        "pyodide-lock.json": json.dumps(lock).encode(),
        # Compressed as a whole, which is smaller than file by file.
        "standard.bin": gzip.compress(zipped(standard, ZIP_STORED), mtime=0),
        "packages.bin": gzip.compress(zipped(packages, ZIP_STORED), mtime=0),
        **{f"{bundle}.zip": zipped(contents) for bundle, contents in late.items()},
    }
    modules = {_module(name): f"{bundle}.zip" for bundle, contents in late.items() for name in contents}
    return files, {module: file for module, file in sorted(modules.items()) if module not in first}


def _add_plystep(folder: Path) -> None:
    # A page calls only the endpoints, and not what a user's own program would.
    shutil.copytree(PACKAGE, folder / "plystep", ignore=shutil.ignore_patterns("own", "library.py"))
    (folder / "plystep" / "__init__.py").write_bytes(b"")
    for name in ("static", "templates"):
        shutil.copytree(ASSETS / name, folder / "plystep" / name, dirs_exist_ok=True)
    shutil.copy(HERE / "inside.py", folder)


def _files_in(folder: Path) -> Files:
    files = {file.relative_to(folder).as_posix(): file for file in folder.rglob("*") if file.is_file()}
    return {name: file.read_bytes() for name, file in files.items() if not UNUSED.search(name)}


def _with_bytecode(sources: Files, bytecode: Files) -> Files:
    return {name: content for name, content in sources.items() if f"{name}c" not in bytecode} | bytecode


def _module(name: str) -> str:
    """The module whose import brings a file."""
    if name.startswith(PIECEMEAL):
        return name.rpartition(".")[0].removesuffix("/__init__").replace("/", ".")
    return re.split(r"[/.]", name)[0]


def _take(files: Files, is_wanted: Callable[[str], bool]) -> Files:
    return {name: files.pop(name) for name in list(files) if is_wanted(name)}


def zipped(files: Files, method: int = ZIP_DEFLATED) -> bytes:
    """With no dates, so that the same files give the same bytes, and browsers can keep them."""
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(ZipInfo(name), content, method)
    return packed.getvalue()
