"""`qcog-widgets serve`: the course as a web app."""

import argparse
import asyncio
import errno
import os
import socket
import threading
import webbrowser

from platformdirs import user_data_path
from tornado.netutil import bind_sockets

from ..cli import add_notebooks_argument, check_edition, full_path
from .access import Access

# Each kernel holds several sockets open, and ZeroMQ allows a process 1,023.
MOST_KERNELS = 100


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=int, default=8866, metavar="N", help="default: 8866; 0 picks a free one"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument(
        "--share",
        action="store_true",
        help="let anyone on the room's network in, and print the address and a QR code",
    )
    parser.add_argument(
        "--max-kernels",
        type=int,
        default=40,
        metavar="N",
        help=f"open pages that need a kernel, 100 MB each (default: 40; at most {MOST_KERNELS})",
    )
    add_notebooks_argument(parser)
    parser.add_argument(
        "--data",
        type=full_path,
        metavar="DIR",
        help="where the class's answers are kept (default: your folder for application data)",
    )
    parser.add_argument(
        "--public-url",
        metavar="URL",
        help="the address of a reverse proxy to this server, for phones to join at",
    )


def run(args: argparse.Namespace) -> int:
    if not 0 <= args.port <= 65535:
        raise ValueError(f"--port must be from 0 to 65535, not {args.port}.")
    if not 1 <= args.max_kernels <= MOST_KERNELS:
        raise ValueError(f"--max-kernels must be from 1 to {MOST_KERNELS}, not {args.max_kernels}.")
    check_edition(args.notebooks)
    sockets = _listen(args.port, args.share)
    data = args.data or user_data_path("qcog-widgets")
    access = Access(sockets[0].getsockname()[1], args.share, args.public_url, data)

    def announce() -> None:
        access.announce()
        if not args.no_browser:
            threading.Thread(target=webbrowser.open, args=[access.first_page], daemon=True).start()

    # Jupyter is slow to import, and a refusal should not wait for it.
    from qcog_widgets.room.store import STORAGE_ERRORS, Store

    from .server import serve

    try:
        if args.data:
            Store(data)
    except STORAGE_ERRORS as error:
        raise ValueError(f"Answers cannot be kept in {data}: {error}.") from None
    # ZeroMQ needs the selector loop, which is not Windows' default.
    loop = asyncio.SelectorEventLoop()
    loop.run_until_complete(serve(sockets, args.notebooks, args.max_kernels, access, announce))
    # Nothing is left to save, and Python's own exit would wait on sockets to dead kernels.
    os._exit(0)


def _listen(port: int, share: bool) -> list[socket.socket]:
    try:
        return bind_sockets(port, "0.0.0.0" if share else "localhost", backlog=1024)
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise ValueError(f"Cannot listen on port {port}: {error.strerror}.") from None
        raise ValueError(
            f"Port {port} is already in use. If the course is running in another terminal, "
            f"open http://localhost:{port}/. Otherwise choose another port with --port."
        ) from None
