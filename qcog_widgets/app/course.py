"""Where the notebooks are, and what they are called."""

import argparse
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

# nbformat's NotebookNode, whose import takes a second that `lab` and a refusal need not wait.
Notebook = Any
WIDGET = "application/vnd.jupyter.widget-view+json"
_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the notebooks inside the package; a checkout keeps them beside it.
NOTEBOOKS = _PACKAGE / "notebooks"
if not NOTEBOOKS.is_dir():
    NOTEBOOKS = _PACKAGE.parent / "notebooks"


class CourseError(Exception):
    """A command cannot go on, and says why. Readers see it too, so a lesson's holds no path."""


@dataclass(frozen=True)
class Lesson:
    name: str
    title: str
    path: Path


def full_path(text: str) -> Path:
    """No shell expands the ~ in `--option=~/folder`, and Windows' expand none."""
    return Path(text).expanduser().resolve()


def add_notebooks_argument(parser: argparse.ArgumentParser) -> None:
    advice = "your own edition of the course; it needs an index.ipynb"
    parser.add_argument(
        "--notebooks", type=full_path, default=NOTEBOOKS, metavar="DIR", help=advice
    )


def check_edition(folder: Path) -> None:
    if not (folder / "index.ipynb").is_file():
        raise CourseError(f"{folder} has no index.ipynb.")


def lessons(folder: Path = NOTEBOOKS) -> list[Lesson]:
    """The course's pages in reading order: the index, then the rest by file name."""
    paths = sorted(folder.glob("[!.]*.ipynb"), key=lambda path: (path.stem != "index", path.stem))
    return list(map(lesson_at, paths))


def lesson_at(path: Path) -> Lesson:
    return Lesson(path.stem, _title(path, saved_at(path)), path)


def read(path: Path) -> Notebook:
    import nbformat

    try:
        notebook = nbformat.convert(nbformat.reader.reads(path.read_text(encoding="utf-8")), 4)
        prepare(notebook)
        return notebook
    except Exception as error:
        raise CourseError(f"{path.name} is not a notebook: it is empty or damaged.") from error


def prepare(notebook: Notebook) -> None:
    """Leave out the cells that are for Jupyter alone, and the outputs that a run will renew."""
    cells = notebook.cells
    notebook.cells = [one for one in cells if "jupyter-only" not in one.metadata.get("tags", [])]
    for cell in notebook.cells:
        if is_run(cell):
            cell.outputs = []
        for output in cell.get("outputs", []):
            # A saved widget has no kernel behind it, so its picture or its text stands in.
            output.get("data", {}).pop(WIDGET, None)


def is_run(cell: Notebook) -> bool:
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
    with suppress(CourseError):
        for cell in read(path).cells:
            heading = re.search(r"^#+ +(.+)$", cell.get("source", ""), re.MULTILINE)
            if cell.get("cell_type") == "markdown" and heading:
                return heading[1].strip()
    return path.stem
