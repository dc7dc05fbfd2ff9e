"""A separate fit for each person."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np

from qcog_widgets.family import Family
from qcog_widgets.fitting import inputs, long_table
from qcog_widgets.fitting.batches import Workers
from qcog_widgets.fitting.counts import Counts
from qcog_widgets.fitting.fits import Fits
from qcog_widgets.fitting.long_table import Order
from qcog_widgets.fitting.search import Effort


def fit_people(
    family: Family,
    counts: Any,
    *,
    groups: Order | None = None,
    answers: Order | None = None,
    person: str = "person",
    count: str | None = None,
    people: Sequence[Hashable] | None = None,
    starts: int | None = None,
    seed: int = 0,
    jobs: int | None = None,
    progress: bool = True,
) -> Fits:
    """Maximum likelihood for each person's counts, [person][group][answer]; a group may be empty.

    `counts` may instead be a long table, with a row for each trial (or for `count` of them).
    Then `groups` and `answers` each name a column and list its values in the order that the family
    predicts them, as in `answers={"choice": ["defect", "cooperate"]}`.
    """
    inputs.check_bounds(family)
    if groups or answers or hasattr(counts, "columns"):
        people, counts = long_table.counts(counts, person, groups, answers, count)
    observed = inputs.numbers(counts, "counts", missing=True)
    if observed.ndim < 3:
        raise ValueError(
            f"Counts need three axes, [person][group][answer]; these have shape {observed.shape}."
        )
    absent = np.isnan(observed).reshape(*observed.shape[:2], -1)
    if (absent.any(axis=2) != absent.all(axis=2)).any():
        raise ValueError("A group is partly NaN. An answer that was never given has a count of 0.")
    observed = np.nan_to_num(observed)
    inputs.check_whole(observed, "fit_ratings")
    names = inputs.labels(people, observed.reshape(len(observed), -1).any(axis=1))
    workers = Workers(family.name, jobs, progress)
    return Fits(Counts(family, observed), names, usual_effort(family, starts, seed), workers)


def fit_ratings(
    family: Family,
    ratings: Any,
    *,
    queries: Order | None = None,
    person: str = "person",
    rating: str = "rating",
    people: Sequence[Hashable] | None = None,
    starts: int | None = None,
    seed: int = 0,
    jobs: int | None = None,
    progress: bool = True,
) -> Fits:
    """Maximum likelihood for ratings, [person][query] or [person][query][repeat]; NaN is missing.

    Each person's noise is normal and is estimated, unless the family has `levels`. `ratings` may
    instead be a long table, with `queries={column: its values in the family's order}`.
    """
    inputs.check_bounds(family)
    columns = list(getattr(ratings, "columns", ()))
    if queries or person in columns or rating in columns:
        people, ratings = long_table.ratings(ratings, person, queries, rating)
    elif columns and people is None:
        people = list(ratings.index)
    observed = inputs.numbers(ratings, "ratings", missing=True)
    if observed.ndim not in (2, 3):
        raise ValueError(
            "Ratings must be [person][query] or [person][query][repeat]; "
            f"these have shape {observed.shape}."
        )
    observed = np.atleast_3d(observed)
    names = inputs.labels(people, ~np.isnan(observed).all(axis=(1, 2)))
    likelihood = inputs.rating_likelihood(family, observed)
    workers = Workers(family.name, jobs, progress)
    return Fits(likelihood, names, usual_effort(family, starts, seed), workers)


def usual_effort(family: Family, starts: int | None, seed: int) -> Effort:
    """More parameters earn more starts and more shared points, however many people there are."""
    size = family.parameter_count
    usual = max(size, 2)
    if starts is None:
        plain = not family.vectorised
        return Effort(usual, min((512 if plain else 1024) * 2**size, 4096), seed, thrifty=plain)
    return Effort(starts, min(4096 * max(1, starts // usual), 32_768), seed)
