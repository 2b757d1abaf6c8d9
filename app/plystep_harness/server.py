"""Runs the real `plystep serve` on a free port of this machine."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


@contextmanager
def server_process(
    environment: dict[str, str], **options: Any
) -> Iterator[tuple[subprocess.Popen[str], str]]:
    """The process and its address. `options` are Popen's."""
    command = [sys.executable, "-m", "plystep_app", "serve", "--port", "0", "--no-browser"]
    environment = os.environ | environment
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment, **options) as server:
        try:
            address = server.stdout and re.search(r"http://\S+", server.stdout.readline())
            assert address, "The server did not start."
            yield server, address[0]
        finally:
            server.terminate()


@contextmanager
def serving(**environment: str) -> Iterator[str]:
    with server_process(environment) as (_, url):
        yield url
