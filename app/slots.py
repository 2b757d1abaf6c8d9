"""A semaphore whose queue is served from both ends."""

import asyncio
from collections import deque


class Slots:
    """Goes in turn to the oldest waiter and the newest.

    So a latecomer need not wait out a whole burst, and nobody waits for more than twice their turn.
    """

    def __init__(self, count: int) -> None:
        self.free = count
        self._waiters: deque[asyncio.Future[None]] = deque()
        self._oldest_next = True

    async def acquire(self) -> None:
        if self.free:
            self.free -= 1
            return
        turn = asyncio.get_running_loop().create_future()
        self._waiters.append(turn)
        try:
            await asyncio.shield(turn)
        except asyncio.CancelledError:
            if turn.done():
                self.release()
            else:
                self._waiters.remove(turn)
            raise

    def release(self) -> None:
        if not self._waiters:
            self.free += 1
            return
        turn = self._waiters.popleft() if self._oldest_next else self._waiters.pop()
        self._oldest_next = not self._oldest_next
        turn.set_result(None)
