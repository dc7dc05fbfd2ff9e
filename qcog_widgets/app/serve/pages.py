"""The pages of `serve`. Each lesson runs once; only one that needs a kernel then gets one."""

import asyncio
import json
import logging
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

from nbconvert.filters import strip_ansi
from tornado.iostream import StreamClosedError
from tornado.web import HTTPError, StaticFileHandler
from voila.tornado.handler import TornadoVoilaHandler

from qcog_widgets.room.ballot import Ballot
from qcog_widgets.room.vote import take_ballots

from .. import kernel_free
from ..course import CourseError, Lesson, lessons, saved_at
from ..execution import execute
from ..links import media_type
from .assets import ASSETS_AT, Packed
from .capacity import Capacity
from .problems import ErrorPage, Problem

_log = logging.getLogger(__name__)


@dataclass
class Prepared:
    """`html` is None if the page needs a kernel. It holds until one of its `sources` is saved."""

    html: Packed | None
    files: dict[str, Path]
    course: list[Lesson]
    sources: dict[Path, int | None]
    ballots: dict[str, Ballot]


class Edition:
    """A folder's lessons, each run when it is first asked for."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._prepared: dict[str, asyncio.Task[Prepared]] = {}
        self._running = asyncio.Semaphore(2)

    async def page(self, name: str) -> Prepared:
        """By the notebook's file name."""
        course = lessons(self.folder)
        lesson = next((one for one in course if one.path.name == name), None)
        if lesson is None:
            raise HTTPError(404)
        task = self._prepared.get(name)
        if task is None or (task.done() and (task.exception() or _stale(task.result(), course))):
            task = self._prepared[name] = asyncio.create_task(self._prepare(lesson, course))
        return await task

    async def ballots(self, name: str) -> dict[str, Ballot]:
        """The votes that this notebook declares, by id."""
        with suppress(CourseError, HTTPError):
            return (await self.page(name)).ballots
        return {}

    async def refers_to(self, name: str) -> bool:
        for lesson in lessons(self.folder):
            # After a restart, a reader may follow a link on a page that has not run here yet.
            with suppress(CourseError):
                likely = lesson.path.name in self._prepared or _mentions(lesson, Path(name).name)
                if likely and name in (await self.page(lesson.path.name)).files:
                    return True
        return False

    async def _prepare(self, lesson: Lesson, course: list[Lesson]) -> Prepared:
        sources = {lesson.path: saved_at(lesson.path)}
        async with self._running:
            run = await execute(lesson)
        ballots = take_ballots(run.widgets)
        page = await asyncio.to_thread(kernel_free.Page, run, ".ipynb", ASSETS_AT)
        needs_kernel = await asyncio.to_thread(page.needs_kernel)
        html = None if needs_kernel else await asyncio.to_thread(Packed, "page.html", page.html)
        for cell, error in run.failures:
            _log.error(
                "Code cell %d of %s failed. %s", cell, lesson.path.name, strip_ansi(str(error))
            )
        for address in page.links.dead:
            _log.error("Dead link in %s: %s", lesson.path.name, address)
        watched = [*run.files, *page.links.dead.values()] + [self.folder] * bool(run.failures)
        sources = {path: saved_at(path) for path in watched} | sources
        return Prepared(html, page.links.files, course, sources, ballots)


def _stale(page: Prepared, course: list[Lesson]) -> bool:
    return page.course != course or any(saved_at(one) != at for one, at in page.sources.items())


def _mentions(lesson: Lesson, name: str) -> bool:
    text = lesson.path.read_text(encoding="utf-8", errors="replace")
    return any(spelling in text for spelling in (name, quote(name), json.dumps(name)[1:-1]))


class LessonPage(ErrorPage, TornadoVoilaHandler):
    def initialize(self, edition: Edition, capacity: Capacity, **options: Any) -> None:
        TornadoVoilaHandler.initialize(self, **options)
        self.edition, self.capacity = edition, capacity

    async def get(self, name: str) -> None:
        self.capacity.admit_reader()
        try:
            page = await self.edition.page(name)
        except CourseError as error:
            _log.error("%s", error)
            raise Problem(500, "This page could not be shown", str(error)) from error
        if page.html:
            return page.html.send(self)
        parts = self.get_generator(name)
        # Voila has started the kernel by the time that it yields anything.
        kernel_id, text = await self.capacity.start_kernel(lambda: anext(parts))
        try:
            self.set_header("X-Accel-Buffering", "no")
            await self._send(text)
            async for part in parts:
                await self._send(part)
        except StreamClosedError:
            await self.capacity.stop_kernel(kernel_id)
        finally:
            self.capacity.loading.discard(kernel_id)

    async def _send(self, html: str) -> None:
        self.write(html)
        await self.flush()


class LinkedFile(ErrorPage, StaticFileHandler):
    """A file of the course's folder, only if a page refers to it."""

    def initialize(self, edition: Edition) -> None:  # type: ignore[override]
        StaticFileHandler.initialize(self, str(edition.folder))
        self.edition = edition

    async def get(self, path: str, include_body: bool = True) -> None:
        exists = os.path.isfile(self.edition.folder / path)  # noqa: PTH113
        if not (exists and await self.edition.refers_to(path)):
            raise HTTPError(404)
        await super().get(path, include_body)

    def get_content_type(self) -> str:
        return media_type(self.path)

    def compute_etag(self) -> None:
        """Tornado's is remembered for good, although the instructor may save the file again."""

    def set_extra_headers(self, path: str) -> None:
        self.set_header("Cache-Control", "no-cache")
