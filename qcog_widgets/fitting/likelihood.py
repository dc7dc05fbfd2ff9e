"""A family and several people's data, as the surfaces that the search descends.

A point is a set of parameters, each rescaled to run from 0 to 1. A surface's height is the
deviance: −2 log likelihood, less a constant for each person.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from typing import Any, ClassVar, Self

import numpy as np
from scipy import special

from qcog_widgets.family import Array, Family

_NUDGE = 1e-7


@dataclass(frozen=True, eq=False)
class Likelihood(ABC):
    """The first axis of `data` runs over people. `who` always gives each point's person."""

    family: Family
    data: Array
    # The model is asked for about this many numbers at a time, which keeps its arrays in the cache.
    numbers_at_once: ClassVar[int] = 200_000

    def __len__(self) -> int:
        return len(self.data)

    def of(self, people: Any) -> Self:
        some = replace(self, data=self.data[people])
        # These belong to the family, and cost calls of it.
        vars(some).update({n: vars(self)[n] for n in ("sensitivity", "_reach") if n in vars(self)})
        return some

    @cached_property
    def box(self) -> Array:
        """The lowest values, and the highest."""
        return np.array(list(self.family.bounds.values()), dtype=float).reshape(-1, 2).T

    def values(self, points: Array) -> Array:
        low, high = self.box
        return np.minimum(low + points * (high - low), high)

    def _arguments(self, points: Array) -> Array:
        # A plain function may divide by a parameter whose bound is zero.
        return self.values(points if self.family.vectorised else points.clip(1e-12, 1 - 1e-12))

    def parameters(self, point: Array) -> dict[str, float]:
        return dict(zip(self.family.bounds, self._arguments(point).tolist(), strict=True))

    def predict(self, points: Array) -> Array:
        """One flat row of predictions for each point."""
        name, values = self.family.name, self._arguments(points)
        if self.family.vectorised or len(points) < 2 or not points.size:
            predicted = self.family.at_each(values)
        else:
            # People start from the same shared points, and a plain function is slow to call.
            distinct, places = np.unique(values, axis=0, return_inverse=True)
            predicted = self.family.at_each(distinct)[places.ravel()]
        if predicted.shape[1:] != self.shape:
            raise ValueError(
                f"{name} predicts shape {predicted.shape[1:]}; the data have {self.shape}."
            )
        flat = predicted.reshape(len(points), -1)
        if not np.isfinite(flat.sum()):
            first = points[np.isfinite(flat).all(axis=1).argmin()]
            raise ValueError(f"{name} predicts NaN or infinity at {self.parameters(first)}.")
        return flat

    def pieces(self, count: int, each: int = 1) -> Iterator[slice]:
        size = max(1, self.numbers_at_once // (each * int(np.prod(self.shape))))
        return (slice(start, start + size) for start in range(0, count, size))

    def cells_at(self, points: Array, who: Array) -> Array:
        parts = [self.cells(self.predict(points[p]), who[p]) for p in self.pieces(len(points))]
        return np.concatenate(parts)

    def at(self, points: Array, who: Array) -> Array:
        """The deviance at each point."""
        return self.deviance(self.cells_at(points, who), who) if len(points) else np.empty(0)

    def everywhere(self, points: Array) -> Array:
        """Everybody's deviance at every point, [person][point], from one prediction for each."""
        return np.hstack([self.table(self.predict(points[p])) for p in self.pieces(len(points))])

    def slopes(
        self, points: Array, who: Array, cells: Array, held: Array | None = None
    ) -> tuple[Array, Array]:
        """The deviance's gradient, and its curvature as Fisher's scoring estimates it."""
        count, size = points.shape
        free = np.ones(points.shape, dtype=bool) if held is None else ~held
        gradient, curvature = np.zeros((count, size)), np.zeros((count, size, size))
        for part in self.pieces(count, size):
            rows, axes = np.nonzero(free[part])
            if not len(rows):
                continue
            moved = points[part][rows]
            nudges = np.where(points[part][rows, axes] > 0.5, -_NUDGE, _NUDGE)[:, None]
            near = self.cells(self.predict(moved + nudges * np.eye(size)[axes]), who[part][rows])
            jacobian = np.zeros((*free[part].shape, cells.shape[1]))
            jacobian[rows, axes] = (near - cells[part][rows]) / nudges
            first, second = self.derivatives(cells[part], who[part])
            gradient[part] = (jacobian @ first[:, :, None])[..., 0]
            curvature[part] = (jacobian * second[:, None]) @ jacobian.transpose(0, 2, 1)
        return gradient, curvature

    @cached_property
    def sensitivity(self) -> Array:
        """How fast the predictions change along each axis, relative to the fastest."""
        size = self.family.parameter_count
        squares = np.full(size, 1e-30)
        for here in 0.98 * np.random.default_rng(0).random((12, size)):
            predicted = self.predict(np.vstack([here, here + 0.02 * np.eye(size)]))
            squares += np.sqrt(((predicted[1:] - predicted[0]) ** 2).sum(axis=1))
        return np.maximum(squares / squares.max(), 0.1)

    def cells(self, predicted: Array, who: Array) -> Array:
        """As much of the predictions as each person's deviance needs."""
        return predicted

    @cached_property
    def unused(self) -> Array:
        """[person][parameter]: whether it bears only on cells in which the person has no data."""
        if not self.family.bounds or self.observed.all():
            return np.zeros((len(self), self.family.parameter_count), dtype=bool)
        return ~(self.observed @ self._reach.T) & self._reach.any(axis=1)

    @cached_property
    def _reach(self) -> Array:
        """[parameter][group or query]: whether the one changes the other."""
        # Another parameter may mask one in parts of the cube, so many places are tried.
        return self.reach(np.random.default_rng(0).random((24, 2, self.family.parameter_count)))

    def reach(self, pairs: Array) -> Array:
        """The same, on moving each parameter from the first point of each pair to the second."""
        reach = np.zeros((pairs.shape[-1], self.observed.shape[1]), dtype=bool)
        for here, there in pairs:
            predicted = self.predict(np.vstack([here, np.where(np.eye(len(here)), there, here)]))
            reach |= (np.abs(predicted[1:] - predicted[0]) > 1e-10).reshape(*reach.shape, -1).any(2)
        return reach

    def unused_names(self, person: int) -> tuple[str, ...]:
        return tuple(compress(self.family.bounds, self.unused[person]))

    @cached_property
    def observed(self) -> Array:
        """[person][group or query]: whether there are data."""
        return np.ones((len(self), 1), dtype=bool)

    @cached_property
    def margin(self) -> Array:
        """For each person, the rise in deviance that the data cannot detect at the 5% level."""
        return self.margin_for(1)

    def margin_for(self, freedom: int) -> Array:
        """The same, where so many parameters are given up at once."""
        return np.full(len(self), special.chdtri(freedom, 0.05))

    @property
    def shape(self) -> tuple[int, ...]:
        """What the family must predict."""
        return self.data.shape[1:]

    @abstractmethod
    def deviance(self, cells: Array, who: Array) -> Array: ...

    @abstractmethod
    def derivatives(self, cells: Array, who: Array) -> tuple[Array, Array]:
        """The deviance's first derivative in each cell, and a positive stand-in for its second."""

    @abstractmethod
    def table(self, predicted: Array) -> Array:
        """Each person's deviance from each row of predictions."""

    @abstractmethod
    def scores(self, person: int, parameters: dict[str, float], predicted: Array) -> dict[str, Any]:
        """The fields of the person's `Fit`, given a flat row of predictions."""


class Trials(Likelihood):
    """Data made of single responses, which can be held out and simulated."""

    @property
    @abstractmethod
    def divisions(self) -> Array:
        """Into how many pieces each person's data can be split."""

    @abstractmethod
    def split(self, folds: int, random: np.random.Generator) -> tuple[Array, Array]:
        """The data to fit and the data to predict, each [person][fold]..."""

    @abstractmethod
    def foresight(self, points: Array, unseen: Array) -> Array:
        """The log likelihood of each person's unseen data, at that person's point."""

    @abstractmethod
    def simulate(self, points: Array, noise: Array, random: np.random.Generator) -> Array:
        """New data for each person, with the same number of responses in each cell."""

    def log_marginal(self, deviance: Array, who: Array) -> Array:
        """The log likelihood that goes with a deviance, averaged over any noise parameter."""
        return -deviance / 2
