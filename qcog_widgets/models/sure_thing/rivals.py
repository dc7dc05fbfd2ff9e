"""Four models of a study's three rates, and their best fits to the published studies."""

from qcog_widgets import stored
from qcog_widgets.checks import check_finite, check_probability
from qcog_widgets.data.sure_thing import Study
from qcog_widgets.family import Family
from qcog_widgets.models.sure_thing.bands import total_probability
from qcog_widgets.models.sure_thing.thinking import predict_many
from qcog_widgets.scoring import Fit, score_values
from qcog_widgets.trials import logistic


def _mixture(first: float, second: float) -> tuple[float, ...]:
    return first, second, total_probability(first, second)


def _reasons(first: float, second: float) -> tuple[float, ...]:
    check_probability(first=first, second=second)
    return first, second, 0.5


def _changed_payoffs(base: float, certainty: float, reciprocity: float) -> tuple[float, ...]:
    check_finite(base=base, certainty=certainty, reciprocity=reciprocity)
    gains = base + certainty + reciprocity, base + certainty - reciprocity, base
    return tuple(logistic(gains).tolist())


_TOLD_RATES = {"first": (0.0, 1.0), "second": (0.0, 1.0)}
QUANTUM = Family(
    "Quantum", predict_many, {"mu": (-3.0, 3.0), "gamma": (-6.0, 6.0)}, vectorised=True
)
# The best that any Markov model can do when it starts from even odds.
MIXTURE = Family("Markov", _mixture, _TOLD_RATES)
# Our barest form of Tversky and Shafir's account: with no news there is no reason, so toss a coin.
REASONS = Family("Need a reason", _reasons, _TOLD_RATES)
# A logistic choice in which any news adds `certainty`, and its content ± `reciprocity`.
CHANGED_PAYOFFS = Family(
    "Changed payoffs",
    _changed_payoffs,
    dict.fromkeys(["base", "certainty", "reciprocity"], (-6.0, 6.0)),
)
FAMILIES = (QUANTUM, MIXTURE, REASONS, CHANGED_PAYOFFS)


def best_fit(family: Family, study: Study) -> Fit:
    """The stored least-squares fit to a published dilemma or gamble."""
    parameters = stored.parameters("sure_thing", f"{study.name}/{family.name}")
    return score_values(family, parameters, study.rates)
