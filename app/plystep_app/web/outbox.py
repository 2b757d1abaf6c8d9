"""Bounds the memory of the replies that clients have yet to read."""

from collections.abc import Iterator
from contextlib import contextmanager

from starlette.types import Receive, Scope, Send

from plystep.service.replies import BUSY, Reply
from plystep_app.web.connection import SLICE_BYTES, Connection
from plystep_app.web.responses import ReplyResponse

# When room is short, a client that has taken nothing for this long gives way.
GIVE_WAY_SECONDS = 5


class Outbox:
    def __init__(self, room_bytes: int) -> None:
        self._room = room_bytes
        self._held: dict[Connection, bytes] = {}

    @contextmanager
    def holding(self, connection: Connection, content: bytes) -> Iterator[bool]:
        """Whether there is room for `content`. If there is, it stays taken until the block ends."""
        if len(content) <= SLICE_BYTES:  # it is written at once
            yield True
            return
        try:
            if has_room := self._make_room(content):
                self._held[connection] = content
            yield has_room
        finally:
            self._held.pop(connection, None)

    def _make_room(self, content: bytes) -> bool:
        while not self._fits(content):
            slowest = max(self._held, key=lambda connection: connection.stalled_seconds)
            if slowest.stalled_seconds < GIVE_WAY_SECONDS:
                return False
            slowest.drop()
            del self._held[slowest]
        return True

    def _fits(self, content: bytes) -> bool:
        sizes = {id(each): len(each) for each in self._held.values()}  # identical requests share a reply
        # A reply is counted twice, so a large one is refused while small ones still fit.
        return not sizes or id(content) in sizes or sum(sizes.values()) + 2 * len(content) <= self._room


class HeldResponse(ReplyResponse):
    """A worker's reply if the outbox has room for it, and otherwise a refusal."""

    def __init__(self, outbox: Outbox, reply: Reply, headers: dict[str, str] | None = None) -> None:
        super().__init__(reply, headers)
        self._outbox, self._content = outbox, reply.content

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with self._outbox.holding(scope["state"]["connection"], self._content) as has_room:
            if has_room:
                await super().__call__(scope, receive, send)
                return
        self.body = self._content = b""  # the refusal may have to wait for the client too
        await ReplyResponse(BUSY)(scope, receive, send)
