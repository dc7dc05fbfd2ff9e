"""Combined concepts: prototypes, Aerts's two slits and Fock space, and borderline cases."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from qcog_widgets import quantum, stored
from qcog_widgets.checks import (
    TOLERANCE,
    check_finite,
    check_one_of,
    check_positive,
    check_probability,
)
from qcog_widgets.data.concepts import FRUITS_OR_VEGETABLES
from qcog_widgets.family import Family
from qcog_widgets.models.primer import axis
from qcog_widgets.models.sure_thing import interference_bound
from qcog_widgets.quantum import Array
from qcog_widgets.scoring import Fit, score_values

_ROUNDING = 1e-9


@dataclass(frozen=True)
class Prototypes:
    """How well an item fits each concept, each order of the two, and their composite."""

    first: float
    second: float
    first_then_second: float
    second_then_first: float
    composite: float
    composite_deg: float

    @property
    def in_turn(self) -> float:
        """The conjunction as in the Linda model: the likelier concept is judged first."""
        return max(self.first_then_second, self.second_then_first)

    def exceeds(self, conjunction: float) -> int:
        """How many of the two concepts this beats: 1 is overextension, 2 the guppy effect."""
        return sum(conjunction > part + _ROUNDING for part in (self.first, self.second))


def prototypes(
    *, item_deg: float, first_deg: float, second_deg: float, blend: float = 0.5
) -> Prototypes:
    """Hampton's composite is a new ray, `blend` of the way from the first concept to the second."""
    check_probability(blend=blend)
    item = quantum.ray(item_deg)
    first, second = axis(first_deg), axis(second_deg)
    # A ray and its reverse are one concept, so the composite lies in the smaller angle.
    composite_deg = first_deg + blend * math.remainder(second_deg - first_deg, 180)
    return Prototypes(
        quantum.probability(item, first),
        quantum.probability(item, second),
        quantum.probability(item, first, second),
        quantum.probability(item, second, first),
        quantum.probability(item, axis(composite_deg)),
        composite_deg,
    )


@dataclass(frozen=True)
class TwoSlits:
    """One item's weight in the equal superposition of two concepts, and its range over phases."""

    average: float
    interference: float
    lowest: float
    highest: float

    @property
    def combined(self) -> float:
        return min(self.highest, max(self.lowest, self.average + self.interference))


def two_slits(first: float, second: float, phase: float) -> TwoSlits:
    """|√first + e^(i·phase) √second|² / 2, for one item's relative weights among many.

    The other items must give up what this one gains, so large weights rule some phases out.
    """
    check_probability(first=first, second=second)
    average, reach = (first + second) / 2, interference_bound(first, second)
    interference = math.sqrt(first * second) * _cosine(phase)
    if abs(interference) > reach + TOLERANCE:
        raise ValueError(
            f"A phase of {phase}° is impossible for weights of {first} and {second}: it gives "
            f"interference of {interference:.3g}, and the other items can balance only "
            f"±{reach:.3g}. For membership weights, use fock()."
        )
    return TwoSlits(average, interference, max(0.0, average - reach), average + reach)


def phase_for(first: float, second: float, combined: float) -> float | None:
    """The phase from 0° to 180° at which `two_slits` gives this weight; None if none does."""
    check_probability(first=first, second=second, combined=combined)
    excess, swing = combined - (first + second) / 2, math.sqrt(first * second)
    if abs(excess) > interference_bound(first, second) + TOLERANCE / 2:
        return None
    return math.degrees(math.acos(max(-1.0, min(1.0, excess / swing)))) if swing else 90.0


@dataclass(frozen=True)
class Fock:
    """A membership weight from each sector of Fock space, and from both together.

    `lowest` and `highest` are the limits over every phase and every share of logic.
    `classical` is the range that overlapping sets allow.
    """

    emergent: float
    logical: float
    combined: float
    lowest: float
    highest: float
    classical: tuple[float, float]


