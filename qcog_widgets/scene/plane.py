"""The plane of the course's first picture: an arrow, axes, and the shadows between them."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from qcog_widgets.quantum import Array, normalise, ray
from qcog_widgets.scene.canvas import Range, directions
from qcog_widgets.scene.dragging import Turn
from qcog_widgets.scene.lettering import SMALL, number
from qcog_widgets.scene.pixels import points_of
from qcog_widgets.scene.projection import ORIGIN, Projections

_VIEWS = {"full": (0, 360), "upper": (0, 180), "right": (-90, 90), "quadrant": (0, 90)}
_AXIS, _MARGIN = 1.1, 0.14
_NUMBERS = (int, float, np.number)


class Plane(Projections):
    """A direction is an angle in degrees, or a vector. `drag` names the control that it turns."""

    shares_a_row = True

    def __init__(
        self,
        title: str = "",
        *,
        view: str | tuple[float, float] = "full",
        holding: Sequence[float] = (),
        **options: Any,
    ) -> None:
        """`view` is the part of the unit circle to show: a name, or a range of angles.

        The picture draws back as far as it must to hold the angles in `holding` as well.
        """
        if isinstance(view, str) and view not in _VIEWS:
            raise ValueError(f"The view must be one of {', '.join(_VIEWS)}, not {view!r}.")
        start, end = _VIEWS[view] if isinstance(view, str) else view
        x, y = _ranges(start, end)
        if holding:
            # The ranges keep their proportions, so that the panel keeps its size.
            shape = (y[1] - y[0]) / (x[1] - x[0])
            start, end = min(start, *holding), max(end, *holding)
            x, y = _ranges(start, end)
            width = max(x[1] - x[0], (y[1] - y[0]) / shape)
            x, y = (x[0], x[0] + width), (y[1] - width * shape, y[1])
        super().__init__(title, **{"x": x, "y": y, **options})
        self.arc(ORIGIN, 1, start, end, opacity=0.45)
        # For each control that turns something here: that thing's angle and role.
        self._turned: dict[str, tuple[float, str]] = {}

    def axis(
        self,
        direction: ArrayLike,
        label: str = "",
        role: str = "first",
        *,
        opposite: str = "",
        drag: str | None = None,
    ) -> Self:
        """An answer's axis; `opposite` also draws and names the axis at right angles to it."""
        way = _way(direction)
        self._answers.append((label, way))
        self.line([self._reach(-way), _AXIS * way], role)
        self.label(_AXIS * way, label, role, toward=way)
        self.handle(_AXIS * way, self._turn(drag, direction, role), role)
        if opposite:
            across = np.array([-way[1], way[0]])
            self._answers.append((opposite, across))
            ends = sorted(
                [self._reach(across), self._reach(-across)], key=lambda v: round(v @ v, 6)
            )
            tip = ends[0] if ends[1] @ ends[1] - ends[0] @ ends[0] < 1e-6 else ends[1]
            self.line(ends, role, width=1, dashed=True, opacity=0.75)
            self.label(tip, opposite, role, toward=tip, size=SMALL)
            self._right_angle(ORIGIN, np.array([way, normalise(tip)]), role)
        return self

    def state(
        self,
        direction: ArrayLike,
        label: str = "",
        role: str = "state",
        *,
        drag: str | None = None,
        **style: Any,
    ) -> Self:
        """An arrow of length one; `style` is as for `arrow`."""
        turn = self._turn(drag, direction, role)
        return self.arrow(ORIGIN, _way(direction), role, label, drag=turn, **{"width": 3, **style})

    def shadow(
        self,
        start: ArrayLike,
        onto: ArrayLike,
        role: str = "first",
        label: str = "",
        *,
        width: float = 6,
    ) -> Array:
        """Drop `start` onto an axis. Returns the shadow, which may be the next call's `start`."""
        point = _way(start) if isinstance(start, _NUMBERS) else points_of(start, (1,))
        # Not the copy, which `routes` could not tell for an earlier foot.
        point = start if isinstance(start, np.ndarray) else point
        foot = self._drop(point, _way(onto)[None], role, width)
        self.label([foot * 0.6, foot, foot * 0.3], label, role, toward=foot - point)
        return foot

    def mark_settings(self, settings: Mapping[str, Any]) -> None:
        """Draw each angle that a slider names, from wherever that slider's zero lies."""
        turned, self._turned, names = self._turned, {}, self._names.copy()
        for order, (name, (end, role)) in enumerate(turned.items()):
            angle = settings.get(name)
            if isinstance(angle, int | float) and abs(angle) >= 1:
                start, radius = end - angle, 0.17 + 0.11 * order
                self.line([ORIGIN, (radius + 0.06) * _way(start)], width=1, opacity=0.6)
                self.arc(ORIGIN, radius, start, end, role, opacity=0.8)
                way = _way(end - angle / 2)
                text = number(angle, 1).removesuffix(".0") + "°"
                self.label(radius * way, text, role, toward=way, size=SMALL, optional=True)
        # The sliders read these numbers out already.
        self._names = names

    def _turn(self, control: str | None, direction: Any, role: str) -> Turn | None:
        if control and isinstance(direction, _NUMBERS):
            self._turned.setdefault(control, (float(direction), role))
        return Turn(control) if control else None

    def _reach(self, way: Array) -> Array:
        """The end of an axis in this direction, cut short at the edge of the view."""
        limits = [
            0.92 * (high if part > 0 else low) / part
            for part, (low, high) in zip(way.tolist(), (self.x, self.y), strict=True)
            if part
        ]
        return way * min(_AXIS, *limits)


def _way(direction: Any) -> Array:
    if isinstance(direction, _NUMBERS):
        return ray(float(direction))
    return normalise(points_of(direction, (1,)))


def _ranges(start: float, end: float) -> list[Range]:
    """The x and y ranges that hold the origin, every axis in view, and a margin for labels."""
    ends = _AXIS * directions(start, end)
    return [(min(0, *part) - _MARGIN, max(0, *part) + _MARGIN) for part in ends.T.tolist()]
