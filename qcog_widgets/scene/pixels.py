"""From a canvas's own coordinates to the picture's pixels."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from qcog_widgets.quantum import Array
from qcog_widgets.scene.marks import Box, Run


def reals(values: ArrayLike) -> Array:
    """A copy, since marks are drawn later and the caller may change the original meanwhile."""
    array = np.asarray(values)
    if array.dtype.kind == "c":
        raise ValueError("A picture needs real numbers; take the real part or the size of these.")
    return array.astype(float)


def points_of(values: ArrayLike, dimensions: tuple[int, ...] = (1, 2)) -> Array:
    """A copy of one point (1 dimension), a list of points (2) or a list of such lists (3)."""
    array = reals(values)
    if array.size and (array.ndim not in dimensions or array.shape[-1] != 2):
        wanted = "one point" if dimensions == (1,) else "points"
        raise ValueError(f"Expected {wanted} of two numbers (x, y), not shape {array.shape}.")
    return array


class Pixels(NamedTuple):
    box: Box
    origin: tuple[float, float]
    scale: tuple[float, float]

    def runs(self, array: Array) -> tuple[Run, ...]:
        """Each list of points as x, y, x, y… in pixels."""
        pixels = array * self.scale + self.origin
        if not math.isfinite(pixels.sum()):
            raise ValueError("A point in the picture is NaN or infinite.")
        return tuple(map(tuple, pixels.reshape(len(array) if array.ndim == 3 else 1, -1).tolist()))

    def run(self, points: Array) -> Run:
        return self.runs(points)[0]

    def spots(self, points: Array) -> list[complex]:
        run = self.run(points)
        return list(map(complex, run[::2], run[1::2]))

    def around(self, point: Array, radius: float) -> Box:
        x, y = self.run(point)
        return Box(x - radius, y - radius, x + radius, y + radius)
