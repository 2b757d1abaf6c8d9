"""What browsers are told that a response may do, and who else may use it."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

POLICY = "Content-Security-Policy"
STRICT = {
    "default-src": "'none'",
    "script-src": "'self'",
    "style-src": "'self'",
    "img-src": "'self' data: blob:",  # a PNG is drawn from an SVG in a blob
    "connect-src": "'self'",
    "base-uri": "'none'",
    "form-action": "'none'",
    "frame-ancestors": "'none'",
}


def policy(changes: dict[str, str | None]) -> str:
    """The strict policy with these directives replaced, or left out where they are None."""
    return "; ".join(f"{name} {sources}" for name, sources in (STRICT | changes).items() if sources)


DEFAULT_POLICY = policy({})
# Scripts and styles follow the policy of the page that loads them, so they need no header of their own.
SCRIPTS_AND_STYLES = (".js", ".css")


class SecurityHeaders:
    """Gives a response the strict policy, unless it has its own."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["X-Content-Type-Options"] = "nosniff"
                if not scope["path"].endswith(SCRIPTS_AND_STYLES):
                    headers.setdefault(POLICY, DEFAULT_POLICY)
            await send(message)

        await self.app(scope, receive, send_with_headers)


class SandboxedEmbeds:
    """Lets a sandboxed frame, whose origin is "null", load the static files and ask for a trace.

    Any site can make such a frame, so this opens no more than the search that framing /embed starts anyway.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.allowing = CORSMiddleware(
            app, allow_origins=["null"], allow_methods=["GET", "POST"], expose_headers=["Retry-After"]
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_embeds = (
            scope["type"] == "http"
            and Headers(scope=scope).get("origin") == "null"
            and (scope["path"] == "/api/v1/traces" or scope["path"].startswith("/static/"))
        )
        await (self.allowing if is_embeds else self.app)(scope, receive, send)
