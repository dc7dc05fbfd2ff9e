"""The search for a family with stages, beside the general one and the truth."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from qcog_widgets.fitting import fit_ratings
from qcog_widgets.models import judgments

QUERIES = ["A", "not B", "A and B", "not A and B", "A or not B", "A given B", "B given not A"]
QUANTUM, CLASSICAL, BAYESIAN = judgments.samplers(QUERIES)
BELIEFS = {"p_A": 0.7, "p_B": 0.2, "overlap_A_B": 0.75}
WALK = {"log_drift": 4, "log_bias": 1, "log_prior": 4}


def simulated(family, people, seed=0):
    """Ratings with some missing, and each person's log likelihood at the true parameters."""
    random = np.random.default_rng(seed)
    low, high = np.transpose(list(family.bounds.values()))
    chances = family.at_each(random.uniform(low, high, (people, len(low))))
    drawn = random.random((people, len(QUERIES), 4, 1))
    levels = (chances.cumsum(axis=2)[:, :, None, :-1] < drawn).sum(axis=3)
    given = random.random(levels.shape) < 0.85
    logs = np.log(np.take_along_axis(chances, levels, axis=2)) * given
    return np.where(given, levels / 100, np.nan), logs.sum(axis=(1, 2))


def log_likelihoods(family, ratings):
    return np.array([fit.log_likelihood for fit in fit_ratings(family, ratings)])


@pytest.mark.parametrize("family", [QUANTUM, CLASSICAL, BAYESIAN], ids=lambda one: one.name)
def test_nobody_is_fitted_worse_than_by_the_parameters_that_made_them(family):
    ratings, at_the_truth = simulated(family, 6)
    assert (log_likelihoods(family, ratings) > at_the_truth).all()


@pytest.mark.parametrize("held", [BELIEFS, WALK, {"p_A": 0.7, "log_drift": 4}, BELIEFS | WALK])
def test_either_stage_can_be_held_and_the_general_search_agrees(held):
    family, (ratings, _) = CLASSICAL.fix(**held), simulated(CLASSICAL.fix(**WALK), 2)
    general = log_likelihoods(replace(family, stages=None), ratings)
    assert log_likelihoods(family, ratings) == approx(general, abs=0.05)


def test_a_fit_does_not_depend_on_who_else_is_fitted():
    ratings, _ = simulated(CLASSICAL, 3, seed=1)
    assert log_likelihoods(CLASSICAL, ratings[2:]) == approx(
        log_likelihoods(CLASSICAL, ratings)[2:], abs=0.05
    )
