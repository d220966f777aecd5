"""One launch of the studio: a loopback socket, and a token that lasts as long as it does."""

import secrets
import socket
from contextlib import suppress

import uvicorn

from ecscript.errors import InputError
from ecscript.studio.app import create_app
from ecscript.studio.workshop import Workshop

HOST = "127.0.0.1"
# The same one each time, so that a bookmark finds the page again.
USUAL_PORT = 8737


class Server:
    """It listens as soon as it is made, so `url` may be opened before `run` is called."""

    def __init__(self, workshop: Workshop, port: int | None = None) -> None:
        self._workshop, self._socket = workshop, _listening(port)
        self.token = secrets.token_urlsafe(32)
        self.origin = f"http://{HOST}:{self._socket.getsockname()[1]}"
        self.url = f"{self.origin}/?token={self.token}"
        config = uvicorn.Config(
            create_app(workshop, self.token),
            log_level="warning",  # the access log would hold the token and the runs' names
            proxy_headers=False,
            ws="none",
            timeout_graceful_shutdown=2,
        )
        self._uvicorn = uvicorn.Server(config)

    def run(self) -> None:
        """Until Ctrl-C or `stop`. Work in progress is stopped, and can be continued later."""
        try:
            with self._socket, suppress(KeyboardInterrupt):
                self._uvicorn.run([self._socket])
        finally:
            self._workshop.jobs.stop_all()

    def stop(self) -> None:
        self._uvicorn.should_exit = True


def _listening(port: int | None) -> socket.socket:
    try:
        return socket.create_server((HOST, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listening(0)
        raise InputError(f"Port {port} is taken or not allowed. Choose another.") from error
