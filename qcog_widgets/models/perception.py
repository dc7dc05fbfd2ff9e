"""Ambiguous figures: the Necker–Zeno model, the temporal Bell inequality, and two figures in turn.

Times are in seconds. `speed` is how fast the state turns from one view towards the other, in
degrees a second: the g of U = exp(-i g t σx), which leaves the probabilities of a plain rotation.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from qcog_widgets import quantum, stored
from qcog_widgets.checks import (
    as_finite,
    check_not_negative,
    check_one_of,
    check_positive,
    check_probability,
    check_range,
)
from qcog_widgets.claim import Claim
from qcog_widgets.data.perception import NECKER_CUBE, DwellTimes
from qcog_widgets.family import Family
from qcog_widgets.models.primer import axis
from qcog_widgets.proportions import ALPHA
from qcog_widgets.quantum import Array
from qcog_widgets.scoring import Fit, score_counts

MAX_LOOKS = 1_000_000


def flip_chance(speed: float, time: float) -> float:
    """The chance of finding the other view, `time` seconds after the last look."""
    check_not_negative(speed=speed, time=time)
    # Rounded so that a half turn gives exactly zero.
    return round(math.sin(math.radians(speed * time)) ** 2, 24)


@dataclass(frozen=True)
class Zeno:
    """A look every `interval` seconds, each of which flips the view with chance `flip`."""

    interval: float
    flip: float

    @property
    def mean_dwell(self) -> float:
        """The mean time between flips; infinite if the view never flips."""
        return self.interval / self.flip if self.flip else math.inf

    def unflipped(self, time: float) -> float:
        """The chance that no look up to this time has flipped the view."""
        check_not_negative(time=time)
        return (1 - self.flip) ** self._looks(time)

    def simulate(self, duration: float, seed: int = 0) -> Array:
        """The times at which one simulated observer's view flips."""
        check_not_negative(duration=duration)
        looks = self._looks(duration)
        if looks > MAX_LOOKS:
            raise ValueError(f"A simulation holds at most {MAX_LOOKS:,} looks, not {looks:,}.")
        if not self.flip:
            return np.empty(0)
        # One draw for each dwell, so that a small change of setting moves the flips only a little.
        waits = np.random.default_rng(seed).exponential(size=looks)
        rate = -math.log1p(-self.flip) if self.flip < 1 else math.inf
        flips = np.cumsum(np.floor(waits / rate) + 1)
        return flips[flips <= looks] * self.interval

    def _looks(self, time: float) -> int:
        return math.floor(time / self.interval + 1e-9)


def zeno(speed: float, interval: float) -> Zeno:
    """The Necker–Zeno model of Atmanspacher, Filk and Römer (2004)."""
    check_positive(interval=interval)
    return Zeno(interval, flip_chance(speed, interval))


def dwell_shares(starts: Sequence[float], mean: float, stages: float = 1.0) -> Array:
    """The share of dwell times in each bin, if a flip needs `stages` random steps (a gamma law).

    One stage is a process with no memory: a classical switch, or the Zeno model when looks are
    brief beside the bins. The last bin has no end.
    """
    check_positive(mean=mean, stages=stages)
    check_range(0, 100, stages=stages)
    if not (len(starts) and starts[0] == 0 and (np.diff(as_finite(starts, "starts")) > 0).all()):
        raise ValueError("The bins must start at 0 and rise.")
    ended = [_gamma_below(stages, start * stages / mean) for start in starts]
    return np.maximum(np.diff([*ended, 1.0]), 0.0)


def dwell_families(observed: DwellTimes) -> tuple[Family, Family]:
    """The Zeno model and its classical rival, for `fit_counts(family, [observed.counts])`."""

    def predict(mean: float, stages: float = 1.0) -> Array:
        return dwell_shares(observed.starts, mean, stages)[None]

    # Dwell times alone cannot separate the Zeno model's speed from its interval.
    mean = {"mean": (0.5, 30.0)}
    return Family("Zeno", predict, mean), Family("Stages", predict, {**mean, "stages": (0.5, 15.0)})


