"""Runs in a lesson's kernel, before its first cell and after its last."""

import json
import os
import sys
from contextlib import suppress
from importlib.util import source_from_cache
from pathlib import Path
from typing import Any

_read: set[str] = set()


def begin() -> None:
    sys.addaudithook(_note_reading)


def end() -> None:
    """Record the views as the lesson left them, and print the files that it read."""
    if explorers := sys.modules.get("qcog_widgets.widgets.explorer"):
        explorers.record_views()
    print(json.dumps([name for name in list(_read) if "site-packages" not in name]))


def _note_reading(event: str, arguments: tuple[Any, ...]) -> None:
    named = event == "open" and isinstance(arguments[0], str | Path)
    if named and not arguments[2] & (os.O_WRONLY | os.O_RDWR):
        name = str(arguments[0])
        # A module may be read as its bytecode alone.
        with suppress(ValueError):
            name = source_from_cache(name) if name.endswith(".pyc") else name
        _read.add(str(Path(name).absolute()))
