"""Runs jobs in worker processes, so that a long search never holds up the server."""

import anyio
import anyio.to_process
from fastapi import Request

from app.jobs import Job, Reply, answer, refuse, trace_job
from app.settings import Settings
from search.errors import InputError

# Stopping a job costs its process, so a short one is left to finish.
GRACE_SECONDS = 0.5


class Pool:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.free_workers = anyio.CapacityLimiter(settings.workers)
        self.processes = anyio.CapacityLimiter(settings.workers)

    async def warm_up(self) -> None:
        """Start a worker and its imports now, rather than while the first visitor waits."""
        await self.run(trace_job, b'{"tree": "[1]"}', may_gzip=False)

    async def run(self, job: Job, body: bytes, may_gzip: bool) -> Reply:
        settings = self.settings
        async with self.free_workers:  # waiting for a worker does not count against the deadline
            with anyio.move_on_after(settings.deadline_seconds):
                try:
                    return await anyio.to_process.run_sync(
                        answer, job, body, settings.limits, may_gzip, cancellable=True, limiter=self.processes
                    )
                except anyio.BrokenWorkerProcess:
                    return refuse(503, InputError("The search was interrupted. Please try again."))
        message = f"The search took more than {settings.deadline_seconds:g} seconds, which is the limit."
        return refuse(422, InputError(f"{message} Try a smaller depth or fewer iterations."))

    async def run_while_connected(self, request: Request, job: Job, body: bytes) -> Reply:
        """Run the job, but stop it if the client leaves."""
        reply = Reply(499, b"")

        async def cancel_on_disconnect() -> None:
            await anyio.sleep(GRACE_SECONDS)
            while (await request.receive())["type"] != "http.disconnect":
                pass
            tasks.cancel_scope.cancel()

        async with anyio.create_task_group() as tasks:
            tasks.start_soon(cancel_on_disconnect)
            reply = await self.run(job, body, "gzip" in request.headers.get("accept-encoding", ""))
            tasks.cancel_scope.cancel()
        return reply
