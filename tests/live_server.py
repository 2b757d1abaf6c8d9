"""Runs the real `plystep serve` on a free port of this machine."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager


@contextmanager
def serving(**environment):
    command = [sys.executable, "-m", "app", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | environment) as server:
        try:
            yield re.search(r"http://\S+", server.stdout.readline())[0]
        finally:
            server.terminate()
