"""Answers a hall's explorers, with no kernel and no settings kept for any reader."""

import asyncio
import itertools
import json
from contextlib import suppress
from functools import lru_cache
from typing import Any

from tornado.websocket import WebSocketClosedError

from qcog_widgets.interaction.session import envelope

from .drawing import FAILED, DrawingProcesses, joined
from .sockets import BAD_REQUEST, JsonSocket, Message

# Far more than the views of any page.
MOST_WAITING = 200
PROCESSES = 2
# matplotlib keeps about 150 kB of every PDF, so a process ends after this many.
PDFS_IN_A_LIFE = 100


class Frames:
    """What draws for all of a server's readers."""

    def __init__(self) -> None:
        # A request waits behind each one being drawn, so that no process idles in between.
        self.turns = Turns(at_once=2 * PROCESSES)
        self.pdfs = DrawingProcesses(1, PDFS_IN_A_LIFE, niceness=10)
        processes = DrawingProcesses(PROCESSES)
        # Start them now, or the first reader would wait for that.
        for _ in range(PROCESSES):
            processes.reply("{}")
        # A class opens a lesson together, and presses the same presets.
        self._remembered = lru_cache(maxsize=256)(processes.reply)

    async def reply(self, request: str) -> str:
        if (reply := await self._remembered(request)) is FAILED:
            self._remembered.cache_clear()
        return reply


class Turns:
    """Answers a few readers at once. The one whose last turn is longest ago goes next.

    So those who drag share what the rest leave.
    """

    def __init__(self, at_once: int) -> None:
        self._readers: asyncio.PriorityQueue[tuple[int, int, FrameSocket]] = asyncio.PriorityQueue()
        self._clock = itertools.count(1)
        self._dealers = [asyncio.create_task(self._deal()) for _ in range(at_once)]

    def join(self, reader: "FrameSocket") -> None:
        self._readers.put_nowait((reader.last_turn, next(self._clock), reader))

    async def _deal(self) -> None:
        while True:
            *_, reader = await self._readers.get()
            reader.last_turn = next(self._clock)
            await reader.answer_one()
            # A remembered reply waits for nothing, and newcomers must be heard in between.
            await asyncio.sleep(0)


class FrameSocket(JsonSocket):
    """One page's requests. Of each view's, only the newest waits, and one reply is out at a time.

    So a reader who sends too fast, or does not read, costs a fixed amount of memory.
    """

    max_message_size = 16_384

    def initialize(self, frames: Frames) -> None:
        self.frames = frames
        self.last_turn, self._answering = 0, False
        self._waiting: dict[str, tuple[str, str]] = {}
        self._waiting_pdfs: set[asyncio.Task[None]] = set()
        self._one_pdf = asyncio.Lock()

    def get_compression_options(self) -> dict[str, Any] | None:
        return self.settings["websocket_compression_options"]

    def take(self, request: Message) -> None:
        # The same for everyone who asks for the same picture.
        wanted = json.dumps(request | {"id": None, "view": None})
        address = json.dumps(envelope(request))
        if len(self._waiting) + len(self._waiting_pdfs) >= MOST_WAITING:
            self.close(BAD_REQUEST, "Too many requests are waiting.")
        elif request.get("format") == "pdf":
            task = asyncio.create_task(self._send_pdf(wanted, address))
            self._waiting_pdfs.add(task)
            task.add_done_callback(self._waiting_pdfs.remove)
        else:
            view = str([request.get(name) for name in ("view", "kind", "format")])
            self._waiting[view] = wanted, address
            if not self._answering:
                self._ask_for_a_turn()

    async def answer_one(self) -> None:
        wanted, address = self._waiting.pop(next(iter(self._waiting)))
        self.send(joined(address, await self.frames.reply(wanted)), then=self._ask_for_a_turn)

    def on_close(self) -> None:
        for task in self._waiting_pdfs:
            task.cancel()

    def _ask_for_a_turn(self) -> None:
        self._answering = bool(self._waiting)
        if self._answering:
            self.frames.turns.join(self)

    async def _send_pdf(self, wanted: str, address: str) -> None:
        async with self._one_pdf:
            with suppress(WebSocketClosedError):
                await self.write_message(joined(address, await self.frames.pdfs.reply(wanted)))
