"""Judgments about three causally related variables.

The common effect is X → Z ← Y, and the common cause is Y ← X → Z.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from qcog_widgets import stored
from qcog_widgets.claim import Finding
from qcog_widgets.data import Source, Status
from qcog_widgets.frozen import frozen

REHDER_WALDMANN = Source(
    "Rehder, B., & Waldmann, M. R. (2017). Failures of explaining away and screening off in "
    "described versus experienced causal learning scenarios. Memory & Cognition, 45, 245–260.",
    Status.SECONDARY,
    "Means and fits computed from a third party's copy of the trials (hmd101/causAIign on GitHub), "
    "and not compared with the paper's figures. The means pool mirror-image questions.",
)
ORDER_STUDY = Source(
    "Trueblood, J. S., & Busemeyer, J. R. (2012). A quantum probability model of causal reasoning. "
    "Frontiers in Psychology, 3, 138.",
    Status.SECONDARY,
    "As Trueblood and Mistry's chapter reports it: 113 people, ten scenarios, an order effect with "
    "p < .001. No means.",
)
ORDER_STUDY_PEOPLE = 113


@dataclass(frozen=True)
class Rating:
    """The mean judged chance, from 0 to 100, that `target` is present.

    The order of the evidence was not varied; `given` lists a direct neighbour first.
    """

    target: str
    given: Mapping[str, bool]
    mean: float
    error: float


@dataclass(frozen=True)
class Experiment:
    """`covariance` is that of the `means`, which the same people gave."""

    structure: str
    people: int
    ratings: tuple[Rating, ...]
    covariance: tuple[tuple[float, ...], ...]
    source: Source = REHDER_WALDMANN

    @property
    def means(self) -> list[float]:
        """On the scale of a probability."""
        return [rating.mean / 100 for rating in self.ratings]

    @property
    def errors(self) -> list[float]:
        """Standard errors, on the scale of a probability."""
        return [rating.error / 100 for rating in self.ratings]

    def finding(self, rating: Rating) -> Finding:
        """One of the ratings with its 95% margin, from 0 to 100."""
        return Finding.from_error(rating.mean, rating.error, self.people)


EXPERIMENTS: Mapping[str, Experiment] = frozen(
    {
        structure: Experiment(
            structure,
            record["people"],
            tuple(Rating(**rating) for rating in record["ratings"]),
            record["covariance"],
        )
        for structure, record in stored.summaries("causal_means").items()
    }
)
COMMON_CAUSE, COMMON_EFFECT = EXPERIMENTS["common cause"], EXPERIMENTS["common effect"]


def experiment(structure: str) -> Experiment:
    """The experiment on one net."""
    if structure not in EXPERIMENTS:
        raise ValueError(f"There are ratings for {list(EXPERIMENTS)} only, not for {structure!r}.")
    return EXPERIMENTS[structure]
