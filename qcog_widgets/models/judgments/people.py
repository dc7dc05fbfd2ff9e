"""Which model suits which person, from the stored fits to the two public studies."""

from collections.abc import Mapping, Sequence

import numpy as np

from qcog_widgets import stored
from qcog_widgets.checks import check_not_negative
from qcog_widgets.claim import Claim, Finding
from qcog_widgets.family import Array
from qcog_widgets.frozen import frozen

# A difference in BIC below this is customarily not worth a mention.
CLOSE = 2


def suited(study: str, margin: float = CLOSE) -> Mapping[str, Array]:
    """For each model, the people for whom its BIC beats every other's by more than `margin`.

    `study` is "election", "weather" or "conditionals". The quantum model comes first.
    """
    check_not_negative(margin=margin)
    scores = stored.summaries("judgments")[study]
    bic = np.array(list(scores.values()))
    runner_up = np.sort(bic, axis=0)[1]
    return {name: frozen(runner_up - row > margin) for name, row in zip(scores, bic, strict=True)}


def interval_text(estimate: Sequence[float]) -> str:
    """A mean with its interval, as in "0.07 (0.06 to 0.09)"."""
    mean, low, high = (format(value, "z.2f").replace("-", "−") for value in estimate)
    return f"{mean} ({low} to {high})"


def quantum_lead() -> Finding:
    """The quantum sequential sampler's mean lead in BIC over its classical twin."""
    quantum, classical, _ = stored.summaries("judgments")["election"].values()
    return Finding.mean(np.subtract(classical, quantum))


def claims() -> tuple[Claim, ...]:
    quantum, classical, bayesian = suited("election").values()
    return (
        Claim(
            lesson="02_conjunction_fallacy",
            subject="Interference improves models of probability judgment",
            verdict="open",
            models="Huang and colleagues’ quantum and classical samplers; Zhu’s Bayesian sampler",
            evidence=f"Of {len(quantum)} people, the quantum sampler clearly suits "
            f"{quantum.sum()}, its classical twin {classical.sum()}, the Bayesian sampler "
            f"{bayesian.sum()}. The twins’ mean BICs differ by {quantum_lead():.1f}.",
        ),
    )
