"""Passes frames between pages and kernels unread: the server's part of `widgets/line.py`.

It is also a Jupyter server extension, which installing the package turns on.
"""

import os
import re
import secrets
from contextlib import suppress
from typing import Any

from jupyter_core.utils import ensure_async
from jupyter_server.auth.decorator import ws_authenticated
from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.base.websocket import WebSocketMixin
from jupyter_server.serverapp import ServerApp
from tornado.escape import utf8
from tornado.iostream import IOStream, StreamClosedError
from tornado.netutil import bind_sockets
from tornado.tcpserver import TCPServer
from tornado.web import HTTPError
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from qcog_widgets.widgets import RELAY_VARIABLE


class Relay(TCPServer):
    """Listens on loopback for the kernels that this process starts from now on."""

    def __init__(self) -> None:
        super().__init__()
        self.kernels: dict[str, IOStream] = {}
        self.pages: dict[str, set[WebSocketHandler]] = {}
        self._password = secrets.token_hex(16)
        sockets = bind_sockets(0, "127.0.0.1")
        self.add_sockets(sockets)
        os.environ[RELAY_VARIABLE] = f"{sockets[0].getsockname()[1]} {self._password}"

    def route(self, base_url: str) -> Any:
        return (rf"{re.escape(base_url)}api/qcog-line/(\w+)", _PageEnd, {"relay": self})

    async def handle_stream(self, stream: IOStream, address: Any) -> None:
        with suppress(StreamClosedError):
            password, _, name = (await stream.read_until(b"\n", max_bytes=200)).partition(b" ")
            if secrets.compare_digest(password, self._password.encode()):
                await self._pass_replies(name.decode().strip(), stream)
        stream.close()

    async def _pass_replies(self, process: str, kernel: IOStream) -> None:
        kernel.set_nodelay(True)
        self.kernels[process], pages = kernel, self.pages.setdefault(process, set())
        try:
            while True:
                reply = await kernel.read_until(b"\n")
                for page in list(pages):
                    with suppress(WebSocketClosedError):
                        page.write_message(reply)
        finally:
            del self.kernels[process]
            for page in self.pages.pop(process):
                page.close()


class _PageEnd(WebSocketMixin, WebSocketHandler, JupyterHandler):
    """Open to those who may use the kernel itself."""

    def initialize(self, relay: Relay) -> None:
        self.relay = relay

    def set_default_headers(self) -> None:
        """Jupyter's headers are for pages."""

    def get_compression_options(self) -> Any:
        return self.settings.get("websocket_compression_options")

    @ws_authenticated
    async def get(self, process: str) -> None:
        may_run = self.authorizer.is_authorized(self, self.current_user, "execute", "kernels")
        if not await ensure_async(may_run):
            raise HTTPError(403)
        if process not in self.relay.kernels:
            raise HTTPError(404)
        self._kernel, self._pages = self.relay.kernels[process], self.relay.pages[process]
        await super().get()

    def open(self) -> None:
        super().open()
        self.set_nodelay(True)
        self._pages.add(self)

    async def on_message(self, message: str | bytes) -> None:
        try:
            await self._kernel.write(utf8(message) + b"\n")
        except StreamClosedError:
            self.close()

    def on_close(self) -> None:
        self._pages.discard(self)


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: ServerApp) -> None:
    server.web_app.add_handlers(".*$", [Relay().route(server.base_url)])
