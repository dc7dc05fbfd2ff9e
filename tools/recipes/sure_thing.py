"""Lesson 6: fits to each study's three rates, and what the public trials show."""

from functools import partial

import numpy as np

from qcog_widgets import datasets
from qcog_widgets.data.sure_thing import DILEMMAS, GAMBLES
from qcog_widgets.family import Family
from qcog_widgets.fitting import fit_people, fit_values
from qcog_widgets.models import sure_thing
from qcog_widgets.models.sure_thing.dilemma import NEWS
from qcog_widgets.trials import two_answers

# Best response again, with its prior flat over the rates themselves.
TWO_RATES = Family(
    "Two rates",
    lambda told, untold: two_answers(np.column_stack([told, told, untold])),
    {"told": (0, 1), "untold": (0, 1)},
    vectorised=True,
)


def fits():
    return {
        f"{study.name}/{family.name}": partial(fit_values, family, study.rates, starts=40)
        for study in DILEMMAS + GAMBLES
        for family in sure_thing.FAMILIES
    }


def summaries():
    return {"dilemma": dilemma(), "faces": faces()}


def dilemma():
    trials = datasets.dilemma_trials()
    defected = (trials.choice == "defect").groupby([trials.person, trials.condition])
    rates = defected.mean().unstack()[list(NEWS)].to_numpy()
    games = defected.sum().unstack()
    layout = {"groups": {"condition": NEWS}, "answers": {"choice": ["defect", "cooperate"]}}
    fits = {}
    # The six payoff tables barely change the rates, so the games are pooled.
    rivals = sure_thing.dilemma_families([sure_thing.Game(news) for news in NEWS])
    for family in (*rivals, TWO_RATES):
        people = fit_people(family, trials, **layout)
        fits[family.name] = {
            "rates": np.mean([fit.predicted[:, 0] for fit in people], axis=0),
            "log_likelihood": np.round([fit.log_likelihood for fit in people], 2),
            "log_evidence": people.log_evidence().round(2),
        }
    return {
        "covariance": np.cov(rates.T) / len(rates),
        # Players, by how often they defected when told this, and when not told.
        "players": {
            news: np.histogram2d(games[news], games["unknown"], np.arange(8))[0].astype(int)
            for news in NEWS[:2]
        },
        "fits": fits,
    }


def faces():
    """How much more often bad faces were attacked alone than after being categorised."""
    counts = datasets.categorisation_counts().query("face == 'bad'")
    by_trial = [counts.person, counts.category == "none"]
    attacks = counts["count"].where(counts.action == "attack", 0).groupby(by_trial).sum()
    rates = (attacks / counts["count"].groupby(by_trial).sum()).unstack()
    gaps = rates[True] - rates[False]
    return {"people": len(gaps), "gap": gaps.mean(), "standard_error": gaps.sem()}
