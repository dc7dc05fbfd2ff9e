"""Signal detection with two arrows in a plane (Baldo, 2013), beside the usual Gaussian model.

Baldo gives his angles in radians; here they are in degrees. In both models a positive bias is a
strict observer, who seldom says yes.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from statistics import NormalDist

import numpy as np

from qcog_widgets import stored
from qcog_widgets.checks import check_finite, check_probability, check_range, check_whole
from qcog_widgets.data.perception import LIGHT_PATCH
from qcog_widgets.family import Family
from qcog_widgets.quantum import Array
from qcog_widgets.scoring import Fit, score_counts

MAX_POINTS = 100_000
_NORMAL = NormalDist()


@dataclass(frozen=True)
class Rates:
    hit: float
    false_alarm: float


@dataclass(frozen=True)
class Observer:
    """Baldo's δ and χ in degrees, or the Gaussian d′ and c in standard deviations."""

    sensitivity: float
    bias: float


def hilbert_observer(hit: float, false_alarm: float) -> Observer:
    """The angle between the two arrows, and how far their middle leans from 45° towards no."""
    check_probability(hit=hit, false_alarm=false_alarm)
    signal, noise = (math.degrees(math.acos(math.sqrt(rate))) for rate in (hit, false_alarm))
    return Observer(noise - signal, (noise + signal) / 2 - 45)


def gaussian_observer(hit: float, false_alarm: float) -> Observer:
    """d′ and c of the equal-variance Gaussian model."""
    check_probability(hit=hit, false_alarm=false_alarm)
    if {hit, false_alarm} & {0, 1}:
        raise ValueError("A rate of exactly 0 or 1 makes d′ infinite or undefined.")
    signal, noise = _NORMAL.inv_cdf(hit), _NORMAL.inv_cdf(false_alarm)
    return Observer(signal - noise, -(signal + noise) / 2)


def hilbert_roc(sensitivity: float, points: int = 41) -> list[Rates]:
    """The rates from the strictest bias to the laxest. The curve stops short of the corners."""
    check_range(-90, 90, sensitivity=sensitivity)
    # The largest bias keeps both arrows between the yes axis and the no axis.
    return _roc(_hilbert_yes, sensitivity, 45 - abs(sensitivity) / 2, points)


def gaussian_roc(sensitivity: float, points: int = 41) -> list[Rates]:
    """The rates from a very strict bias to a very lax one."""
    check_finite(sensitivity=sensitivity)
    return _roc(_gaussian_yes, sensitivity, 3 + abs(sensitivity) / 2, points)


def _roc(
    yes: Callable[[float], float], sensitivity: float, limit: float, points: int
) -> list[Rates]:
    check_whole(2, MAX_POINTS, points=points)
    biases = np.linspace(limit, -limit, points).tolist()
    return [Rates(yes(bias - sensitivity / 2), yes(bias + sensitivity / 2)) for bias in biases]


def _hilbert_yes(lean: float) -> float:
    # Ratings can call for a bias past the limit. There an arrow rests on the axis that it has
    # reached: an extension of ours, without which the curve would fold back.
    return math.cos(math.radians(45 + min(45.0, max(-45.0, lean)))) ** 2


def _gaussian_yes(lean: float) -> float:
    return _NORMAL.cdf(-lean)


def _rating_family(name: str, yes: Callable[[float], float], unit: float) -> Family:
    """A criterion below each rating from 2 up, and a sensitivity for each contrast."""
    steps = [f"step_{rating}" for rating in (3, 4, 5)]
    contrasts = [f"sensitivity_{round(100 * contrast)}" for contrast in LIGHT_PATCH if contrast]

    def predict(criterion: float, **rest: float) -> Array:
        criteria = criterion + np.cumsum([0.0, *(rest[step] for step in steps)])
        shifts = [0.0, *(rest[contrast] for contrast in contrasts)]
        return -np.diff([[1.0, *(yes(each - shift) for each in criteria), 0.0] for shift in shifts])

    bounds = {"criterion": (-unit, unit), **dict.fromkeys(steps, (0.0, 3 * unit))}
    return Family(name, predict, {**bounds, **dict.fromkeys(contrasts, (0.0, 4 * unit))})


# For `fit_counts(family, list(LIGHT_PATCH.values()))`.
HILBERT = _rating_family("Two arrows", _hilbert_yes, 22.5)
GAUSSIAN = _rating_family("Gaussian", _gaussian_yes, 1.0)


@lru_cache
def rating_fits() -> tuple[Fit, ...]:
    """The stored best fits of `HILBERT` and `GAUSSIAN` to `LIGHT_PATCH`."""
    return tuple(
        score_counts(one, stored.parameters("perception", one.name), list(LIGHT_PATCH.values()))
        for one in (HILBERT, GAUSSIAN)
    )
