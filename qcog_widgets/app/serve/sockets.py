"""The server's end of line.js: a websocket whose every message is a JSON object."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from tornado.websocket import WebSocketClosedError, WebSocketHandler

Message = dict[str, Any]
# Close codes. A page does not come back after REFUSED.
REFUSED, BAD_REQUEST, BUSY = 4403, 1008, 1013


class JsonSocket(WebSocketHandler):
    # Pages ping too, but not while they sleep; this finds those that have gone.
    ping_interval = 45

    def open(self) -> None:
        self.set_nodelay(True)

    def on_message(self, text: str | bytes) -> Awaitable[None] | None:
        try:
            request = json.loads(text)
        except (ValueError, RecursionError):
            request = None
        if not isinstance(request, dict):
            self.close(BAD_REQUEST, "A request is a JSON object.")
            return None
        # With nothing to wait for, Tornado would read on for as long as this one socket had more.
        return self.take(request) or asyncio.sleep(0)

    def take(self, request: Message) -> Awaitable[None] | None:
        """An empty request asks whether the line is alive, and any reply will do."""
        raise NotImplementedError

    def send(self, message: Message | str, then: Callable[[], object] = lambda: None) -> None:
        """`then` is called once the network has taken the message."""
        with suppress(WebSocketClosedError):
            self.write_message(message).add_done_callback(lambda sent: sent.exception() or then())
