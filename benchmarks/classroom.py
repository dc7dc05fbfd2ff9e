"""A class on one machine: everyone opens a lesson at once, then moves a slider every second.

The students speak the page's protocol without a browser, since in a real class the browsers are
on other machines. Memory is resident size, which counts shared libraries again for every kernel.

python benchmarks/classroom.py [--students N] [--seconds N] [--updates N] [--lesson NAME]
"""

import argparse
import asyncio
import json
import random
import re
import time
import uuid

import harness
import numpy as np
import psutil
from tornado.httpclient import AsyncHTTPClient
from tornado.websocket import websocket_connect


class Student:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.sent = 0

    async def arrive(self, address: str, lesson: str) -> None:
        client = AsyncHTTPClient(force_instance=True)
        page = await client.fetch(f"{address}/voila/render/{lesson}.ipynb", request_timeout=600)
        self.kernel_id = re.search(r'"kernelId": "(.+?)"', page.body.decode())[1]
        channels = f"ws{address[4:]}/api/kernels/{self.kernel_id}/channels"
        self.socket = await websocket_connect(f"{channels}?session_id={uuid.uuid4()}")
        control = {"comm_id": "control", "target_name": "jupyter.widget.control", "data": {}}
        await self.send("comm_open", control, version="1.0.0")
        states = (model["state"] for model in (await self.widgets()).values())
        specs = [state["_spec"] for state in states if "line" in state.get("_spec", {})]
        self.line = await websocket_connect(f"ws{address[4:]}/api/qcog-line/{specs[0]['process']}")
        # Sliders in every explorer, leaving out those that other settings hide.
        self.sliders = [
            (spec["line"], control)
            for spec in specs
            for control in spec["controls"]
            if control["kind"] == "slider" and not control.get("when")
        ]

    async def send(self, kind: str, content: dict, **metadata: str) -> None:
        header = {"msg_id": uuid.uuid4().hex, "msg_type": kind, "session": "", "version": "5.3"}
        message = {"header": header, "parent_header": {}, "metadata": metadata, "content": content}
        await self.socket.write_message(json.dumps(message | {"channel": "shell"}))

    async def ask(self, comm_id: str, data: dict) -> dict:
        await self.send("comm_msg", {"comm_id": comm_id, "data": data})
        async with asyncio.timeout(60):
            while True:
                content = json.loads(await self.socket.read_message())["content"]
                if content.get("comm_id") == comm_id:
                    return content["data"]

    async def widgets(self) -> dict:
        return (await self.ask("control", {"method": "request_states"}))["states"]

    async def move(self) -> tuple[float, bool]:
        """Milliseconds until the picture came back, and whether it failed to."""
        name, slider = self.random.choice(self.sliders)
        steps = round((slider["high"] - slider["low"]) / slider["step"])
        value = min(slider["low"] + slider["step"] * self.random.randint(0, steps), slider["high"])
        self.sent += 1
        request = {"kind": "draw", "id": self.sent, "values": {slider["name"]: value}}
        start = time.perf_counter()
        await self.line.write_message(json.dumps([name, request]))
        async with asyncio.timeout(60):
            _, reply = json.loads(await self.line.read_message())
        failed = "error" in reply or reply["id"] != self.sent or "picture" not in reply
        return 1000 * (time.perf_counter() - start), failed

    async def follow(self, seconds: int) -> list[tuple[float, bool]]:
        start, moves = time.perf_counter() + self.random.random(), []
        for second in range(seconds):
            await asyncio.sleep(start + second - time.perf_counter())
            moves.append(await self.move())
        return moves


def megabytes(kernel_id: str = "") -> float:
    """Of one kernel, or of the server and all its kernels."""
    processes = psutil.Process().children(recursive=True)
    chosen = [process for process in processes if kernel_id in " ".join(process.cmdline())]
    return sum(process.memory_info().rss for process in chosen) / 1e6


async def lecture(address: str, args: argparse.Namespace) -> None:
    students = [Student(seed) for seed in range(args.students)]
    start = time.perf_counter()
    await asyncio.gather(*(student.arrive(address, args.lesson) for student in students))
    arrival = time.perf_counter() - start
    moves = await asyncio.gather(*(student.follow(args.seconds) for student in students))
    times, failures = np.concatenate(moves).T
    harness.print_table(
        [f"{args.students} students, {args.lesson}", ""],
        [
            ["All have the lesson after (s)", arrival],
            ["Moves", len(times)],
            ["Errors", int(failures.sum())],
            ["Response, median (ms)", np.median(times)],
            ["Response, 95th percentile (ms)", np.percentile(times, 95)],
            ["Response, slowest (ms)", times.max()],
            ["Largest kernel (MB)", max(megabytes(student.kernel_id) for student in students)],
            ["Memory a student, server included (MB)", megabytes() / args.students],
        ],
    )

    student, rows, errors = students[0], [], 0
    for quarter in range(5):
        for _ in range(args.updates // 4 if quarter else 0):
            errors += (await student.move())[1]
        widgets = len(await student.widgets())
        memory = f"{megabytes(student.kernel_id):.1f}"
        rows.append([quarter * (args.updates // 4), memory, widgets, errors])
    harness.print_table(["Further updates", "Kernel (MB)", "Widgets", "Errors"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--students", type=int, default=30)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--updates", type=int, default=10_000)
    parser.add_argument("--lesson", default="02_conjunction_fallacy")
    args = parser.parse_args()
    print(harness.machine())
    with harness.course_app(f"--max-kernels={args.students}") as address:
        asyncio.run(lecture(address, args))


if __name__ == "__main__":
    main()
