"""Scripts and styles for a hall. A class shares one access point, so they are compressed, once."""

import asyncio
import gzip
import hashlib
import re
from functools import cache
from pathlib import Path

from tornado.web import HTTPError, RequestHandler
from voila.paths import collect_static_paths
from voila.utils import get_voila_labextensions_path

from qcog_widgets.widgets import frontend

from .. import kernel_free, shell, template
from ..links import media_type

ASSETS_AT, _OURS = kernel_free.assets({"transport.js": frontend.script("transport.js").encode()})


class Packed:
    """A response that is compressed once and sent many times."""

    def __init__(self, name: str, content: bytes) -> None:
        self.gzipped = gzip.compress(content, compresslevel=6, mtime=0)
        # An address that holds a hash changes when its file does.
        lasting = re.search(r"[./][0-9a-f]{12,}[./]", name)
        self.headers = {
            "Content-Type": re.sub("^(text/.*)", r"\1; charset=utf-8", media_type(name)),
            "Cache-Control": "max-age=31536000, immutable" if lasting else "no-cache",
            "Etag": f'W/"{hashlib.sha256(content).hexdigest()[:16]}"',
            "Vary": "Accept-Encoding",
        }

    def send(self, handler: RequestHandler) -> None:
        for name, value in self.headers.items():
            handler.set_header(name, value)
        if handler.check_etag_header():
            handler.set_status(304)
        elif "gzip" in handler.request.headers.get("Accept-Encoding", ""):
            handler.set_header("Content-Encoding", "gzip")
            handler.write(self.gzipped)
        else:
            handler.write(gzip.decompress(self.gzipped))


class Assets(RequestHandler):
    """Those of pages without a kernel, and of Voila's."""

    _packed: dict[str, asyncio.Future[Packed]] = {}

    async def get(self, address: str) -> None:
        if address not in self._packed:
            if not (source := _files().get(address)):
                raise HTTPError(404)
            content = source.read_bytes() if isinstance(source, Path) else source
            self._packed[address] = asyncio.create_task(asyncio.to_thread(Packed, address, content))
        (await self._packed[address]).send(self)


@cache
def _files() -> dict[str, bytes | Path]:
    folders = [("voila/static/", path) for path in collect_static_paths(["voila"], "base")]
    folders += [("voila/labextensions/", path) for path in get_voila_labextensions_path()]
    ours = {f"voila/render/{ASSETS_AT}{name}": content for name, content in _OURS.items()}
    return ours | {
        address + path.relative_to(folder).as_posix(): path
        for address, folder in reversed([*folders, (template.STATIC_URL, shell.STATIC)])
        for path in Path(folder).rglob("*.*")
        if path.is_file()
    }
