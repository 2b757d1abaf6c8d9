"""Runs the real `plystep serve` on a free port of this machine."""

import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def server_process(environment, **options):
    """The process and its address. `options` are Popen's."""
    command = [sys.executable, "-m", "plystep_app", "serve", "--port", "0", "--no-browser"]
    environment = os.environ | environment
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment, **options) as server:
        try:
            yield server, re.search(r"http://\S+", server.stdout.readline())[0]
        finally:
            server.terminate()


@contextmanager
def serving(**environment):
    with server_process(environment) as (_, url):
        yield url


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
