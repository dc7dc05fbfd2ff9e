"""Three dimensions, seen from any side: arrows, rays, planes and the shadows between them."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from qcog_widgets.quantum import Array, normalise, ray
from qcog_widgets.scene.dragging import Slide
from qcog_widgets.scene.lettering import SMALL
from qcog_widgets.scene.projection import ORIGIN, Projections

_AXIS = 1.15
_EDGES = (-1.25, 1.25)
_RIM = np.array([ray(angle) for angle in range(0, 360, 10)])
# Chords that rule a disc into squares; their slant tells the eye how the disc lies.
_CHORDS = np.array([[(at, end * (1 - at**2) ** 0.5) for end in (-1, 1)] for at in (-0.5, 0, 0.5)])
_RULING = np.concatenate([_CHORDS, _CHORDS[..., ::-1]])


class Space(Projections):
    """Vectors are real (x, y, z), with z up. Draw planes first, so that lines lie over them."""

    def __init__(
        self,
        title: str = "",
        *,
        turn: float = -60,
        pitch: float = 25,
        drag: tuple[str, str] | None = None,
        **options: Any,
    ) -> None:
        """`turn` spins the scene about z, and `pitch` raises the eye above the floor, in degrees.

        `drag` names the controls for those two, which dragging the picture then moves.
        """
        super().__init__(title, **{"x": _EDGES, "y": _EDGES, **options})
        (cos, sin), (level, rise) = ray(turn), ray(pitch)
        self._view = np.array([[cos, sin * rise], [-sin, cos * rise], [0, level]])
        self.handle(None, Slide(*drag, gain=(60, -60)) if drag else None)

    def flat(self, points: ArrayLike) -> Array:
        return _points(points) @ self._view

    def axes(self, names: Sequence[str] = ("", "", "")) -> Self:
        """The three coordinate axes, faintly."""
        for way, name in zip(self._view, names, strict=True):
            self.line([ORIGIN, _AXIS * way], width=1, opacity=0.6)
            self.label(_AXIS * way, name, "guide", toward=way, size=SMALL)
        return self

    def axis(self, direction: ArrayLike, label: str = "", role: str = "first") -> Self:
        """An answer that is a ray."""
        way = normalise(direction)
        self._answers.append((label, way))
        tip = _AXIS * self.flat(way)
        self.line([ORIGIN, -0.6 * tip], role, width=1, dashed=True, opacity=0.5)
        return self.line([ORIGIN, tip], role).label(tip, label, role, toward=tip)

    def plane(
        self, one: ArrayLike, other: ArrayLike, label: str = "", role: str = "second"
    ) -> Self:
        """An answer that is the plane through two directions, drawn as a disc of radius one."""
        span = _span(np.array([one, other]))
        if len(span) < 2:
            raise ValueError("A plane needs two directions that are not parallel.")
        self._answers.append((label, span))
        sides = self.flat(span)
        rim = _RIM @ sides
        self.polygon(rim, role, fill=0.1).line(_RULING @ sides, role, width=0.8, opacity=0.25)
        corner = rim[(rim @ (-1, -1)).argmax()]
        return self.label(corner, label, role, toward=(-1, -1))

    def state(
        self, direction: ArrayLike, label: str = "", role: str = "state", **style: Any
    ) -> Self:
        """An arrow of length one; `style` is as for `arrow`."""
        tip = self.flat(normalise(direction))
        return self.arrow(ORIGIN, tip, role, label, **{"width": 3, **style})

    def shadow(
        self,
        start: ArrayLike,
        onto: ArrayLike,
        role: str = "first",
        label: str = "",
        *,
        width: float = 6,
    ) -> Array:
        """Drop `start` onto a ray (one vector) or a plane (two). Returns the shadow."""
        foot = self._drop(_points(start), _span(onto), role, width)
        ends = self.flat(np.array([start, foot]))
        self.label([ends[1], 0.6 * ends[1]], label, role, toward=ends[1] - ends[0])
        return foot


def _points(values: ArrayLike) -> Array:
    array = np.asarray(values)
    if array.shape[-1:] != (3,) or array.dtype.kind not in "fiu":
        raise ValueError("A point in space needs three real numbers.")
    return array


def _span(vectors: ArrayLike) -> Array:
    """Orthonormal rows with the same span. The first keeps its direction, so rulings hold still."""
    rows: list[Array] = []
    for vector in _points(vectors).reshape(-1, 3):
        rest = normalise(vector)
        rest = rest - sum(row * (row @ rest) for row in rows)
        if rest @ rest > 1e-18:
            rows.append(normalise(rest))
    return np.array(rows)
