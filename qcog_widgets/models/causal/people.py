"""The models of `causal.family`, fitted to each of Rehder and Waldmann's people."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from qcog_widgets import stored
from qcog_widgets.claim import Claim
from qcog_widgets.data.causal import EXPERIMENTS, ORDER_STUDY_PEOPLE, experiment
from qcog_widgets.models.causal.contest import MODELS, QUANTUM
from qcog_widgets.proportions import share
from qcog_widgets.quantum import Array


def summary(structure: str, model: str) -> Mapping[str, Any]:
    """One model's fits to one net's people.

    It holds the number of `parameters`, each person's `aic` and `held_out` log likelihood, the
    median `rmse`, and the mean of what is `predicted` for each of the experiment's ratings.
    """
    record: Mapping[str, Any] = _stored(structure)["models"][model]
    return record


def leads(structure: str, model: str, rival: str) -> Array:
    """How far one model's AIC is below another's, for each person."""
    return np.subtract(summary(structure, rival)["aic"], summary(structure, model)["aic"])


def simulated_quantum_share(truth: str) -> float:
    """The share for whom a quantum model wins, if everyone is truly "classical" or "quantum"."""
    return float(np.mean([_stored(net)["simulated"][truth] for net in EXPERIMENTS]))


def claims() -> tuple[Claim, ...]:
    """The lesson's rows for the table of claims."""
    aic = np.hstack([[summary(net, name)["aic"] for name in MODELS] for net in EXPERIMENTS])
    quantum, people = sum(MODELS[best] in QUANTUM for best in aic.argmin(axis=0)), aic.shape[1]
    found = share(quantum, people)
    evidence = (
        f"A quantum model fits {quantum} of {people} people best ({found.low:.0%} to "
        f"{found.high:.0%}); {simulated_quantum_share('classical'):.0%} would if all were "
        f"classical, {simulated_quantum_share('quantum'):.0%} if all quantum. Order was not varied."
    )
    return (
        Claim(
            "04_markov_violation",
            "Incompatibility explains why the order of causes matters",
            "open",
            "Trueblood and Busemeyer’s; no Bayes net gives the effect, but fading memory does",
            f"An order effect in {ORDER_STUDY_PEOPLE} people, p < .001, as the chapter reports it.",
        ),
        Claim(
            "04_markov_violation",
            "Incompatibility explains causal ratings",
            "mixed",
            "Our versions of Trueblood and colleagues’ hierarchy and Rehder’s accounts",
            evidence,
        ),
    )


def _stored(structure: str) -> Mapping[str, Any]:
    record: Mapping[str, Any] = stored.summaries("causal")[experiment(structure).structure]
    return record
