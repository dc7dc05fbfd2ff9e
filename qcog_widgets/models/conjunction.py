"""The conjunction fallacy: two projections in turn, and classical probability plus noise."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from qcog_widgets import quantum, stored
from qcog_widgets.checks import check_probability, check_whole
from qcog_widgets.claim import Claim
from qcog_widgets.family import Family
from qcog_widgets.frozen import frozen
from qcog_widgets.models.judgments.means import pulled
from qcog_widgets.models.judgments.people import interval_text
from qcog_widgets.models.primer import axis
from qcog_widgets.proportions import ALPHA
from qcog_widgets.quantum import Array

# Rounding error must not count as a fallacy.
_TIE = 1e-9


@dataclass(frozen=True)
class Judgments:
    """Two events judged alone and together. The model takes the likelier answer first."""

    feminist: float
    teller: float
    feminist_then_teller: float
    teller_then_feminist: float
    not_feminist_then_teller: float
    conjunction: float
    disjunction: float

    @property
    def conjunction_fallacy(self) -> bool:
        return self.conjunction > min(self.feminist, self.teller) + _TIE

    @property
    def disjunction_fallacy(self) -> bool:
        return self.disjunction < max(self.feminist, self.teller) - _TIE

    @property
    def unpacked_teller(self) -> float:
        """Teller as the sum of two cases: a feminist one, and one who is not."""
        return self.feminist_then_teller + self.not_feminist_then_teller

    @property
    def interference(self) -> float:
        return self.teller - self.unpacked_teller


def judge(state: ArrayLike, feminist: ArrayLike, teller: ArrayLike) -> Judgments:
    """The judgments for any two projectors, in any dimension."""
    forward = quantum.answer_table(state, feminist, teller).tolist()
    backward = quantum.answer_table(state, teller, feminist).tolist()
    alone = sum(forward[0]), sum(backward[0])
    likelier_first, other = (forward, backward) if alone[0] >= alone[1] else (backward, forward)
    # "Either" is "not neither", and the likelier denial is that of the less likely event.
    either = 1 - other[1][1]
    paths = forward[0][0], backward[0][0], forward[1][0]
    return Judgments(*alone, *paths, likelier_first[0][0], either)


def predict(feminist: float = 25, teller: float = 80, state: float = 0) -> Judgments:
    """The judgments in the real plane, from the angles of the two axes and of the arrow."""
    return judge(quantum.ray(state), axis(feminist), axis(teller))


def conjunction_region() -> list[Array]:
    """Outlines of the (feminist, teller) angles with 0 < tan f · tan(b - f) < 2, for f in 0-90°."""
    feminist = np.linspace(0, 90, 31)
    return [np.array([(0, 0), *zip(feminist, feminist + _doubled(90 - feminist), strict=True)])]


def disjunction_region() -> list[Array]:
    """The same for the disjunction fallacy, which is the conjunction fallacy of the denials."""
    gap = np.linspace(0, 90, 31)
    return [np.array([(0, 0), (0, 90), (90, 90)]), np.array([_doubled(gap) - gap, 180 - gap]).T]


def _doubled(angles: Array) -> Array:
    """The angles with twice the tangent."""
    return np.degrees(np.arctan2(2 * np.sin(np.radians(angles)), np.cos(np.radians(angles))))


@dataclass(frozen=True)
class NoisyJudgments:
    """Mean estimates, their distributions over 0, 1/n, ..., 1, and how often `both` is higher."""

    teller: float
    both: float
    teller_estimates: Array
    both_estimates: Array
    fallacy_rate: float


def probability_plus_noise(
    teller: float, both: float, noise: float, conjunction_noise: float, memories: int = 20
) -> NoisyJudgments:
    """Costello and Watts: each estimate counts memories, misreading each with some chance."""
    check_probability(teller=teller, both=both, noise=noise, conjunction_noise=conjunction_noise)
    if both > teller:
        raise ValueError("The true probability of both cannot exceed that of teller.")
    check_whole(1, 1000, memories=memories)
    means = pulled(np.array([teller, both]), np.array([noise, conjunction_noise])).tolist()
    counts = np.arange(memories + 1)
    ways = np.array([float(math.comb(int(memories), int(count))) for count in counts])
    single, double = (ways * p**counts * (1 - p) ** counts[::-1] for p in means)
    return NoisyJudgments(
        means[0], means[1], single, double, float(double[1:] @ single.cumsum()[:-1])
    )


# Nine tellers in ten are feminists: close to the most favourable case for the noise model.
OVERLAP = 0.9


def _projected(feminist: float, teller: float) -> list[float]:
    judged = predict(feminist, teller)
    return [judged.teller, judged.feminist, judged.conjunction]


def _misread(
    true_teller: float, true_feminist: float, single_noise: float, conjunction_noise: float
) -> Array:
    truths = np.array([true_teller, true_feminist, OVERLAP * min(true_teller, true_feminist)])
    return pulled(truths, np.array([single_noise, single_noise, conjunction_noise]))


# Each predicts three mean ratings: of the rarer part, of the likelier part, and of both.
PLANE = Family("Projections", _projected, {"feminist": (0, 90), "teller": (0, 90)})
NOISE = Family(
    "Probability plus noise",
    _misread,
    {"true_teller": (0, 0.5), "true_feminist": (0, 1)}
    | {"single_noise": (0, 0.5), "conjunction_noise": (0, 0.5)},
)


def _forced_choice(conjunction_noise: float) -> list[float]:
    """Linda's two options, with lesson 2's first settings. An even chance settles a tie."""
    judged = probability_plus_noise(0.05, OVERLAP * 0.05, 0.1, conjunction_noise)
    both = judged.fallacy_rate + float(judged.teller_estimates @ judged.both_estimates) / 2
    return [1 - both, both]


# It predicts the shares who choose "teller" and who choose both.
NOISY_CHOICE = Family("Probability plus noise", _forced_choice, {"conjunction_noise": (0, 0.5)})


def reliable(fallacy: str) -> list[str]:
    """The weather statements whose "single" or "double" fallacy survives allowing for all 20."""
    statements = stored.summaries("conjunction")["statements"]
    return [name for name, s in statements.items() if s[f"{fallacy}_p"] < ALPHA / len(statements)]


def claims() -> tuple[Claim, ...]:
    found = stored.summaries("conjunction")
    doubles = reliable("double")
    return (
        Claim(
            lesson="02_conjunction_fallacy",
            subject="Conjunctions keep within the limits of projections",
            verdict="mixed",
            models="Busemeyer and colleagues’ projections, with no noise",
            evidence=f"Asked again, only {len(doubles)} statement of {len(found['statements'])} "
            "keeps a clear double fallacy. But four conjunctions sum to "
            f"{interval_text(found['sum_of_four'])}; projections allow 1.5.",
            law=True,
        ),
    )


@dataclass(frozen=True)
class Interpreter:
    """Tentori and Crupi's Russian woman, who may live in New York and may be an interpreter."""

    new_york: float
    interpreter: float
    interpreter_given_new_york: float | None
    with_interpreter: float
    with_not_interpreter: float


def interpreter(state: ArrayLike, new_york: ArrayLike, job: ArrayLike) -> Interpreter:
    """Both conjunctions with New York, each with its likelier part first."""
    yes, no = (judge(state, answer, new_york) for answer in (job, quantum.complement(job)))
    given = yes.teller_then_feminist / yes.teller if yes.teller > _TIE else None
    return Interpreter(yes.teller, yes.feminist, given, yes.conjunction, no.conjunction)


# (state, New York, interpreter), as printed in Pothos and Busemeyer's (2013) reply.
PUBLISHED_REPLY = (
    frozen(np.array([0.029, 0.087, 0.99])),
    frozen(quantum.projector([0.39, 0.92, 0.047])),
    frozen(quantum.projector([-0.39, 0.92, 0.047])),
)
# This course's own construction, chosen to meet every requirement.
REPAIRED_REPLY = (
    frozen(np.sqrt([0.1, 0.9, 0])),
    frozen(quantum.projector(np.sqrt([0.4, 0.016, 0.584]) * [1, -1, 1])),
    frozen(quantum.projector([1, 0, 0])),
)
