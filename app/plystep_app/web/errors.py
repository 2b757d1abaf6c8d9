"""What the router itself refuses, in the shape of every other refusal."""

from urllib.parse import quote

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import RedirectResponse
from starlette.exceptions import HTTPException

from plystep.service.replies import Fault, refuse
from plystep_app.web.responses import ReplyResponse


async def wrong_parameter(request: Request, error: RequestValidationError) -> Response:
    faults = (
        Fault("value_error", f"{each['loc'][-1]}: {each['msg']}.", list(each["loc"]))
        for each in error.errors()
    )
    return ReplyResponse(refuse(422, *faults))


async def wrong_address(request: Request, error: HTTPException) -> Response:
    *_, name, last = request.scope["path"].split("/")
    if error.status_code == 404 and name and not last:
        # Relative, because only a proxy knows the address that the visitor used.
        query = request.scope["query_string"].decode("latin-1")
        return RedirectResponse(f"../{quote(name)}{'?' if query else ''}{query}", 308)
    fault = Fault("http_error", f"{error.detail}.", [])
    return ReplyResponse(refuse(error.status_code, fault), error.headers)
