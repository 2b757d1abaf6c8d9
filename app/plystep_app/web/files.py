"""The static files: Plystep's own, and Swagger UI's."""

import re
from pathlib import Path

import fastapi_offline
from fastapi import HTTPException, Request, Response

from plystep.assets import ASSETS
from plystep_app.web.responses import revalidated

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
    """css/a+b.css is css/a.css and then css/b.css: small sheets compress far better together."""
    name = request.path_params["name"]
    joined = re.fullmatch(r"css/([\w+]+)\.css", name)
    names = [f"css/{sheet}.css" for sheet in dict.fromkeys(joined[1].split("+"))] if joined else [name]
    if not FILES.keys() >= set(names):
        raise HTTPException(404)
    # Read each time, so that an edit shows on reloading. That is quicker than handing it to a thread.
    content = b"".join(FILES[name].read_bytes() for name in names)
    return revalidated(request, content, MEDIA_TYPES[FILES[names[0]].suffix])
