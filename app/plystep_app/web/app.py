"""Puts the server together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache, partial
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.cors import CORSMiddleware
from fastapi.middleware.trustedhost import TrustedHostMiddleware
from starlette.exceptions import HTTPException

from plystep.values import to_json
from plystep_app.pages import PAGES
from plystep_app.settings import Settings
from plystep_app.web.api import Api
from plystep_app.web.errors import wrong_address, wrong_parameter
from plystep_app.web.files import static_file
from plystep_app.web.openapi import build_schema
from plystep_app.web.pages import show_page
from plystep_app.web.responses import revalidated
from plystep_app.web.security import SandboxedEmbeds, SecurityHeaders
from plystep_app.workers.pool import Pool
from plystep_app.workers.shared import SharedReplies


def create_app(settings: Settings, pool: Pool) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        await pool.open()
        yield
        await pool.close()

    app = FastAPI(
        title="Plystep",
        version=version("plystep"),
        description='Game-tree search, step by step. Infinity is the string "inf" or "-inf", in and out.',
        lifespan=lifespan,
        openapi_url=None,
        redirect_slashes=False,
        exception_handlers={HTTPException: wrong_address, RequestValidationError: wrong_parameter},
    )
    schema = cache(lambda: to_json(build_schema(app)))

    async def show_schema(request: Request) -> Response:
        return revalidated(request, schema(), "application/json")

    app.add_route("/static/{name:path}", static_file)
    app.include_router(Api(settings, SharedReplies(pool.run, settings.cache_bytes)).router())
    for path, page in PAGES.items():
        app.add_route(path, partial(show_page, page, settings))
    app.add_route("/openapi.json", show_schema)

    unwell: dict[int | str, dict[str, Any]] = {503: {"description": "No worker can be started."}}

    @app.head("/healthz", responses=unwell)
    @app.get("/healthz", responses=unwell)
    async def check_health(response: Response) -> dict[str, str]:
        """Whether the server can search, however busy it is."""
        response.status_code = 200 if pool.can_serve else 503
        return {"status": "ok" if pool.can_serve else "no workers"}

    if settings.cors_origins:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=settings.cors_origins,
            allow_methods=["GET", "POST"],
            expose_headers=["Retry-After", "Content-Disposition"],
        )
    app.add_middleware(SandboxedEmbeds)
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=settings.hosts, www_redirect=False)
    app.add_middleware(SecurityHeaders)
    return app
