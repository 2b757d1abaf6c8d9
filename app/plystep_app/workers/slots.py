"""A semaphore whose queue is served from both ends."""

import asyncio
from bisect import insort
from operator import itemgetter


class Slots:
    """Goes in turn to the waiter that arrived first and the one that arrived last.

    So a latecomer need not wait out a whole burst, and nobody waits for more than twice their turn.
    """

    def __init__(self, count: int) -> None:
        self.free = count
        self._waiters: list[tuple[int, asyncio.Future[None]]] = []
        self._oldest_next = True

    async def acquire(self, arrival: int) -> None:
        """`arrival` orders the requests as they reached the server, however long each took to get here."""
        if self.free:
            self.free -= 1
            return
        turn = asyncio.get_running_loop().create_future()
        insort(self._waiters, (arrival, turn), key=itemgetter(0))
        try:
            await asyncio.shield(turn)
        except asyncio.CancelledError:
            if turn.done():
                self.release()
            else:
                self._waiters.remove((arrival, turn))
            raise

    def release(self) -> None:
        if not self._waiters:
            self.free += 1
            return
        _, turn = self._waiters.pop(0 if self._oldest_next else -1)
        self._oldest_next = not self._oldest_next
        turn.set_result(None)

    def release_all(self) -> None:
        while self._waiters:
            self.release()
