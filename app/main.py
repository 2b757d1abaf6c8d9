"""Puts the server together."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI, Response
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles
from fastapi_offline import FastAPIOffline

from app import api, pages
from app.assets import ASSETS
from app.openapi import build_schema
from app.pool import Pool
from app.settings import Settings

# Some Windows registries call .js plain text, which browsers refuse to load as a module.
mimetypes.add_type("text/javascript", ".js")


class RevalidatedFiles(StaticFiles):
    """Browsers must ask whether a file has changed, or an upgrade would leave them with old scripts."""

    def file_response(self, *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(*args, **kwargs)
        response.headers["Cache-Control"] = "no-cache"
        return response


def create_app(settings: Settings | None = None) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[dict[str, Pool]]:
        pool = Pool(settings or Settings())
        await pool.warm_up()
        yield {"pool": pool}

    app: FastAPI = FastAPIOffline(
        title="Plystep",
        version=version("plystep"),
        description='Game-tree search, step by step. Infinity is the string "inf" or "-inf", in and out.',
        lifespan=lifespan,
        redoc_url=None,
        swagger_ui_parameters={"tryItOutEnabled": True, "validatorUrl": None},
    )

    @app.get("/healthz")
    async def check_health() -> dict[str, str]:
        """Answers as long as the server does."""
        return {"status": "ok"}

    app.include_router(api.router)
    app.include_router(pages.router)
    app.mount("/static", GZipMiddleware(RevalidatedFiles(directory=ASSETS / "static")), name="static")
    schema = build_schema(app)
    app.openapi = lambda: schema  # type: ignore[method-assign]
    return app
