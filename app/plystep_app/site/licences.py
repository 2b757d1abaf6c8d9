"""The licences of what the site includes."""

import json
from pathlib import Path

from plystep.assets import PACKAGE
from plystep_app.site.downloads import LICENCE_TEXTS, PYODIDE, Tools
from plystep_app.site.runtime import Files, zipped

# What Pyodide is made of, and the SPDX name of each part's licence.
RUNTIME = {
    PYODIDE: "MPL-2.0",
    "CPython": "Python-2.0.1",
    "Emscripten, musl, libffi and Expat": "MIT",
    "zlib": "Zlib",
    "bzip2": "bzip2-1.0.6",
    "mpdecimal": "BSD-2-Clause",
    "Zstandard": "BSD-3-Clause",
}
NOTICE = """This site runs Plystep in the visitor's browser, with the software listed here, which is
unchanged but for being compiled and packed. The source of each is published under its name and version.

python-chess is under the GPL, version 3 or later, and that licence applies to distributing Plystep with it.
Its source is in the runtime folder's chess.zip, and Plystep's Python source is in plystep-source.zip here.

"""


def licences(tools: Tools, scratch: Path) -> Files:
    texts = tools.npm_package(LICENCE_TEXTS, scratch / "licences") / "licenses"
    files, lines = {}, []
    for part, name in RUNTIME.items():
        files[f"{name}.txt"] = json.loads((texts / f"{name}.json").read_bytes())["licenseText"].encode()
        lines.append(f"{part}: {name}.txt")
    for info in sorted((scratch / "packages").glob("*.dist-info")):
        own = [
            file
            for file in info.rglob("*")
            if file.is_file() and "licen" in str(file.relative_to(info)).lower()
        ]
        files |= {
            f"{info.stem}/{file.relative_to(info).as_posix().removeprefix('licenses/')}": file.read_bytes()
            for file in own
        }
        lines.append(f"{info.stem}: {info.stem}/")
    sources = {
        f"plystep/{file.relative_to(PACKAGE).as_posix()}": file.read_bytes() for file in PACKAGE.rglob("*.py")
    }
    return files | {
        "README.txt": (NOTICE + "\n".join(lines) + "\n").encode(),
        "plystep-source.zip": zipped(sources),
    }
