"""matplotlib would hold up every frame, so a second process draws PDFs, one at a time."""

import asyncio
import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import islice
from subprocess import DEVNULL, PIPE, Popen
from typing import Any

from qcog_widgets.explorers import catalogue
from qcog_widgets.interaction.session import answer, envelope

# matplotlib keeps about 150 kB of every PDF, so a process ends after this many.
PDFS_IN_A_LIFE = 100


class PdfProcess:
    """Unlike a pool's worker, it ends with the server however that ends, and prints nothing."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)
        self._process: Any = None

    async def reply(self, request: dict[str, Any]) -> str:
        return await asyncio.wrap_future(self._thread.submit(self._reply, request))

    def _reply(self, request: dict[str, Any]) -> str:
        if self._process and (reply := self._ask(request)):
            return reply
        command = [sys.executable, "-P", "-m", __name__, str(PDFS_IN_A_LIFE)]
        self._process = Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, text=True)
        failure = envelope(request) | {"error": "The PDF could not be drawn. Try again."}
        return self._ask(request) or json.dumps(failure)

    def _ask(self, request: dict[str, Any]) -> str:
        """Nothing, if the process has ended."""
        with suppress(OSError):
            print(json.dumps(request), file=self._process.stdin, flush=True)
        if not (reply := self._process.stdout.readline()):
            self._process.communicate()
            self._process = None
        return reply


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(10)  # Frames come first.
    definitions = catalogue.definitions()
    for line in islice(sys.stdin, int(sys.argv[1])):
        print(json.dumps(answer(definitions, json.loads(line))), flush=True)
