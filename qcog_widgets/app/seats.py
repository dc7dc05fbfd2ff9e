"""One kernel for each open lesson: capped, started ahead of need, and taken back when left."""

import asyncio
import os
import time
from pathlib import Path

from jupyter_core.utils import ensure_async
from jupyter_server.services.kernels.kernelmanager import MappingKernelManager
from tornado.web import HTTPError

KERNEL_ARGUMENTS = [
    # A class's kernels would otherwise queue for one history database.
    "--HistoryManager.enabled=False",
    # By default a kernel grows with every heartbeat, until it remembers 65,536 signatures.
    "--Session.digest_history_size=1024",
    # What every lesson needs, so that a spare kernel has it loaded already.
    "--IPKernelApp.exec_lines=__import__('qcog_widgets.widgets.explorer') and None",
    # A full garbage collection would otherwise walk every imported module in mid-drag.
    "--IPKernelApp.exec_lines=__import__('gc').freeze()",
]
# The matrices are tiny, and a thread per core in every kernel only costs memory.
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


class Full(HTTPError):
    def __init__(self) -> None:
        super().__init__(503, "Every seat is taken.")


class Seats:
    """A page keeps its kernel for as long as it is connected, however long the lecturer talks.

    Without a connection it keeps it for `KEPT` seconds, enough for an outage, or for only
    `KEPT_WHEN_FULL` if someone else needs the seat.
    """

    KEPT = 600.0
    KEPT_WHEN_FULL = 30.0
    # How long a browser may need the processor after its lesson has run.
    SETTLING = 0.5

    def __init__(
        self, kernels: MappingKernelManager, folder: Path, limit: int, *, spare: bool
    ) -> None:
        self.kernels = kernels
        self._folder = folder
        self._limit = limit
        self._keeps_spare = spare
        self._spare: str | None = None
        self._last_seen: dict[str, float] = {}
        self._loading: set[str] = set()
        self._quiet_from = 0.0
        self._lock = asyncio.Lock()

    async def take(self) -> str:
        """The id of a kernel that nobody has used. Follow with `loaded` or `release`."""
        if self._full():
            # On a reload, word that the old page has left may be just behind this request.
            await asyncio.sleep(0.5)
        async with self._lock:
            if self._full():
                absent = self._absent(self.KEPT_WHEN_FULL)
                if not absent:
                    raise Full
                await self.release(absent[0])
            kernel_id = await self._take_spare() or await self._start()
            self._last_seen[kernel_id] = time.monotonic()
            self._loading.add(kernel_id)
            return kernel_id

    def loaded(self, kernel_id: str) -> None:
        """The lesson has run, and its page is expected to connect."""
        self._loading.discard(kernel_id)
        self._last_seen[kernel_id] = time.monotonic()
        self._quiet_from = time.monotonic() + self.SETTLING

    def given_up(self, kernel_id: str) -> bool:
        """Whether the kernel has been told to stop, as it is when its page is left."""
        return kernel_id not in self.kernels or self.kernels.get_kernel(kernel_id).shutting_down

    async def release(self, kernel_id: str) -> None:
        self._loading.discard(kernel_id)
        self._last_seen.pop(kernel_id, None)
        if not self.given_up(kernel_id):
            await ensure_async(self.kernels.shutdown_kernel(kernel_id, now=True))

    async def tidy(self) -> None:
        """Clear away dead and abandoned kernels, and replace the spare. Call this often."""
        async with self._lock:
            self._note_connections()
            abandoned = self._absent(self.KEPT)
            for kernel_id in list(self._last_seen):
                if kernel_id in abandoned or not await self._alive(kernel_id):
                    await self.release(kernel_id)
            # A new spare waits its turn, so as not to slow a page that is starting.
            quiet = not self._loading and time.monotonic() >= self._quiet_from
            if self._keeps_spare and not self._spare and quiet and not self._full():
                try:
                    self._spare = await self._start()
                except Exception:
                    self.kernels.log.exception("No spare kernel could be started")
                    self._keeps_spare = False

    async def close(self) -> None:
        """Stop every kernel, and start no more."""
        async with self._lock:
            self._limit = 0
            self._last_seen.clear()
            await ensure_async(self.kernels.shutdown_all(now=True))

    async def _start(self) -> str:
        return await self.kernels.start_kernel(
            cwd=str(self._folder), env=ONE_THREAD | os.environ, extra_arguments=KERNEL_ARGUMENTS
        )

    async def _take_spare(self) -> str | None:
        spare, self._spare = self._spare, None
        if spare and not await self._alive(spare):
            await self.release(spare)
            return None
        return spare

    async def _alive(self, kernel_id: str) -> bool:
        if self.given_up(kernel_id):
            return False
        return await ensure_async(self.kernels.get_kernel(kernel_id).is_alive())

    def _full(self) -> bool:
        self._note_connections()
        return len(self._last_seen) >= self._limit

    def _note_connections(self) -> None:
        for kernel_id in list(self._last_seen):
            if self.given_up(kernel_id):
                del self._last_seen[kernel_id]
            elif kernel_id in self._loading or self.kernels.kernel_model(kernel_id)["connections"]:
                self._last_seen[kernel_id] = time.monotonic()

    def _absent(self, seconds: float) -> list[str]:
        """Kernels without a page for this long, the longest first."""
        since = time.monotonic() - seconds
        absent = [kernel_id for kernel_id, seen in self._last_seen.items() if seen < since]
        return sorted(absent, key=self._last_seen.__getitem__)
