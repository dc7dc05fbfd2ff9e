"""From a canvas's own coordinates to the picture's pixels."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from qcog_widgets.quantum import Array
from qcog_widgets.scene.marks import Box, Run

_FEW = 16


class Pixels(NamedTuple):
    box: Box
    origin: tuple[float, float]
    scale: tuple[float, float]

    def run(self, points: ArrayLike) -> Run:
        """Points as x, y, x, y… in pixels. Most marks have too few points for numpy to pay."""
        array = np.asarray(points, dtype=float)
        if array.shape[-1:] != (2,):
            raise ValueError(f"A point needs two numbers, but these have shape {array.shape}.")
        run = array.ravel().tolist()
        (x, y), (across, down) = self.origin, self.scale
        for at in range(0, len(run), 2):
            run[at] = x + across * run[at]
            run[at + 1] = y + down * run[at + 1]
        return tuple(run)

    def spots(self, points: Array) -> list[complex]:
        run = self.run(points)
        return list(map(complex, run[::2], run[1::2]))

    def runs(self, array: Array) -> tuple[Run, ...]:
        if array.size <= _FEW and array.ndim == 2:
            return (self.run(array),)
        pixels = (array * self.scale + self.origin).reshape(-1, 2 * array.shape[-2])
        return tuple(map(tuple, pixels.tolist()))

    def around(self, point: ArrayLike, radius: float) -> Box:
        x, y = self.run(point)
        return Box(x - radius, y - radius, x + radius, y + radius)
