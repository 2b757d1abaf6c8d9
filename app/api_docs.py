"""The page at /docs. Its addresses are relative, unlike those of FastAPI's own, to work under any prefix."""

import base64
import hashlib
import re

from fastapi import Request, Response
from fastapi.openapi.docs import get_swagger_ui_html

from app.responses import revalidated
from app.security import POLICY, policy

PAGE = bytes(
    get_swagger_ui_html(
        title="API · Plystep",
        openapi_url="openapi.json",
        swagger_js_url="static/swagger/swagger-ui-bundle.js",
        swagger_css_url="static/swagger/swagger-ui.css",
        swagger_favicon_url="static/icon.svg",
        swagger_ui_parameters={"tryItOutEnabled": True, "validatorUrl": None},
    ).body
)
[SCRIPT] = re.findall(rb"<script>(.*?)</script>", PAGE, re.S)
SCRIPT_HASH = base64.b64encode(hashlib.sha256(SCRIPT).digest()).decode()


async def docs_page(request: Request) -> Response:
    response = revalidated(request, PAGE, "text/html")
    response.headers[POLICY] = policy({"script-src": f"'self' 'sha256-{SCRIPT_HASH}'"})
    return response
