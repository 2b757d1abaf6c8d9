"""Serves the app, and opens a browser once it is listening."""

import socket
import threading
import webbrowser

import uvicorn

from app.main import create_app

ANY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "[::1]", "::1": "[::1]"}


class Server(uvicorn.Server):
    def __init__(self, host: str, port: int, open_browser: bool) -> None:
        config = uvicorn.Config(create_app(), host, port, log_level="warning", timeout_graceful_shutdown=2)
        super().__init__(config)
        self.open_browser = open_browser

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if not self.started:
            return
        host, port = self.config.host, self.servers[0].sockets[0].getsockname()[1]
        url = f"http://{ANY_ADDRESS.get(host, host)}:{port}/"
        print(f"Plystep is at {url} (Ctrl-C stops it)", flush=True)
        if self.open_browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
