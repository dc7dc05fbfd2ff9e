"""How flexible the sure-thing models are: the data each can reach, and how often each is mistaken
for another. A data set is three rates (two known conditions, one unknown), so a point in a cube.
"""

import math
from collections.abc import Mapping
from functools import cache, lru_cache

import numpy as np

from qcog_widgets.checks import check_one_of, check_range, check_whole
from qcog_widgets.frozen import frozen
from qcog_widgets.models import sure_thing
from qcog_widgets.quantum import Array
from qcog_widgets.scoring import aic, bic

# The quantum family held to 0 ≤ mu ≤ 1 and 0 ≤ gamma ≤ 3, as its psychology suggests.
RESTRICTED = "Quantum, restricted"
CELL = 0.02
RATES = np.arange(51) * CELL
TOLERANCES = (0.03, 0.05, 0.07, 0.09)
SAMPLE_SIZES = (10, 30, 100, 300)
EXPERIMENTS = 200
CRITERIA = ("G²", "AIC", "BIC")

# Shares of the cube, by integration, whatever the model within each theory.
CLASSICAL_SHARE = 1 / 3
QUANTUM_SHARE = 2 / 3


@cache
def predictions() -> Mapping[str, Array]:
    """Rows of rates that cover what each two-parameter family can predict."""
    (_, most_mu), (_, most_gamma) = sure_thing.QUANTUM.bounds.values()
    # The prediction depends on mu through an angle, so even steps in the angle cover it evenly.
    mus = np.tan(np.linspace(0, 1, 81) * math.atan(most_mu))
    gammas = np.linspace(-most_gamma, most_gamma, 401)
    half = sure_thing.predict_many(mus[:, None], gammas).reshape(-1, 3)
    first, second = (axis.ravel() for axis in np.meshgrid(*[np.linspace(0, 1, 101)] * 2))
    rates = {
        # Negating mu swaps defecting with cooperating, in the news as well as in the answer.
        sure_thing.QUANTUM.name: np.concatenate([half, 1 - half[:, [1, 0, 2]]]),
        sure_thing.MIXTURE.name: np.column_stack([first, second, (first + second) / 2]),
        sure_thing.REASONS.name: np.column_stack([first, second, np.full_like(first, 0.5)]),
    }
    return frozen(rates)


def reach(name: str, tolerance: float) -> Array:
    """Which data sets the family matches to within `tolerance` on every rate.

    The result is a cube of booleans, each of whose axes runs over RATES.
    """
    check_one_of([*predictions(), RESTRICTED], family=name)
    check_one_of(TOLERANCES, tolerance=tolerance)
    return _reaches()[name, tolerance]


@cache
def _reaches() -> dict[tuple[str, float], Array]:
    cubes = {}
    restricted = sure_thing.predict_many(np.linspace(0, 1, 81)[:, None], np.linspace(0, 3, 121))
    for name, rates in {**predictions(), RESTRICTED: restricted.reshape(-1, 3)}.items():
        cube = np.zeros((len(RATES),) * 3, bool)
        cube[tuple(np.rint(rates / CELL).astype(int).T)] = True
        # Rounding to a cell allows half a cell, and each widening allows one more.
        for tolerance in TOLERANCES:
            for _ in range(3):
                padded = np.pad(cube, [(1, 1), (0, 0), (0, 0)])
                cube = np.moveaxis(padded[:-2] | cube | padded[2:], 0, -1)
            cubes[name, tolerance] = frozen(cube)
    return cubes


def deviances(yes: Array, people: int) -> Array:
    """Each family's best G² (columns) for rows of three counts out of `people` each."""
    check_range(0, people, yes=yes)
    counts = np.column_stack([yes, people - yes])
    perfect = (counts * np.log(np.maximum(counts, 1) / people)).sum(axis=1)
    # Single precision finds the best grid point twice as fast, but its sums vary by platform.
    single = counts.astype(np.float32)
    best = [
        (counts * logs[(single @ rough).argmax(axis=1)]).sum(axis=1)
        for logs, rough in _log_predictions()
    ]
    return np.maximum(2 * (perfect[:, None] - np.column_stack([*best, perfect])), 0)


def recovery(people: int, criterion: str, seed: int = 0) -> Array:
    """The share of simulated experiments from each family (rows) that each family (columns) wins.

    Each experiment draws its own parameters, and tests `people` in each of three conditions.
    """
    check_one_of(CRITERIA, criterion=criterion)
    check_one_of(SAMPLE_SIZES, **{"The sample size": people})
    check_whole(0, seed=seed)
    used = [family.parameter_count for family in sure_thing.FAMILIES]
    charges = [{"G²": 0, "AIC": aic(0, k), "BIC": bic(0, k, 3 * people)}[criterion] for k in used]
    scores = _simulate(seed, people) + charges
    winners = scores <= scores.min(axis=-1, keepdims=True) + 1e-3
    return (winners / winners.sum(axis=-1, keepdims=True)).mean(axis=1)


@cache
def _log_predictions() -> list[tuple[Array, Array]]:
    tables = [np.log(np.column_stack([p, 1 - p]).clip(1e-12)) for p in predictions().values()]
    return [(logs, logs.T.astype(np.float32)) for logs in tables]


@lru_cache(maxsize=16)
def _simulate(seed: int, people: int) -> Array:
    """G² by generating family, experiment and fitted family."""
    random = np.random.default_rng(seed)
    low, high = np.array(list(sure_thing.QUANTUM.bounds.values())).T
    first, second, unknown = random.random((3, EXPERIMENTS))
    truths = [
        sure_thing.predict_many(*random.uniform(low, high, (EXPERIMENTS, 2)).T),
        np.column_stack([first, second, (first + second) / 2]),
        np.column_stack([first, second, np.full(EXPERIMENTS, 0.5)]),
        np.column_stack([first, second, unknown]),
    ]
    # One stream serves every sample size in turn; only the slow fitting waits until it is needed.
    counts = {size: random.binomial(size, truths) for size in SAMPLE_SIZES}
    return np.array([deviances(yes, people) for yes in counts[people]])
