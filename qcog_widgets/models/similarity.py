"""Why A can seem more like B than B seems like A: sequential projection, and Tversky's features.

"Low" and "high" are the concepts with fewer and with more dimensions. `ray_and_plane` holds the
three-dimensional case.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from qcog_widgets import quantum, stored
from qcog_widgets.checks import TOLERANCE, check_range, check_whole
from qcog_widgets.claim import Claim
from qcog_widgets.data.similarity import PAIRS, REPLICATION
from qcog_widgets.family import Family
from qcog_widgets.frozen import frozen
from qcog_widgets.quantum import Array
from qcog_widgets.scoring import Fit, score_values

MAX_DIMENSIONS = 40
MAX_PAIRS = 20_000

# A construction of this course, in which a neutral state reverses the usual asymmetry.
KOREA_5D = frozen(quantum.projector([1, 0, 1, 0, 0], [0, 0, 0, 1, 0]))
CHINA_5D = frozen(np.diag([1.0, 1.0, 0.0, 0.0, 1.0]))
REVERSING_STATE = (2.0, 0.0, 0.0, math.sqrt(2), 0.0)


@dataclass(frozen=True)
class Simulation:
    """The similarity in each direction, with one entry for each random pair of concepts."""

    low_to_high: Array
    high_to_low: Array

    @property
    def asymmetry(self) -> Array:
        return self.low_to_high - self.high_to_low

    @property
    def usual(self) -> int:
        """How many pairs have the asymmetry that Tversky reported."""
        return int((self.asymmetry > 0).sum())


def similarity(state: ArrayLike, subject: ArrayLike, referent: ArrayLike) -> float:
    """How similar the subject is to the referent: project on the first, then on the second."""
    return quantum.probability(state, subject, referent)


def neutral_state(start: ArrayLike, one: ArrayLike, other: ArrayLike) -> Array:
    """Rescale the part of `start` that favours `one`, until both concepts are equally likely."""
    state = quantum.normalise(start)
    if abs(quantum.probability(state, one) - quantum.probability(state, other)) < TOLERANCE:
        return state
    leanings, axes = np.linalg.eigh(np.asarray(one) - np.asarray(other))
    leanings[abs(leanings) < TOLERANCE] = 0
    parts = axes.conj().T @ state
    pulls = leanings * abs(parts) ** 2
    favours = leanings > 0
    towards, against = pulls[favours].sum(), -pulls[~favours].sum()
    if min(towards, against) < TOLERANCE**2:
        raise ValueError("No part of this state favours one of the concepts, so none can balance.")
    return quantum.normalise(axes @ (parts * np.where(favours, math.sqrt(against / towards), 1)))


def simulate(
    *, dimensions: int, low: int, high: int, neutral: bool = True, pairs: int = 2000, seed: int = 0
) -> Simulation:
    """Uniformly random real subspaces, each pair with a random state or its `neutral_state`."""
    check_whole(1, dimensions=dimensions, low=low, high=high)
    if not 0 < low < high < dimensions <= MAX_DIMENSIONS:
        raise ValueError(f"The sizes must obey 0 < low < high < dimensions ≤ {MAX_DIMENSIONS}.")
    check_whole(1, MAX_PAIRS, pairs=pairs)
    # Two subspaces split the space into planes, in each of which they are two rays, and into
    # axes that lie in both, in the larger only, or in neither. Drawing those parts directly is
    # exact, and quick enough for a slider.
    random = np.random.default_rng(seed)
    planes = min(low, dimensions - high)
    overlap = _overlaps(random, pairs, planes, high - low, abs(dimensions - high - low))
    both, high_only, neither = (
        random.gamma(size / 2, 2, pairs)
        for size in (low - planes, high - low, dimensions - high - planes)
    )
    # The state's parts along the two eigenvectors of P_low - P_high in each plane.
    for_low, for_high = random.normal(size=(2, planes, pairs))
    sine = np.sqrt(1 - overlap)
    if neutral:
        against = (sine * for_high**2).sum(axis=0) + high_only
        for_low = for_low * np.sqrt(against / (sine * for_low**2).sum(axis=0))
    near, far = np.sqrt((1 + sine) / 2), np.sqrt((1 - sine) / 2)
    total = (for_low**2 + for_high**2).sum(axis=0) + both + high_only + neither
    on_low, on_high = near * for_low + far * for_high, far * for_low + near * for_high
    return Simulation(
        *(((overlap * shadow**2).sum(axis=0) + both) / total for shadow in (on_low, on_high))
    )


def contrast(*, shared: float, subject_only: float, referent_only: float, focus: float) -> float:
    """Tversky's contrast model, with weights 1, `focus` and 1 - `focus` on the three counts."""
    check_range(0, 1e9, shared=shared, subject_only=subject_only, referent_only=referent_only)
    check_range(0, 1, focus=focus)
    return shared - focus * subject_only - (1 - focus) * referent_only


def ray_and_plane_gap(mean_rating: ArrayLike, bearing: float) -> Array:
    """The asymmetry of a ray and a plane in a neutral state, in points of a rating scale.

    One direction's similarity is cos²(bearing) times the other's, whatever the tilt. We take a
    rating to be 1, for no similarity, plus an amount in proportion to the similarity.
    """
    check_range(1, 1e9, mean_rating=mean_rating)
    ratio = quantum.ray(bearing)[0] ** 2
    return 2 * (np.asarray(mean_rating, dtype=float) - 1) * (1 - ratio) / (1 + ratio)


def _overlaps(random: np.random.Generator, pairs: int, size: int, a: int, b: int) -> Array:
    """cos² of the angles between random subspaces: Edelman and Sutton's bidiagonal model."""
    steps = np.arange(size, 0, -1)
    main = random.beta((a + steps) / 2, (b + steps) / 2, (pairs, size))
    side = random.beta(steps[1:] / 2, (a + b + 1 + steps[1:]) / 2, (pairs, size - 1))
    index = np.arange(size)
    matrix = np.zeros((pairs, size, size))
    matrix[:, index, index] = np.sqrt(main)
    matrix[:, index[1:], index[1:]] *= np.sqrt(1 - side)
    matrix[:, index[:-1], index[1:]] = np.sqrt((1 - main[:, :-1]) * side)
    return np.linalg.eigvalsh(matrix @ matrix.transpose(0, 2, 1)).clip(0, 1).T


# Each family predicts the asymmetries of `PAIRS` from the pairs' mean ratings. Giving every pair
# the same parameter is this course's simplification: with one each, there is nothing to test.
_MEANS = np.array([pair.mean for pair in PAIRS])
DISTANCE = Family("Distance", lambda: np.zeros_like(_MEANS), {})
CONTRAST = Family("Contrast", lambda gap: np.full_like(_MEANS, gap), {"gap": (-2.0, 2.0)})
PROJECTION = Family(
    "Projection", lambda bearing: ray_and_plane_gap(_MEANS, bearing), {"bearing": (0.0, 90.0)}
)


def best_fit(family: Family) -> Fit:
    """One of these families' stored least-squares fit to the asymmetries."""
    parameters = stored.parameters("similarity", family.name) if family.bounds else {}
    return score_values(family, parameters, [pair.asymmetry for pair in PAIRS])


def claims() -> tuple[Claim, ...]:
    """The lesson's row for the table of claims."""
    claim = Claim(
        "08_similarity",
        "Projections explain asymmetric similarity",
        "open",
        "The quantum model and Tversky’s were both built for the effect",
        f"A replication with {REPLICATION.people:,} people found an asymmetry of "
        f"{REPLICATION.finding:.2f} rating points, so it tests neither.",
    )
    return (claim,)
