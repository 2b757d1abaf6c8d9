"""Serves the HTML pages."""

from fastapi import Request, Response

from plystep_app.pages import Page, render
from plystep_app.settings import Settings
from plystep_app.web.responses import revalidated
from plystep_app.web.security import POLICY, policy


async def show_page(page: Page, settings: Settings, request: Request) -> Response:
    response = revalidated(request, render(page, settings.body_bytes), "text/html")
    if page.may_be_framed:
        # No frame-ancestors rule at all: even "*" would refuse slides that are opened from a disk.
        response.headers[POLICY] = policy({"frame-ancestors": None})
    return response
