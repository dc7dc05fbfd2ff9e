"""A hall of phones answers the Linda vote: in `serve`, and in oTree running the same task.

    python -m venv ../otree && ../otree/bin/pip install otree
    python -m benchmarks.room --otree "$PWD/../otree/bin/otree"

oTree pins old libraries, so it needs an environment of its own. It runs its production server on
SQLite, with the task as an ordinary form (its monitor is the lectern) and as a live page.
Phones fetch the page but no script or style, which spares oTree those requests.
"""

import argparse
import asyncio
import html
import json
import re
import secrets
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
from nbformat import v4, write
from tornado.httpclient import AsyncHTTPClient
from tornado.websocket import websocket_connect

from benchmarks import harness
from qcog_widgets.app.serve.capacity import socket_limit
from qcog_widgets.room.ready import LINDA

ARRIVING = 9.0  # seconds over which phones join


def fetch(url: str, body: str | None = None):
    method = "GET" if body is None else "POST"
    waits = {"connect_timeout": harness.PATIENCE, "request_timeout": harness.PATIENCE}
    return AsyncHTTPClient().fetch(url, method=method, body=body, max_redirects=9, **waits)


def connect(url: str):
    return websocket_connect(url.replace("http", "ws", 1), connect_timeout=harness.PATIENCE)


async def receive(socket) -> dict:
    return json.loads(await socket.read_message())


class Ours:
    """`join` gives a function that answers, and returns once the answer is acknowledged."""

    stored = "SELECT count(choices) FROM answers"

    def __init__(self, url: str) -> None:
        self.url = url

    async def open(self, phones: int) -> None:
        self.lectern = await connect(f"{self.url}/room/socket")
        vote = {"notebook": "index.ipynb", "vote": LINDA.id, "stage": "open"}
        await self.lectern.write_message(json.dumps(vote))
        await self.count()

    async def count(self) -> int:
        while "answers" not in (news := await receive(self.lectern)):
            pass
        return news["answers"]

    async def join(self):
        await fetch(f"{self.url}/join")
        socket, phone = await connect(f"{self.url}/join/socket"), {"phone": secrets.token_hex(16)}
        await socket.write_message(json.dumps(phone))
        reply = phone | {"round": (await receive(socket))["round"], "choices": [1]}

        async def answer() -> None:
            await socket.write_message(json.dumps(reply))
            assert (await receive(socket))["receipt"]["saved"]

        return answer


class OtreeForms:
    config = "forms"
    stored = "SELECT count(choice) FROM linda_player"

    def __init__(self, url: str) -> None:
        self.url, self.done = url, set()

    async def start_session(self, people: int) -> str:
        settings = {"session_config_name": self.config, "num_participants": people}
        session = json.loads((await fetch(f"{self.url}/api/sessions", json.dumps(settings))).body)
        self.link = session["session_wide_url"]
        return session["code"]

    async def open(self, phones: int) -> None:
        self.lectern = await connect(
            f"{self.url}/session_monitor/{await self.start_session(phones)}"
        )

    async def count(self) -> int:
        rows = (await receive(self.lectern))["rows"]
        self.done |= {row["code"] for row in rows if row["_current_page_name"] == "Thanks"}
        return len(self.done)

    async def join(self):
        page = (await fetch(self.link)).effective_url

        async def answer() -> None:
            assert "Thanks" in (await fetch(page, "choice=1")).effective_url

        return answer


class OtreeLive(OtreeForms):
    config = "live"

    async def enter(self):
        page = (await fetch(self.link)).body.decode()
        return await connect(self.url + html.unescape(re.search(r"/live\?[^\"']+", page)[0]))

    async def open(self, phones: int) -> None:
        await self.start_session(phones + 1)
        self.lectern = await self.enter()

    async def count(self) -> int:
        return (await receive(self.lectern))["live_method_payload"]

    async def join(self):
        socket = await self.enter()

        async def answer() -> None:
            await socket.write_message("1")
            assert (await receive(socket))["otree_success"]

        return answer


