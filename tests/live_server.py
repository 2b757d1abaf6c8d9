"""For tests of a running server: waiting for it, and sources of its own to serve."""

import os
import shutil
import time
from pathlib import Path


def eventually(condition):
    for _ in range(600):
        if outcome := condition():
            return outcome
        time.sleep(0.05)
    raise TimeoutError("It never happened.")


def copy_of_project(folder):
    """Fills `folder` with sources that a test may change. Returns the environment that serves them."""
    for name in ("app", "search", "static", "templates"):
        shutil.copytree(Path(__file__).parents[1] / name, folder / name)
    return {"PYTHONPATH": os.pathsep.join([str(folder / "app"), str(folder / "search")])}
