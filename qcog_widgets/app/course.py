"""A folder's notebooks: their order, their titles, and the cells that a page shows."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import nbformat
from markupsafe import Markup

from . import NOTEBOOKS, WIDGET
from .markup import Prose


class CourseError(ValueError):
    """The course cannot be read, run or built. Readers see those that name a lesson: no paths."""


@dataclass(frozen=True)
class Lesson:
    name: str
    title: str
    path: Path


def lessons(folder: Path = NOTEBOOKS) -> list[Lesson]:
    """The course's pages in reading order: the index, then the rest by file name."""
    paths = sorted(folder.glob("[!.]*.ipynb"), key=lambda path: (path.stem != "index", path.stem))
    return list(map(lesson_at, paths))


def lesson_at(path: Path) -> Lesson:
    return Lesson(path.stem, _title(path, saved_at(path)), path)


def read(path: Path) -> nbformat.NotebookNode:
    try:
        notebook = nbformat.convert(nbformat.reader.reads(path.read_text(encoding="utf-8")), 4)
        prepare(notebook)
        return notebook
    except Exception as error:
        raise CourseError(f"{path.name} is not a notebook: it is empty or damaged.") from error


def prepare(notebook: nbformat.NotebookNode) -> None:
    """Leave out the cells that are for Jupyter alone, and the outputs that a run will renew."""
    cells = notebook.cells
    notebook.cells = [one for one in cells if "jupyter-only" not in one.metadata.get("tags", [])]
    for cell in notebook.cells:
        if is_run(cell):
            cell.outputs = []
        for output in cell.get("outputs", []):
            # A saved widget has no kernel behind it, so its picture or its text stands in.
            output.get("data", {}).pop(WIDGET, None)


def is_run(cell: nbformat.NotebookNode) -> bool:
    """A cell that needs a network, or minutes, can be tagged to show its saved outputs instead."""
    return cell.cell_type == "code" and "saved-output" not in cell.metadata.get("tags", [])


def saved_at(path: Path) -> int | None:
    try:
        return path.stat().st_mtime_ns
    except (OSError, ValueError):
        return None


@lru_cache(maxsize=256)
def _title(path: Path, _saved_at: int | None) -> str:
    """The first heading. A damaged file spoils no page but its own."""
    with suppress(Exception):
        for cell in read(path).cells:
            html = Prose().html(cell.source) if cell.cell_type == "markdown" else ""
            if heading := re.search(r"(?is)<h[1-6]\b.*?</h[1-6]>", html):
                return Markup(heading[0]).striptags()
    return path.stem
