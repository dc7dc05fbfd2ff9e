"""Fitting without scipy, quickly enough for a frame, for a model with few parameters."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from qcog_widgets.family import Array, Family


class GridSearch:
    """Tries so many evenly spaced values of each parameter, which it predicts only once."""

    def __init__(self, family: Family, *points: int) -> None:
        self.family, self._points = family, points

    def likeliest(self, counts: ArrayLike) -> dict[str, float]:
        """The parameters that give the counts their highest likelihood."""
        return self._parameters(np.argmax(self._logs @ np.ravel(counts)))

    def closest(self, values: ArrayLike) -> dict[str, float]:
        """The parameters that miss the values least, by least squares."""
        return self._parameters(np.argmin(((self._predictions - np.ravel(values)) ** 2).sum(1)))

    def _parameters(self, row: np.intp) -> dict[str, float]:
        return dict(zip(self.family.bounds, self._rows[row].tolist(), strict=True))

    @cached_property
    def _rows(self) -> Array:
        ranges = zip(self.family.bounds.values(), self._points, strict=True)
        axes = np.meshgrid(*(np.linspace(*ends, points) for ends, points in ranges), indexing="ij")
        return np.column_stack([axis.ravel() for axis in axes])

    @cached_property
    def _predictions(self) -> Array:
        return self.family.at_each(self._rows).reshape(len(self._rows), -1)

    @cached_property
    def _logs(self) -> Array:
        return np.log(np.maximum(self._predictions, 1e-12))
