"""The routes of `serve`, and its life from start to Ctrl-C."""

import asyncio
import gc
import json
import logging
import signal
import socket
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil
from jupyter_client.session import DELIM
from jupyter_server.services.kernels.handlers import KernelHandler
from jupyter_server.services.kernels.websocket import KernelWebsocketHandler
from tornado.web import Application, HTTPError, RedirectHandler
from voila.app import Voila
from voila.configuration import VoilaConfiguration
from voila.shutdown_kernel_handler import VoilaShutdownKernelHandler

from .. import kernel_free, template
from ..execution import OwnPython, kernel_config
from ..kernels import PromptConnection
from .access import Access
from .assets import ASSETS_AT, Assets
from .capacity import Capacity, CloseAfterReply, LimitedServer
from .frames import Frames, FrameSocket
from .pages import Edition, LessonPage, LinkedFile
from .problems import HOME, Refusal
from .room import room_routes

_KERNEL_ID = r"(?P<kernel_id>[\w-]+)"


class _SourceFilter(PromptConnection):
    """Keeps back the messages that can hold source code, paths or tracebacks."""

    def handle_outgoing_message(self, stream: str, outgoing_msg: list[Any]) -> None:
        header, _, _, content = outgoing_msg[outgoing_msg.index(DELIM) + 2 :][:4]
        kind = json.loads(header)["msg_type"]
        warning = kind == "stream" and json.loads(content)["name"] != "stdout"
        if kind not in ("error", "execute_input") and not warning:
            super().handle_outgoing_message(stream, outgoing_msg)


class _ReadersPython(OwnPython):
    # An Output widget keeps the traceback of an exception in its state, which readers are sent.
    arguments = [*OwnPython.arguments, "--InteractiveShell.xmode=Minimal"]


class _KernelSocket(KernelWebsocketHandler):
    async def get(self, kernel_id: str) -> None:
        # Pages from before a restart ask for kernels that are gone, and that is no fault.
        if kernel_id not in self.kernel_manager:
            raise HTTPError(404)
        await super().get(kernel_id)

    def on_close(self) -> None:
        if hasattr(self, "connection"):
            super().on_close()

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        self.finish()


async def serve(
    sockets: list[socket.socket],
    folder: Path,
    max_kernels: int,
    access: Access,
    announce: Callable[[], None],
) -> None:
    """Serve the notebooks in `folder` until a signal comes, then stop every kernel."""
    stop, shared = _stop_signal(), access.shared
    # Keep the address and its QR code on the lecturer's screen: log errors only.
    logging.getLogger("tornado").setLevel(logging.ERROR)
    with TemporaryDirectory(prefix="qcog-widgets-", ignore_cleanup_errors=True) as scratch:
        settings = _voila_settings(folder, scratch)
        capacity = Capacity(settings["kernel_manager"], max_kernels)
        # SVG shrinks several times over, which matters on a crowded access point.
        compression = {"compression_level": 1, "mem_level": 4}
        settings["websocket_compression_options"] = compression if shared else None
        application = Application(
            default_handler_class=Refusal,
            default_handler_args={"status_code": 403},
            log_function=lambda handler: None,
            **settings,
        )
        # Refusing other host names keeps web sites from reaching a private server.
        hosts = ".*" if shared else r"(localhost|127\.0\.0\.1|\[::1\])"
        application.add_handlers(hosts, _routes(folder, capacity, settings["voila"], access))
        if capacity.sockets < 4000:
            application.add_transform(CloseAfterReply)
        # No request has a body to speak of: uploads travel on a websocket.
        server = LimitedServer(application, max_body_size=65536, idle_connection_timeout=30)
        server.capacity = capacity
        server.add_sockets(sockets)
        kernel_free.packaged()
        # A full garbage collection would otherwise walk every imported module in mid-drag.
        gc.freeze()
        announce()
        await stop.wait()
        server.stop()
        _kill_kernels()


def _kill_kernels() -> None:
    """Asking them to leave could wait for ever on one that is starting or busy."""
    for child in psutil.Process().children():
        # The lecturer's browser may be a child too.
        with suppress(psutil.Error):
            if "ipykernel_launcher" in child.cmdline():
                child.kill()
                child.wait(5)


def _routes(folder: Path, capacity: Capacity, voila: Voila, access: Access) -> list[Any]:
    edition = Edition(folder)
    lesson = {"edition": edition, "capacity": capacity, **template.handler_options(voila.config)}
    static = f"render/{ASSETS_AT}|static/|labextensions/|templates/"
    return [
        (r"/(?:voila(?:/render)?/?)?", RedirectHandler, {"url": HOME, "permanent": False}),
        *room_routes(access, edition),
        (r"/voila/render/frames", FrameSocket, {"frames": Frames()}),
        (rf"/(voila/(?:{static}).+)", Assets),
        (r"/voila/render/([^/]+\.ipynb)", LessonPage, lesson),
        (r"/voila/render/(.+)", LinkedFile, {"edition": edition}),
        (rf"/api/kernels/{_KERNEL_ID}", KernelHandler),
        (rf"/api/kernels/{_KERNEL_ID}/channels", _KernelSocket),
        (rf"/voila/api/shutdown/{_KERNEL_ID}", VoilaShutdownKernelHandler),
        (r".*", Refusal, {"status_code": 404}),
    ]


def _voila_settings(folder: Path, scratch: str) -> dict[str, Any]:
    """Voila's settings, whose kernels accept widget messages only. No config file is read."""
    config = kernel_config(scratch)
    config.VoilaConfiguration.kernel_spec_manager_class = _ReadersPython
    # A kernel with a page connected is never culled, however long the lecturer talks.
    config.MappingKernelManager.update(cull_idle_timeout=600, cull_interval=60, cull_busy=True)
    # When a whole class arrives at once, a kernel may wait long for its turn to start.
    config.VoilaExecutor.startup_timeout = 300
    # Trust changes nothing here, so leave no record of it in the user's Jupyter folder.
    config.NotebookNotary.update(db_file=":memory:", secret=b"unused")
    app = Voila(
        config=config,
        connection_dir=scratch,
        root_dir=str(folder),
        kernel_websocket_connection_class=_SourceFilter,
        log_level=logging.ERROR,
    )
    app.voila_configuration = VoilaConfiguration(parent=app)
    return app.init_settings()


def _stop_signal() -> asyncio.Event:
    """Set by Ctrl-C, by `kill` and by closing the terminal."""
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop
