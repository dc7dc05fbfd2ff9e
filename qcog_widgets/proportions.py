"""Intervals, tests and power for shares of people, light enough to run in every frame."""

import math
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from qcog_widgets.checks import check_probability, check_whole

ALPHA = 0.05
MAX_PEOPLE = 100_000_000
# Below this expected count the z test's p-value is too rough, and Fisher's test takes over.
SMALL_CELL = 10
_JUST_ABOVE_ZERO = 1e-12
_NORMAL = NormalDist()


@dataclass(frozen=True)
class Share:
    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Difference:
    """The first share minus the second, with Newcombe's interval and the pooled z test."""

    value: float
    low: float
    high: float
    z: float
    p_value: float


@dataclass(frozen=True)
class Contrast(Difference):
    """A `Difference` between the `first` share and the `second`, whose test suits small cells.

    `p_value` is two-sided: from Fisher's exact test if `exact`, otherwise from `z`. Where the
    two would disagree about a gap of zero, the interval's nearer end moves to suit the test.
    """

    first: Share
    second: Share
    exact: bool

    @property
    def rejects(self) -> bool:
        return self.p_value < ALPHA


def share(count: float, total: float, confidence: float = 0.95) -> Share:
    """count / total with Wilson's interval, which stays sound near 0 and 1."""
    if not 0 < total < math.inf:
        raise ValueError(f"A share needs at least one person, not {total}.")
    if not 0 <= count <= total:
        raise ValueError(f"The count must lie between 0 and the total of {total}, not {count}.")
    if count % 1 or total % 1:
        raise ValueError(f"Give whole counts of people, not proportions: {count} of {total}.")
    # A small integer type, such as int16, would overflow.
    count, total = float(count), float(total)
    if not 0 < confidence < 1:
        raise ValueError(f"The confidence must lie between 0 and 1, like 0.95, not {confidence}.")
    z = _NORMAL.inv_cdf((1 + confidence) / 2)
    value = float(count / total)
    centre = (count + z * z / 2) / (total + z * z)
    reach = z * math.sqrt(count * (1 - value) + z * z / 4) / (total + z * z)
    low, high = float(centre - reach), float(centre + reach)
    return Share(value, min(value, max(0.0, low)), max(value, min(1.0, high)))


def difference(
    count: float, total: float, other_count: float, other_total: float, confidence: float = 0.95
) -> Difference:
    """Compare the shares in two independent groups."""
    one, other = share(count, total, confidence), share(other_count, other_total, confidence)
    gap = one.value - other.value
    error = _null_error(one.value, float(total), other.value, float(other_total))
    z = gap / error if error else 0.0
    return Difference(
        gap,
        gap - math.hypot(one.value - one.low, other.high - other.value),
        gap + math.hypot(one.high - one.value, other.value - other.low),
        z,
        math.erfc(abs(z) / math.sqrt(2)),
    )


def contrast(count: float, total: float, other_count: float, other_total: float) -> Contrast:
    """`difference`, with a p-value that stays sound when cells are small."""
    gap = difference(count, total, other_count, other_total)
    count, total, other_count, other_total = map(int, (count, total, other_count, other_total))
    both, everyone = count + other_count, total + other_total
    exact = min(both, everyone - both) * min(total, other_total) / everyone < SMALL_CELL
    p_value = _fisher_p(count, total, other_count, other_total) if exact else gap.p_value
    shares = share(count, total), share(other_count, other_total)
    low, high = gap.low, gap.high
    if p_value >= ALPHA:
        low, high = min(low, 0.0), max(high, 0.0)
    elif gap.value > 0:
        low = max(low, _JUST_ABOVE_ZERO)
    else:
        high = min(high, -_JUST_ABOVE_ZERO)
    return Contrast(gap.value, low, high, gap.z, p_value, *shares, exact)


def _fisher_p(count: int, total: int, other_count: int, other_total: int) -> float:
    """The chance, with all margins fixed, of a table no likelier than this one."""
    both = count + other_count
    low, high = max(0, both - other_total), min(both, total)
    k = np.arange(low, high, dtype=float)
    steps = np.log((total - k) * (both - k) / ((k + 1) * (other_total - both + k + 1)))
    logs = np.concatenate([[0.0], np.cumsum(steps)])
    chances = np.exp(logs - logs.max())
    return min(1.0, float(chances[logs <= logs[count - low] + 1e-7].sum() / chances.sum()))


def sign_test(higher: int, lower: int) -> float:
    """The two-sided chance of so uneven a split, if either direction is as likely as the other."""
    check_whole(0, MAX_PEOPLE, higher=higher, lower=lower)
    total, below = int(higher) + int(lower), np.arange(min(higher, lower))
    logs = np.cumsum(np.append(-total * math.log(2), np.log((total - below) / (below + 1))))
    return min(1.0, 2 * float(np.exp(logs).sum()))


def power(rate: float, total: float, other_rate: float, other_total: float) -> float:
    """The chance that `difference` gives p < .05 at these true rates (normal approximation)."""
    check_probability(rate=rate, other_rate=other_rate)
    if not (1 <= total < math.inf and 1 <= other_total < math.inf):
        raise ValueError("Each group needs at least one person.")
    total, other_total = float(total), float(other_total)
    cut = _NORMAL.inv_cdf(1 - ALPHA / 2) * _null_error(rate, total, other_rate, other_total)
    spread = math.sqrt(rate * (1 - rate) / total + other_rate * (1 - other_rate) / other_total)
    gap = abs(rate - other_rate)
    if spread == 0:
        return float(gap > cut)
    return _NORMAL.cdf((gap - cut) / spread) + _NORMAL.cdf((-gap - cut) / spread)


def _null_error(rate: float, total: float, other_rate: float, other_total: float) -> float:
    pooled = (rate * total + other_rate * other_total) / (total + other_total)
    return math.sqrt(max(0.0, pooled * (1 - pooled)) * (1 / total + 1 / other_total))
