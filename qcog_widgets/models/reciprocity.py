"""The inverse fallacy: p(hypothesis given evidence) judged as p(evidence given hypothesis).

Bayes' rule, a classical account that underweights the base rate, and the quantum law of
reciprocity, which makes the two equal when both answers are rays. Angles are in degrees.
"""

import math
from dataclasses import dataclass

from numpy.typing import ArrayLike

from qcog_widgets import quantum, stored
from qcog_widgets.checks import check_positive, check_probability
from qcog_widgets.claim import Claim
from qcog_widgets.classical import bayes
from qcog_widgets.models.judgments.people import suited
from qcog_widgets.models.primer import TwoAnswers, axis, route
from qcog_widgets.proportions import ALPHA

Row = tuple[float, float]


@dataclass(frozen=True)
class Frequencies:
    """Expected numbers of cases, which need not be whole."""

    hits: float
    misses: float
    false_alarms: float
    correct_rejections: float


@dataclass(frozen=True)
class Rays:
    hypothesis_first: TwoAnswers
    evidence_first: TwoAnswers


@dataclass(frozen=True)
class Transitions:
    """p(yes) and p(no) to a second question, after yes and after no to a first.

    A row is None when its first answer is impossible.
    """

    after_yes: Row | None
    after_no: Row | None

    @property
    def column_sums(self) -> Row | None:
        if self.after_yes is None or self.after_no is None:
            return None
        return self.after_yes[0] + self.after_no[0], self.after_yes[1] + self.after_no[1]


def natural_frequencies(
    base_rate: float, hit_rate: float, false_alarm_rate: float, cases: int = 1000
) -> Frequencies:
    """The three rates retold as what happens to so many cases."""
    check_probability(base_rate=base_rate, hit_rate=hit_rate, false_alarm_rate=false_alarm_rate)
    check_positive(cases=cases)
    true, false = cases * base_rate, cases * (1 - base_rate)
    hits, false_alarms = true * hit_rate, false * false_alarm_rate
    return Frequencies(hits, true - hits, false_alarms, false - false_alarms)


def weighted_bayes(
    base_rate: float, hit_rate: float, false_alarm_rate: float, *, weight: float
) -> float:
    """Bayes' rule with the prior odds raised to `weight`: 1 uses the base rate, 0 ignores it."""
    check_probability(base_rate=base_rate, weight=weight)
    prior = base_rate**weight / (base_rate**weight + (1 - base_rate) ** weight)
    return bayes(prior, hit_rate, false_alarm_rate)


def angle_for(probability: float) -> float:
    """The angle, from 0° to 90°, at which an arrow gives a ray this probability."""
    check_probability(probability=probability)
    return math.degrees(math.acos(math.sqrt(probability)))


def rays(*, state: float, evidence: float, phase: float = 0.0) -> Rays:
    """Both orders, with the hypothesis a ray at 0° and the evidence a ray at `evidence`."""
    start, one, other = quantum.ray(state, phase), axis(0), axis(evidence)
    return Rays(route(start, one, other), route(start, other, one))


def transitions(state: ArrayLike, first: ArrayLike, second: ArrayLike) -> Transitions:
    """The table of conditional probabilities from one projector's answers to another's."""
    chances = (
        route(state, answer, second).second_given_first
        for answer in (first, quantum.complement(first))
    )
    return Transitions(*(None if yes is None else (yes, 1 - yes) for yes in chances))


def rejected(rule: str) -> list[str]:
    """The pairs of weather outcomes that reject "rays" or "bayes", allowing for all 20 tests."""
    pairs = stored.summaries("reciprocity")["pairs"]
    return [name for name, pair in pairs.items() if pair[f"{rule}_p"] < ALPHA / len(pairs)]


def claims() -> tuple[Claim, ...]:
    found = stored.summaries("reciprocity")
    rays, sampler = suited("conditionals").values()
    widest = max(found["pairs"].values(), key=lambda pair: pair["gap"][0])
    return (
        Claim(
            lesson="05_reciprocity",
            subject="Reciprocity: A given B equals B given A",
            verdict="fails",
            models="Any model with rays, but not larger subspaces; Zhu’s Bayesian sampler",
            evidence=f"Rejected in {len(rejected('rays'))} of {len(found['pairs'])} pairs of "
            f"ratings, in one by {widest['towards_bayes']} of {widest['people']} people. The "
            f"sampler suits {sampler.sum()} people, and our rays {rays.sum()}.",
            law=True,
        ),
    )
