"""Processes that draw for the server, so that a hall has two cores and no socket waits for one."""

import asyncio
import gc
import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import islice
from queue import LifoQueue
from subprocess import DEVNULL, PIPE, Popen
from typing import Any

from qcog_widgets.explorers import catalogue
from qcog_widgets.interaction.session import answer, envelope

FAILED = json.dumps({"error": "This could not be drawn. Try again."})


def joined(*objects: str) -> str:
    """JSON objects as one. Parsing and writing each picture again would cost a hall dearly."""
    return f"{{{', '.join(one[1:-1] for one in objects if one != '{}')}}}"


class DrawingProcesses:
    """Each starts when it is needed, and is replaced after `life` replies or if it dies.

    Unlike a pool's workers, they end with the server however that ends, and print nothing.
    """

    def __init__(self, count: int, life: int = sys.maxsize, niceness: int = 0) -> None:
        self._command = [sys.executable, "-P", "-m", __name__, str(life), str(niceness)]
        self._threads = ThreadPoolExecutor(count)
        self._idle: LifoQueue[Any] = LifoQueue()
        for _ in range(count):
            self._idle.put(None)

    def reply(self, request: str) -> asyncio.Future[str]:
        """JSON in and out, with no envelope. FAILED if a new process cannot answer either."""
        return asyncio.wrap_future(self._threads.submit(self._reply, request))

    def _start(self) -> Any:
        return Popen(self._command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, text=True)

    def _reply(self, request: str) -> str:
        process, line = self._idle.get(), ""
        for _ in range(2):
            with suppress(OSError):
                process = process or self._start()
                print(request, file=process.stdin, flush=True)
                line = process.stdout.readline()
            if line.endswith("\n"):
                self._idle.put(process)
                return line.rstrip()
            if process:
                process.communicate()
            process = None
        self._idle.put(None)
        return FAILED


if __name__ == "__main__":
    life, niceness = map(int, sys.argv[1:])
    if sys.platform != "win32":
        os.nice(niceness)
    # Whatever else prints, such as a library on being imported, must not pass for a reply.
    replies, sys.stdout = sys.stdout, sys.stderr
    definitions = catalogue.definitions()
    # A full garbage collection would otherwise walk every imported module in mid-drag.
    gc.freeze()
    for line in islice(sys.stdin, life):
        reply = answer(definitions, json.loads(line))
        for name in envelope(reply):
            del reply[name]
        print(json.dumps(reply), file=replies, flush=True)
