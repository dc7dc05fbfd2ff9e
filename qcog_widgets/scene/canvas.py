"""A panel to draw on in your own coordinates, with y pointing up."""

import math
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from qcog_widgets.checks import check_range
from qcog_widgets.quantum import Array
from qcog_widgets.scene.dragging import Slide, Turn
from qcog_widgets.scene.labels import Label, place
from qcog_widgets.scene.layout import Panel
from qcog_widgets.scene.lettering import SIZE, wrap
from qcog_widgets.scene.marks import ANCHORS, Box, Discs, Handle, Mark, Shape, paragraph
from qcog_widgets.scene.palette import themed
from qcog_widgets.scene.pixels import Pixels, points_of

Range = tuple[float, float]
_KNOB = 11


class Canvas(Panel):
    """Shapes keep their proportions unless `aspect` (height over width) is given.

    Each drawing method returns the canvas. Labels find their own places, in the order given.
    """

    shrinks = True

    def __init__(
        self,
        title: str = "",
        *,
        x: Range = (0, 1),
        y: Range = (0, 1),
        aspect: float | None = None,
        weight: float = 1.0,
        description: str = "",
    ) -> None:
        super().__init__(title, weight)
        if not (0 < x[1] - x[0] < math.inf and 0 < y[1] - y[0] < math.inf):
            raise ValueError(f"Each range needs finite ends, the lower first, not x={x}, y={y}.")
        check_range(0, math.inf, aspect=aspect or 0)
        self.x, self.y = (x[0], x[1]), (y[0], y[1])
        self.aspect, self.description = aspect, description
        # Pixels are known only once the scene is laid out, so each mark waits as a function. None
        # may refer to the canvas: cycles left by every frame would stall a drag when collected.
        self._deferred: list[Callable[[Pixels], Mark | list[Any]]] = []
        self._labels: list[Callable[[Pixels], Label]] = []
        self._names: list[str] = []

    def line(
        self,
        points: ArrayLike,
        role: str = "guide",
        label: str = "",
        *,
        width: float = 1.5,
        dashed: bool = False,
        opacity: float = 1,
    ) -> Self:
        """A line through the points, or several lines from an array of shape (lines, points, 2)."""
        array = points_of(points, (2, 3))
        if not array.size:
            return self
        self._add(lambda pixels: Shape(pixels.runs(array), role, width, None, dashed, opacity))
        if label:
            path = array.reshape(-1, *array.shape[-2:])[-1]
            anchors, last = [], len(path) - 1
            for along in [0.5, 0.7, 0.3] if last == 1 else [0.85, 0.65, 0.45, 0.25]:
                at, part = int(along * last), along * last % 1
                (x, y), (next_x, next_y) = path[at].tolist(), path[min(at + 1, last)].tolist()
                anchors.append((x + part * (next_x - x), y + part * (next_y - y)))
            self.label(anchors, label, role)
        return self

    def arrow(
        self,
        start: ArrayLike,
        end: ArrayLike,
        role: str = "state",
        label: str = "",
        *,
        width: float = 2.5,
        dashed: bool = False,
        opacity: float = 1,
        drag: Turn | Slide | None = None,
    ) -> Self:
        ends = points_of(np.array([start, end]), (2,))

        def draw(pixels: Pixels) -> list[Mark]:
            tail, tip = pixels.spots(ends)
            if abs(tip - tail) < 0.5:
                return [Discs((tip.real, tip.imag), width, role, opacity=opacity)]
            back = (tail - tip) * min(0.6, (6 + 2.4 * width) / abs(tip - tail))
            points = [tail, tip + back, tip, tip + back * (1 + 0.42j), tip + back * (1 - 0.42j)]
            run = tuple([part for z in points for part in (z.real, z.imag)])
            shaft, head = run[:4], run[4:]
            return [
                Shape((shaft,), role, width, None, dashed, opacity),
                Shape((head,), role, 0, 1, False, opacity),
            ]

        self._add(draw)
        return self.label(end, label, role, toward=ends[1] - ends[0]).handle(end, drag, role)

    def polygon(
        self,
        points: ArrayLike,
        role: str = "guide",
        label: str = "",
        *,
        fill: float = 0.15,
        width: float = 1,
        dashed: bool = False,
    ) -> Self:
        """A filled outline, or several from an array of shape (polygons, corners, 2)."""
        array = points_of(points, (2, 3))
        if not array.size:
            return self
        self._add(lambda pixels: Shape(pixels.runs(array), role, width, fill, dashed))
        return self.label(array.reshape(-1, 2).mean(axis=0), label, role) if label else self

    def rectangles(
        self, left: ArrayLike, bottom: ArrayLike, right: ArrayLike, top: ArrayLike, **style: Any
    ) -> Self:
        """One rectangle, or many from arrays; `style` is as for `polygon`."""
        sides = np.broadcast_arrays(left, bottom, right, bottom, right, top, left, top)
        corners = np.stack(sides, axis=-1)
        return self.polygon(corners.reshape(-1, 4, 2), **style)

    def circle(
        self,
        centre: ArrayLike,
        radius: float,
        role: str = "guide",
        *,
        fill: float = 0,
        width: float = 1,
        dashed: bool = False,
        opacity: float = 1,
    ) -> Self:
        """A circle whose radius is in units of the x axis."""
        check_range(0, math.inf, radius=radius)
        at, style = points_of(centre), (role, width, fill, dashed, opacity)
        return self._add(lambda pixels: Discs(pixels.run(at), radius * pixels.scale[0], *style))

    def arc(
        self,
        centre: ArrayLike,
        radius: float,
        start: float,
        end: float,
        role: str = "guide",
        label: str = "",
        **style: Any,
    ) -> Self:
        """Part of a circle between two angles in degrees; `style` is as for `line`."""
        ways = directions(start, end)
        points, middle = points_of(centre, (1,)) + radius * ways, len(ways) // 2
        self.line(points, role, **{"width": 1, **style})
        return self.label(points[middle], label, role, toward=ways[middle])

    def dots(
        self,
        points: ArrayLike,
        role: str = "data",
        label: str = "",
        *,
        radius: float = 4,
        hollow: bool = False,
        opacity: float = 1,
        drag: Turn | Slide | None = None,
    ) -> Self:
        """One point or many; the radius is in pixels. A label stands by one of the last few."""
        check_range(0, math.inf, radius=radius)
        array = points_of(points, (1, 2, 3)).reshape(-1, 2)
        if not array.size:
            return self
        style = (role, 1.5 * hollow, 0 if hollow else 1, False, opacity)
        self._add(lambda pixels: Discs(pixels.run(array), radius, *style))
        return self.label(array[:-4:-1], label, role).handle(array[-1], drag, role)

    def text(
        self,
        point: ArrayLike,
        text: str,
        role: str = "ink",
        *,
        anchor: str = "middle",
        size: float = SIZE,
        bold: bool = False,
        room: float | None = None,
        shift: tuple[float, float] = (0, 0),
    ) -> Self:
        """Text at a fixed place, wrapped to `room` x units and moved by `shift` pixels (y up)."""
        if anchor not in ANCHORS:
            raise ValueError(f"The anchor must be one of {', '.join(ANCHORS)}, not {anchor!r}.")
        at, (right, up) = points_of(point, (1,)), shift

        def draw(pixels: Pixels) -> list[Any]:
            x, y = pixels.run(at)
            lines = wrap(text, room * pixels.scale[0] if room else math.inf, size, bold)
            style = {"role": role, "anchor": anchor, "size": size, "bold": bold}
            return list(paragraph(lines, x + right, y - up, **style))

        self._names.append(text)
        self.has_fixed_text = True
        return self._add(draw)

    def label(
        self,
        point: ArrayLike,
        text: str,
        role: str = "ink",
        *,
        toward: ArrayLike = (0, 1),
        size: float = SIZE,
        bold: bool = False,
        optional: bool = False,
    ) -> Self:
        """Text that finds a free place by the point (or by one of several), on the side asked.

        An `optional` label is left out if there is no clear place close by.
        """
        if text.strip():
            anchors = points_of(point)
            run, rise = points_of(toward, (1,)).tolist()
            self._names.append(text)
            self._labels.append(
                lambda pixels: Label(
                    pixels.spots(anchors), text, role, complex(run, -rise), size, bold, optional
                )
            )
        return self

    def handle(self, point: ArrayLike | None, drag: Turn | Slide | None, role: str = "") -> Self:
        """A knob to drag at the point. With no point, the whole panel can be dragged.

        The controls that it moves take the colour of `role`.
        """
        if not drag:
            return self
        at = None if point is None else points_of(point, (1,))
        action: dict[str, Any] = {"kind": "surface" if at is None else "knob"}
        if role:
            action["colour"] = themed(role)
        if isinstance(drag, Turn):
            action |= {"turn": drag.control, "gain": float(drag.gain)}
            pair = points_of(drag.centre, (1,))
        elif isinstance(drag, Slide):
            action["slide"] = [drag.x, drag.y]
            pair = points_of(drag.gain, (1,))
        else:
            raise ValueError(f"drag must be a Turn or a Slide here, not {drag!r}.")

        def draw(pixels: Pixels) -> Handle:
            box = pixels.box if at is None else pixels.around(at, _KNOB)
            if "turn" in action:
                return Handle(box, action | {"centre": list(pixels.run(pair))})
            return Handle(box, action | {"gain": (pair / pixels.scale).tolist()})

        return self._add(draw)

    def button(self, point: ArrayLike, radius: float, name: str, sets: Mapping[str, Any]) -> Self:
        """A round area, `radius` x units wide, that sets controls when clicked or pressed."""
        at, action = points_of(point, (1,)), {"kind": "button", "name": name, "sets": dict(sets)}
        return self._add(lambda pixels: Handle(pixels.around(at, radius * pixels.scale[0]), action))

    def height(self, width: float) -> float:
        return width * (self.aspect or (self.y[1] - self.y[0]) / (self.x[1] - self.x[0]))

    def marks(self, box: Box) -> list[Mark]:
        return self._draw(box, box, [])

    def describe(self) -> str:
        return self.description or "; ".join(" ".join(name.split()) for name in self._names)

    def _draw(self, area: Box, room: Box, marks: list[Mark]) -> list[Mark]:
        """Map the ranges onto `area` and add everything to `marks`; labels may use all `room`."""
        across, up = area.width / (self.x[1] - self.x[0]), area.height / (self.y[1] - self.y[0])
        if not self.aspect:
            across = up = min(across, up)
        x = (area.left + area.right - across * sum(self.x)) / 2
        y = (area.top + area.bottom + up * sum(self.y)) / 2
        pixels = Pixels(area, (x, y), (across, -up))
        for draw in self._deferred:
            drawn = draw(pixels)
            marks += drawn if isinstance(drawn, list) else [drawn]
        return marks + place([label(pixels) for label in self._labels], marks, room)

    def _add(self, draw: Callable[[Pixels], Mark | list[Any]]) -> Self:
        self._deferred.append(draw)
        return self


@lru_cache(maxsize=64)
def directions(start: float, end: float) -> Array:
    """An odd number of unit vectors from one angle to another, about 5° apart."""
    turns = np.radians(np.linspace(start, end, 3 + 2 * int(abs(end - start) / 10)))
    return np.column_stack([np.cos(turns), np.sin(turns)])
