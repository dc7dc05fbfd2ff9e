"""A researcher's own counts: the tests in one call, and how many people a study needs."""

from bisect import bisect_left
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from qcog_widgets.checks import as_counts, check_probability, check_range
from qcog_widgets.models import question_order
from qcog_widgets.models.sure_thing import Band, classical_band
from qcog_widgets.proportions import ALPHA, MAX_PEOPLE, Contrast, contrast, power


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
    reciprocity_p: float | None

    @property
    def qq_base_rate(self) -> float:
        """The share of everyone who gave two different answers."""
        return float(np.average([self.qq.first.value, self.qq.second.value], weights=self.people))


def order_tests(a_first: ArrayLike, b_first: ArrayLike) -> OrderTests:
    """The tests of `question_order` together. Tables are [answer to A][answer to B], yes first."""
    tables = question_order.count_tables(a_first, b_first)
    a, b = question_order.yes_effects(*tables)
    reciprocity = question_order.reciprocity_test(*tables)
    yes, no = reciprocity.yes, reciprocity.no
    return OrderTests(
        (int(tables[0].sum()), int(tables[1].sum())),
        a=a.difference,
        b=b.difference,
        qq=question_order.qq_contrast(*tables),
        reciprocity_yes=yes.difference if yes else None,
        reciprocity_no=no.difference if no else None,
        reciprocity_p=reciprocity.p_value if yes or no else None,
    )


def power_for(gap: float, rate: float, people: tuple[int, int]) -> float:
    """The power to detect this gap between two shares that lie either side of `rate`."""
    check_range(-1, 1, gap=gap)
    check_probability(rate=rate)
    gap = abs(gap)
    low = min(max(rate - gap / 2, 0.0), 1 - gap)
    return power(low, people[0], min(1.0, low + gap), people[1])


def detectable(rate: float, people: tuple[int, int]) -> float | None:
    """The smallest gap that these groups detect with 80% power; None if none is."""
    steps = 2**20
    least = bisect_left(range(steps + 1), 0.8, key=lambda n: power_for(n / steps, rate, people))
    return least / steps if least <= steps else None


def people_needed(gap: float, rate: float, wanted: float = 0.8) -> int:
    """How many people each order needs to detect this gap between shares near `rate`."""
    if not ALPHA < wanted < 1:
        raise ValueError(f"The wanted power must lie between {ALPHA} and 1, not {wanted}.")
    sizes = range(MAX_PEOPLE + 1)
    least = bisect_left(sizes, wanted, lo=1, key=lambda n: power_for(gap, rate, (n, n)))
    if least not in sizes:
        raise ValueError(f"A gap of {gap} is too small to detect with {MAX_PEOPLE:,} an order.")
    return least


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
    *known, untold = as_counts([first, second, unknown], "Each group", (3, 2))
    return SureThingTest(*(contrast(untold[0], untold.sum(), one[0], one.sum()) for one in known))
