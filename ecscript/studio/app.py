"""The web application: the page's files, the routes behind their guards, and plain errors."""

import mimetypes
from collections.abc import Awaitable, Callable
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from ecscript.errors import InputError
from ecscript.studio import routes, wording
from ecscript.studio.guards import MAX_FORM_BYTES, Guard, refusal
from ecscript.studio.workshop import Workshop

STATIC = Path(__file__).parent / "static"


def create_app(workshop: Workshop, token: str) -> FastAPI:
    mimetypes.add_type("text/javascript", ".js")  # Windows may have it down as plain text
    app = FastAPI(
        openapi_url=None,
        max_body_size=MAX_FORM_BYTES,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        exception_handlers={RequestValidationError: _malformed, HTTPException: _refused},
    )
    app.state.workshop = workshop
    app.middleware("http")(_in_plain_words)
    app.middleware("http")(Guard(token))
    app.include_router(routes.router)
    app.mount("/static", StaticFiles(directory=STATIC))
    app.get("/")(lambda: FileResponse(STATIC / "index.html"))
    return app


async def _in_plain_words(
    request: Request, proceed: Callable[[Request], Awaitable[Response]]
) -> Response:
    try:
        return await proceed(request)
    except Exception as error:
        return JSONResponse(wording.problem(error), 400 if isinstance(error, InputError) else 500)


async def _malformed(_request: Request, error: RequestValidationError) -> Response:
    return refusal(400, wording.invalid(error.errors()[0]))


async def _refused(_request: Request, error: HTTPException) -> Response:
    return refusal(error.status_code, error.detail)