@lru_cache
def dwell_fits(observer: str) -> tuple[Fit, ...]:
    """The stored best fits of `dwell_families` to one observer of `NECKER_CUBE`."""
    check_one_of(NECKER_CUBE, observer=observer)
    observed = NECKER_CUBE[observer]
    return tuple(
        score_counts(
            family, stored.parameters("perception", f"{family.name} {observer}"), [observed.counts]
        )
        for family in dwell_families(observed)
    )


@dataclass(frozen=True)
class TemporalBell:
    """The chance that two reports differ, when they are one gap apart and two gaps apart."""

    one_gap: float
    two_gaps: float

    @property
    def bound(self) -> float:
        """The most that `two_gaps` can be, if there is always a view and looking leaves it be."""
        return 2 * self.one_gap

    @property
    def excess(self) -> float:
        return self.two_gaps - self.bound

    @property
    def violated(self) -> bool:
        return self.excess > 1e-9


def temporal_bell(speed: float, gap: float, middle_look: float = 0.0) -> TemporalBell:
    """The quantum prediction; `middle_look` is the chance of a look half-way through two gaps."""
    check_probability(middle_look=middle_look)
    one = flip_chance(speed, gap)
    unwatched, watched = flip_chance(speed, 2 * gap), 2 * one * (1 - one)
    return TemporalBell(one, (1 - middle_look) * unwatched + middle_look * watched)


def classical_switch(rate: float, gap: float) -> TemporalBell:
    """A view that is always definite and flips at random, `rate` times a second on average."""
    check_not_negative(rate=rate, gap=gap)
    return TemporalBell(*(-math.expm1(-2 * rate * time) / 2 for time in (gap, 2 * gap)))


@dataclass(frozen=True)
class TwoFigures:
    """The chance of seeing figure A one way, when it comes alone and when B comes before it."""

    b: float
    a_alone: float
    a_after_b: float

    @property
    def interference(self) -> float:
        """How far the law of total probability misses."""
        return self.a_alone - self.a_after_b


def two_figures(state: float, b_axis: float) -> TwoFigures:
    """Two rays in the plane, with figure A's axis at 0°, for Conte and colleagues' design."""
    start = quantum.ray(state)
    a, b = axis(0), axis(b_axis)
    # Rounding can take a sum of chances past 1.
    after = min(1.0, float(quantum.answer_table(start, b, a)[:, 0].sum()))
    return TwoFigures(quantum.probability(start, b), quantum.probability(start, a), after)


def carry_over(a: float, b: float, copy: float) -> TwoFigures:
    """The classical rival: with chance `copy`, A is seen in the way that B just was."""
    check_probability(a=a, b=b, copy=copy)
    return TwoFigures(b, a, (1 - copy) * a + copy * b)


def _gamma_below(shape: float, x: float) -> float:
    """The regularised lower incomplete gamma function, by its series; frames have no scipy."""
    if x == 0 or x > 400:
        return float(x > 0)
    steps = np.cumsum(np.log(x / (shape + np.arange(1, 60 + 2 * int(x)))))
    first = shape * math.log(x) - x - math.lgamma(shape + 1)
    return min(1.0, math.exp(first) + float(np.exp(first + steps).sum()))


def claims() -> tuple[Claim, ...]:
    """The lesson's row for the table of claims."""
    zeno = [dwell_fits(observer)[0] for observer in NECKER_CUBE]
    rejected = sum(fit.p_value is not None and fit.p_value < ALPHA for fit in zeno)
    claim = Claim(
        "12_perception",
        "The Necker cube flips at the Zeno model’s steady rate",
        "fails",
        "The first Zeno model, in its simplest form; richer versions are not tried here",
        f"A steady rate is rejected, at p < 0.05, for {rejected} of {len(zeno)} observers.",
    )
    return (claim,)
