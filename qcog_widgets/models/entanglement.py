"""Entangled pairs, the CHSH test, and what shared hidden answers can and cannot produce.

Four tables are always laid out [setting A][setting B][answer A][answer B]; the first answer
scores +1 and the second -1.
"""

import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from qcog_widgets import quantum, stored
from qcog_widgets.checks import TOLERANCE, as_counts, as_finite, check_positive, check_probability
from qcog_widgets.claim import Claim, Finding
from qcog_widgets.data.entanglement import ANIMAL_ACTS
from qcog_widgets.family import Family
from qcog_widgets.quantum import Array
from qcog_widgets.scoring import Fit, score_counts

CLASSICAL_LIMIT = 2.0
QUANTUM_LIMIT = 2 * math.sqrt(2)
# S and the total shift each add up 16 shares, which may be rounded to six decimals.
_ROUNDING = 2 * TOLERANCE
_SCORE = np.array([1.0, -1.0])

# A card fixes the answers to A, A′, B and B′ in advance; 0 is the first answer.
CARDS = tuple(itertools.product((0, 1), repeat=4))


@dataclass(frozen=True)
class Pair:
    """Amplitudes and probabilities, [first answer][second answer] with yes first.

    `entanglement` is the concurrence: 0 for a product state and 1 at most.
    """

    amplitudes: Array
    table: Array
    entanglement: float

    @property
    def entangled(self) -> bool:
        return self.entanglement > _ROUNDING


def pair(*, first_deg: float, if_yes_deg: float, if_no_deg: float) -> Pair:
    """Any real state of two parts: the first's arrow, and the second's after each first answer."""
    second = np.array([quantum.ray(if_yes_deg), quantum.ray(if_no_deg)])
    amplitudes = quantum.ray(first_deg)[:, None] * second
    return Pair(amplitudes, amplitudes**2, 2 * abs(float(np.linalg.det(amplitudes))))


def bell_tables(
    *, weight: float, a: float, a2: float, b: float, b2: float, dephasing: float = 0.0
) -> Array:
    """The four tables of √weight |yes, yes⟩ + √(1 - weight) |no, no⟩, for rays at these angles.

    With chance `dephasing` the pair has already settled into "yes, yes" or "no, no".
    """
    check_probability(weight=weight, dephasing=dephasing)
    left, right = (
        np.array([[quantum.ray(angle), quantum.ray(angle + 90)] for angle in side])
        for side in ((a, a2), (b, b2))
    )
    # The amplitude of each pair of answers by way of "yes, yes" and by way of "no, no".
    paths = np.einsum("axk,byk,k->abxyk", left, right, np.sqrt([weight, 1 - weight]))
    return (1 - dephasing) * paths.sum(axis=-1) ** 2 + dephasing * (paths**2).sum(axis=-1)


@dataclass(frozen=True)
class Chsh:
    """`correlations` and the shares of first answers are [setting A][setting B].

    `s` is the largest CHSH sum over the sign patterns; `odd` is the table whose sign differs.
    `shifts` is how far the mean score of A, A′, B and B′ moves with the other side's setting.
    """

    correlations: Array
    s: float
    odd: tuple[int, int]
    shares_a: Array
    shares_b: Array
    shifts: Array

    @property
    def total_shift(self) -> float:
        return float(self.shifts.sum())

    @property
    def selective(self) -> bool:
        """Whether marginal selectivity holds exactly, as it seldom will in a sample."""
        return self.total_shift < _ROUNDING

    @property
    def contextuality(self) -> float:
        """Dzhafarov and Kujala's criterion: the tables are contextual only if it is positive."""
        return self.s - CLASSICAL_LIMIT - self.total_shift

    @property
    def contextual(self) -> bool:
        return self.contextuality > _ROUNDING

    @property
    def beats_cards(self) -> bool:
        return self.s > CLASSICAL_LIMIT + _ROUNDING


def chsh_test(counts: ArrayLike) -> Chsh:
    """The CHSH sum and contextuality-by-default, from four tables of counts or probabilities."""
    tables = _tables(counts)
    correlations = tables @ _SCORE @ _SCORE
    sums = np.abs(correlations.sum() - 2 * correlations)
    # Of tied patterns take the last, which is the usual one: minus on A′ with B′.
    odd = divmod(int(np.flatnonzero(sums > sums.max() - _ROUNDING)[-1]), 2)
    shares_a, shares_b = tables[:, :, 0, :].sum(axis=-1), tables[:, :, :, 0].sum(axis=-1)
    shifts = 2 * np.abs(np.concatenate([shares_a @ _SCORE, _SCORE @ shares_b]))
    return Chsh(correlations, float(sums.max()), odd, shares_a, shares_b, shifts)


def standard_error(counts: ArrayLike) -> float:
    """The standard error of S, if the four tables of counts are independent samples."""
    correlations = chsh_test(counts).correlations
    observed = as_counts(counts, "For a standard error, each table")
    return math.sqrt(((1 - correlations**2) / observed.sum(axis=(2, 3))).sum())


