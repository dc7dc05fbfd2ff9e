"""A hall on one machine: everyone opens a lesson at once, then moves a slider every second.

The students speak the page's protocol without a browser, since in a real class the browsers are
on other machines. They share the processors with the server. In `serve` each starts with an empty
cache, and nobody has opened the lesson before. Stock Voila gets the same lesson and fewer students,
as each needs a kernel, and is spared sending its scripts. Memory is the growth in unshared memory.

python benchmarks/classroom.py [--students N] [--voila-students N] [--seconds N] [--lesson NAME]
"""

import argparse
import asyncio
import gc
import gzip
import itertools
import json
import random
import re
import time
import uuid
from functools import cache
from urllib.parse import urljoin, urlsplit
from urllib.request import urlopen

import harness
import numpy as np
import psutil
from tornado.httpclient import AsyncHTTPClient
from websockets.asyncio.client import connect

from qcog_widgets.app.serve.capacity import socket_limit

SOCKET = {"proxy": None, "open_timeout": 120, "ping_interval": None, "max_size": None}


@cache
def read_page(gzipped: bytes) -> tuple[list[str], list[dict]]:
    """The files that a browser would fetch, and the explorers' specs."""
    html = gzip.decompress(gzipped).decode()
    files = list(dict.fromkeys(re.findall(r'(?:src|href)="(assets/[^"]+)"', html)))
    plan = json.loads(re.search(r'id="qcog-plan"[^>]*>(.*?)</script>', html)[1])
    specs = [widget["spec"] for widget in plan["widgets"] if widget["kind"] == "explorer"]
    return [*files, urljoin(files[0], "maths.woff2")], specs


