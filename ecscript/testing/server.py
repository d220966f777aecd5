"""A loopback server that speaks OpenAI's and Anthropic's chat protocols, and improvises."""

import json
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from ecscript.llm.channel import CHARACTERS_PER_TOKEN
from ecscript.testing.improvise import improvise


@dataclass
class Exchange:
    """A request, and the answer that `intercept` may change before it is sent."""

    path: str
    headers: dict[str, str]
    body: dict[str, Any]
    question: str
    text: str
    finish_reason: str | None = None
    status: int = 200
    reply_headers: dict[str, str] = field(default_factory=dict)
    arrived: float = field(default_factory=time.monotonic)


class LoopbackServer(ThreadingHTTPServer):
    request_queue_size = 256

    def __init__(
        self, intercept: Callable[[Exchange], object], latency: tuple[float, float]
    ) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.intercept = intercept
        self.latency = latency
        self.exchanges: list[Exchange] = []
        self.url = f"http://127.0.0.1:{self.server_port}"


@contextmanager
def serving(
    intercept: Callable[[Exchange], object] = lambda _exchange: None,
    latency: tuple[float, float] = (0, 0),
) -> Iterator[LoopbackServer]:
    """`latency` is the seconds to the first token, and for each one after it."""
    with LoopbackServer(intercept, latency) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class _Handler(BaseHTTPRequestHandler):
    server: LoopbackServer

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        messages = body.get("messages", [])
        system = body.get("system") or (messages[0]["content"] if messages else "")
        question = messages[-1]["content"] if messages else ""
        headers = {name.lower(): value for name, value in self.headers.items()}
        text = improvise(system, question) if messages else ""
        exchange = Exchange(self.path, headers, body, question, text)
        self.server.exchanges.append(exchange)
        self.server.intercept(exchange)
        read, wrote = (len(t) // CHARACTERS_PER_TOKEN for t in (system + question, exchange.text))
        time.sleep(self.server.latency[0] + self.server.latency[1] * wrote)
        payload = json.dumps(_payload(exchange, read, wrote)).encode()
        with suppress(ConnectionError):  # the client may have been killed
            self.send_response(exchange.status)
            sent = {"Content-Type": "application/json", "Content-Length": str(len(payload))}
            for name, value in (sent | exchange.reply_headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(payload)

    def log_message(self, format: str, *args: Any) -> None:
        """Stay quiet."""


def _payload(exchange: Exchange, read: int, wrote: int) -> dict[str, Any]:
    if exchange.status != 200:
        return {"type": "error", "error": {"message": exchange.text, "type": exchange.text}}
    common = {"id": "reply", "model": exchange.body.get("model")}
    if exchange.path.endswith("/messages"):
        return common | {
            "type": "message",
            "role": "assistant",
            "content": [{"type": "text", "text": exchange.text}],
            "stop_reason": exchange.finish_reason or "end_turn",
            "usage": {"input_tokens": read, "output_tokens": wrote},
        }
    message = {"role": "assistant", "content": exchange.text}
    return common | {
        "object": "chat.completion",
        "created": 0,
        "choices": [
            {"index": 0, "message": message, "finish_reason": exchange.finish_reason or "stop"}
        ],
        "usage": {"prompt_tokens": read, "completion_tokens": wrote, "total_tokens": read + wrote},
    }
