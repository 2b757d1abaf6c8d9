"""Drives an ordinary Firefox over WebDriver BiDi. Playwright can drive only its own patched build."""

import json
import os
import re
import subprocess
import time
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

PATIENCE_SECONDS = 60
# With no look-up of names, nothing in the background can reach the network. Pages are opened by IP address.
PREFERENCES = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "ui.prefersReducedMotion": 1,
}
KEYS = {"Enter": "\ue007", "ArrowRight": "\ue014"}


@contextmanager
def running_firefox(program, profile):
    settings = (
        f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in PREFERENCES.items()
    )
    (profile / "user.js").write_text("".join(settings))
    command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    log, environment = profile / "log.txt", os.environ | {"HOME": str(profile)}
    with (
        log.open("w") as output,
        subprocess.Popen(command, stdout=output, stderr=output, env=environment) as process,
    ):
        try:
            address = eventually(lambda: re.search(r"listening on (ws://\S+)\n", log.read_text()), "Firefox")[
                1
            ]
            with connect(f"{address}/session", proxy=None, max_size=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()


def eventually(look, wanted):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := look()):
        assert time.monotonic() < deadline, f"Gave up waiting for {wanted}."
        time.sleep(0.1)
    return found


class Firefox:
    """One tab at a time, with real clicks and keys. `errors` has what its scripts threw or logged."""

    def __init__(self, socket):
        self._socket, self._ids, self._tab = socket, count(), None
        self.errors, self._loads = [], 0
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded", "browsingContext.load"])

    def _send(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(PATIENCE_SECONDS)))["type"] == "event":
            self._loads += message["method"] == "browsingContext.load"
            if message["params"].get("level") == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def open(self, url):
        if self._tab:
            self._send("browsingContext.close", context=self._tab)
        self.errors = []
        self._tab = self._send("browsingContext.create", type="tab")["context"]
        self._send("browsingContext.setViewport", context=self._tab, viewport={"width": 1280, "height": 720})
        self._send("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def reload(self):
        """Firefox's own wait ends early if the old page changes its address meanwhile."""
        loads = self._loads
        self._send("browsingContext.reload", context=self._tab, wait="none")
        eventually(lambda: self._send("session.status") and self._loads > loads, "the page to reload")

    def evaluate(self, expression):
        expression = f"JSON.stringify(({expression}) ?? null)"
        reply = self._send(
            "script.evaluate", expression=expression, target={"context": self._tab}, awaitPromise=False
        )
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def wait_until(self, expression):
        return eventually(lambda: self.evaluate(expression), expression)

    def find(self, selector, text=""):
        """Waits for a match that is shown and has this text, and gives its middle."""
        return self.wait_until(f"""[...document.querySelectorAll({json.dumps(selector)})]
            .filter((each) => each.textContent.includes({json.dumps(text)}) && each.checkVisibility())
            .slice(0, 1)
            .map((each) => (each.scrollIntoView({{ block: "nearest" }}), each.getBoundingClientRect()))
            .map(({{ x, y, width, height }}) => [x + width / 2, y + height / 2].map(Math.round))[0]""")

    def click(self, selector, text=""):
        x, y = self.find(selector, text)
        move = {"type": "pointerMove", "x": x, "y": y}
        self._act("pointer", [move, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}])

    def press(self, *keys):
        self._act(
            "key",
            [{"type": way, "value": KEYS.get(key, key)} for key in keys for way in ("keyDown", "keyUp")],
        )

    def fill(self, selector, text):
        self.click(selector)
        self.evaluate("document.activeElement.select()")
        self.press(*text)

    def _act(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self._send("input.performActions", context=self._tab, actions=[source])
