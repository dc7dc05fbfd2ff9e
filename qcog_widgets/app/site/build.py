"""Gathers every file of the site in memory, so that a failure leaves an earlier build whole."""

import asyncio
import io
import json
import os
import re
import zipfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from pathlib import Path
from typing import Any

import qcog_widgets

from .. import kernel_free
from ..cli import check_edition
from ..course import CourseError, Lesson, is_run, lessons, read
from ..execution import Run, execute
from ..kernel_free import Files, digest
from ..links import Links
from . import folder as destination
from .runtime import runtime

_HERE = Path(__file__).parent
_PACKAGE = Path(qcog_widgets.__file__).parent
# The layers above `explorers` need more than numpy.
_NOT_FOR_THE_BROWSER = {"app", "room", "labs", "widgets", "survey", "fitting", "datasets.py"}
_NOT_FOR_THE_BROWSER |= {"notebooks", "docs"}  # which a wheel carries


def build(folder: Path, notebooks: Path, cache: Path, app_url: str | None) -> None:
    destination.check(folder)
    check_edition(notebooks)
    course = lessons(notebooks)
    for lesson in course:
        read(lesson.path)
    print("Preparing Python for the browser…", flush=True)
    python = runtime(cache)
    python_at = f"python/{digest(python)}/"
    size = sum(len(python[name]) for name in python if not name.endswith(".js"))
    scripts = {path.name: path.read_bytes() for path in (_HERE / "static").iterdir()}
    assets_at, assets = kernel_free.assets(scripts | {"course.zip": _course_code()})
    files = {python_at + name: content for name, content in python.items()}
    files |= {assets_at + name: content for name, content in assets.items()}
    pages, links = {}, []
    with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
        for run in pool.map(_run, course):
            plan = {"python": python_at, "bytes": size, **_own_code(run)}
            page = kernel_free.Page(run, ".html", assets_at, app_url, **plan)
            pages[f"{run.lesson.name}.html"] = page.html
            files |= {name: path.read_bytes() for name, path in page.links.files.items()}
            links.append(page.links)
            print(f"Built {run.lesson.name}.html", flush=True)
    for dead in _dead_links(links, pages):
        print(dead)
    version = digest(files | pages)
    stamp = f'<meta name="qcog-edition" content="{version}">\n</head>'.encode()
    files |= {name: html.replace(b"</head>", stamp, 1) for name, html in pages.items()}
    edition = json.dumps({"version": version, "files": sorted(files)}, indent=1)
    worker = f"const EDITION = {edition};\n\n".encode() + (_HERE / "service-worker.js").read_bytes()
    destination.publish(files | {"service-worker.js": worker}, folder)


def _run(lesson: Lesson) -> Run:
    run = asyncio.run(execute(lesson))
    for cell, error in run.failures:
        cause = f"{error.ename}: {error.evalue}"
        raise CourseError(f"Code cell {cell} of {lesson.path.name} failed. {cause}")
    return run


def _own_code(run: Run) -> dict[str, Any]:
    """A lesson's source is published only if its explorers cannot be drawn without it."""
    if kernel_free.all_packaged(run):
        return {"cells": [], "modules": {}}
    folder = run.lesson.path.parent
    return {
        "cells": [cell.source if is_run(cell) else "" for cell in run.notebook.cells],
        "modules": {
            path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8")
            for path in run.files
            if path.suffix == ".py" and path.is_file()
        },
    }


def _dead_links(links: Sequence[Links], pages: Files) -> Iterator[str]:
    anchors = {
        name: set(map(unescape, re.findall(r""" (?:id|name)=["'](.+?)["'][ >/]""", html.decode())))
        for name, html in pages.items()
    }
    for one in links:
        lost = [
            f"{to}.ipynb#{at}" for to, at in one.anchors if at not in anchors.get(f"{to}.html", ())
        ]
        for address in dict.fromkeys([*one.dead, *lost]):
            yield f"Dead link in {one.page.name}: {address}"


def _course_code() -> bytes:
    found = [path for path in _PACKAGE.rglob("*") if path.suffix in (".py", ".json")]
    paths = {path.relative_to(_PACKAGE.parent).as_posix(): path for path in found}
    paths = {name: paths[name] for name in paths if name.split("/")[1] not in _NOT_FOR_THE_BROWSER}
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, path in sorted((paths | {"bridge.py": _HERE / "bridge.py"}).items()):
            # A bare ZipInfo has a fixed date, so the same code gives the same bytes.
            archive.writestr(zipfile.ZipInfo(name), path.read_bytes(), zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
