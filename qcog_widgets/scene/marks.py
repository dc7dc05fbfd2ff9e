"""The three marks that every picture is made of, in pixels with y pointing down."""

from functools import lru_cache
from typing import Any, NamedTuple

from qcog_widgets.scene.lettering import LEADING, SIZE, text_width

# x0, y0, x1, y1, ...: flat, which is quickest to write out, and a tuple, so that a mark that has
# not changed is recognised.
Run = tuple[float, ...]
ANCHORS = {"start": 0.0, "middle": 0.5, "end": 1.0}


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def outline(self) -> Run:
        left, top, right, bottom = self
        return (left, top, right, top, right, bottom, left, bottom)


class Shape(NamedTuple):
    """Lines, or polygons when `fill` (an opacity) is given."""

    runs: tuple[Run, ...]
    role: str
    width: float = 0
    fill: float | None = None
    dashed: bool = False
    opacity: float = 1


class Discs(NamedTuple):
    centres: Run
    radius: float
    role: str
    width: float = 0
    fill: float = 1
    dashed: bool = False
    opacity: float = 1


class Words(NamedTuple):
    """One line of text; `y` is the middle of the line."""

    x: float
    y: float
    text: str
    role: str = "ink"
    anchor: str = "start"
    size: float = SIZE
    bold: bool = False
    halo: bool = False

    @property
    def baseline(self) -> float:
        return self.y + 0.35 * self.size

    @property
    def box(self) -> Box:
        width = text_width(self.text, self.size, self.bold)
        left = self.x - width * ANCHORS[self.anchor]
        return Box(left, self.y - self.size / 2, left + width, self.y + self.size / 2)


class Handle(NamedTuple):
    """A place to drag or click. It is not drawn: the page lays an element over it."""

    box: Box
    action: dict[str, Any]


Mark = Shape | Discs | Words | Handle


# Most text stands still from one frame to the next.
@lru_cache(maxsize=512)
def paragraph(lines: tuple[str, ...], x: float, middle: float, **style: Any) -> tuple[Words, ...]:
    """Lines of text, centred vertically on `middle`."""
    step = style.get("size", SIZE) * LEADING
    top = middle - step * (len(lines) - 1) / 2
    return tuple(Words(x, top + step * n, line, **style) for n, line in enumerate(lines) if line)
