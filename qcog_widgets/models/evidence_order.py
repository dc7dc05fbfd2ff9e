"""Belief in a hypothesis after one positive and one negative piece of evidence, in both orders.

`predict` is Trueblood & Busemeyer's (2011) quantum model; `bayesian` and `belief_adjustment`
are its rivals. Each has a prior and one number for each piece of evidence.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from qcog_widgets import quantum, stored
from qcog_widgets.checks import check_finite, check_positive, check_probability
from qcog_widgets.classical import bayes
from qcog_widgets.data.evidence_order import HISTORY_FIRST, LABORATORY_FIRST
from qcog_widgets.family import Family
from qcog_widgets.frozen import frozen
from qcog_widgets.quantum import Array, ImpossibleAnswer
from qcog_widgets.scoring import Fit, score_values

# The axes: present & positive, present & negative, absent & positive, absent & negative.
PRESENT = frozen(np.diag([1.0, 1, 0, 0]))
POSITIVE = frozen(np.diag([1.0, 0, 1, 0]))
NEGATIVE = frozen(np.diag([0.0, 1, 0, 1]))
# The first term trades positive for negative evidence; the second ties the evidence to belief.
# The published strengths need it without the 1/√2 of the prisoner's dilemma model.
HAMILTONIAN = frozen(
    np.kron(np.eye(2), [[1.0, 1], [1, -1]])
    + np.array([[1, 0, 1, 0], [0, -1, 0, 1], [1, 0, -1, 0], [0, 1, 0, 1]])
)


@dataclass(frozen=True)
class Judgments:
    """The judged probability at the start, after one piece of evidence, and after both."""

    positive_first: tuple[float, float, float]
    negative_first: tuple[float, float, float]

    @property
    def recency(self) -> float:
        """The final judgment with the positive evidence last, minus that with it first."""
        return self.negative_first[2] - self.positive_first[2]


@dataclass(frozen=True)
class Step:
    """One piece of evidence: the squared amplitudes after the turn, and once heard."""

    turned: Array
    heard: Array
    belief: float
    state: Array


def starting_state(prior: float) -> Array:
    """Belief `prior` in the hypothesis, with either sign of evidence equally likely."""
    check_probability(prior=prior)
    return np.sqrt(np.array([prior, prior, 1 - prior, 1 - prior]) / 2)


def hear(state: Array, strength: float, *, positive: bool) -> Step:
    """Turn to the source's point of view, keep what agrees with its evidence, and turn back."""
    check_finite(strength=strength)
    turn = quantum.unitary(HAMILTONIAN, strength)
    turned = turn @ quantum.normalise(state)
    try:
        heard = quantum.collapse(turned, POSITIVE if positive else NEGATIVE)
    except ImpossibleAnswer:
        raise ImpossibleAnswer(
            "The model gives this evidence probability zero. Two sources of equal strength "
            "share one point of view, so they cannot disagree."
        ) from None
    belief = quantum.probability(heard, PRESENT)
    return Step(abs(turned) ** 2, abs(heard) ** 2, belief, turn.conj().T @ heard)


def predict(*, prior: float, positive_strength: float, negative_strength: float) -> Judgments:
    """The quantum model. A strength is how long the state turns, not an angle in degrees.

    Equal strengths raise `ImpossibleAnswer`: the second piece then has probability zero.
    """
    start = starting_state(prior)
    up = hear(start, positive_strength, positive=True)
    down = hear(start, negative_strength, positive=False)
    return Judgments(
        (prior, up.belief, hear(up.state, negative_strength, positive=False).belief),
        (prior, down.belief, hear(down.state, positive_strength, positive=True).belief),
    )


def one_piece(prior: float, strengths: Array, *, positive: bool) -> Array:
    """The quantum model's belief after a single piece of evidence, at each of many strengths."""
    turned = quantum.evolve(starting_state(prior), HAMILTONIAN, strengths)
    present, absent = abs(turned[..., 0 if positive else 1 :: 2].T) ** 2
    return np.asarray(present / (present + absent))


def bayesian(*, prior: float, positive_ratio: float, negative_ratio: float) -> Judgments:
    """Bayes' rule: one piece multiplies the odds by its ratio, and the other divides them."""
    check_probability(prior=prior)
    check_positive(positive_ratio=positive_ratio, negative_ratio=negative_ratio)

    def update(for_it: float, against: float) -> float:
        return bayes(prior, for_it / (for_it + against), against / (for_it + against))

    both = update(positive_ratio, negative_ratio)
    return Judgments(
        (prior, update(positive_ratio, 1), both), (prior, update(1, negative_ratio), both)
    )


def belief_adjustment(
    *, prior: float, positive_strength: float, negative_strength: float, demand: float = 0.0
) -> Judgments:
    """Hogarth & Einhorn's (1992) adding rule: belief moves that share of the way to 1, or to 0.

    `demand` is this course's simple form of McKenzie, Lee & Chen's (2002) reference point: the
    second side counts only by how far it exceeds `demand` times the first side's strength, and
    backfires if it falls short.
    """
    check_probability(
        prior=prior,
        positive_strength=positive_strength,
        negative_strength=negative_strength,
        demand=demand,
    )

    def adjust(belief: float, push: float) -> float:
        return belief + push * (1 - belief if push > 0 else belief)

    up, down = adjust(prior, positive_strength), adjust(prior, -negative_strength)
    return Judgments(
        (prior, up, adjust(up, demand * positive_strength - negative_strength)),
        (prior, down, adjust(down, positive_strength - demand * negative_strength)),
    )


# Every model starts from the physicians' mean prior, and is scored on the four later means.
PRIOR = (HISTORY_FIRST[0] + LABORATORY_FIRST[0]) / 2
OBSERVED = (*HISTORY_FIRST[1:], *LABORATORY_FIRST[1:])


def updates(judgments: Judgments) -> tuple[float, ...]:
    """The four judgments that follow evidence, in the order of `OBSERVED`."""
    return (*judgments.positive_first[1:], *judgments.negative_first[1:])


def _family(
    name: str, model: Callable[..., Judgments], unit: str, span: tuple[float, float]
) -> Family:
    bounds = {f"positive_{unit}": span, f"negative_{unit}": span}
    return Family(name, lambda **values: updates(model(prior=PRIOR, **values)), bounds)


BAYES = _family("Bayes' rule", bayesian, "ratio", (1.0, 20.0))
BELIEF_ADJUSTMENT = _family("Belief adjustment", belief_adjustment, "strength", (0.0, 1.0))
# The turn never repeats exactly, so no range is complete. This one holds the published fit.
QUANTUM = _family("Quantum", predict, "strength", (0.0, 6.0))


def best_fit(family: Family) -> Fit:
    """One of these families' stored fit to `OBSERVED`. The quantum model's is the published one."""
    return score_values(family, stored.parameters("evidence_order", family.name), OBSERVED)
