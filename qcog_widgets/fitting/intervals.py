"""Profile-likelihood intervals: how far a parameter can go while the others make up for it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np

from qcog_widgets.family import Array
from qcog_widgets.fitting.descent import descend
from qcog_widgets.fitting.likelihood import Likelihood
from qcog_widgets.fitting.ratings import NormalRatings
from qcog_widgets.fitting.search import Optima
from qcog_widgets.frozen import FrozenDict

Intervals = Mapping[str, tuple[float, float]]


class LazyIntervals(Intervals):
    """A read-only dictionary that is filled in on first use."""

    def __init__(self, compute: Callable[[], Intervals]) -> None:
        self._compute = compute

    @cached_property
    def _known(self) -> Intervals:
        return self._compute()

    def __getitem__(self, name: str) -> tuple[float, float]:
        return self._known[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._known)

    def __len__(self) -> int:
        return len(self._known)

    def __repr__(self) -> str:
        return repr(self._known)

    def __reduce__(self) -> tuple[Any, ...]:
        # A saved fit must not need the model, which is often a lambda.
        return FrozenDict, (dict(self),)


def profile(likelihood: Likelihood, optima: Sequence[Optima]) -> list[Intervals]:
    """For each person, intervals that span every optimum within the margin."""
    names = list(likelihood.family.bounds)
    walks = [
        (person, row, which, side)
        for person, found in enumerate(optima)
        for which in np.flatnonzero(~likelihood.unused[person])
        for side in (-1, 1)
        # The best optimum and the outermost ones are the likeliest to reach furthest.
        for row in {0, *np.argsort(-side * found.points[:, which])[:3].tolist()}
    ]
    best, everyone = np.array([found.points[0] for found in optima]), np.arange(len(optima))
    least, ends = np.array([found.deviances[0] for found in optima]), np.stack([best, best], 1)
    if walks:
        who, _, which, side = np.array(walks).T
        starts = np.array([optima[person].points[row] for person, row, *_ in walks])
        reached = _walk(likelihood, starts, who, which, side, least[who])
        np.minimum.at(ends[:, 0], (who, which), reached)
        np.maximum.at(ends[:, 1], (who, which), reached)
    for axis, bound, silenced in _silencing_bounds(likelihood):
        # The best fit has those parameters to spend on noise, so its lead must be that much larger.
        held = np.broadcast_to(np.arange(len(names)) == axis, best.shape)
        _, there = descend(likelihood, np.where(held, bound, best), everyone, held=held)
        ends[there - least < likelihood.margin_for(1 + silenced), bound, axis] = bound
    if isinstance(likelihood, NormalRatings):
        # With no more ratings than parameters the noise is unknown, and nothing is ruled out.
        ends[likelihood.spare <= 0] = [[0], [1]]
    ends = np.where(likelihood.unused[:, None], [[0], [1]], ends)
    pairs = likelihood.values(ends).transpose(0, 2, 1).tolist()
    return [FrozenDict(zip(names, map(tuple, each), strict=True)) for each in pairs]


def _silencing_bounds(likelihood: Likelihood) -> Iterator[tuple[int, int, int]]:
    """Each bound at which other parameters do nothing, as at a lapse rate of 1, and how many."""
    size = likelihood.family.parameter_count
    if size < 2:
        return
    pairs = np.random.default_rng(0).random((4, 2, size))
    heard = likelihood.reach(pairs).any(axis=1)
    for axis, bound in product(range(size), (0, 1)):
        others = np.arange(size) != axis
        # A plain function may be undefined at a bound that no fit comes near.
        with suppress(ArithmeticError, ValueError), np.errstate(all="ignore"):
            still_heard = likelihood.reach(np.where(others, pairs, bound)).any(axis=1)
            if silenced := int((heard & ~still_heard & others).sum()):
                yield axis, bound, silenced


def _walk(
    likelihood: Likelihood, starts: Array, who: Array, which: Array, side: Array, least: Array
) -> Array:
    """Where coordinate `which`, pushed to one side, makes the deviance rise by the margin."""
    held = np.eye(starts.shape[1], dtype=bool)[which]

    def height(deviance: Array, rows: Array) -> Array:
        # The root makes a parabola straight, and the goal is 1.
        return np.sqrt(np.maximum(deviance - least[rows], 0) / likelihood.margin[who[rows]])

    live = np.arange(len(who))
    inside, inner = starts.copy(), height(likelihood.at(starts, who), live)
    stride, drift = np.full(len(who), 0.02), np.zeros(starts.shape)
    # How far beyond the inner point a place is known to be too high, and its height.
    gap, outer = np.full(len(who), np.inf), np.full(len(who), np.inf)
    for _ in range(60):
        place = inside[held][live]
        going = (np.abs(place - (side[live] > 0)) > 0) & (inner[live] < 0.999) & (gap[live] > 1e-9)
        live, place = live[going], place[going]
        if not len(live):
            break
        target = (place + side[live] * stride[live]).clip(0, 1)
        # The other parameters are expected to go on as they did over the last stride.
        ahead = (inside[live] + drift[live] * (target - place)[:, None]).clip(0, 1)
        tried = np.where(held[live], target[:, None], ahead)
        tried, deviance = descend(likelihood, tried, who[live], held=held[live], tolerance=1e-3)
        found, went = height(deviance, live), np.abs(target - place)
        within = found < 1.001
        slope = np.maximum((found - inner[live]) / went, 1e-9)
        rates = (tried - inside[live]) / (target - place)[:, None]
        drift[live] = np.where(
            (within & (went > 1e-3))[:, None], rates.clip(-10, 10), drift[live] / 2
        )
        inside[live[within]], inner[live[within]] = tried[within], found[within]
        gap[live] = np.where(within, gap[live] - went, went)
        outer[live] = np.where(within, outer[live], found)
        # A long stride can lose a curved valley, so a place that looked too high is tried again.
        mistaken = within & (gap[live] < 0.3 * (1 - found) / slope) & (gap[live] < went)
        gap[live[mistaken]] = np.inf
        onward = np.minimum(np.abs(1 - inner[live]) / slope, np.minimum(3 * went, 0.15))
        share = ((1 - inner[live]) / np.maximum(outer[live] - inner[live], 1e-9)).clip(0.05, 0.95)
        bracketed = np.isfinite(gap[live])
        stride[live] = np.where(bracketed, share * np.minimum(gap[live], 1), onward) + 1e-12
    return inside[held]
