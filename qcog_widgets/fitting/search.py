"""Finds the optima that are nearly a person's best.

Predictions do not depend on the person. So the model is evaluated once at a set of shared points,
one matrix product scores everybody there, and each person's lowest valleys are then descended.
"""

from dataclasses import dataclass, replace

import numpy as np

from qcog_widgets.family import Array
from qcog_widgets.fitting import mesh
from qcog_widgets.fitting.batches import Workers
from qcog_widgets.fitting.descent import descend
from qcog_widgets.fitting.likelihood import Likelihood
from qcog_widgets.fitting.ratings import LevelRatings
from qcog_widgets.fitting.stages import evolved_starts

# Scores held in memory at once: people × points.
_MOST_SCORES = 4_000_000
# Where the way between two optima is tested; unevenly, since a surface may be periodic.
_ALONG = (0.47, 0.19, 0.83)
# A dip in deviance that is shallower than this is no valley.
_LEVEL = 1e-3


@dataclass(frozen=True)
class Effort:
    """At least `starts` descents for each person, and more on a surface with many valleys.

    A `thrifty` search spares a plain function, whose calls are nearly the whole cost. It starts in
    fewer places, and is quicker to decide that two descents are bound for the same floor.
    """

    starts: int
    points: int
    seed: int
    tolerance: float = 1e-6
    thrifty: bool = False

    def __post_init__(self) -> None:
        if self.starts < 1:
            raise ValueError("A fit needs at least one start.")


@dataclass(frozen=True)
class Optima:
    """One person's separate optima, the best first, and which parameters are free to drift."""

    points: Array
    deviances: Array
    drifting: Array


