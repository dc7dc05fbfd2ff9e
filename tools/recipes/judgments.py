"""Each person's BIC under the rival accounts of probability judgment. It takes a few minutes."""

import numpy as np
import pandas as pd

from qcog_widgets import datasets
from qcog_widgets.fitting import fit_ratings
from qcog_widgets.models import judgments

# A random sample stands for the election study, and is searched three times as hard as usual.
SAMPLE, STARTS = 100, 30


def summaries() -> dict:
    weather, election = datasets.weather_judgments(), datasets.election_judgments()
    sample = np.random.default_rng(1).choice(election.person.unique(), SAMPLE, replace=False)
    # The two weather experiments asked about different events.
    experiments = [trials for _, trials in weather.groupby("experiment")]
    conditionals = [trials[~trials.form.str.contains(" and | or ")] for trials in experiments]
    return {
        "weather": scores(experiments, judgments.rivals),
        "conditionals": scores(conditionals, rays_and_sampler),
        "election": scores([election[election.person.isin(sample)]], judgments.samplers, STARTS),
    }


def rays_and_sampler(queries: list[str]) -> list:
    """With no "and" or "or" to explain, these two have the same parameters."""
    rays = judgments.projection(queries).fix(incompatibility=1)
    return [rays, judgments.bayesian_sampler(queries).fix(extra_pull=0)]


def scores(tables: list[pd.DataFrame], rivals, starts=None) -> dict[str, list[float]]:
    found: dict[str, list[float]] = {}
    for trials in tables:
        queries = sorted(trials["query"].unique())
        for family in rivals(queries):
            fits = fit_ratings(family, trials, queries={"query": queries}, starts=starts)
            found.setdefault(family.name, []).extend(round(fit.bic, 2) for fit in fits)
    return found
