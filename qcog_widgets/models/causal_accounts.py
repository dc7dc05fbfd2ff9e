"""Seven accounts fitted to Rehder and Waldmann's mean ratings, our umbrella among them.

`causal.family` has the published quantum hierarchy, for any queries and for single people.
"""

import math
from functools import cache

import numpy as np

from qcog_widgets import stored
from qcog_widgets.checks import check_one_of, check_probability
from qcog_widgets.data.causal import experiment
from qcog_widgets.family import Family
from qcog_widgets.models import causal
from qcog_widgets.models.causal.contest import CHANCE
from qcog_widgets.models.quantum_net import QuantumNet
from qcog_widgets.quantum import Array
from qcog_widgets.scoring import Fit, score_values

_NET = dict.fromkeys(["base_rate", "power", "leak"], CHANCE)
# At the upper angle the three questions coincide.
_FOLDED = {"incompatibility": (0.0, math.degrees(math.atan(math.sqrt(2))))}
_UMBRELLAS = {
    "Quantum": _NET | _FOLDED,
    "Quantum + order": _NET | _FOLDED | {"neighbour_first": (0.0, 1.0)},
}
ACCOUNTS = (*causal.CLASSICAL, *_UMBRELLAS)


def family(account: str, structure: str) -> Family:
    """One of `ACCOUNTS`, predicting the ratings of `data.causal.EXPERIMENTS[structure]`.

    The two quantum ones are a `QuantumNet`. `neighbour_first` is the share of people who, shown
    two facts at once, start with the one that is linked to the target.
    """
    check_one_of(ACCOUNTS, account=account)
    queries = [
        causal.ask(structure, one.target, one.given) for one in experiment(structure).ratings
    ]
    if account not in _UMBRELLAS:
        return causal.family(account, structure, queries)
    runs = list({run for query in queries for run in query.orders})
    places = np.array([[runs.index(run) for run in query.orders] for query in queries]).T
    # The hub is every end's neighbour, and both of the hub's own facts are its neighbours.
    free = [query.needs_an_order for query in queries]

    def predict(*, incompatibility: float, neighbour_first: float = 0.5, **plain: float) -> Array:
        check_probability(neighbour_first=neighbour_first)
        net = QuantumNet(causal.three_variables(structure, **plain), incompatibility)
        last, first = np.array([run.chance(net) for run in runs])[places]
        return last + np.where(free, neighbour_first, 0.5) * (first - last)

    return Family(account, predict, dict(_UMBRELLAS[account]), scale=(0, 1))


def stored_name(account: str, structure: str, correlated: bool) -> str:
    return f"{structure}/{account}{'/correlated' if correlated else ''}"


@cache
def best_fit(account: str, structure: str, correlated: bool = False) -> Fit:
    """The stored best fit to one experiment's means, whose `g_squared` is χ².

    The same people gave every rating, and `correlated` allows for that (generalised least
    squares). The errors are estimated from 48 people, so χ² and p are approximate.
    """
    model, study = family(account, structure), experiment(structure)
    best = stored.parameters("causal", stored_name(account, structure, correlated))
    if correlated:
        return score_values(model, best, study.means, covariance=study.covariance)
    return score_values(model, best, study.means, study.errors)


def ranking(structure: str, correlated: bool = False) -> list[Fit]:
    """Every account's best fit, from the lowest (best) AIC to the highest."""
    fits = (best_fit(account, structure, correlated) for account in ACCOUNTS)
    # Some accounts tie exactly, and their order must not hang on a computer's last digit.
    return sorted(fits, key=lambda fit: round(fit.aic or 0.0, 6))
