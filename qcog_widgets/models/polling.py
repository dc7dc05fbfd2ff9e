"""The question-order models against real polls, and simulated polls."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from qcog_widgets import stored
from qcog_widgets.checks import as_finite, check_one_of, check_whole
from qcog_widgets.claim import Claim
from qcog_widgets.data.question_order import (
    CLINTON_GORE,
    LABORATORY_HOSTILITY,
    RACIAL_HOSTILITY,
    SEVENTY_TWO_POLLS,
    Poll,
)
from qcog_widgets.family import Family
from qcog_widgets.frozen import frozen
from qcog_widgets.models import question_order
from qcog_widgets.models.goodness import chi_square_p, p_text
from qcog_widgets.proportions import ALPHA, MAX_PEOPLE, Difference, difference, power
from qcog_widgets.quantum import Array
from qcog_widgets.scoring import Fit, score_counts

MAX_POLLS = 10_000


def best_fit(family: Family, poll: Poll = CLINTON_GORE) -> Fit:
    """A stored fit: of any of `FAMILIES` to Clinton/Gore, or of a rival to a hostility poll."""
    return score_counts(family, _stored(family, poll.name), poll.counts)


def fit_to_rates(family: Family) -> Mapping[str, float]:
    """The stored least-squares parameters for the whole poll's four rates, not for the tables."""
    return _stored(family, "the four rates")


def _stored(family: Family, data: str) -> Mapping[str, float]:
    # The 3-D families share their names, whichever their third axis.
    if family not in question_order.FAMILIES:
        raise ValueError(f"Only FAMILIES have stored fits; fit this {family.name} with `fitting`.")
    return stored.parameters("question_order", f"{family.name} on {data}")


FITS: Mapping[str, Fit] = frozen({one.name: best_fit(one) for one in question_order.FAMILIES})


@dataclass(frozen=True)
class AcrossPolls:
    """One test on each of `SEVENTY_TWO_POLLS`: how many reject, and the χ² test of all at once."""

    rejected: int
    chi_square: float
    degrees_of_freedom: int

    @property
    def p_value(self) -> float:
        return chi_square_p(self.chi_square, self.degrees_of_freedom)


@cache
def qq_across_polls() -> AcrossPolls:
    """The QQ equality in the 72 polls."""
    tests = [question_order.qq_test(*poll.counts) for poll in SEVENTY_TWO_POLLS]
    return _across([(test.p_value, test.z**2, 1) for test in tests])


@cache
def order_effects_across_polls() -> AcrossPolls:
    """The idea that order makes no difference, in the 72 polls."""
    tests = [question_order.order_effects(*poll.counts) for poll in SEVENTY_TWO_POLLS]
    return _across([(test.p_value, test.g_squared, test.degrees_of_freedom) for test in tests])


def _across(tests: list[tuple[float, float, int]]) -> AcrossPolls:
    p_values, statistics, degrees = zip(*tests, strict=True)
    return AcrossPolls(sum(p < ALPHA for p in p_values), sum(statistics), sum(degrees))


def claims() -> tuple[Claim, ...]:
    def deviances(family: Family) -> str:
        fits = (best_fit(family, poll) for poll in (RACIAL_HOSTILITY, LABORATORY_HOSTILITY))
        return " and ".join(f"{fit.g_squared:.1f}" for fit in fits)

    test, polls = qq_across_polls(), len(SEVENTY_TWO_POLLS)
    return (
        Claim(
            "03_order_effects",
            "Order effects obey the QQ equality",
            "holds",
            "Wang and Busemeyer’s prediction; some classical models obey it too",
            f"Rejected in {test.rejected} of {polls} polls, where chance would reject "
            f"{ALPHA * polls:.1f}; all together, {p_text(test.p_value)}. One further poll, which "
            "adds information between the questions, breaks it.",
            law=True,
        ),
        Claim(
            "03_order_effects",
            "Projections fit polls better than classical models",
            "open",
            "Our simplest versions on both sides; published classical models are not tried here",
            f"On two polls, picked as extreme, G² is {deviances(question_order.REAL_4D)}, against "
            f"{deviances(question_order.CLASSICAL_REPEAT)} for repeating an answer, which is "
            "rejected. Both fit Clinton and Gore.",
        ),
    )


@dataclass(frozen=True)
class SimulatedPolls:
    """The population's value, what each poll found, and the chance that one finds p < .05."""

    truth: float
    results: tuple[Difference, ...]
    power: float


def simulate_polls(
    population: ArrayLike, people: int, *, measure: str, polls: int = 20, seed: int = 0
) -> SimulatedPolls:
    """Ask `people` in all, half in each order, `polls` times over.

    `population` is the two tables, as probabilities or counts. `measure` is "order effect" (on A)
    or "q".
    """
    rates = _rates(population, measure)
    check_whole(1, MAX_POLLS, polls=polls)
    check_whole(2, MAX_PEOPLE, people=people)
    sizes = people // 2, people - people // 2
    counts = np.random.default_rng(seed).binomial(sizes, rates, (polls, 2)).tolist()
    return SimulatedPolls(
        rates[0] - rates[1],
        tuple(difference(one, sizes[0], other, sizes[1]) for one, other in counts),
        power(rates[0], sizes[0], rates[1], sizes[1]),
    )


def power_curve(population: ArrayLike, sizes: ArrayLike, *, measure: str) -> Array:
    """The chance of p < .05 for polls of each of these total sizes."""
    one, other = _rates(population, measure)
    halves = as_finite(sizes, "sizes") / 2
    return np.array([power(one, half, other, half) for half in halves.tolist()])


def _rates(population: ArrayLike, measure: str) -> tuple[float, float]:
    """The two shares that the measure compares, in the order of subtraction."""
    check_one_of(["order effect", "q"], measure=measure)
    if measure == "order effect":
        other, one = question_order.yes_rates(population)[:2].tolist()
    else:
        one, other = question_order.disagreement(population).tolist()
    return min(1.0, one), min(1.0, other)
