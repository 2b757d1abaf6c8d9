"""Serves the app, opens a browser once it is listening, and stops promptly."""

import asyncio
import socket
import threading
import webbrowser
from functools import partial
from ipaddress import ip_address
from types import FrameType
from typing import Any

import uvicorn

from plystep_app.settings import Settings
from plystep_app.web.app import create_app
from plystep_app.web.connection import Connection
from plystep_app.workers.pool import Pool

ANY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "[::1]", "::1": "[::1]"}
SHUTDOWN_GRACE_SECONDS = 2


class Server(uvicorn.Server):
    def __init__(self, settings: Settings, host: str, port: int, open_browser: bool) -> None:
        if settings.hosts is None and _is_loopback(host):
            # Against DNS rebinding: another site could point its own name at this machine and read replies.
            settings.hosts = ["localhost", "127.0.0.1", "[::1]", host]
        self.pool = Pool(settings)
        self.open_browser = open_browser
        app = create_app(settings, self.pool)
        http: Any = partial(Connection, settings.stall_seconds)  # uvicorn only calls it
        super().__init__(uvicorn.Config(app, host, port, http=http, log_level="warning", server_header=False))

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if not self.started or self.should_exit:
            return
        host, port = self.config.host, self.servers[0].sockets[0].getsockname()[1]
        url = f"http://{ANY_ADDRESS.get(host, host)}:{port}/"
        print(f"Plystep is at {url} (Ctrl-C stops it)", flush=True)
        if self.open_browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """A second Ctrl-C would make uvicorn cancel its tasks, with tracebacks. Stopping is quick anyway."""
        self.should_exit = True

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # uvicorn waits for every request, so answer those that wait for a search, and drop slow ones.
        await self.pool.close()
        asyncio.get_running_loop().call_later(SHUTDOWN_GRACE_SECONDS, self._drop_connections)
        await super().shutdown(sockets)

    def _drop_connections(self) -> None:
        for connection in list(self.server_state.connections):
            connection.transport.abort()


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
