"""Lesson 4's fits to Rehder and Waldmann's ratings: to their means, and to each person."""

from functools import partial

import numpy as np

from qcog_widgets import datasets, fitting
from qcog_widgets.data.causal import EXPERIMENTS
from qcog_widgets.models import causal, causal_accounts
from tools.recipes.causal_means import RATINGS

# Simulated copies of each person.
COPIES = 5
# The noisy plane has narrow valleys, and a missed one would count against it.
STARTS = 80


def fits():
    jobs = {}
    for structure, experiment in EXPERIMENTS.items():
        weights = {
            False: {"errors": experiment.errors},
            True: {"covariance": experiment.covariance},
        }
        for account in causal_accounts.ACCOUNTS:
            family = causal_accounts.family(account, structure)
            for correlated, weight in weights.items():
                name = causal_accounts.stored_name(account, structure, correlated)
                jobs[name] = partial(fitting.fit_values, family, experiment.means, **weight)
    return jobs


def summaries():
    trials = datasets.causal_ratings()
    return {name: each_person(name, trials[trials.net == name]) for name in EXPERIMENTS}


def each_person(structure, trials):
    table = trials.pivot_table("rating", "person", "query")
    pooled = trials.groupby("query").pooled.first()[table.columns].to_numpy()
    families = causal.families(structure, table.columns)
    found = {family.name: fitting.fit_ratings(family, table, starts=STARTS) for family in families}
    models = {}
    for name, fits in found.items():
        mean = np.mean([fit.predicted for fit in fits], axis=0)
        models[name] = {
            "parameters": len(fits[0].parameters),
            "aic": np.round([fit.aic for fit in fits], 2),
            "held_out": fits.held_out().round(2),
            "rmse": np.median([fit.rmse for fit in fits]),
            "predicted": [mean[pooled == query].mean() for *_, query in RATINGS[structure]],
        }
    return {
        "models": models,
        "simulated": {
            side: quantum_share(families, [found[name] for name in names])
            for side, names in (("classical", causal.CLASSICAL), ("quantum", causal.QUANTUM))
        },
    }


def quantum_share(families, truths):
    """How often a quantum model wins, if each person follows their best fit among `truths`."""
    best = [min(fits, key=lambda fit: fit.aic) for fits in zip(*truths, strict=True)] * COPIES
    random = np.random.default_rng(4)
    ratings = np.clip([random.normal(fit.predicted, fit.noise) for fit in best], 0, 1)
    aic = [[fit.aic for fit in fitting.fit_ratings(family, ratings)] for family in families]
    return np.mean([families[index].name in causal.QUANTUM for index in np.argmin(aic, axis=0)])
