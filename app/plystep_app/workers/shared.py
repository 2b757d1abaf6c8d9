"""Identical requests share one computation while it runs, and its reply afterwards."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from cachetools import LRUCache

from plystep.service.replies import Reply
from plystep_app.workers.wire import Job

# What the cache spends on an entry besides its content, so that tiny replies are bounded too.
ENTRY_BYTES = 600


@dataclass
class Computation:
    task: asyncio.Task[Reply]
    clients: int = 0


def _size(reply: Reply) -> int:
    return len(reply.content) + ENTRY_BYTES


class SharedReplies:
    def __init__(self, compute: Callable[[Job], Awaitable[Reply]], cache_bytes: int) -> None:
        self._compute = compute
        self._cache: LRUCache[Job, Reply] = LRUCache(cache_bytes, _size)
        self._running: dict[Job, Computation] = {}

    async def get(self, job: Job) -> Reply:
        """Cancelling this stops the computation, unless another client still waits for it."""
        key = job._replace(body=hashlib.sha256(job.body).digest())
        if (reply := self._cache.get(key)) is not None:
            return reply
        if key not in self._running:
            self._running[key] = Computation(asyncio.create_task(self._compute_and_keep(key, job)))
        computation = self._running[key]
        computation.clients += 1
        try:
            return await asyncio.shield(computation.task)
        finally:
            computation.clients -= 1
            if not computation.clients:
                del self._running[key]
                computation.task.cancel()

    async def _compute_and_keep(self, key: Job, job: Job) -> Reply:
        reply = await self._compute(job)
        if reply.repeatable and _size(reply) <= self._cache.maxsize:
            self._cache[key] = reply
        return reply
