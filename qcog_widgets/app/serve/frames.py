"""Answers a hall's explorers, with no kernel and no settings kept for any reader."""

import asyncio
import itertools
import json
from contextlib import suppress
from functools import lru_cache
from operator import attrgetter
from typing import Any

from tornado.websocket import WebSocketClosedError

from qcog_widgets.interaction.session import answer, envelope

from ..kernel_free import packaged
from .pdfs import PdfProcess
from .sockets import BAD_REQUEST, JsonSocket, Message

# Far more than the views of any page.
MOST_WAITING = 200


class Turns:
    """Answers one reader in each pass of the event loop, so that newcomers are heard in between.

    The one whose last turn is longest ago goes first, so those who drag share what the rest leave.
    """

    def __init__(self) -> None:
        self._readers: list[FrameSocket] = []
        self._clock = itertools.count(1)

    def join(self, reader: "FrameSocket") -> None:
        if not self._readers:
            asyncio.get_running_loop().call_soon(self._deal)
        self._readers.append(reader)

    def _deal(self) -> None:
        reader = min(self._readers, key=attrgetter("last_turn"))
        self._readers.remove(reader)
        if self._readers:
            asyncio.get_running_loop().call_soon(self._deal)
        reader.last_turn = next(self._clock)
        reader.answer_one()


class FrameSocket(JsonSocket):
    """One page's requests. Of each view's, only the newest waits, and one reply is out at a time.

    So a reader who sends too fast, or does not read, costs a fixed amount of memory.
    """

    max_message_size = 16_384

    def initialize(self, turns: Turns, pdfs: PdfProcess) -> None:
        self.turns, self.pdfs = turns, pdfs
        self.last_turn, self._answering = 0, False
        self._waiting: dict[str, Message] = {}
        self._waiting_pdfs: set[asyncio.Task[None]] = set()
        self._one_pdf = asyncio.Lock()

    def get_compression_options(self) -> dict[str, Any] | None:
        return self.settings["websocket_compression_options"]

    def take(self, request: Message) -> None:
        if len(self._waiting) + len(self._waiting_pdfs) >= MOST_WAITING:
            self.close(BAD_REQUEST, "Too many requests are waiting.")
        elif request.get("format") == "pdf":
            self._waiting_pdfs.add(task := asyncio.create_task(self._send_pdf(request)))
            task.add_done_callback(self._waiting_pdfs.remove)
        else:
            self._waiting[str([request.get(name) for name in ("view", "kind", "format")])] = request
            if not self._answering:
                self._ask_for_a_turn()

    def answer_one(self) -> None:
        request = self._waiting.pop(next(iter(self._waiting)))
        reply = _remembered(json.dumps(request | {"id": None, "view": None}))
        self.send(reply | envelope(request), then=self._ask_for_a_turn)

    def on_close(self) -> None:
        for task in self._waiting_pdfs:
            task.cancel()

    def _ask_for_a_turn(self) -> None:
        self._answering = bool(self._waiting)
        if self._answering:
            self.turns.join(self)

    async def _send_pdf(self, request: Message) -> None:
        async with self._one_pdf:
            with suppress(WebSocketClosedError):
                await self.write_message(await self.pdfs.reply(request))


# A class opens a lesson together, and presses the same presets.
@lru_cache(maxsize=256)
def _remembered(request: str) -> Message:
    return answer(packaged(), json.loads(request))