def search(likelihood: Likelihood, effort: Effort, workers: Workers) -> list[Optima]:
    size = likelihood.family.parameter_count
    if size and isinstance(likelihood, LevelRatings) and likelihood.family.stages:
        labour = effort.starts * likelihood.data.shape[-1] / 250
        return workers.map(_in_stages, likelihood, range(len(likelihood)), effort, labour=labour)
    points = mesh.spread(size, max(effort.points, 2 * effort.starts), effort.seed)
    if not size:
        return [Optima(points, row, np.empty(0, bool)) for row in likelihood.everywhere(points)]
    # Measured plainly, a touchy parameter's ripples would pass for valleys along the others.
    if effort.thrifty:
        near = mesh.neighbours(points * likelihood.sensitivity, min(5 * size + 2, 24))
    else:
        near = mesh.neighbours(points * likelihood.sensitivity**0.6, min(2 * size + 2, 12))
    block, close, starts = max(1, _MOST_SCORES // len(points)), 6 if effort.thrifty else 12, []
    for first in range(0, len(likelihood), block):
        heights = likelihood.of(slice(first, first + block)).everywhere(points)
        starts += [points[rows] for rows in mesh.valley_floors(heights, near, effort.starts, close)]
    return workers.map(_settle, likelihood, starts, effort)


def _in_stages(likelihood: LevelRatings, _: range, effort: Effort) -> list[Optima]:
    starts = evolved_starts(likelihood, effort.starts, effort.seed)
    # Descents creep along the cliffs of such a surface, so their last digits are dear.
    return _settle(likelihood, starts, replace(effort, thrifty=True, tolerance=1e-4))


def _settle(likelihood: Likelihood, starts: list[Array], effort: Effort) -> list[Optima]:
    sizes = np.array([len(each) for each in starts])
    who, firsts = np.arange(len(starts)).repeat(sizes), sizes.cumsum() - sizes
    one, other = _pairs(who)
    margin, reach = likelihood.margin[who], 0.6 if effort.thrifty else 0.25
    roughly = np.zeros(len(who), dtype=bool)

    def behind(deviance: Array) -> Array:
        return deviance - np.minimum.reduceat(deviance, firsts)[who]

    def review(points: Array, steps: Array, deviance: Array, falls: Array) -> tuple[Array, Array]:
        nonlocal one, other
        both = np.isfinite(deviance[one] + deviance[other])
        one, other, gaps = one[both], other[both], behind(deviance)
        lost = gaps > margin + 10 + 30 * falls
        aims = (points + steps) * likelihood.sensitivity
        strides = np.abs(steps * likelihood.sensitivity).max(axis=1)
        worse = np.where(deviance[one] > deviance[other], one, other)
        met = np.abs(aims[one] - aims[other]).max(axis=1) < 0.005 + reach * strides[worse]
        lost[worse[met]] = True
        # Only the leader needs every digit; the rest need enough to show that they are behind.
        rough = (gaps / 10).clip(2e-3, 0.05) if effort.thrifty else (gaps / 100).clip(0, 1e-3)
        roughly[falls > 0] = gaps[falls > 0] > 0
        return lost, np.where(gaps > 0, rough, 0)

    # The spacing of the shared points, each of which is already about that near to its floor.
    volume = np.prod(likelihood.sensitivity) / effort.points
    stride = volume ** (1 / likelihood.family.parameter_count)
    points, deviance = descend(
        likelihood,
        np.where(likelihood.unused[who], 0.5, np.concatenate(starts)),
        who,
        tolerance=effort.tolerance,
        stride=stride,
        review=review,
    )
    late = roughly & (behind(deviance) == 0)  # These took the lead with their last step.
    points[late], deviance[late] = descend(
        likelihood, points[late], who[late], tolerance=effort.tolerance, stride=stride
    )
    kept = np.lexsort((deviance, who))
    kept = kept[(behind(deviance) <= margin)[kept]]
    kept = kept[_separate(likelihood, points[kept], deviance[kept], who[kept])]
    each = np.split(kept, np.flatnonzero(np.diff(who[kept])) + 1)
    best = [rows[0] for rows in each]
    drifting = _drifting(likelihood, points[best], deviance[best])
    return [Optima(points[r], deviance[r], d) for r, d in zip(each, drifting, strict=True)]


def _pairs(who: Array) -> tuple[Array, Array]:
    """Every two rows of one person, the earlier first. `who` is sorted."""
    later = np.searchsorted(who, who, side="right") - np.arange(len(who)) - 1
    one = np.arange(len(who)).repeat(later)
    return one, one + 1 + np.arange(len(one)) - (later.cumsum() - later).repeat(later)


def _separate(likelihood: Likelihood, points: Array, deviance: Array, who: Array) -> Array:
    """Marks the optima that have higher ground between them and the nearest better one."""
    better, worse = _pairs(who)
    offsets = (points[better] - points[worse]) * likelihood.sensitivity
    nearest = np.lexsort((np.linalg.norm(offsets, axis=1), worse))
    nearest = nearest[np.diff(worse[nearest], prepend=-1) > 0]
    better, worse, offsets = better[nearest], worse[nearest], np.abs(offsets[nearest])
    joined = np.arange(len(worse))
    for share in _ALONG:
        start, level = points[worse[joined]], deviance[worse[joined]] + _LEVEL
        between, people = start + share * (points[better[joined]] - start), who[worse[joined]]
        heights = likelihood.at(between, people)
        # A valley may bend, so a low barrier is tried again with only the longest axis held.
        low = (heights > level) & (heights < level + 0.5)
        held = (offsets == offsets.max(axis=1, keepdims=True))[joined[low]]
        _, heights[low] = descend(
            likelihood, between[low], people[low], held=held, tolerance=_LEVEL
        )
        joined = joined[heights < level]
    keep = np.ones(len(who), dtype=bool)
    keep[worse[joined]] = False
    return keep


def _drifting(likelihood: Likelihood, best: Array, deviance: Array) -> Array:
    """Marks the parameters that can move a twentieth of their range at no cost."""
    everyone, size = np.arange(len(best)), best.shape[1]
    _, curvature = likelihood.slopes(best, everyone, likelihood.cells_at(best, everyone))
    bends, directions = np.linalg.eigh(curvature)
    suspect = (directions**2 * (bends < 0.01)[:, None]).sum(axis=2) > 0.01
    suspect &= ~likelihood.unused
    # Fisher's curvature also vanishes where a model folds back on itself, so try each suspect.
    drifting = np.zeros(best.shape, dtype=bool)
    for side in (1, -1):
        moved = best + 0.05 * side * np.where(best < 0.5, 1, -1)
        who, which = np.nonzero(suspect & ~drifting & (moved >= 0) & (moved <= 1))
        held = np.eye(size, dtype=bool)[which]
        starts = np.where(held, moved[who], best[who])
        _, reached = descend(likelihood, starts, who, held=held, tolerance=1e-4)
        drifting[who, which] = reached < deviance[who] + _LEVEL
    return drifting
