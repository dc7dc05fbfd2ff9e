"""A notebook's cells as slides, by the slide type that Jupyter keeps in each cell's metadata."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

Cell = Mapping[str, Any]
_OPENS_SLIDE = ("slide", "subslide")
_UNSEEN = ("notes", "skip")


@dataclass
class Slide:
    """The first of `parts` shows at once, and each of the others at a further click."""

    shown: bool = False
    minute: str = ""
    parts: list[list[tuple[str, Cell]]] = field(default_factory=lambda: [[]])


def is_deck(cells: Iterable[Cell]) -> bool:
    return any(_kind(cell) in _OPENS_SLIDE for cell in cells)


def slides(cells: Iterable[Cell]) -> list[Slide]:
    """Every cell, with its slide type. Imports ahead of the first slide do not make one."""
    found = [Slide()]
    for cell in cells:
        kind = _kind(cell)
        if kind in _OPENS_SLIDE:
            tags = " ".join(cell["metadata"].get("tags", []))
            minute = re.search(r"\bminute-(\d+)", tags)
            found.append(Slide(True, minute[1] if minute else ""))
        elif kind == "fragment":
            found[-1].parts.append([])
        found[-1].parts[-1].append((kind, cell))
        found[-1].shown |= kind not in _UNSEEN and any(map(cell.get, ("prose", "code", "outputs")))
    return found


def _kind(cell: Cell) -> str:
    return cell["metadata"].get("slideshow", {}).get("slide_type", "-")
