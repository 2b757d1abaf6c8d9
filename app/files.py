"""The static files: Plystep's own, and Swagger UI's."""

from pathlib import Path

import fastapi_offline
from fastapi import HTTPException, Request, Response

from app.assets import ASSETS
from app.responses import revalidated

# Not from `mimetypes`: some Windows registries call .js plain text, which browsers refuse as a module.
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
FOLDERS = {"": ASSETS / "static", "swagger/": Path(fastapi_offline.__file__).parent / "static"}
FILES = {
    prefix + file.relative_to(folder).as_posix(): file
    for prefix, folder in FOLDERS.items()
    for file in folder.rglob("*")
    if file.suffix in MEDIA_TYPES
}


async def static_file(request: Request) -> Response:
    file = FILES.get(request.path_params["name"])
    if file is None:
        raise HTTPException(404)
    # Read each time, so that an edit shows on reloading. That is quicker than handing it to a thread.
    return revalidated(request, file.read_bytes(), MEDIA_TYPES[file.suffix])
