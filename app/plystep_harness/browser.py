"""Finds a Chrome or Chromium, and opens pages in it. Run as a module, it gets one if there is none."""

import json
import os
import shutil
import subprocess
import sys
from typing import Any
from urllib.parse import quote

from playwright.sync_api import Browser

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
PAGE_BUDGET = 110_000  # the bytes that a first visit to the Trees page may receive


def find_chromium() -> str | None:
    """The browser's path, or None to use the one that Playwright downloads."""
    return os.environ.get("PLYSTEP_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)


def link(page: str, request: dict[str, Any], step: int = 0, version: int = 1) -> str:
    return f"{page}#v={version}&step={step}&request={quote(json.dumps(request))}"


def bytes_to_open(browser: Browser, url: str) -> dict[str, int]:
    """By address, what a first visit receives until the network is quiet: bodies as sent, and headers."""
    page, requests = browser.new_page(), []
    page.on("request", lambda request: requests.append(request))
    page.goto(url)
    page.wait_for_selector(".node")
    page.wait_for_load_state("networkidle")
    sizes = {request.url: request.sizes() for request in requests}
    page.context.close()
    return {url: size["responseBodySize"] + size["responseHeadersSize"] for url, size in sizes.items()}


if __name__ == "__main__" and not find_chromium():
    if shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        subprocess.run(["apt-get", "install", "-y", "-qq", "chromium"], check=True)
    else:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
