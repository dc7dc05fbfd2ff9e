"""A canvas with two labelled scales, for curves, columns and maps."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from qcog_widgets.quantum import Array
from qcog_widgets.scene.canvas import Canvas, Range
from qcog_widgets.scene.dragging import Slide
from qcog_widgets.scene.lettering import LEADING, SMALL, text_width, wrap
from qcog_widgets.scene.marks import Box, Discs, Mark, Shape, Words, paragraph
from qcog_widgets.scene.pixels import reals

Ticks = Sequence[float] | Mapping[float, str] | None
_Named = tuple[tuple[float, str], ...]
_LINE = SMALL * LEADING
_LOOKS = ("line", "dashes", "dots", "area")


class Plot(Canvas):
    """Ticks are automatic, a list of values, or a mapping from values to their names.

    A unit follows each tick's number: with "°" automatic ticks fall on round angles, and with "%"
    a share of 0.5 reads 50%. A `key` is a line above the plot that says how to read marks which
    have no room for a label.
    """

    def __init__(
        self,
        title: str = "",
        *,
        x_label: str = "",
        y_label: str = "",
        key: str = "",
        x_ticks: Ticks = None,
        y_ticks: Ticks = None,
        x_unit: str = "",
        y_unit: str = "",
        aspect: float = 0.85,
        **options: Any,
    ) -> None:
        super().__init__(title, aspect=aspect, **options)
        self.x_label, self.y_label, self.key = x_label, y_label, key
        self._legend: list[tuple[str, str, str]] = []
        self._ticks = _ticks(x_ticks, self.x, x_unit), _ticks(y_ticks, self.y, y_unit)

    def curve(
        self, x: ArrayLike, y: ArrayLike, role: str = "quantum", label: str = "", **style: Any
    ) -> Self:
        """A line through the points, broken where it leaves the ranges or is NaN."""
        points = _pairs(x, y)
        (left, right), (bottom, top) = self.x, self.y
        within = (points >= (left - 1e-9, bottom - 1e-9)) & (points <= (right + 1e-9, top + 1e-9))
        pieces = [points[a:b] for _, a, b in _spans(within.all(axis=1).reshape(1, -1))]
        for order, piece in enumerate(sorted(pieces, key=len, reverse=True)):
            self.line(piece, role, "" if order else label, **{"width": 2.2, **style})
        return self

    def band(
        self,
        x: ArrayLike,
        low: ArrayLike,
        high: ArrayLike,
        role: str = "classical",
        label: str = "",
        *,
        fill: float = 0.18,
    ) -> Self:
        """The area between two curves."""
        lows, highs = (_pairs(x, np.clip(reals(edge), *self.y)) for edge in (low, high))
        outline = np.concatenate([lows, highs[::-1]])
        return self.polygon(outline, role, label, fill=fill, width=0)

    def point(
        self,
        x: float,
        y: float,
        role: str = "data",
        label: str = "",
        *,
        interval: Range | None = None,
        **style: Any,
    ) -> Self:
        """A dot with an optional error bar; `style` is as for `dots`."""
        if interval:
            self.line([(x, end) for end in np.clip(interval, *self.y)], role)
        return self.dots((x, y), role, label, **{"radius": 4.5, **style})

    def points(
        self, x: ArrayLike, y: ArrayLike, role: str = "data", label: str = "", **style: Any
    ) -> Self:
        """A small dot at each (x, y); `style` is as for `dots`."""
        return self.dots(_pairs(x, y), role, label, **{"radius": 3, **style})

    def columns(
        self, x: ArrayLike, heights: ArrayLike, width: float, role: str = "quantum", **style: Any
    ) -> Self:
        """Upright bars from zero, `width` x units wide; `style` is as for `polygon`."""
        left, tops = np.asarray(x) - width / 2, np.clip(heights, *self.y)
        style = {"role": role, "fill": 0.8, "width": 0, **style}
        return self.rectangles(left, max(0, self.y[0]), left + width, tops, **style)

    def horizontal(self, y: float, role: str = "guide", label: str = "") -> Self:
        return self.line([(x, y) for x in self.x], role, label, width=1.3, dashed=True)

    def vertical(
        self, x: float, role: str = "guide", label: str = "", *, drag: str | None = None
    ) -> Self:
        self.line([(x, y) for y in self.y], role, width=1.3, dashed=True)
        # The knob stands clear of the scale's numbers.
        inset = 0.06 * (self.y[1] - self.y[0])
        self.label([(x, self.y[1] - inset)], label, role, toward=(1, 0))
        return self.handle((x, self.y[0] + inset), Slide(x=drag) if drag else None, role)

    def shade(self, mask: ArrayLike, role: str = "quantum", *, fill: float = 0.25) -> Self:
        """Fill the true cells of a grid over both ranges; `mask[0]` is the bottom row."""
        cells = np.asarray(mask)
        if cells.ndim != 2 or (cells.dtype != bool and not np.isin(cells, (0, 1)).all()):
            raise ValueError("A mask needs rows of True and False, such as values > 0.5.")
        row, start, end = _spans(cells).T
        xs, ys = np.linspace(*self.x, cells.shape[1] + 1), np.linspace(*self.y, len(cells) + 1)
        sides = xs[start], ys[row], xs[end], ys[row + 1]
        return self.rectangles(*sides, role=role, fill=fill, width=0)

    def legend(self, name: str, role: str, look: str = "line") -> Self:
        """Name marks above the plot, beside a sample: a line, dashes, dots or an area."""
        if look not in _LOOKS:
            raise ValueError(f"The look must be one of {', '.join(_LOOKS)}, not {look!r}.")
        self._legend.append((name, role, look))
        return self

    def describe(self) -> str:
        scales = " against ".join(filter(None, [self.y_label, self.x_label]))
        named = [f"{look}: {name}" for name, _, look in self._legend]
        return "; ".join(filter(None, [scales, self.key, *named, super().describe()]))

    def marks(self, box: Box) -> list[Mark]:
        legend: list[Mark] = []
        x, top = math.inf, box.top
        for name, role, look in self._legend:
            width = 22 + text_width(name, SMALL)
            if x + width > box.right:
                x, top = box.left, top + _LINE + 2
            y = top - _LINE / 2 - 2
            legend += [_sample(x, y, role, look), Words(x + 22, y, name, role, size=SMALL)]
            x += width + 14
        above = "\n".join(filter(None, [self.y_label, self.key]))
        box = box._replace(top=top)
        area, scales = _scales(box, self.x, self.y, self.x_label, above, *self._ticks)
        room = Box(area.left + 2, area.top - 9, box.right, area.bottom - 1)
        return self._draw(area, room, [*legend, *scales])


def _sample(x: float, y: float, role: str, look: str) -> Mark:
    if look == "dots":
        return Discs((x + 9, y), 3.5, role)
    if look == "area":
        return Shape((Box(x + 2, y - 5, x + 17, y + 5).outline,), role, fill=0.6)
    return Shape(((x + 2, y, x + 17, y),), role, 2.2, dashed=look == "dashes")


# The scales seldom change from one frame to the next.
@lru_cache(maxsize=32)
def _scales(
    box: Box,
    x_range: Range,
    y_range: Range,
    x_label: str,
    y_label: str,
    x_ticks: _Named,
    y_ticks: _Named,
) -> tuple[Box, list[Mark]]:
    """The area inside the two scales, and their lines and lettering."""
    left = box.left + 7 + max((text_width(n, SMALL) for _, n in y_ticks), default=4)
    right = box.right - 14
    slot = (right - left) / max(1, len(x_ticks))
    widest = max((text_width(w, SMALL) for _, n in x_ticks for w in n.split()), default=0)
    names = [wrap(name, max(slot - 4, widest), SMALL) for _, name in x_ticks]
    above, below = wrap(y_label, box.width, SMALL), wrap(x_label, right - left, SMALL)
    depth = 7 + _LINE * max(map(len, names), default=0)
    top = box.top + _LINE * len(above) + 10
    area = Box(left, top, right, box.bottom - depth - _LINE * len(below) - 2)
    xs = np.interp([at for at, _ in x_ticks], x_range, (left, right)).tolist()
    ys = np.interp([at for at, _ in y_ticks], y_range, (area.bottom, top)).tolist()
    frame = left, top, left, area.bottom, right, area.bottom
    marks: list[Mark] = [
        Shape(tuple((left, y, right, y) for y in ys), "guide", 1, opacity=0.2),
        Shape((frame, *((x, area.bottom, x, area.bottom + 4) for x in xs)), "guide", 1),
    ]
    small: dict[str, Any] = {"role": "data", "size": SMALL}
    marks += paragraph(above, box.left, box.top + _LINE * len(above) / 2, **small)
    middle = box.bottom - _LINE * len(below) / 2
    marks += paragraph(below, (left + right) / 2, middle, anchor="middle", **small)
    for y, (_, name) in zip(ys, y_ticks, strict=True):
        marks.append(Words(left - 6, y, name, anchor="end", **small))
    for x, lines in zip(xs, names, strict=True):
        half = max((text_width(line, SMALL) for line in lines), default=0) / 2
        x, middle = min(x, box.right - half), area.bottom + 7 + _LINE * len(lines) / 2
        marks += paragraph(lines, max(x, box.left + half), middle, anchor="middle", **small)
    return area, marks


def _pairs(x: ArrayLike, y: ArrayLike) -> Array:
    return np.column_stack(np.broadcast_arrays(reals(x), reals(y)))


def _spans(cells: Array) -> Array:
    """(row, start, end) for each run of true cells along a row."""
    padded = np.zeros((len(cells), cells.shape[1] + 2), bool)
    padded[:, 1:-1] = cells
    rows, columns = (padded[:, 1:] != padded[:, :-1]).nonzero()
    return np.column_stack([rows[::2], columns[::2], columns[1::2]])


def _ticks(ticks: Ticks, limits: Range, unit: str) -> _Named:
    low, high = limits
    if ticks is None:
        power = 10 ** math.floor(math.log10((high - low) / 5))
        steps = [power * n for n in (1, 2, 2.5, 5, 10, 20)]
        if unit == "°" and 60 <= high - low <= 450:
            steps = [30, 45, 90]
        step = next(step for step in steps if (high - low) / step < 5.01)
        ticks = [n * step for n in range(math.floor(low / step), math.ceil(high / step) + 1)]
    if not isinstance(ticks, Mapping):
        scale = 100 if unit == "%" else 1
        ticks = {at: f"{scale * at:z,.8g}{unit}".replace("-", "−") for at in ticks}
    # A tick beyond the scale has no true place on it.
    slack = 1e-6 * (high - low)
    return tuple((at, name) for at, name in ticks.items() if low - slack <= at <= high + slack)
