"""Builds the real static site, and serves it as the plainest host would."""

import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

PREFIX = "courses/ai 101/"


def build_site(host: Path, *options: str) -> Path:
    """Under a prefix in the host's folder, which is also the working folder."""
    command = [sys.executable, "-m", "plystep_app", "site", PREFIX, *options]
    subprocess.run(command, cwd=host, check=True, stdout=subprocess.DEVNULL)
    return host / PREFIX


@contextmanager
def serving_site(host: Path) -> Iterator[str]:
    """The site's address on `python -m http.server`."""
    command = [
        sys.executable,
        "-u",
        "-m",
        "http.server",
        "0",
        "--bind",
        "127.0.0.1",
        "--directory",
        str(host),
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            address = server.stdout and re.search(r"http://\S+/", server.stdout.readline())
            assert address, "The host did not start."
            yield address[0] + quote(PREFIX)
        finally:
            server.terminate()
