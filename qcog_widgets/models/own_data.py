"""Statistics for a researcher's own counts that stay sound when cells are small."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from qcog_widgets.models import goodness, question_order
from qcog_widgets.models.sure_thing import Band, classical_band
from qcog_widgets.proportions import Share, difference, power, share

ALPHA = 0.05
MAX_PEOPLE = 100_000_000
# Below this expected count the z test's p-value is too rough, and Fisher's test takes over.
SMALL_CELL = 10


@dataclass(frozen=True)
class Contrast:
    """One share minus another, in independent groups, with Newcombe's 95% interval.

    `p_value` is two-sided: from Fisher's exact test if `exact`, otherwise from `z`.
    """

    first: Share
    second: Share
    value: float
    low: float
    high: float
    z: float
    p_value: float
    exact: bool

    @property
    def rejects(self) -> bool:
        return self.p_value < ALPHA


def contrast(count: int, total: int, other_count: int, other_total: int) -> Contrast:
    gap = difference(count, total, other_count, other_total)
    both, everyone = count + other_count, total + other_total
    exact = min(both, everyone - both) * min(total, other_total) / everyone < SMALL_CELL
    p_value = fisher_p(count, total, other_count, other_total) if exact else gap.p_value
    shares = share(count, total), share(other_count, other_total)
    return Contrast(*shares, gap.value, gap.low, gap.high, gap.z, p_value, exact)


def fisher_p(count: int, total: int, other_count: int, other_total: int) -> float:
    """The chance, with all margins fixed, of a table no likelier than this one."""
    both = count + other_count
    low, high = max(0, both - other_total), min(both, total)
    k = np.arange(low, high, dtype=float)
    steps = np.log((total - k) * (both - k) / ((k + 1) * (other_total - both + k + 1)))
    logs = np.concatenate([[0.0], np.cumsum(steps)])
    chances = np.exp(logs - logs.max())
    return min(1.0, float(chances[logs <= logs[count - low] + 1e-7].sum() / chances.sum()))


@dataclass(frozen=True)
class OrderTests:
    """`a` and `b` are yes when asked second, minus yes when asked first. The others are A first
    minus B first: two different answers (`qq`), and a second yes after a yes or no after a no
    (reciprocity, None where nobody in one group began so).
    """

    people: tuple[int, int]
    a: Contrast
    b: Contrast
    qq: Contrast
    reciprocity_yes: Contrast | None
    reciprocity_no: Contrast | None

    @property
    def reciprocity_p(self) -> float | None:
        """Either comparison can break reciprocity, so the smaller p is Bonferroni-corrected."""
        made = [test.p_value for test in (self.reciprocity_yes, self.reciprocity_no) if test]
        return min(1.0, len(made) * min(made)) if made else None

    @property
    def qq_base_rate(self) -> float:
        """The share of everyone who gave two different answers."""
        return float(np.average([self.qq.first.value, self.qq.second.value], weights=self.people))


def order_tests(a_first: ArrayLike, b_first: ArrayLike) -> OrderTests:
    """Both tables are [answer to A][answer to B], yes first."""
    tables = question_order.count_tables(a_first, b_first)
    if tables.sum() > MAX_PEOPLE:
        raise ValueError(f"The counts add up to more than the limit of {MAX_PEOPLE:,} people.")
    (yy, yn, ny, nn), (yy2, yn2, ny2, nn2) = tables.astype(int).reshape(2, 4).tolist()
    n, n2 = yy + yn + ny + nn, yy2 + yn2 + ny2 + nn2
    return OrderTests(
        (n, n2),
        a=contrast(yy2 + yn2, n2, yy + yn, n),
        b=contrast(yy + ny, n, yy2 + ny2, n2),
        qq=contrast(yn + ny, n, yn2 + ny2, n2),
        reciprocity_yes=contrast(yy, yy + yn, yy2, yy2 + ny2) if yy + yn and yy2 + ny2 else None,
        reciprocity_no=contrast(nn, nn + ny, nn2, nn2 + yn2) if nn + ny and nn2 + yn2 else None,
    )


def power_for(gap: float, rate: float, people: tuple[int, int]) -> float:
    """The power to detect this gap between two shares that lie either side of `rate`."""
    low = min(max(rate - gap / 2, 0.0), 1 - gap)
    return power(low, people[0], min(1.0, low + gap), people[1])


def detectable(rate: float, people: tuple[int, int], wanted: float = 0.8) -> float | None:
    """The smallest gap that these groups detect with the wanted power; None if none is."""
    if power_for(1.0, rate, people) < wanted:
        return None
    low, high = 0.0, 1.0
    for _ in range(20):
        middle = (low + high) / 2
        low, high = (middle, high) if power_for(middle, rate, people) < wanted else (low, middle)
    return high


def people_needed(gap: float, rate: float, wanted: float = 0.8) -> int:
    """How many people each order needs to detect this gap."""
    low, high = 1, MAX_PEOPLE
    while low < high:
        middle = (low + high) // 2
        enough = power_for(gap, rate, (middle, middle)) >= wanted
        low, high = (low, middle) if enough else (middle + 1, high)
    return low


@dataclass(frozen=True)
class SureThingTest:
    """Each contrast is the unknown condition minus one known condition."""

    against_first: Contrast
    against_second: Contrast

    @property
    def band(self) -> Band:
        return classical_band(self.against_first.second.value, self.against_second.second.value)

    @property
    def p_value(self) -> float:
        """A violation must pass both known shares on the same side, so the weaker test decides."""
        if self.against_first.value * self.against_second.value <= 0:
            return 1.0
        return max(self.against_first.p_value, self.against_second.p_value)


def sure_thing_test(
    first: tuple[int, int], second: tuple[int, int], unknown: tuple[int, int]
) -> SureThingTest:
    """Three separate groups, each as (people who took the action, people who did not)."""
    for counts in (first, second, unknown):
        if not all(math.isfinite(n) and n >= 0 and n == int(n) for n in counts):
            raise ValueError(f"Counts must be whole numbers, 0 or more, not {counts}.")
    return SureThingTest(
        *(contrast(unknown[0], sum(unknown), known[0], sum(known)) for known in (first, second))
    )


def p_text(p_value: float) -> str:
    """A p-value for a report, which is copied and searched: three decimals and plain spaces."""
    return " ".join(goodness.p_text(p_value, 3).split())


def p_cell(p_value: float) -> str:
    """The same, for a column that is already headed p."""
    return p_text(p_value).removeprefix("p ").removeprefix("= ")


def qq_verdict(tests: OrderTests) -> str:
    """The QQ result in words. A test that does not reject is never called support."""
    qq = tests.qq
    result = f"q = {qq.value:+.3f}, 95% interval {qq.low:+.3f} to {qq.high:+.3f}"
    if qq.rejects:
        return (
            f"The QQ equality is rejected ({result}, {p_text(qq.p_value)}). That counts against "
            "every model of two projections, and against the classical repeat model too."
        )
    return (
        f"The QQ equality is not rejected ({result}, {p_text(qq.p_value)}). That does not show "
        "that it holds: the true difference could lie anywhere in the interval."
    )
