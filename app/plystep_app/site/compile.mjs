/**
 * Run by Node while the site is built: node compile.mjs PYODIDE PACKAGES OUT
 *
 * Starts Pyodide as a page would, and writes bytecode for each module that was imported, since compiling
 * them is most of what starting costs. first.json lists those that a first search needs.
 */

import { pathToFileURL } from "node:url";

const [runtime, packages, out] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`).href);
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/packages", packages);
pyodide.mountNodeFS("/out", out);
pyodide.runPython(`
import sys
sys.path.append("/packages")
sys.dont_write_bytecode = True
import inside, json

call = inside.start(json.dumps({"modules": {}, "limits": {}, "body_bytes": 1000}), print)

def files_after(*requests):
    for address, request in requests:
        status, _, content = call(address, json.dumps(request))
        assert status == 200, content
    return {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}

first = files_after(
    ("traces", {"tree": "t = [[3, 5], [2, 9]]", "algorithm": "alphabeta"}),
    ("traces", {"game": "tictactoe", "algorithm": "mcts"}),
    ("traces", {"algorithm": "td", "episodes": 1}),
    ("exercises/questions", {"request": {"tree": [1, 2]}}),
)
later = files_after(("traces", {"algorithm": "bandit", "arms": [0, 1]}), ("exports/html", {"tree": [1, 2]}))

import importlib.util, marshal, pathlib, zipfile
standard = zipfile.ZipFile(next(path for path in sys.path if path.endswith(".zip")))
for file in later:
    is_package = file.startswith("/packages/")
    name = file.removeprefix("/packages/" if is_package else f"{standard.filename}/")
    if name != file and name.endswith(".py"):
        source = pathlib.Path(file).read_bytes() if is_package else standard.read(name)
        target = pathlib.Path("/out", "packages" if is_package else "standard", f"{name}c")
        target.parent.mkdir(parents=True, exist_ok=True)
        # Docstrings are left out, but for numpy, which builds on its own.
        optimize = 0 if name.startswith("numpy/") else 2
        code = marshal.dumps(compile(source, name, "exec", dont_inherit=True, optimize=optimize))
        # The header is the version, and twelve bytes that matter only beside a source.
        target.write_bytes(importlib.util.MAGIC_NUMBER + bytes(12) + code)
names = (file.removeprefix("/packages/").removeprefix(f"{standard.filename}/") for file in first)
pathlib.Path("/out/first.json").write_text(json.dumps(sorted(names)))
`);