class Student:
    """A reader of `qcog-widgets serve`."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.ids = itertools.count(1)

    async def arrive(self, url: str) -> None:
        parts = urlsplit(url)
        reader, writer = await asyncio.open_connection(parts.hostname, parts.port)

        async def get(path: str) -> bytes:
            headers = f"Host: {parts.netloc}\r\nAccept-Encoding: gzip"
            writer.write(f"GET {path} HTTP/1.1\r\n{headers}\r\n\r\n".encode())
            head = await reader.readuntil(b"\r\n\r\n")
            assert head.startswith(b"HTTP/1.1 200"), head
            return await reader.readexactly(int(re.search(rb"Content-Length: (\d+)", head)[1]))

        files, specs = read_page(await get(parts.path))
        for file in files:
            await get(urljoin(parts.path, file))
        writer.close()
        self.socket = await connect(urljoin(url, "frames").replace("http", "ws"), **SOCKET)
        self.open_views({str(view): spec for view, spec in enumerate(specs)})
        # As on the page, each explorer is live once it has had a frame.
        for view in self.specs:
            await self.send(view, values={})
        for _ in self.specs:
            assert "picture" in await self.receive()

    def open_views(self, specs: dict[str, dict]) -> None:
        self.specs, self.settings = specs, {view: specs[view]["values"] for view in specs}
        self.sliders = [
            (view, control)
            for view, spec in specs.items()
            for control in spec["controls"]
            if control["kind"] == "slider" and not control.get("when")
        ]

    async def send(self, view: str, **fields: object) -> None:
        request = {"kind": "draw", "id": next(self.ids), "view": view, "layout": "wide"}
        request |= {"explorer": self.specs[view]["full_name"], "settings": self.settings[view]}
        await self.socket.send(json.dumps(request | fields))

    async def receive(self) -> dict:
        return json.loads(await self.socket.recv())

    async def push_slider(self) -> None:
        view, slider = self.random.choice(self.sliders)
        steps = round((slider["high"] - slider["low"]) / slider["step"])
        value = min(slider["low"] + slider["step"] * self.random.randint(0, steps), slider["high"])
        await self.send(view, values={slider["name"]: value})

    async def follow(self, seconds: int) -> list[tuple[float, bool]]:
        """For each move, the milliseconds until its picture came, and whether it failed to."""
        start, moves = time.perf_counter() + self.random.random(), []
        for second in range(seconds):
            await asyncio.sleep(start + second - time.perf_counter())
            began = time.perf_counter()
            await self.push_slider()
            reply = await self.receive()
            moves.append((1000 * (time.perf_counter() - began), "picture" not in reply))
            self.settings[reply["view"]] = reply["values"]
        return moves

    async def drag(self, reads: bool) -> None:
        # Every slider of one explorer, so that few frames are ones that the server remembers.
        self.sliders = [one for one in self.sliders if one[0] == self.sliders[0][0]]

        async def keep_up() -> None:
            while reply := await self.receive():
                self.settings[reply["view"]] = reply["values"]

        async with asyncio.TaskGroup() as group:
            if reads:
                group.create_task(keep_up())
            while True:
                await self.push_slider()
                await asyncio.sleep(1 / 60)

    async def save_pdfs(self) -> None:
        while True:
            await self.send(self.sliders[0][0], kind="download", format="pdf", values={})
            assert "pdf" in await self.receive()


class VoilaStudent(Student):
    """A reader of stock Voila, whose frames are widget messages."""

    async def arrive(self, url: str) -> None:
        page = await AsyncHTTPClient(force_instance=True).fetch(url, request_timeout=600)
        kernel_id = re.search(r'"kernelId": "(.+?)"', page.body.decode())[1]
        channels = urljoin(url, f"/api/kernels/{kernel_id}/channels?session_id={uuid.uuid4()}")
        self.socket = await connect(channels.replace("http", "ws"), **SOCKET)
        await self.post("comm_open", comm_id="all", target_name="jupyter.widget.control", data={})
        await self.post("comm_msg", comm_id="all", data={"method": "request_states"})
        states = (await self.data("update_states"))["states"]
        specs = {view: model["state"].get("_spec", {}) for view, model in states.items()}
        self.open_views({view: spec for view, spec in specs.items() if "controls" in spec})

    async def post(self, kind: str, **content: object) -> None:
        header = {"msg_id": uuid.uuid4().hex, "msg_type": kind, "session": "", "version": "5.3"}
        message = {"header": header, "parent_header": {}, "metadata": {"version": "1.0.0"}}
        await self.socket.send(json.dumps(message | {"channel": "shell", "content": content}))

    async def data(self, method: str) -> dict:
        while True:
            data = json.loads(await self.socket.recv())["content"].get("data", {})
            if data.get("method") == method:
                return data

    async def send(self, view: str, **fields: object) -> None:
        request = {"kind": "draw", "id": next(self.ids), "view": view} | fields
        await self.post("comm_msg", comm_id=view, data={"method": "custom", "content": request})

    async def receive(self) -> dict:
        return (await self.data("custom"))["content"]


def megabytes() -> float:
    """Of the server and its kernels."""
    processes = psutil.Process().children(recursive=True)
    return sum(process.memory_full_info().uss for process in processes) / 1e6


async def arrival(students: list[Student], url: str) -> float:
    start = time.perf_counter()
    await asyncio.gather(*(student.arrive(url) for student in students))
    return time.perf_counter() - start


async def moves(students: list[Student], seconds: int) -> list:
    gc.freeze()  # Or the students' own pauses would count against the server.
    done = await asyncio.gather(*(student.follow(seconds) for student in students))
    times, failures = np.concatenate(done).T
    return [*np.percentile(times, [50, 95, 100]), int(failures.sum())]


async def hall(kind: type[Student], count: int, url: str, seconds: int) -> list[list]:
    students, empty = [kind(seed) for seed in range(count)], megabytes()
    waited = await arrival(students, url)
    rows = [[count, waited, *await moves(students, seconds), (megabytes() - empty) / count]]
    if kind is Student:
        others = [Student(-seed) for seed in range(1, 23)]
        await arrival(others, url)
        nuisances = [others[0].save_pdfs(), others[1].drag(reads=False)]
        nuisances += [other.drag(reads=True) for other in others[2:]]
        tasks = [asyncio.create_task(nuisance) for nuisance in nuisances]
        # The second spell shows whether memory is still growing.
        for _ in range(2):
            rows.append(
                [count, None, *await moves(students, seconds), (megabytes() - empty) / count]
            )
        assert not any(task.done() for task in tasks)
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--students", type=int, default=500)
    parser.add_argument("--voila-students", type=int, default=20, help="0 leaves Voila out")
    parser.add_argument("--seconds", type=int, default=20)
    parser.add_argument("--lesson", default="02_conjunction_fallacy")
    parser.add_argument("--share", action="store_true", help="as for a room: compress the frames")
    args = parser.parse_args()
    socket_limit()
    print(harness.machine())
    path = f"/voila/render/{args.lesson}.ipynb"
    with harness.course_app(*["--share"] * args.share) as address:
        urlopen(address).close()  # It listens before it has started.
        rows = asyncio.run(hall(Student, args.students, address + path, args.seconds))
    names = [
        "`serve`",
        "with 20 dragging, one not reading, and PDFs",
        "the same, for as long again",
    ]
    if args.voila_students:
        with harness.stock_voila(harness.NOTEBOOKS) as address:
            rows += asyncio.run(
                hall(VoilaStudent, args.voila_students, address + path, args.seconds)
            )
    headings = ["Students", "All have it (s)", "Median (ms)", "95% (ms)", "Slowest (ms)", "Errors"]
    harness.print_table(
        [args.lesson, *headings, "MB each"],
        ([name, *row] for name, row in zip([*names, "Stock Voila"], rows, strict=False)),
    )


if __name__ == "__main__":
    main()
