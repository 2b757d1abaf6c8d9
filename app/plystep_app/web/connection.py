"""A client's connection, which is dropped if the client stops reading."""

import asyncio
import socket
from contextlib import suppress
from typing import Any

from uvicorn.protocols.http.h11_impl import H11Protocol

# A reply is written in slices of this size, and each one that the client takes is a sign of life.
SLICE_BYTES = 1 << 16


class Connection(H11Protocol):
    """A route finds its own as `request.state.connection`."""

    def __init__(self, stall_seconds: float, **options: Any) -> None:
        super().__init__(**options)
        self.app_state = self.app_state | {"connection": self}
        self._stall_seconds = stall_seconds
        self._dropping: asyncio.TimerHandle | None = None

    @property
    def stalled_seconds(self) -> float:
        """How long the latest slice has waited for the client to take it."""
        return self.loop.time() - self._dropping.when() + self._stall_seconds if self._dropping else 0

    def drop(self) -> None:
        self.transport.abort()  # closing would wait for the client to read the rest

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        transport.set_write_buffer_limits(0)  # so that writing pauses whenever any byte has to wait
        # Or the system would queue megabytes, and a slow reader would seem idle until it had read them.
        with suppress(AttributeError, OSError):  # Windows has no such option
            transport.get_extra_info("socket").setsockopt(
                socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, SLICE_BYTES
            )

    def pause_writing(self) -> None:
        super().pause_writing()
        self._dropping = self.loop.call_later(self._stall_seconds, self.drop)

    def resume_writing(self) -> None:
        super().resume_writing()
        self._stop_waiting()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._stop_waiting()

    def _stop_waiting(self) -> None:
        if self._dropping:
            self._dropping.cancel()
            self._dropping = None
