"""Only this launch's own page may use the studio: no other site, and no other user."""

import secrets
from collections.abc import Awaitable, Callable

from fastapi import Request, Response
from fastapi.responses import JSONResponse

MAX_UPLOAD_BYTES = 10_000_000
MAX_FORM_BYTES = 1_000_000

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'",
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
STALE = (
    "This page is from an earlier start of the studio. Reload it, or use the newest page that the "
    "studio opened. Your work is kept."
)


def refusal(status: int, message: str) -> JSONResponse:
    return JSONResponse({"message": message}, status)


class Guard:
    """The token comes in a header. A cookie would go to every other program on this host too."""

    def __init__(self, token: str) -> None:
        self._expected = f"Bearer {token}".encode()

    async def __call__(
        self, request: Request, proceed: Callable[[Request], Awaitable[Response]]
    ) -> Response:
        response = self._refused(request) or await proceed(request)
        response.headers.update(HEADERS)
        return response

    def _refused(self, request: Request) -> Response | None:
        host, port = request.headers.get("host"), request.scope["server"][1]
        own = f"http://{host}"
        if host not in (f"127.0.0.1:{port}", f"localhost:{port}"):
            return refusal(403, "The studio answers only at its own address on this computer.")
        if request.headers.get("origin", own) != own:
            return refusal(403, "The studio answers only its own page.")
        path = request.scope["path"]
        if path == "/" or path.startswith("/static/"):  # the same for everyone, and hold no data
            return None
        given = request.headers.get("authorization", "").encode()
        return None if secrets.compare_digest(given, self._expected) else refusal(401, STALE)