async def vote(system, phones: int, at_once: bool) -> tuple[float, float, np.ndarray]:
    """The seconds from the first phone, and from the first answer, to the last at the lectern, and
    each answer's delay. The lectern sees only a count, so the nth acknowledged is its nth."""
    AsyncHTTPClient.configure(None, max_clients=phones)
    await system.open(phones)
    sent, seen = [], []

    async def watch() -> None:
        while len(seen) < phones:
            count = await system.count()
            seen.extend([time.perf_counter()] * (count - len(seen)))

    async def phone(number: int, answer=None):
        if answer is None:
            await asyncio.sleep(number * ARRIVING / phones)
            answer = await system.join()
        start = time.perf_counter()
        await answer()
        sent.append(start)
        return answer

    watching = asyncio.create_task(watch())
    joined = [await system.join() if at_once else None for _ in range(phones)]
    start = time.perf_counter()
    answers = await asyncio.gather(*map(phone, range(phones), joined))
    await asyncio.wait_for(watching, harness.PATIENCE)
    # One phone in ten sends its answer again, which must change nothing.
    await asyncio.gather(*(answer() for answer in answers[::10]))
    return seen[-1] - start, seen[-1] - min(sent), np.subtract(seen, sent)


@contextmanager
def our_server(folder: Path) -> Iterator[tuple[str, Path]]:
    cell = v4.new_code_cell("from qcog_widgets.room import Vote\nVote('linda')")
    write(v4.new_notebook(cells=[cell]), folder / "index.ipynb")
    with harness.course_app(f"--notebooks={folder}", f"--data={folder / 'data'}") as url:
        yield url, folder / "data/votes.sqlite"


@contextmanager
def otree_server(folder: Path, otree: str) -> Iterator[tuple[str, Path]]:
    shutil.copytree(Path(__file__).with_name("otree_linda"), folder, dirs_exist_ok=True)
    (folder / "_static").mkdir()
    port = harness.free_port()
    command = [otree, "prodserver1of2", f"{harness.HOST}:{port}"]
    # The command would also start a worker for page timeouts, which this task has none of.
    (stand_in := folder / "otree").write_text("#!/bin/sh\n")
    stand_in.chmod(0o755)
    with harness.running(command, port, folder, OTREE_PRODUCTION="1", PATH=str(folder)):
        yield f"http://{harness.HOST}:{port}", folder / "db.sqlite3"


def measure(kind, server, phones: int, at_once: bool) -> tuple[float, float, np.ndarray, int]:
    with tempfile.TemporaryDirectory() as scratch, server(Path(scratch)) as (url, database):
        timings = asyncio.run(vote(kind(url), phones, at_once))
        with closing(sqlite3.connect(database)) as stored:
            return *timings, stored.execute(kind.stored).fetchone()[0]


def row(name: str, kind, server, phones: int) -> list[object]:
    whole, _, delays, stored = measure(kind, server, phones, at_once=False)
    _, burst, burst_delays, burst_stored = measure(kind, server, phones, at_once=True)
    slow, burst_slow = (1000 * float(np.percentile(one, 95)) for one in (delays, burst_delays))
    return [name, whole, slow, phones / burst, burst_slow, f"{stored}, {burst_stored}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--otree", help="the otree command; without it, only `serve` is timed")
    parser.add_argument("--phones", type=int, default=500)
    parser.add_argument("--only", help="time only the rows whose names hold this text")
    args = parser.parse_args()
    socket_limit()
    systems = {"qcog-widgets": (Ours, our_server)}
    if args.otree:
        for kind in (OtreeForms, OtreeLive):
            systems[f"oTree, {kind.config}"] = kind, lambda folder: otree_server(folder, args.otree)
    print(f"{args.phones} phones; {harness.machine()}")
    headings = ["", f"Arriving over {ARRIVING:.0f} s: all in (s)", "95% at the lectern (ms)"]
    headings += ["All at once: answers a second", "95% at the lectern (ms)", "Stored"]
    chosen = [name for name in systems if (args.only or "") in name]
    with harness.noting_steal("room"):
        harness.print_table(headings, (row(name, *systems[name], args.phones) for name in chosen))


if __name__ == "__main__":
    main()