def fock(first: float, second: float, *, connective: str, logic: float, phase: float) -> Fock:
    """Aerts's two sectors: a superposed new concept, and "and" or "or" of two separate verdicts.

    `logic` is the second sector's share of the state. Its two verdicts are independent.
    """
    check_probability(first=first, second=second, logic=logic)
    check_one_of(["and", "or"], connective=connective)
    both = first * second
    if connective == "and":
        logical, classical = both, (max(0.0, first + second - 1), min(first, second))
    else:
        logical, classical = first + second - both, (max(first, second), min(1.0, first + second))
    reach = interference_bound(first, second)
    average = (first + second) / 2
    emergent = average + reach * _cosine(phase)
    return Fock(
        emergent,
        logical,
        logic * logical + (1 - logic) * emergent,
        min(logical, average - reach),
        max(logical, average + reach),
        classical,
    )


@dataclass(frozen=True)
class Borderline:
    """`both` is yes to "tall", then yes to "not tall"; `neither` is no, then no."""

    tall: float
    both: float
    neither: float
    not_tall_given_tall: float

    @property
    def two_looks(self) -> float:
        """The classical rival for both sentences: two independent verdicts that disagree."""
        return 2 * self.tall * (1 - self.tall)


def borderline(*, man_deg: float, not_tall_deg: float) -> Borderline:
    """The ray for "tall" is at 0°. "Not tall" has a ray of its own; at 90° it is the negation."""
    tall, not_tall = axis(0), axis(not_tall_deg)
    table = quantum.answer_table(quantum.ray(man_deg), tall, not_tall)
    return Borderline(
        float(table[0].sum()),
        float(table[0, 0]),
        float(table[1, 1]),
        quantum.probability(quantum.ray(0), not_tall),
    )


def power_mean(first: ArrayLike, second: ArrayLike, power: float) -> Array:
    """Relative weights from a mean that is plain at power 1, and nears the larger as it grows."""
    check_positive(power=power)
    weights = np.array([first, second], dtype=float)
    if not ((weights > 0) & (weights <= 1)).all():
        raise ValueError("Each weight must be above 0 and at most 1.")
    larger = weights.max(axis=0)
    return _relative(larger * ((weights / larger) ** power).mean(axis=0) ** (1 / power))


def _cosine(phase: float) -> float:
    check_finite(phase=phase)
    return math.cos(math.radians(phase))


def _relative(weights: Array) -> Array:
    return weights / weights.sum()


_FRUIT = np.array([item.first for item in FRUITS_OR_VEGETABLES])
_VEGETABLE = np.array([item.second for item in FRUITS_OR_VEGETABLES])


def _own_phases(**phases: float) -> Array:
    return np.array(
        [two_slits(x.first, x.second, phases[x.name]).combined for x in FRUITS_OR_VEGETABLES]
    )


def _shared_phase(phase: float) -> Array:
    return _relative(_own_phases(**dict.fromkeys(OWN_PHASES.bounds, phase)))


# Rules that predict the 24 weights of "fruits or vegetables" from the other two columns.
AVERAGE = Family("Average", lambda: _relative(_FRUIT + _VEGETABLE), {})
LARGER = Family("Larger of the two", lambda: _relative(np.maximum(_FRUIT, _VEGETABLE)), {})
POWER_MEAN = Family(
    "Tilted average", lambda power: power_mean(_FRUIT, _VEGETABLE, power), {"power": (0.1, 10)}
)
SHARED_PHASE = Family("One phase for all", _shared_phase, {"phase": (0, 180)})
OWN_PHASES = Family(
    "A phase for each item", _own_phases, {item.name: (0, 180) for item in FRUITS_OR_VEGETABLES}
)


def best_fit(family: Family) -> Fit:
    """One of these rules' least-squares fit to Hampton's weights."""
    items = FRUITS_OR_VEGETABLES
    if family is OWN_PHASES:
        phases = {x.name: phase_for(x.first, x.second, x.combined) or 0.0 for x in items}
        return score_values(family, phases, [item.combined for item in items])
    parameters = stored.parameters("concepts", family.name) if family.bounds else {}
    return score_values(family, parameters, [item.combined for item in items])
