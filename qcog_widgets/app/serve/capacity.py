"""How many readers and kernels `serve` can hold, so that it refuses before it fails."""

import asyncio
import sys
from collections.abc import Awaitable, Callable, Iterator
from datetime import UTC, datetime, timedelta
from typing import Any

from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream
from tornado.web import HTTPError, OutputTransform

# A kernel whose page has been away this long goes to someone who needs it.
KEPT_WHEN_FULL = timedelta(seconds=30)
# The server's own, and those of two lessons on their first run.
_OWN_SOCKETS = 80
_SOCKETS_OF_A_KERNEL = 12 if sys.platform == "win32" else 36
# For the scripts and pictures of pages that have been let in.
_HEADROOM = 40
_FULL = b"HTTP/1.1 503 Full\r\nRefresh: 15\r\nContent-Length: 18\r\n\r\nThe class is full."


def socket_limit() -> int:
    """The most that this process may have open, after asking for more."""
    if sys.platform == "win32":
        # ZeroMQ needs the selector loop, which dies past this.
        return 512
    import resource

    # macOS allows 256 by default.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 10_000 if hard == resource.RLIM_INFINITY else min(10_000, hard)
    if 0 <= soft < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    return max(soft, wanted)


class Capacity:
    def __init__(self, kernels: AsyncMappingKernelManager, max_kernels: int) -> None:
        self.kernels, self.max_kernels = kernels, max_kernels
        self.sockets = socket_limit()
        self.streams: set[IOStream] = set()
        self.loading: set[str] = set()
        self._starting = asyncio.Lock()

    def spare_sockets(self) -> int:
        self.streams = {stream for stream in self.streams if not stream.closed()}
        kernels = _SOCKETS_OF_A_KERNEL * len(self.kernels)
        return self.sockets - _OWN_SOCKETS - kernels - len(self.streams)

    def admit_reader(self, further_sockets: int = 0) -> None:
        if self.spare_sockets() < _HEADROOM + further_sockets:
            raise HTTPError(503)

    async def start_kernel(self, start: Callable[[], Awaitable[str]]) -> tuple[str, str]:
        """Make room for `start` to start one kernel. Gives its id, and what `start` gave."""
        async with self._starting:
            if len(self._running()) >= self.max_kernels:
                await self.stop_kernel(next(self._abandoned(), ""))
            if len(self._running()) >= self.max_kernels:
                raise HTTPError(503)
            self.admit_reader(_SOCKETS_OF_A_KERNEL)
            before = self.kernels.list_kernel_ids()
            result = await start()
            [kernel_id] = self._running().keys() - before
            self.loading.add(kernel_id)
            return kernel_id, result

    async def stop_kernel(self, kernel_id: str) -> None:
        if kernel_id in self._running():
            await self.kernels.shutdown_kernel(kernel_id, now=True)

    def _running(self) -> dict[str, Any]:
        kernels = {one: self.kernels.get_kernel(one) for one in self.kernels.list_kernel_ids()}
        return {one: kernel for one, kernel in kernels.items() if not kernel.shutting_down}

    def _abandoned(self) -> Iterator[str]:
        for kernel_id, kernel in self._running().items():
            used = kernel_id in self.loading or self.kernels.kernel_model(kernel_id)["connections"]
            if not used and datetime.now(UTC) - kernel.last_activity > KEPT_WHEN_FULL:
                yield kernel_id


class CloseAfterReply(OutputTransform):
    """A browser would otherwise hold six idle sockets beside its one websocket."""

    def transform_first_chunk(self, status: int, headers: Any, chunk: bytes, _last: bool) -> Any:
        headers.setdefault("Connection", "close")
        return status, headers, chunk


class LimitedServer(HTTPServer):
    capacity: Capacity

    def handle_stream(self, stream: IOStream, address: Any) -> None:
        if self.capacity.spare_sockets() > 0:
            self.capacity.streams.add(stream)
            super().handle_stream(stream, address)
        else:
            stream.write(_FULL)
            stream.close()
