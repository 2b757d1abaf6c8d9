"""The static files: Plystep's own, and Swagger UI's."""

from pathlib import Path

import fastapi_offline
from fastapi import HTTPException, Request, Response

from plystep.assets import files_in, static_files
from plystep_app.web.responses import revalidated

# Not from `mimetypes`: some Windows registries call .js plain text, which browsers refuse as a module.
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
SWAGGER = files_in(Path(fastapi_offline.__file__).parent / "static")
FILES = static_files() | {f"swagger/{name}": read for name, read in SWAGGER.items()}


async def static_file(request: Request) -> Response:
    name = request.path_params["name"]
    media_type = MEDIA_TYPES.get(Path(name).suffix)
    if name not in FILES or not media_type:
        raise HTTPException(404)
    # Read each time, so that an edit shows on reloading. That is quicker than handing it to a thread.
    return revalidated(request, FILES[name](), media_type)
