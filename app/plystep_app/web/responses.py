"""Bytes as HTTP responses: a worker's reply, and a page or file that browsers may keep."""

import asyncio
import gzip
import hashlib
import re
from collections.abc import Mapping
from functools import lru_cache

from fastapi import Request, Response
from starlette.types import Receive, Scope, Send

from plystep.service.replies import Reply
from plystep_app.web.connection import SLICE_BYTES

RETRY_SECONDS = 2
GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))", re.I)


def accepts_gzip(request: Request) -> bool:
    return bool(GZIP.search(request.headers.get("accept-encoding", "")))


class SlicedResponse(Response):
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await send({"type": "http.response.start", "status": self.status_code, "headers": self.raw_headers})
        # In slices: asyncio copies what a socket cannot take at once, which for each slow client
        # would otherwise be most of the trace.
        rest = memoryview(self.body)
        while len(rest) > SLICE_BYTES:
            await send({"type": "http.response.body", "body": rest[:SLICE_BYTES], "more_body": True})
            rest = rest[SLICE_BYTES:]
            await asyncio.sleep(0)  # to serve others, and to hear if this client has left
        await send({"type": "http.response.body", "body": rest})


class ReplyResponse(SlicedResponse):
    media_type = "application/json"

    def __init__(self, reply: Reply, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(reply.content, reply.status, {"Vary": "Accept-Encoding", **(headers or {})})
        if reply.gzipped:
            self.headers["Content-Encoding"] = "gzip"
        if reply.status == 503:
            self.headers["Retry-After"] = str(RETRY_SECONDS)
        if reply.status == 408:
            self.headers["Connection"] = "close"


def revalidated(request: Request, content: bytes, media_type: str) -> Response:
    """Browsers must ask whether this has changed, or an upgrade would leave them with old scripts."""
    tag, packed = _prepared(content)
    headers = {"Cache-Control": "no-cache", "ETag": f"W/{tag}", "Vary": "Accept-Encoding"}
    if tag in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    if accepts_gzip(request):
        return SlicedResponse(packed, headers=headers | {"Content-Encoding": "gzip"}, media_type=media_type)
    return SlicedResponse(content, headers=headers, media_type=media_type)


@lru_cache(maxsize=512)
def _prepared(content: bytes) -> tuple[str, bytes]:
    """The tag comes from the content, since a file's date differs between replicas and may not change."""
    return f'"{hashlib.sha256(content).hexdigest()[:20]}"', gzip.compress(content, mtime=0)