def joint_distribution(counts: ArrayLike) -> Array | None:
    """The linear feasibility test: shares Q of the 16 `CARDS` with MQ = P, or None if none exist.

    The test is exact and makes no allowance for sampling error. Most solutions are not unique.
    """
    tables = _tables(counts)
    test = chsh_test(tables)
    # Fine (1982): these two conditions are necessary, and the construction shows that they suffice.
    if not test.selective or test.beats_cards:
        return None
    means_a, means_b = 2 * test.shares_a[:, 0] - 1, 2 * test.shares_b[0] - 1
    # B and B′ are never asked together, so choose a correlation for them that suits A and A′.
    limits = np.vstack([test.correlations, means_b])
    unseen = (np.abs(limits.sum(axis=1)).max() - np.abs(limits @ _SCORE).max()) / 2
    x, y, z = np.ix_(_SCORE, _SCORE, _SCORE)
    odd = x * y * z
    triples = []
    for mean, (with_b, with_b2) in zip(means_a, test.correlations, strict=True):
        cells = 1 + x * (mean + with_b * y + with_b2 * z)
        cells = cells + means_b[0] * y + means_b[1] * z + unseen * y * z
        # The three-way moment is free too: take the middle of the range that keeps cells positive.
        cells = cells + odd * (cells[odd < 0].min() - cells[odd > 0].min()) / 2
        triples.append(np.maximum(cells, 0) / 8)
    # Given B and B′, let A and A′ be independent.
    given = triples[1] / np.maximum(triples[1].sum(axis=0), 1e-300)
    shares = (triples[0][:, None] * given).ravel()
    return shares / shares.sum()


def rule_tables(*, care: float, lean: float = 0.0) -> Array:
    """One person sees both questions, and with chance `care` follows a rule; otherwise guesses.

    The rule is to give matching answers, except to A′ with B′. In following it, the answer on
    side A is a coin toss, but for A′ with B′ it is yes with chance (1 + lean) / 2.
    """
    check_probability(care=care, lean=lean)
    rule = np.tile(np.eye(2) / 2, (2, 2, 1, 1))
    rule[1, 1] = [[0, (1 + lean) / 2], [(1 - lean) / 2, 0]]
    return care * rule + (1 - care) / 4


def _tables(counts: ArrayLike) -> Array:
    layout = "[setting A][setting B][answer A][answer B], two of each"
    observed = as_finite(counts, "The table of counts")
    if observed.shape != (2, 2, 2, 2):
        raise ValueError(f"The counts must be laid out {layout}, not in shape {observed.shape}.")
    if (observed < 0).any():
        raise ValueError("The counts have a negative entry.")
    totals = observed.sum(axis=(2, 3), keepdims=True)
    if not totals.all():
        raise ValueError("One table is empty: each pair of settings needs at least one person.")
    return observed / totals


# Sentences of The Animal Acts in which the animal makes one of its usual sounds: the horse
# whinnies or snorts, the bear growls or snorts, the tiger growls, the cat meows.
# Model-labelled, with the counts in view.
_APT = np.array([[[[0, 1], [1, 0]], [[1, 0], [1, 0]]], [[[1, 0], [0, 0]], [[0, 0], [0, 1]]]])
_HORSE = np.zeros((2, 2, 2, 2))
_HORSE[0, :, 0] = 1


def sentence_tables(*, sense: float, horse: float) -> Array:
    """A choice among whole sentences: apt ones draw `sense` times, horses `horse` times as many."""
    check_positive(sense=sense, horse=horse)
    return _tables(sense**_APT * horse**_HORSE)


def _selective_tables(a: float, a2: float, b: float, b2: float, **links: float) -> Array:
    """Each link places a table between the least and most overlap that its margins allow."""
    check_probability(a=a, a2=a2, b=b, b2=b2, **links)
    left, right = np.array([[a], [a2]]), np.array([[b, b2]])
    least, most = np.maximum(left + right - 1, 0), np.minimum(left, right)
    both = least + np.reshape([links[name] for name in _LINKS], (2, 2)) * (most - least)
    cells = [both, left - both, right - both, 1 - left - right + both]
    return np.maximum(np.stack(cells, axis=-1), 0).reshape(2, 2, 2, 2)


def _family(
    name: str, tables: Callable[..., Array], bounds: dict[str, tuple[float, float]]
) -> Family:
    # `fit_counts` wants one row for each group of answers.
    return Family(name, lambda **values: tables(**values).reshape(4, 2, 2), bounds)


_SETTINGS = ("a", "a2", "b", "b2")
_LINKS = ("ab", "ab2", "a2b", "a2b2")

# Each family predicts the four tables in a row, in shape (4, 2, 2).
ENTANGLED = _family(
    "Entangled pair", bell_tables, {"weight": (0, 1), **dict.fromkeys(_SETTINGS, (-180, 180))}
)
# No model with marginal selectivity, whether of cards or quantum, can fit better than this one.
SELECTIVE = _family(
    "Any selective model", _selective_tables, dict.fromkeys(_SETTINGS + _LINKS, (0, 1))
)
SENTENCES = _family("Sensible sentences", sentence_tables, {"sense": (1, 30), "horse": (0.2, 5)})


def best_fit(family: Family) -> Fit:
    """One of these families' stored fit to The Animal Acts."""
    parameters = stored.parameters("entanglement", family.name)
    return score_counts(family, parameters, np.reshape(ANIMAL_ACTS, (4, 2, 2)))


def claims() -> tuple[Claim, ...]:
    """The lesson's row for the table of claims."""
    counts = np.reshape(ANIMAL_ACTS, (4, 4))
    people = int(counts[0].sum())
    resamples = np.random.default_rng(0).multinomial(people, counts / people, (300, 4))
    excesses = [chsh_test(one.reshape(2, 2, 2, 2)).contextuality for one in resamples]
    test = chsh_test(ANIMAL_ACTS)
    excess = Finding.from_error(test.contextuality, float(np.std(excesses)), people)
    claim = Claim(
        "10_entanglement",
        "“The Animal Acts” shows entanglement",
        "open",
        "Aerts and Sozzo’s data, by Dzhafarov and Kujala’s test; their later "
        "model is not tried here",
        f"S = {test.s:.2f} exceeds 2, but the wording shifts the answers. Allowing for that, "
        f"the excess is {excess:.1f}, which is no evidence of it.",
        law=True,
    )
    return (claim,)
