"""The API's routes. Each reads a body, waits for a worker's reply, and returns its bytes."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from starlette.requests import ClientDisconnect

from plystep.errors import InputError
from plystep.export.formats import KINDS, Format
from plystep.export.options import ExportOptions
from plystep.service.endpoints import ENDPOINTS, EXPORTS
from plystep.service.replies import BUSY, Reply, refuse_input, too_large
from plystep_app.settings import Settings
from plystep_app.web.openapi import documented
from plystep_app.web.outbox import HeldResponse, Outbox
from plystep_app.web.responses import accepts_gzip
from plystep_app.workers.shared import SharedReplies
from plystep_app.workers.wire import Job

CLIENT_LEFT = Reply(499, b"")
NOT_JSON = refuse_input(415, InputError("A web page must send its request as application/json."))
STALLED = refuse_input(408, InputError("The request stopped arriving. Please send it again."))


class Api:
    def __init__(self, settings: Settings, replies: SharedReplies) -> None:
        self._settings = settings
        self._replies = replies
        self._bytes_held = 0
        self._outbox = Outbox(settings.reply_bytes)

    def router(self) -> APIRouter:
        router = APIRouter(prefix="/api/v1")
        for path, endpoint in ENDPOINTS.items():
            router.post(path, **documented(endpoint))(self._export if path == EXPORTS else self._route(path))
        return router

    def _route(self, path: str) -> Callable[[Request], Awaitable[Response]]:
        async def route(request: Request) -> Response:
            return HeldResponse(self._outbox, await self._answer(request, path))

        return route

    async def _export(
        self,
        request: Request,
        format: Format,
        options: Annotated[ExportOptions, Query()],
    ) -> Response:
        reply = await self._answer(request, EXPORTS, format, options)
        if reply.status != 200:
            return HeldResponse(self._outbox, reply, None)
        kind = KINDS[format]
        name = "-".join(filter(None, ["plystep", format, options.choice()]))
        as_file = {
            "Content-Type": f"{kind.media_type}; charset=utf-8",
            "Content-Disposition": f'attachment; filename="{name}.{kind.extension}"',
        }
        return HeldResponse(self._outbox, reply, as_file)

    async def _answer(self, request: Request, path: str, *parameters: object) -> Reply:
        if _may_bypass_cors(request):
            return NOT_JSON
        limit, body, size = self._settings.body_bytes, bytearray(), 0
        try:
            chunks = request.stream()
            while chunk := await self._next_chunk(chunks):
                body += chunk
                size += len(chunk)
                self._bytes_held += len(chunk)
                if size > limit:
                    return too_large(limit)
                # This body is counted twice, so a large one is refused while small ones still fit.
                if self._bytes_held + size > self._settings.queue_bytes:
                    return BUSY
            job = Job(path, parameters, accepts_gzip(request), bytes(body))
            body.clear()
            return await self._unless_client_leaves(request, job)
        except ClientDisconnect:
            return CLIENT_LEFT
        except TimeoutError:
            return STALLED
        finally:
            self._bytes_held -= size

    async def _next_chunk(self, chunks: AsyncIterator[bytes]) -> bytes:
        """Empty at the end of the body."""
        async with asyncio.timeout(self._settings.stall_seconds):
            return await anext(chunks)

    async def _unless_client_leaves(self, request: Request, job: Job) -> Reply:
        reply = asyncio.ensure_future(self._replies.get(job))
        left = asyncio.ensure_future(request.receive())  # after the body, the only message is a disconnect
        try:
            await asyncio.wait([reply, left], return_when=asyncio.FIRST_COMPLETED)
            return reply.result() if reply.done() else CLIENT_LEFT
        finally:
            reply.cancel()
            left.cancel()


def _may_bypass_cors(request: Request) -> bool:
    """Any site can make its visitors post a form or plain text here. For JSON, their browsers ask first."""
    media_type = request.headers.get("content-type", "").partition(";")[0]
    return "origin" in request.headers and media_type.strip().lower() != "application/json"
