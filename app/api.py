"""The JSON endpoints. Each hands its body to a worker and returns the worker's bytes."""

from fastapi import APIRouter, Request, Response
from starlette.requests import ClientDisconnect

from app.jobs import Job, Reply, edit_job, parse_job, position_job, random_job, refuse, trace_job
from app.openapi import documented
from app.pool import Pool
from search.editing import EditedTree
from search.errors import InputError
from search.parsing import ParsedTree
from search.positions import Position
from search.random_trees import RandomTree
from search.request import EditRequest, ParseRequest, PositionRequest, RandomRequest, SearchRequest
from search.trace import Trace

router = APIRouter(prefix="/api/v1")


@router.post("/traces", **documented(SearchRequest, Trace))
async def record_a_search(request: Request) -> Response:
    """Search a tree or a game position, and return the result with every step that led to it."""
    return await serve(request, trace_job)


@router.post("/trees/parse", **documented(ParseRequest, ParsedTree))
async def read_a_tree(request: Request) -> Response:
    """Turn pasted text into node objects, and say how it was read."""
    return await serve(request, parse_job)


@router.post("/trees/edit", **documented(EditRequest, EditedTree))
async def edit_a_tree(request: Request) -> Response:
    """Change one node, and return the new text. A new value replaces the old one where it stands."""
    return await serve(request, edit_job)


@router.post("/trees/random", **documented(RandomRequest, RandomTree))
async def make_a_random_tree(request: Request) -> Response:
    """The same request always gives the same tree."""
    return await serve(request, random_job)


@router.post("/positions", **documented(PositionRequest, Position))
async def read_a_position(request: Request) -> Response:
    """Read a position, play any moves on it, and return its board, status and legal moves."""
    return await serve(request, position_job)


async def serve(request: Request, job: Job) -> Response:
    reply = await work(request, job)
    headers = {"Vary": "Accept-Encoding"} | ({"Content-Encoding": "gzip"} if reply.gzipped else {})
    return Response(reply.content, reply.status, headers, media_type="application/json")


async def work(request: Request, job: Job) -> Reply:
    pool: Pool = request.state.pool
    limit = pool.settings.body_bytes
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limit:
                return refuse(
                    413, InputError(f"The request is larger than {limit:,} bytes, which is the limit.")
                )
    except ClientDisconnect:
        return Reply(499, b"")
    return await pool.run_while_connected(request, job, bytes(body))
