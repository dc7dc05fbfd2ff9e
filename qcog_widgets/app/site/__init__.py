"""`qcog-widgets site`: the course as plain files, with its Python running in the browser."""

import argparse
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from os import PathLike
from pathlib import Path
from urllib.parse import urlsplit

from platformdirs import user_cache_path

from ..cli import add_notebooks_argument, full_path
from ..links import media_type


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", type=full_path, metavar="DIR", help="a new or empty folder, or an earlier build"
    )
    parser.add_argument(
        "--app-url",
        type=_web_address,
        metavar="URL",
        help="where readers can run the full app, for the parts that need it",
    )
    add_notebooks_argument(parser)
    parser.add_argument(
        "--preview", action="store_true", help="then serve it to this computer, until Ctrl-C"
    )
    parser.add_argument(
        "--cache",
        type=full_path,
        default=user_cache_path("qcog-widgets"),
        metavar="DIR",
        help="where Pyodide and numpy are kept between builds (default: %(default)s)",
    )


def run(args: argparse.Namespace) -> int:
    from .build import build

    build(folder := args.folder, args.notebooks, args.cache, args.app_url)
    print(f"The site is in {folder}. Copy it to any web host, or look at it first with --preview.")
    if args.preview:
        with preview_server(folder) as server:
            print(f"It is at http://127.0.0.1:{server.server_port}/ until Ctrl-C.", flush=True)
            server.serve_forever()
    return 0


def preview_server(folder: Path) -> ThreadingHTTPServer:
    """`python -m http.server` would take its media types from Windows' registry."""

    class Files(SimpleHTTPRequestHandler):
        def guess_type(self, path: str | PathLike[str]) -> str:
            return media_type(str(path))

    return ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=str(folder)))


def _web_address(text: str) -> str:
    parts = urlsplit(text)
    if parts.scheme not in ("http", "https") or not parts.netloc:
        raise argparse.ArgumentTypeError(f"{text!r} does not start with https:// or http://")
    return text
