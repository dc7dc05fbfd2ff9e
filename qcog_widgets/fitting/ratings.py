"""The likelihoods of ratings, [person][query][repeat], in which NaN is a missing rating."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse, special

from qcog_widgets.family import Array
from qcog_widgets.fitting.counts import LEAST_CHANCE, check_chances, with_one_guess
from qcog_widgets.fitting.likelihood import Trials
from qcog_widgets.scoring import aic, bic, description

# A perfect fit would have no noise and an infinite likelihood. This share of the scale is the
# error of rounding to whole percentages.
LEAST_NOISE = 0.01 / 12**0.5


class Ratings(Trials):
    @cached_property
    def given(self) -> Array:
        return ~np.isnan(self.data.reshape(len(self), -1, self.data.shape[-1]))

    @cached_property
    def repeats(self) -> Array:
        return self.given.sum(axis=2)

    @cached_property
    def observed(self) -> Array:
        return self.repeats > 0

    @cached_property
    def sizes(self) -> Array:
        return self.repeats.sum(axis=1)

    @cached_property
    def means(self) -> Array:
        """Zero where there is no rating."""
        totals = np.nansum(self.data, axis=-1).reshape(len(self), -1)
        return totals / np.maximum(self.repeats, 1)

    @property
    def divisions(self) -> Array:
        return self.observed.sum(axis=1)

    def split(self, folds: int, random: np.random.Generator) -> tuple[Array, Array]:
        # Repeats are held out together, so that what is predicted is a query never seen.
        order = np.where(self.repeats > 0, random.random(self.repeats.shape), 2)
        fold = order.argsort(axis=1).argsort(axis=1) % folds
        held = fold[:, None] == np.arange(folds)[:, None]
        held, data = held.reshape(len(self), folds, *self.data.shape[1:-1], 1), self.data[:, None]
        return np.where(held, np.nan, data), np.where(held, data, np.nan)

    def _scores(
        self, person: int, parameters: dict[str, float], means: Array, deviance: float, more: int
    ) -> dict[str, Any]:
        shape, unused = self.data.shape[1:-1], self.unused_names(person)
        used = len(parameters) - len(unused) + more
        observed = np.where(self.repeats[person] > 0, self.means[person], np.nan).reshape(shape)
        return {
            **description(self.family, parameters, means.reshape(shape), observed, unused),
            "log_likelihood": -deviance / 2,
            "aic": aic(deviance, used),
            "bic": bic(deviance, used, self.sizes[person]),
        }


@dataclass(frozen=True, eq=False)
class NormalRatings(Ratings):
    """Normal noise about the predictions, of whatever size fits the person best."""

    span: float

    @property
    def shape(self) -> tuple[int, ...]:
        return self.data.shape[1:-1]

    @cached_property
    def _scatter(self) -> Array:
        """The sum of squares among repeats, which no model can explain."""
        misses = self.data.reshape(self.given.shape) - self.means[:, :, None]
        return np.nansum(misses**2, axis=(1, 2))

    @cached_property
    def spare(self) -> Array:
        """How many more ratings each person has than parameters."""
        return self.sizes - (~self.unused).sum(axis=1)

    def margin_for(self, freedom: int) -> Array:
        # With the noise estimated, F takes the place of χ²; this is exact for a linear model.
        some = np.maximum(self.spare, 1)
        exact = self.sizes * np.log1p(freedom * special.fdtri(freedom, some, 0.95) / some)
        return np.where(self.spare > 0, exact, super().margin_for(freedom))

    def _squares(self, cells: Array, who: Array) -> Array:
        misses = cells - self.means[who]
        return np.einsum("ij,ij,ij->i", self.repeats[who], misses, misses) + self._scatter[who]

    def _variance(self, squares: Array, sizes: Array) -> Array:
        return np.maximum(squares / sizes, (LEAST_NOISE * self.span) ** 2)

    def _deviance(self, squares: Array, sizes: Array) -> Array:
        variance = self._variance(squares, sizes)
        return sizes * np.log(2 * np.pi * variance) + squares / variance

    def deviance(self, cells: Array, who: Array) -> Array:
        return self._deviance(self._squares(cells, who), self.sizes[who])

    def derivatives(self, cells: Array, who: Array) -> tuple[Array, Array]:
        variance = self._variance(self._squares(cells, who), self.sizes[who])
        weights = 2 * self.repeats[who] / variance[:, None]
        return weights * (cells - self.means[who]), weights

    def table(self, predicted: Array) -> Array:
        totals = self.repeats * self.means
        own = (totals * self.means).sum(axis=1) + self._scatter
        squares = self.repeats @ (predicted**2).T - 2 * totals @ predicted.T + own[:, None]
        return self._deviance(squares, self.sizes[:, None])

    def scores(self, person: int, parameters: dict[str, float], predicted: Array) -> dict[str, Any]:
        squares, size = self._squares(predicted[None], np.array([person]))[0], self.sizes[person]
        deviance, variance = float(self._deviance(squares, size)), self._variance(squares, size)
        scores = self._scores(person, parameters, predicted, deviance, more=1)
        if variance > squares / size:
            scores["at_bounds"] += ("noise",)
        return {**scores, "noise": float(variance**0.5)}

    def foresight(self, points: Array, unseen: Array) -> Array:
        predicted = self.predict(points)
        squares = self._squares(predicted, np.arange(len(self)))
        # Student's t, since a noise that was estimated from few ratings may be far too small.
        spare = np.maximum(self.spare, 1)[:, None, None]
        width = spare * self._variance(squares[:, None, None], spare)
        misses = unseen.reshape(self.given.shape) - predicted[:, :, None]
        peak = -special.betaln(spare / 2, 0.5) - np.log(width) / 2
        return np.nansum(peak - (spare + 1) / 2 * np.log1p(misses**2 / width), axis=(1, 2))

    def simulate(self, points: Array, noise: Array, random: np.random.Generator) -> Array:
        errors = noise[:, None, None] * random.standard_normal(self.given.shape)
        ratings = np.where(self.given, self.predict(points)[:, :, None] + errors, np.nan)
        return ratings.reshape(self.data.shape)

    def log_marginal(self, deviance: Array, who: Array) -> Array:
        # The noise has a prior flat in its logarithm, from the least noise to the whole scale.
        # Stirling's remainder turns the peak over the noise into the integral over it.
        half = self.sizes[who] / 2
        width = special.gammaln(half) + half - half * np.log(half) - np.log(2)
        return -deviance / 2 + width - np.log(-np.log(LEAST_NOISE))


class LevelRatings(Ratings):
    """The family gives the chance of each level of the scale; a rating counts as its nearest."""

    numbers_at_once = 1_000_000  # One row may hold thousands.

    @cached_property
    def _levels(self) -> Array:
        return np.asarray(self.family.levels, dtype=float)

    @property
    def shape(self) -> tuple[int, ...]:
        return *self.data.shape[1:-1], len(self._levels)

    def _places(self, ratings: Array) -> Array:
        """Where in a flat row of predictions each rating's chance is."""
        between = (self._levels[1:] + self._levels[:-1]) / 2
        level = np.searchsorted(between, ratings.reshape(self.given.shape), side="right")
        start = len(self._levels) * np.arange(self.given.shape[1])[:, None]
        return (start + level).reshape(len(self), -1)

    @cached_property
    def chosen(self) -> Array:
        return self._places(self.data)

    @cached_property
    def weights(self) -> Array:
        return self.given.reshape(len(self), -1).astype(float)

    @cached_property
    def _tally(self) -> Any:
        people = np.arange(len(self)).repeat(self.chosen.shape[1])
        entries = self.weights.ravel(), (people, self.chosen.ravel())
        return sparse.csr_array(entries, shape=(len(self), np.prod(self.shape)))

    def cells(self, predicted: Array, who: Array) -> Array:
        chances = np.take_along_axis(predicted, self.chosen[who], axis=1)
        return np.log(np.maximum(chances, LEAST_CHANCE))

    def deviance(self, cells: Array, who: Array) -> Array:
        return -2 * np.einsum("ij,ij->i", self.weights[who], cells)

    def derivatives(self, cells: Array, who: Array) -> tuple[Array, Array]:
        # The outer product of the ratings' scores estimates Fisher's information.
        return -2 * self.weights[who], 2 * self.weights[who]

    def table(self, predicted: Array) -> Array:
        check_chances(self.family, predicted.reshape(-1, len(self._levels)))
        return -2 * (self._tally @ np.log(np.maximum(predicted, LEAST_CHANCE)).T)

    def scores(self, person: int, parameters: dict[str, float], predicted: Array) -> dict[str, Any]:
        who, means = np.array([person]), predicted.reshape(self.shape) @ self._levels
        deviance = float(self.deviance(self.cells(predicted[None], who), who)[0])
        return self._scores(person, parameters, means, deviance, more=0)

    def foresight(self, points: Array, unseen: Array) -> Array:
        chances = np.take_along_axis(self.predict(points), self._places(unseen), axis=1)
        chances = with_one_guess(chances, self.sizes[:, None], len(self._levels))
        return (np.log(chances) * ~np.isnan(unseen.reshape(len(self), -1))).sum(axis=1)

    def simulate(self, points: Array, noise: Array, random: np.random.Generator) -> Array:
        below = self.predict(points).reshape(*self.given.shape[:2], 1, -1).cumsum(axis=-1)
        level = (below[..., :-1] < random.random((*self.given.shape, 1))).sum(axis=-1)
        return np.where(self.given, self._levels[level], np.nan).reshape(self.data.shape)
